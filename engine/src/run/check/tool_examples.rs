//! Judges a tool's examples as the output of its first command, in a line that drops its status.

use crate::{
    event::Event,
    judge::judge,
    policy::{
        Policy, Tool,
        source::{Code, Problem},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Failed,
    Passed,
    Idle,
}

impl Reading {
    /// The key of the examples that must be read this way.
    fn key(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Passed => "passed",
            Self::Idle => "idle",
        }
    }
}

pub fn of_tool(policy: &Policy, tool: &Tool) -> Vec<Problem> {
    let examples = &tool.facts.examples;
    let lists = [
        (Reading::Failed, &examples.failed),
        (Reading::Passed, &examples.passed),
        (Reading::Idle, &examples.idle),
    ];
    let mut problems = Vec::new();
    for (expected, outputs) in lists {
        for (position, output) in outputs.iter().enumerate() {
            let reading = read(policy, tool, output);
            if reading != expected {
                let origin = tool.origin.at(format_args!("examples/{}/{position}", expected.key()));
                let message = format!("this is read as `{}`", reading.key());
                let help = "correct the tool's regexes, or take the text from a real run";
                problems.push(Problem::new(Code::FailedExample, origin.place(), message, help));
            }
        }
    }
    problems
}

fn read(policy: &Policy, tool: &Tool, output: &str) -> Reading {
    let command = tool.facts.commands.first().map_or("", String::as_str);
    let event = Event::bash(&format!("{command} 2>&1 | cat"), 0, output, "");
    let verdict = judge(policy, &event).verdict;
    match verdict.rule_id {
        Some(id) if id == tool.idle_id() => Reading::Idle,
        Some(_) => Reading::Failed,
        None => Reading::Passed,
    }
}

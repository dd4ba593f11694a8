//! Runs the examples that rules carry. A rule can fail one by missing it or by being noisy.

use crate::{
    event::Event,
    policy::{
        Answer, Failure, Machine, Policy, Running,
        format::Examples,
        source::{Code, Origin, Problem},
    },
    shell::{NOT_PRINTED, Obstacle, Plan, prove},
    text::scannable,
};

/// The status at which a rule that names none is tried.
const USUAL_STATUS: u8 = 1;

struct Example<'r> {
    text: &'r str,
    origin: Origin,
    expected: Expected,
}

#[derive(Clone, Copy)]
enum Expected {
    Match,
    NoMatch,
}

impl Example<'_> {
    fn failed(&self, message: &str, help: &str) -> Problem {
        Problem::new(Code::FailedExample, self.origin.place(), message, help)
    }
}

fn listed<'r>(examples: &'r Examples, rule: &Origin) -> Vec<Example<'r>> {
    let lists = [
        ("match", &examples.matching, Expected::Match),
        ("noMatch", &examples.no_match, Expected::NoMatch),
    ];
    let mut all = Vec::new();
    for (key, texts, expected) in lists {
        for (position, text) in texts.iter().enumerate() {
            let origin = rule.at(format_args!("examples/{key}/{position}"));
            all.push(Example { text, origin, expected });
        }
    }
    all
}

pub fn of_answer(policy: &Policy, answer: &Answer) -> Vec<Problem> {
    listed(&answer.rule.examples, &answer.origin)
        .iter()
        .filter_map(|example| try_line(policy, answer, example))
        .collect()
}

/// The problem at the first status that has one.
fn try_line(policy: &Policy, answer: &Answer, example: &Example<'_>) -> Option<Problem> {
    let plan = Plan::of(policy, Machine::USUAL, example.text);
    let statuses = match answer.rule.exit_codes.as_slice() {
        [] => &[USUAL_STATUS],
        listed => listed,
    };
    for &status in statuses {
        let obstacle = obstacle_to(policy, answer, &plan, example.text, status);
        match example.expected {
            Expected::Match => {
                if let Some(obstacle) = obstacle {
                    let message = format!("the rule misses exit {status} here");
                    return Some(example.failed(&message, &obstacle.describe(example.text)));
                }
            }
            Expected::NoMatch => {
                if obstacle.is_none() {
                    let message = format!("the rule explains exit {status} here, and should not");
                    return Some(example.failed(&message, "narrow it with `flags` or a subcommand"));
                }
            }
        }
    }
    None
}

/// What keeps this rule from explaining the status, when the line prints nothing.
fn obstacle_to(policy: &Policy, answer: &Answer, plan: &Plan<'_>, line: &str, status: u8) -> Option<Obstacle> {
    let event = Event::bash(line, status.into(), "", "");
    let proof = match prove(policy, plan, &event, status) {
        Ok(proof) => proof,
        // An example is only a line, so it is taken to print whatever its rule asks for.
        Err(obstacle) if obstacle.why == NOT_PRINTED => return None,
        Err(obstacle) => return Some(obstacle),
    };
    let mut explaining = proof.candidates.iter().map(|candidate| candidate.answer);
    if explaining.any(|other| std::ptr::eq(other, answer)) {
        return None;
    }
    Some(Obstacle::of_event("another rule explains it"))
}

pub fn of_failure(policy: &Policy, failure: &Failure) -> Vec<Problem> {
    listed(&failure.rule.examples, &failure.origin)
        .iter()
        .filter_map(|example| try_output(policy, failure, example))
        .collect()
}

fn try_output(policy: &Policy, failure: &Failure, example: &Example<'_>) -> Option<Problem> {
    let output = scannable(example.text.as_bytes());
    let matches = failure.patterns.iter().any(|pattern| pattern.is_match(&output));
    match example.expected {
        Expected::Match if matches => taken_by_earlier_rule(policy, failure, &output, &example.origin),
        Expected::Match => {
            let help = "letter case counts unless the regex starts with `(?i)`";
            Some(example.failed("the pattern misses this text", help))
        }
        Expected::NoMatch if matches => {
            let message = "the pattern matches this text, and should not";
            Some(example.failed(message, "narrow the regex"))
        }
        Expected::NoMatch => None,
    }
}

fn taken_by_earlier_rule(policy: &Policy, failure: &Failure, output: &[u8], example: &Origin) -> Option<Problem> {
    let status = failure.rule.exit_codes.first().copied().unwrap_or(USUAL_STATUS);
    let first = policy.hits(output, &[], status.into(), &Running::ANY).next()?.failure;
    if first.rule.category == failure.rule.category {
        return None;
    }
    // That a user's pattern takes a built-in example is what the user asked for.
    if failure.builtin && !first.builtin {
        return None;
    }
    let message = format!("`{}` is tried first, and takes this text", first.rule.category);
    let help = "this text is already a failure; the rule adds nothing for it";
    let problem = Problem::new(Code::NeverMatches, example.place(), message, help);
    Some(problem.with(first.origin.place(), "the earlier rule"))
}

//! What an event's output rules out. Nothing here depends on the language of a message.

use std::collections::HashMap;

use bstr::ByteSlice;

use crate::{
    event::Event,
    limits::SCANNED_BYTES,
    policy::{Policy, matcher::Pattern},
    shell::plan::{Plan, Sink, Step, starts_with_colon},
    text::scannable,
};

pub struct Evidence {
    /// For each step, whether a failure that writes to stderr cannot have happened.
    pub quiet: Vec<bool>,
    /// The output holds a complaint that no answer accounts for.
    pub complains: bool,
}

/// A stream to which some step's stderr leads, less the lines that are expected there.
struct Stream {
    text: Vec<u8>,
    /// Ordinary output is in it too, so a complaint has to be told by its shape.
    mixed: bool,
    complete: bool,
}

impl Evidence {
    pub fn of(policy: &Policy, plan: &Plan<'_>, event: &Event) -> Self {
        let merged = event.output.is_some();
        // A user's rule says nothing of stderr unless it has the key, so its program may write there freely.
        let chatty = plan.steps.iter().any(is_chatty);
        let read = |text: &[u8], mixed| {
            let complete = !event.partial && text.len() <= SCANNED_BYTES;
            Stream {
                text: unexpected_lines(policy, plan, &scannable(text)),
                mixed,
                complete,
            }
        };
        let stderr = read(&event.stderr, chatty);
        let in_stdout = merged || plan.steps.iter().any(|step| step.io.get(2) == Sink::Stdout);
        let stdout = read(
            &if in_stdout {
                event.stdout_or_output()
            } else {
                Default::default()
            },
            true,
        );

        let mut clear_of = HashMap::new();
        let quiet = plan.steps.iter().map(|step| {
            let sink = step.io.get(2);
            *clear_of
                .entry((&step.label, step.is_shell(), sink as u8))
                .or_insert_with(|| match sink {
                    Sink::Stdout => stdout.clears(policy, step),
                    Sink::Stderr => stderr.clears(policy, step) && (!merged || stdout.clears(policy, step)),
                    _ => false,
                })
        });
        let crashed = chatty
            && policy
                .hits(&stderr.text, &stdout.text, 0)
                .any(|hit| hit.failure.builtin);
        Self {
            quiet: quiet.collect(),
            complains: crashed || stderr.complains(policy, plan) || stdout.complains(policy, plan),
        }
    }
}

impl Stream {
    /// Whether no message of this step is in it. One may start in mid-line, after output with no final newline.
    fn clears(&self, policy: &Policy, step: &Step<'_>) -> bool {
        if !self.complete || self.text.is_empty() || !self.mixed {
            return self.complete && self.text.is_empty();
        }
        !policy.builtin.shell_message.is_match(&self.text) && !speaks_in(step, &self.text)
    }

    fn complains(&self, policy: &Policy, plan: &Plan<'_>) -> bool {
        if self.text.is_empty() || !self.mixed {
            return !self.text.is_empty();
        }
        let programs = distinct_programs(plan);
        self.text.lines().any(|line| {
            policy.builtin.is_shell_message(line)
                || programs
                    .iter()
                    .any(|step| step.signs(line) || step.has_message_in(line))
        })
    }
}

fn is_chatty(step: &Step<'_>) -> bool {
    step.answers
        .iter()
        .any(|answer| !answer.builtin && answer.stderr.is_none())
}

/// Whether a program's message is anywhere in a text.
fn speaks_in(step: &Step<'_>, text: &[u8]) -> bool {
    let signed = |at: usize| starts_with_colon(text.get(at + step.name.len()..).unwrap_or_default());
    (step.is_program() && text.find_iter(&step.name).any(signed)) || step.has_message_in(text)
}

fn unexpected_lines(policy: &Policy, plan: &Plan<'_>, text: &[u8]) -> Vec<u8> {
    if text.is_empty() {
        return Vec::new();
    }
    let programs = distinct_programs(plan);
    let mut expected: Vec<(&Pattern, &String)> = Vec::new();
    for step in &plan.steps {
        let answers = step.answers.iter().filter_map(|answer| answer.stderr.as_ref());
        for pattern in answers.chain(step.program.and_then(|program| program.notices.as_ref())) {
            if !expected.iter().any(|&(known, _)| std::ptr::eq(known, pattern)) {
                expected.push((pattern, &step.name));
            }
        }
    }
    expected.retain(|(pattern, _)| pattern.is_match(text));

    // Commands of a pipeline write at the same time, so one's complaint can land inside another's harmless line.
    let is_spliced = |line: &[u8], author: &String| {
        let (_, rest) = line.split_once_str(" ").unwrap_or_default();
        policy.builtin.shell_message.is_match(rest)
            || programs
                .iter()
                .any(|step| step.name != *author && speaks_in(step, rest))
    };
    let has_shell_notice = policy.builtin.shell_notices.is_match(text);
    let is_trace = |line: &[u8]| line.starts_with(b"+") && line.trim_start_with(|c| c == '+').starts_with(b" ");
    let is_time = |line: &[u8]| {
        matches!(
            line.fields_with(char::is_whitespace).collect::<Vec<_>>()[..],
            [b"real" | b"user" | b"sys", _]
        )
    };
    let is_expected = |line: &[u8]| {
        line.trim_ascii().is_empty()
            || (has_shell_notice && policy.builtin.shell_notices.is_match(line))
            || (plan.traces && is_trace(line))
            || (plan.times && is_time(line))
            || expected
                .iter()
                .any(|(pattern, author)| pattern.is_match(line) && !is_spliced(line, author))
    };
    bstr::join("\n", text.lines().filter(|line| !is_expected(line)))
}

fn distinct_programs<'a, 'p>(plan: &'a Plan<'p>) -> Vec<&'a Step<'p>> {
    let mut programs: Vec<_> = plan
        .steps
        .iter()
        .filter(|step| step.is_program() && !is_chatty(step))
        .collect();
    programs.sort_by_key(|step| &step.label);
    programs.dedup_by_key(|step| &step.label);
    programs
}

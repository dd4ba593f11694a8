//! What the model reads in a tool result.

use super::{
    hidden::{Behind, Culprit},
    untold::Givers,
};
use crate::{shell::Proof, text::quotable};

pub fn benign(proof: &Proof<'_>, status: i64) -> String {
    let candidates = || proof.candidates.iter();
    let reasons = distinct(candidates().map(|candidate| candidate.reason.into())).join(", or ");
    let commands = distinct(candidates().map(|candidate| format!("`{}`", candidate.answer.rule.command))).join(" or ");

    let mut source = if proof.is_lone {
        String::from("the command's documented meaning")
    } else {
        format!("the documented meaning for {commands}")
    };
    if proof.candidates.iter().any(|candidate| candidate.batched) {
        source.push_str(", in at least one of its runs, which may have had no files");
    } else if proof.candidates.iter().any(|candidate| candidate.looped) {
        source.push_str(", in its last run");
    }
    if proof.candidates.iter().all(|candidate| candidate.skips_later) {
        source.push_str("; later commands did not run");
    } else if proof.candidates.iter().any(|candidate| candidate.skips_later) {
        source.push_str("; later commands may not have run");
    }
    for caveat in distinct(candidates().filter_map(|candidate| candidate.caveat.map(String::from))) {
        source.push_str("; ");
        source.push_str(&caveat);
    }
    format!("(exit {status} = {reasons} — {source}; report the result instead of investigating)")
}

pub fn hidden_status(status: i64, givers: &Givers) -> String {
    let names: Vec<_> = givers.names.iter().map(|name| format!("`{name}`")).collect();
    match (names.as_slice(), givers.is_complete) {
        ([], _) => format!("(exit {status})"),
        ([name], true) => format!("(exit {status}; it is the status of {name})"),
        (_, true) => format!("(exit {status}; it may be the status of {})", names.join(" or ")),
        (_, false) => format!(
            "(exit {status}; it may be the status of {}, or of another part of the line)",
            names.join(" or ")
        ),
    }
}

pub fn hidden(behind: &Behind, category: &str) -> String {
    match behind {
        Behind::Dropped { status_of, culprit } => dropped(status_of.as_deref(), culprit, category),
        Behind::Idle { is_test_runner: true } => "(exit 0, but no test ran)".into(),
        Behind::Idle { is_test_runner: false } => "(exit 0, but nothing matched, so no test or script ran)".into(),
    }
}

/// It says whose status the 0 is and what the output shows, and that a program failed only where that is certain.
fn dropped(status_of: Option<&str>, culprit: &Culprit, category: &str) -> String {
    let whose = match status_of.and_then(quotable) {
        Some(name) => format!("that is the status of `{name}`"),
        None => "that is only the last command's status".into(),
    };
    let shown = match culprit {
        Culprit::Certain(name) if status_of.and_then(quotable) == Some(name) => format!("; an earlier `{name}` failed"),
        Culprit::Likely(name) if status_of == Some(name) => ", and the output shows an earlier failure".into(),
        Culprit::Certain(name) if quotable(name).is_some() => format!("; `{name}` failed"),
        Culprit::Likely(name) if quotable(name).is_some() => {
            format!(", not of `{name}`, and the output shows a failure")
        }
        _ => ", and the output shows a failure".into(),
    };
    format!("(exit 0, but {whose}{shown}: {category})")
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

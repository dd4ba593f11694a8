//! What the model reads in a tool result.

use super::hidden::Culprit;
use crate::{shell::Proof, text::quotable};

pub fn benign(proof: &Proof<'_>, status: i64) -> String {
    let rules = || proof.candidates.iter().map(|candidate| &candidate.answer.rule);
    let reasons = distinct(rules().map(|rule| rule.reason.clone())).join(", or ");
    let commands = distinct(rules().map(|rule| format!("`{}`", rule.command))).join(" or ");

    let mut source = if proof.is_lone {
        String::from("the command's documented meaning")
    } else {
        format!("the documented meaning for {commands}")
    };
    if proof.candidates.iter().any(|candidate| candidate.batched) {
        source.push_str(", in at least one of its runs");
    }
    if proof.candidates.iter().all(|candidate| candidate.skips_later) {
        source.push_str("; later commands did not run");
    } else if proof.candidates.iter().any(|candidate| candidate.skips_later) {
        source.push_str("; later commands may not have run");
    }
    format!("(exit {status} = {reasons} — {source}; report the result instead of investigating)")
}

pub fn hidden(culprit: &Culprit, category: &str) -> String {
    let who = match culprit {
        Culprit::Program(name) if quotable(name).is_some() => format!("`{name}`"),
        _ => "a command".into(),
    };
    format!("(exit 0, but {who} failed and the line dropped its status: {category}; treat this as a failure)")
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

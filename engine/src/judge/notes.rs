//! What the model reads in a tool result.

use super::diagnosis::Dropped;
use crate::{shell::Proof, text::quotable};

pub fn benign(proof: &Proof<'_>, status: i64) -> String {
    let (mut reasons, mut commands) = (Vec::new(), Vec::new());
    for rule in proof.candidates.iter().map(|candidate| &candidate.answer.rule) {
        for (list, item) in [
            (&mut reasons, rule.reason.clone()),
            (&mut commands, format!("`{}`", rule.command)),
        ] {
            if !list.contains(&item) {
                list.push(item);
            }
        }
    }
    let whose = match proof.is_lone {
        true => "the command's documented meaning".into(),
        false => format!("the documented meaning for {}", commands.join(" or ")),
    };
    let batched = match proof.candidates.iter().any(|candidate| candidate.batched) {
        true => ", in at least one of its runs",
        false => "",
    };
    let skipped = match proof
        .candidates
        .iter()
        .filter(|candidate| candidate.skips_later)
        .count()
    {
        0 => "",
        all if all == proof.candidates.len() => "; later commands did not run",
        _ => "; later commands may not have run",
    };
    format!(
        "(exit {status} = {} — {whose}{batched}{skipped}; report the result instead of investigating)",
        reasons.join(", or ")
    )
}

pub fn hidden(dropped: &Dropped, category: &str) -> String {
    let who = match dropped {
        Dropped::Program(name) if quotable(name).is_some() => format!("`{name}`"),
        _ => "a command".into(),
    };
    format!("(exit 0, but {who} failed and the line dropped its status: {category}; treat this as a failure)")
}

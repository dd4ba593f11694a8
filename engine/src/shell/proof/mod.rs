//! Decides whether a status is proven to be an answer.
//!
//! The output says which failures did not happen ([`evidence`]). That leaves each step some ways to have ended
//! ([`endings`]). Running the flow over them gives every way in which the line can have ended with its status
//! ([`worlds`]), and the proof holds if each of those is harmless.

mod dropped;
mod endings;
mod evidence;
mod host;
mod obstacle;
mod sandbox;
mod witness;
mod world;
mod worlds;

use std::collections::BTreeMap;

pub use dropped::{Dropped, Handling};
use endings::{Complaint, endings};
use evidence::Evidence;
pub use obstacle::Obstacle;
pub use witness::{Sign, StatusPrinter, Witness, split_at_status, status_printers, witnesses};
use world::{Premise, Status, World};
use worlds::explore;

use super::{
    plan::{Codes, Plan, Role, Step},
    syntax::Span,
};
use crate::{
    event::Event,
    policy::{Answer, Policy},
};

/// Why a rule with `stdout` may not hold.
pub const NOT_PRINTED: &str = "is not seen to print what its answer prints";

/// Every command that can have given the status gave an answer, and nothing can have failed unseen.
#[derive(Debug)]
pub struct Proof<'p> {
    /// The commands that can have given the status, in the line's order.
    pub candidates: Vec<Candidate<'p>>,
    /// The line has no other command.
    pub is_lone: bool,
}

/// A command that can have given the status as its answer.
#[derive(Debug)]
pub struct Candidate<'p> {
    /// The rule that says so.
    pub answer: &'p Answer,
    /// What the status means for this call.
    pub reason: &'p str,
    /// The command's characters in the line.
    pub span: Span,
    /// If it gave the status, later commands did not run.
    pub skips_later: bool,
    /// It ran once for each batch of operands, and other runs may have succeeded.
    pub batched: bool,
    /// It is in a loop, and earlier passes may have succeeded.
    pub looped: bool,
    /// What the answer leaves out, with this program.
    pub caveat: Option<&'p str>,
}

/// `seen` is the event's status.
pub fn prove<'p>(policy: &Policy, plan: &Plan<'p>, event: &Event, seen: u8) -> Result<Proof<'p>, Obstacle> {
    if let Some((span, why)) = plan.unmodelled.clone() {
        return Err(Obstacle::at(span, why));
    }
    if plan.steps.iter().all(|step| step.meanings(seen).next().is_none()) {
        return Err(Obstacle::of_event("no rule covers a command in this line"));
    }
    host::check(policy, plan, event)?;
    if event.confined {
        sandbox::check(policy, plan, event)?;
    }
    let evidence = Evidence::of(policy, plan, event);
    if evidence.holds_complaint() {
        return Err(Obstacle::of_event(
            "the output holds a complaint that no answer accounts for",
        ));
    }

    let mut all_endings = Vec::new();
    for (step, complaint) in plan.steps.iter().zip(evidence.complaints()) {
        if step.role == Role::Expansion && complaint == Complaint::Possible {
            return Err(blame(step));
        }
        all_endings.push(endings(plan, step, complaint, seen));
    }
    let Some(mut worlds) = explore(&plan.flow, &all_endings, seen) else {
        return Err(Obstacle::of_event("the line can run in too many ways to analyse"));
    };
    worlds.retain(|world| world.status == Status::Seen);

    let failed = worlds.iter().find_map(|world| world.failed);
    if let Some(step) = failed.and_then(|at| plan.steps.get(usize::from(at))) {
        return Err(blame(step));
    }
    worlds.retain(|world| world.premise != Premise::AgainstTheFacts);
    let proof = conclude(plan, &worlds, &evidence, seen)?;

    let is_users = proof.candidates.iter().any(|candidate| !candidate.answer.builtin);
    if is_users && evidence.shows_blocker(seen) {
        return Err(Obstacle::of_event(
            "the output shows a failure that a built-in pattern knows",
        ));
    }
    Ok(proof)
}

/// The proof, from the worlds that end with the status and in which nothing failed.
fn conclude<'p>(
    plan: &Plan<'p>,
    worlds: &[World],
    evidence: &Evidence<'_, 'p>,
    seen: u8,
) -> Result<Proof<'p>, Obstacle> {
    let is_lone = plan.programs().count() == 1;
    let mut candidates = BTreeMap::new();
    for world in worlds {
        let giver = world
            .giver
            .and_then(|giver| Some((giver, plan.steps.get(usize::from(giver.step))?)));
        let Some((giver, step)) = giver else {
            return Err(Obstacle::of_event("the status may be the shell's own, as after `!`"));
        };
        if world.premise != Premise::AsWritten {
            continue;
        }
        let obstacle = |why| Err(Obstacle::at(step.span.clone(), why));
        let Some(meaning) = giver.answer.and_then(|at| step.meanings(seen).nth(at.into())) else {
            return obstacle("may have given this status in silence, and no rule explains it");
        };
        if meaning.answer.rule.alone && !is_lone {
            return obstacle("gives an answer only when it stands alone");
        }
        if !evidence.shows_answer(step, meaning.answer) {
            return obstacle(NOT_PRINTED);
        }
        let candidate = candidates.entry(giver.step).or_insert(Candidate {
            answer: meaning.answer,
            reason: meaning.reason,
            span: step.span.clone(),
            skips_later: true,
            batched: step.batched,
            looped: plan.flow.repeats_step(giver.step.into()),
            caveat: step.program.and_then(|program| program.facts.caveat.as_deref()),
        });
        candidate.skips_later &= world.skipped_later;
    }
    if candidates.is_empty() {
        return Err(Obstacle::of_event(
            "no command that can have given this status has it as an answer",
        ));
    }
    Ok(Proof {
        candidates: candidates.into_values().collect(),
        is_lone,
    })
}

/// Why a failure of this step cannot be ruled out.
fn blame(step: &Step<'_>) -> Obstacle {
    let why = match step.role {
        Role::GiveUp(_) => "ends with a status of the line's own choosing",
        Role::Unknown if step.silent == Codes::NotAnswers => "may have failed in silence with another status",
        Role::Unknown => "is not known to report its failures, so it may have failed in silence",
        _ if step.lacks_input => "may have had nothing to read",
        _ if step.silent != Codes::NONE => "may have failed in silence when run this way",
        _ if step.io.stderr().is_visible() => "may have failed: the output is incomplete or may hold its message",
        _ => "may have failed unseen, because its stderr is redirected",
    };
    Obstacle::at(step.span.clone(), why)
}

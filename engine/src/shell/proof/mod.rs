//! Decides whether a status is proven to be an answer.
//!
//! The output says which failures did not happen ([`evidence`]). That leaves each step some ways to have ended
//! ([`endings`]). Running the flow over them gives every way in which the line can have ended with its status
//! ([`worlds`]), and the proof holds if each of those is harmless.

mod dropped;
mod endings;
mod evidence;
mod obstacle;
mod world;
mod worlds;

use std::collections::BTreeMap;

pub use dropped::dropped_steps;
use endings::{Complaint, endings};
use evidence::Evidence;
pub use obstacle::Obstacle;
use world::{Premise, Status, World};
use worlds::explore;

use super::{
    plan::{Codes, Plan, Role, Sink, Step},
    syntax::Span,
};
use crate::{
    event::Event,
    policy::{Answer, Policy},
};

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
    /// The command's characters in the line.
    pub span: Span,
    /// If it gave the status, later commands did not run.
    pub skips_later: bool,
    /// It ran once for each batch of operands, and other runs may have succeeded.
    pub batched: bool,
}

/// `seen` is the event's status.
pub fn prove<'p>(policy: &Policy, plan: &Plan<'p>, event: &Event, seen: u8) -> Result<Proof<'p>, Obstacle> {
    if let Some((span, why)) = plan.unmodelled.clone() {
        return Err(Obstacle::at(span, why));
    }
    if plan.steps.iter().all(|step| step.answers.is_empty()) {
        return Err(Obstacle::of_event("no rule covers a command in this line"));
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
    conclude(plan, &worlds)
}

/// The proof, from the worlds that end with the status and in which nothing failed.
fn conclude<'p>(plan: &Plan<'p>, worlds: &[World]) -> Result<Proof<'p>, Obstacle> {
    let is_lone = plan.programs().count() == 1;
    let mut candidates = BTreeMap::new();
    for world in worlds {
        let Some((at, step, answer)) = source_of_status(plan, world) else {
            return Err(Obstacle::of_event("the status may be the shell's own, as after `!`"));
        };
        if answer.rule.alone && !is_lone {
            return Err(Obstacle::at(
                step.span.clone(),
                "gives an answer only when it stands alone",
            ));
        }
        if world.premise != Premise::AsWritten {
            continue;
        }
        let candidate = candidates.entry(at).or_insert(Candidate {
            answer,
            span: step.span.clone(),
            skips_later: true,
            batched: step.batched,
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

/// The step whose answer is a world's status, with its place in the plan.
fn source_of_status<'a, 'p>(plan: &'a Plan<'p>, world: &World) -> Option<(u16, &'a Step<'p>, &'p Answer)> {
    let given = world.answer?;
    let step = plan.steps.get(usize::from(given.step))?;
    let answer = step.answers.get(usize::from(given.answer))?;
    Some((given.step, step, answer))
}

/// Why a failure of this step cannot be ruled out.
fn blame(step: &Step<'_>) -> Obstacle {
    let has_visible_stderr = matches!(step.io.stderr(), Sink::Stdout | Sink::Stderr);
    let why = match step.role {
        Role::GiveUp(_) => "ends with a status of the line's own choosing",
        Role::Unknown if step.silent == Codes::NotAnswers => "may have failed in silence with another status",
        Role::Unknown => "is not known to report its failures, so it may have failed in silence",
        _ if step.silent != Codes::NONE => "may have failed in silence when run this way",
        _ if has_visible_stderr => "may have failed: the output is incomplete or may hold its message",
        _ => "may have failed unseen, because its stderr is redirected",
    };
    Obstacle::at(step.span.clone(), why)
}

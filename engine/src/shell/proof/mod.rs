//! Decides whether a status is proven to be an answer, and finds the statuses that a line drops.

mod evidence;
mod worlds;

use evidence::Evidence;
use worlds::{Effect, Ending, Standing, Status, World, explore};

use super::plan::{Codes, Plan, Role, Sink, Step};
use crate::{
    event::Event,
    policy::{Answer, Policy},
    shell::syntax::Span,
    text::{one_line, preview},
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

/// What stands in the way of a proof.
#[derive(Debug)]
pub struct Obstacle {
    /// Its characters in the line, unless it is the line or the event as a whole.
    pub span: Option<Span>,
    /// What it does. With a span this is a predicate, such as "runs in the background".
    pub why: &'static str,
}

impl Obstacle {
    pub(crate) fn of_event(why: &'static str) -> Self {
        Self { span: None, why }
    }

    /// A sentence that quotes the part of the line that is meant.
    pub fn describe(&self, line: &str) -> String {
        match &self.span {
            Some(span) if span.is_empty() => format!("the line {}", self.why),
            Some(span) => {
                let part: String = line.chars().skip(span.start).take(span.len()).collect();
                format!("`{}` {}", preview(one_line(&part).as_bytes(), 60), self.why)
            }
            None => self.why.into(),
        }
    }
}

pub fn prove<'p>(policy: &Policy, plan: &Plan<'p>, event: &Event, seen: u8) -> Result<Proof<'p>, Obstacle> {
    if let Some((span, why)) = plan.unmodelled.clone() {
        return Err(Obstacle { span: Some(span), why });
    }
    if plan.steps.iter().all(|step| step.answers.is_empty()) {
        return Err(Obstacle::of_event("no rule covers a command in this line"));
    }
    let evidence = Evidence::of(policy, plan, event);
    if evidence.complains {
        return Err(Obstacle::of_event(
            "the output holds a complaint that no answer accounts for",
        ));
    }
    let steps = || plan.steps.iter().zip(&evidence.quiet);
    if let Some((step, _)) = steps().find(|(step, quiet)| step.role == Role::Expansion && !**quiet) {
        return Err(blame(step));
    }
    let endings: Vec<_> = steps()
        .map(|(step, quiet)| endings(step, *quiet, seen, plan.is_powershell))
        .collect();
    let mut worlds = explore(&plan.flow, &endings, seen)
        .ok_or(Obstacle::of_event("the line can run in too many ways to analyse"))?;
    worlds.retain(|world| world.status == Status::Seen);
    if let Some(step) = worlds
        .iter()
        .find_map(|world| plan.steps.get(usize::from(world.fault?)))
    {
        return Err(blame(step));
    }
    worlds.retain(|world| world.standing != Standing::Remote);
    conclude(plan, &worlds)
}

/// The proof, from the worlds that end with the status and in which nothing failed.
fn conclude<'p>(plan: &Plan<'p>, worlds: &[World]) -> Result<Proof<'p>, Obstacle> {
    let is_lone = plan.steps.iter().filter(|step| step.is_program()).count() == 1;
    let mut candidates = std::collections::BTreeMap::new();
    for world in worlds {
        let source = world.answer.and_then(|(step, answer)| {
            let step = plan.steps.get(usize::from(step))?;
            Some((step, *step.answers.get(usize::from(answer))?))
        });
        let (step, answer) = source.ok_or(Obstacle::of_event("the status may be the shell's own, as after `!`"))?;
        if answer.rule.alone && !is_lone {
            return Err(Obstacle {
                span: Some(step.span.clone()),
                why: "gives an answer only when it stands alone",
            });
        }
        if world.standing == Standing::AsWritten {
            let candidate = Candidate {
                answer,
                span: step.span.clone(),
                skips_later: true,
                batched: step.batched,
            };
            candidates
                .entry(world.answer.map(|(step, _)| step))
                .or_insert(candidate)
                .skips_later &= world.skipped;
        }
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

/// The steps that can fail while the line, taking no notice, still exits 0.
pub fn dropped_steps<'a, 'p>(plan: &'a Plan<'p>) -> Vec<&'a Step<'p>> {
    let endings: Vec<_> = plan.steps.iter().map(|step| endings(step, false, 0, false)).collect();
    let worlds = explore(&plan.flow, &endings, 0).unwrap_or_default();
    let succeeded = worlds
        .iter()
        .filter(|world| world.status == Status::Zero && world.standing == Standing::AsWritten);
    let faults: std::collections::BTreeSet<_> = succeeded.filter_map(|world| world.fault).collect();
    faults
        .into_iter()
        .filter_map(|step| plan.steps.get(usize::from(step)))
        .filter(|step| !step.tested)
        .collect()
}

/// The ways in which a step can have ended. `quiet` means that it wrote no complaint.
fn endings(step: &Step<'_>, quiet: bool, seen: u8, is_powershell: bool) -> Vec<Ending> {
    let ending = |effect| move |status| Ending { status, effect };
    let any = || vec![Status::Seen, Status::Other];
    let listed = |codes: &[u8]| codes.iter().map(|&code| Status::of(code, seen)).collect::<Vec<_>>();
    let statuses = |codes| match codes {
        Codes::NONE => Vec::new(),
        // PowerShell turns a program's status into 1.
        _ if is_powershell && seen == 1 => any(),
        Codes::Only(codes) => listed(codes),
        Codes::NotAnswers if step.answers.iter().any(|answer| answer.rule.exit_codes.contains(&seen)) => {
            vec![Status::Other]
        }
        Codes::Any | Codes::NotAnswers => any(),
    };
    match step.role {
        Role::GiveUp(Some(code)) => return vec![ending(Effect::GiveUp)(Status::of(code, seen))],
        Role::GiveUp(None) => {
            return any()
                .into_iter()
                .chain([Status::Zero])
                .map(ending(Effect::GiveUp))
                .collect();
        }
        _ => {}
    }
    let mut endings = vec![ending(Effect::Success)(Status::Zero)];
    for (at, answer) in step.answers.iter().enumerate() {
        endings.extend(
            listed(&answer.rule.exit_codes)
                .into_iter()
                .map(ending(Effect::Answer(at as u16))),
        );
    }
    endings.extend(statuses(step.silent).into_iter().map(ending(Effect::Failure)));
    match (quiet, step.is_shell()) {
        (false, _) => endings.extend(statuses(step.loud).into_iter().map(ending(Effect::Failure))),
        // A program can end with a status that is neither a failure nor a listed answer, as `git diff a b` does.
        (true, false) => endings.extend(any().into_iter().map(ending(Effect::Refuted))),
        (true, true) => {}
    }
    endings
}

fn blame(step: &Step<'_>) -> Obstacle {
    let why = match step.role {
        Role::GiveUp(_) => "ends with a status of the line's own choosing",
        Role::Unknown if step.silent == Codes::NotAnswers => "may have failed in silence with another status",
        Role::Unknown => "is not known to report its failures, so it may have failed in silence",
        _ if step.silent != Codes::NONE => "may have failed in silence when run this way",
        _ if matches!(step.io.get(2), Sink::Stdout | Sink::Stderr) => {
            "may have failed: the output is incomplete or may hold its message"
        }
        _ => "may have failed unseen, because its stderr is redirected",
    };
    Obstacle {
        span: Some(step.span.clone()),
        why,
    }
}

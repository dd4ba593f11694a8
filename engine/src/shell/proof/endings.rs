//! The ways in which one step can have ended.

use super::world::{Effect, Ending, Status};
use crate::{
    event::Shell,
    shell::plan::{Codes, Plan, Role, Step},
};

/// What the output says of a step's complaints.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Complaint {
    /// Its stderr is visible, whole and clean.
    RuledOut,
    Possible,
}

/// `seen` is the event's status.
pub fn endings(plan: &Plan<'_>, step: &Step<'_>, complaint: Complaint, seen: u8) -> Vec<Ending> {
    let mut endings = Vec::new();
    let mut add = |statuses: Vec<Status>, effect| {
        endings.extend(statuses.into_iter().map(|status| Ending { status, effect }));
    };
    let statuses = |codes| statuses_of(codes, step, plan.shell, seen);

    if let Role::GiveUp(code) = step.role {
        match code {
            Some(code) => add(listed(&[code], seen), Effect::GiveUp),
            None => add(vec![Status::Seen, Status::Other, Status::Zero], Effect::GiveUp),
        }
        return endings;
    }
    add(vec![Status::Zero], Effect::Success);
    for (at, meaning) in step.meanings(seen).enumerate() {
        add(listed(&meaning.answer.rule.exit_codes, seen), Effect::Answer(at as u16));
    }
    for &codes in &step.unexplained {
        add(statuses(codes), Effect::Unexplained);
    }
    add(statuses(step.silent), Effect::Failure);
    if step.lacks_input {
        add(vec![Status::Zero], Effect::Failure);
    }
    match complaint {
        Complaint::Possible => add(statuses(step.loud), Effect::Failure),
        Complaint::RuledOut if step.is_shell() => {}
        // In case the facts miss a status, what would run after it must be harmless too.
        Complaint::RuledOut => add(statuses(Codes::Any), Effect::Refuted),
    }
    endings
}

fn statuses_of(codes: Codes<'_>, step: &Step<'_>, shell: Shell, seen: u8) -> Vec<Status> {
    let any = vec![Status::Seen, Status::Other];
    if codes == Codes::NONE {
        return Vec::new();
    }
    // PowerShell turns a program's status into 1.
    if shell == Shell::Pwsh && seen == 1 {
        return any;
    }
    let is_seen_an_answer = step
        .answers
        .iter()
        .any(|meaning| meaning.answer.rule.exit_codes.contains(&seen));
    match codes {
        Codes::Only(codes) => listed(codes, seen),
        Codes::NotAnswers if is_seen_an_answer => vec![Status::Other],
        Codes::NotAnswers | Codes::Any => any,
    }
}

fn listed(codes: &[u8], seen: u8) -> Vec<Status> {
    codes.iter().map(|&code| Status::of(code, seen)).collect()
}

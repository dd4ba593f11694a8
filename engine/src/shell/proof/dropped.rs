//! Finds the statuses that a line drops, and what it does about each.
//!
//! In `cd web || cd src; make | tail`, both `cd web` and `make` can fail while the line exits 0. But the line has a
//! fallback for the first, and takes no notice of the second.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    endings::{Complaint, endings},
    witness::giver_of_status,
    world::{Premise, World},
    worlds::explore,
};
use crate::shell::plan::{Flow, Jump, Plan, Role, Sink, Step};

/// What a line does with a step's status, least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Handling {
    Ignored,
    /// It goes on to `|| true` or `|| echo`, which mend nothing.
    Excused,
    /// It branches on the status, retries, or tries something else.
    Tested,
}

/// The steps that can fail while a line still exits 0.
pub struct Dropped<'a, 'p> {
    pub steps: Vec<(&'a Step<'p>, Handling)>,
}

impl<'a, 'p> Dropped<'a, 'p> {
    pub fn of(plan: &'a Plan<'p>) -> Self {
        let endings: Vec<_> = plan
            .steps
            .iter()
            .map(|step| endings(plan, step, Complaint::Possible, 0))
            .collect();
        let worlds = explore(&plan.flow, &endings, 0).unwrap_or_default();

        let exits_0 = |world: &&World| world.succeeded() && world.premise == Premise::AsWritten;
        let failed: BTreeSet<u16> = worlds.iter().filter(exits_0).filter_map(|world| world.failed).collect();
        Self::at(plan, failed.into_iter().map(usize::from))
    }

    /// For a line whose own status is not known, so that any step may have failed.
    pub fn all_of(plan: &'a Plan<'p>) -> Self {
        Self::at(plan, 0..plan.steps.len())
    }

    fn at(plan: &'a Plan<'p>, places: impl Iterator<Item = usize>) -> Self {
        let handlings = Reader::new(plan).handlings();
        let handled = |at: usize| {
            let handling = handlings.get(&at).copied().unwrap_or(Handling::Ignored);
            Some((plan.steps.get(at)?, handling))
        };
        let steps = places.filter_map(handled).collect();
        Self { steps }
    }
}

/// Reads from the flow where each status goes.
struct Reader<'a, 'p> {
    plan: &'a Plan<'p>,
    has_pipefail: bool,
    handlings: BTreeMap<usize, Handling>,
}

impl<'a, 'p> Reader<'a, 'p> {
    fn new(plan: &'a Plan<'p>) -> Self {
        Self {
            plan,
            has_pipefail: plan.has_pipefail(),
            handlings: BTreeMap::new(),
        }
    }

    fn handlings(mut self) -> BTreeMap<usize, Handling> {
        for flow in self.plan.flow.walk() {
            match flow {
                Flow::Not(condition)
                | Flow::If { condition, .. }
                | Flow::Loop {
                    condition: Some(condition),
                    ..
                } => {
                    self.mark(condition, Handling::Tested);
                }
                Flow::Or(left, right) if self.is_fallback(right) => self.mark(left, Handling::Tested),
                Flow::Or(left, _) => self.mark(left, Handling::Excused),
                // `./flaky && break` tries again unless it succeeds.
                Flow::And(left, right) if leaves_early(right) => self.mark(left, Handling::Tested),
                Flow::Seq(flows) => {
                    for [earlier, later] in flows.array_windows() {
                        self.note_use_of_status(earlier, later);
                    }
                }
                _ => {}
            }
        }
        self.handlings
    }

    fn note_use_of_status(&mut self, earlier: &Flow, later: &Flow) {
        let mut first = later;
        while !matches!(first, Flow::UsesStatus(_)) {
            let Some(&part) = first.parts().first() else {
                return;
            };
            first = part;
        }
        // A status that is only printed is left to its witness.
        match self.steps_in(first).pop() {
            Some((_, user)) if only_speaks(user) => {}
            Some((_, user)) => self.mark(
                giver_of_status(earlier, &user.words).unwrap_or(earlier),
                Handling::Tested,
            ),
            None => self.mark(earlier, Handling::Tested),
        }
    }

    /// Marks the steps whose status can become a flow's own.
    fn mark(&mut self, flow: &Flow, handling: Handling) {
        let mut waiting = vec![flow];
        while let Some(flow) = waiting.pop() {
            match flow {
                Flow::Step(at) => {
                    let known = self.handlings.entry(*at).or_insert(handling);
                    *known = handling.max(*known);
                }
                Flow::Seq(flows) => waiting.extend(flows.last()),
                Flow::Pipe { stages, .. } if !self.has_pipefail => waiting.extend(stages.last()),
                Flow::Recode(_, 0) => {}
                _ => waiting.extend(flow.parts()),
            }
        }
    }

    /// Whether the right side of `||` does something instead. With no step it sets a variable, or skips a pass.
    fn is_fallback(&self, flow: &Flow) -> bool {
        let steps = self.steps_in(flow);
        if steps.is_empty() {
            return !flow
                .walk()
                .into_iter()
                .any(|part| matches!(part, Flow::Jump(Jump::Exit | Jump::Return)));
        }
        steps
            .into_iter()
            .any(|(_, step)| !matches!(step.role, Role::GiveUp(_)) && !only_speaks(step))
    }

    /// With their places in the plan.
    fn steps_in(&self, flow: &Flow) -> Vec<(usize, &'a Step<'p>)> {
        let step = |part: &Flow| match part {
            Flow::Step(at) => Some((*at, self.plan.steps.get(*at)?)),
            _ => None,
        };
        flow.walk().into_iter().filter_map(step).collect()
    }
}

/// An `echo` into a file or a substitution is work: it gives a default.
fn only_speaks(step: &Step<'_>) -> bool {
    let is_heard = step.io.stdout().is_visible() || step.io.stdout() == Sink::Pipe;
    step.has(|facts| facts.only_speaks) && is_heard
}

/// A bare jump is not the line's own: it is how `exit` and `exec` end.
fn leaves_early(flow: &Flow) -> bool {
    let is_jump = |part: &Flow| matches!(part, Flow::Jump(_));
    !is_jump(flow) && flow.walk().into_iter().any(is_jump)
}

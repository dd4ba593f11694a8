//! Finds the statuses that a line drops.

use std::collections::BTreeSet;

use super::{
    endings::{Complaint, endings},
    world::{Premise, World},
    worlds::explore,
};
use crate::shell::plan::{Plan, Step};

/// The steps that can fail while the line, taking no notice, still exits 0.
pub fn dropped_steps<'a, 'p>(plan: &'a Plan<'p>) -> Vec<&'a Step<'p>> {
    let endings: Vec<_> = plan
        .steps
        .iter()
        .map(|step| endings(plan, step, Complaint::Possible, 0))
        .collect();
    let worlds = explore(&plan.flow, &endings, 0).unwrap_or_default();
    let exits_0 = |world: &&World| world.succeeded() && world.premise == Premise::AsWritten;
    let failed: BTreeSet<u16> = worlds.iter().filter(exits_0).filter_map(|world| world.failed).collect();
    let steps = failed.into_iter().filter_map(|at| plan.steps.get(usize::from(at)));
    steps.filter(|step| !step.tested).collect()
}

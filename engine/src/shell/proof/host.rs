//! Ways in which a host itself can hide a failure.

use super::Obstacle;
use crate::{
    event::Event,
    policy::Policy,
    shell::plan::{Plan, Step},
};

pub fn check(policy: &Policy, plan: &Plan<'_>, event: &Event) -> Result<(), Obstacle> {
    let may_print_binary = |step: &Step<'_>| policy.builtin.prints_binary.is_match(step.words.join(" "));
    for step in plan.programs() {
        if event.signal_hidden && step.has(|facts| !facts.kills_by_line_with.is_empty()) {
            let why = "may have killed the shell, which this host reports as a status";
            return Err(Obstacle::at(step.span.clone(), why));
        }
        // A lone command's status is its own, whatever was dropped.
        if event.stops_at_binary && !plan.is_simple && step.io.stdout().is_visible() && may_print_binary(step) {
            let why = "may have printed binary data, after which this host drops all output";
            return Err(Obstacle::at(step.span.clone(), why));
        }
    }
    Ok(())
}

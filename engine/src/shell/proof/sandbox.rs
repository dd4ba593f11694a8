//! What a call in a sandbox cannot have seen. There "nothing is running" and "no such file in /tmp" may both be false.

use super::Obstacle;
use crate::{
    event::Event,
    policy::Policy,
    shell::plan::{Plan, Step},
};

pub fn check(policy: &Policy, plan: &Plan<'_>, event: &Event) -> Result<(), Obstacle> {
    if let Some(step) = plan.steps.iter().find(|step| looks_outside(step)) {
        return Err(Obstacle::at(
            step.span.clone(),
            "ran in a sandbox, which may hide what it looks for",
        ));
    }
    // The workspace is always there, even if it lies in such a place.
    let whereabouts = event.whereabouts();
    let hidden_places = &policy.builtin.sandbox_hides;
    for step in &plan.steps {
        let mut paths = step.words.iter().map(|word| whereabouts.resolve(&step.folder, word));
        if paths.any(|path| hidden_places.is_match(path)) {
            return Err(Obstacle::at(
                step.span.clone(),
                "names a place that a sandbox may have emptied",
            ));
        }
    }
    // The place may also reach a command by way of a variable.
    let line = whereabouts.shorten_paths(event.command.as_deref().unwrap_or_default());
    let has_expansion = line.contains(['$', '`']);
    if has_expansion && hidden_places.is_match(&line) {
        return Err(Obstacle::at(0..0, "names a place that a sandbox may have emptied"));
    }
    Ok(())
}

fn looks_outside(step: &Step<'_>) -> bool {
    let Some(facts) = step.program.map(|program| &program.facts) else {
        return false;
    };
    facts.looks_outside || step.words.iter().any(|word| facts.looks_outside_with.contains(word))
}

//! What `policy check` finds beyond what loading does.

mod examples;
mod lints;

use crate::policy::{load::Loaded, source::Problem};

/// Every problem of a policy, by file and line. The embedded built-in layer is left to the tests.
pub fn check(loaded: &Loaded) -> Vec<Problem> {
    let policy = &loaded.policy;
    let is_checked = |builtin: bool| !builtin || !loaded.builtin_layers.is_empty();
    let answers: Vec<_> = policy.answers().filter(|answer| is_checked(answer.builtin)).collect();
    let failures: Vec<_> = policy
        .failures()
        .filter(|failure| is_checked(failure.builtin))
        .collect();

    let mut lints = lints::Lints::default();
    for layers in [&loaded.builtin_layers, &loaded.layers] {
        lints.settings(layers);
        layers.iter().for_each(|layer| lints.layer(layer));
    }
    lints.answers(&answers);
    lints.failures(&failures);

    let mut problems = loaded.problems.clone();
    problems.append(&mut lints.problems);
    problems.extend(answers.iter().flat_map(|answer| examples::of_answer(policy, answer)));
    problems.extend(
        failures
            .iter()
            .flat_map(|failure| examples::of_failure(policy, failure)),
    );

    problems.sort_by_cached_key(|problem| (problem.place.source.name().to_lowercase(), problem.place.span.start));
    problems
}

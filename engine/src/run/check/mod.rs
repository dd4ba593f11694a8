//! What `policy check` finds beyond what loading does.

mod examples;
mod lints;
mod tool_examples;

use lints::Lints;

use crate::policy::{load::Loaded, source::Problem};

/// Every problem of a policy, by file and line. The embedded built-in layer is left to the tests.
pub fn check(loaded: &Loaded) -> Vec<Problem> {
    let policy = &loaded.policy;
    let mut answers: Vec<_> = policy.answers().collect();
    let mut failures: Vec<_> = policy.failures().collect();
    let is_builtin_embedded = loaded.builtin_layers.is_empty();
    if is_builtin_embedded {
        answers.retain(|answer| !answer.builtin);
        failures.retain(|failure| !failure.builtin);
    }

    let mut lints = Lints::default();
    // Apart, because a user's setting is meant to override a built-in one.
    lints.layers(&loaded.builtin_layers);
    lints.layers(&loaded.layers);
    lints.answers(&answers);
    lints.failures(&failures);
    lints.weakening(policy);

    let mut problems = loaded.problems.clone();
    problems.append(&mut lints.problems);
    for answer in answers {
        problems.extend(examples::of_answer(policy, answer));
    }
    for failure in failures {
        problems.extend(examples::of_failure(policy, failure));
    }
    if !is_builtin_embedded {
        problems.extend(policy.tools().flat_map(|tool| tool_examples::of_tool(policy, tool)));
    }
    problems.sort_by_cached_key(|problem| (problem.place.source.name().to_lowercase(), problem.place.span.start));
    problems
}

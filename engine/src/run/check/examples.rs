//! Runs the examples that rules carry. A rule can fail one by missing it or by being noisy.

use crate::{
    event::Event,
    policy::{
        Answer, Failure, Policy,
        format::Examples,
        source::{Code, Origin, Problem},
    },
    shell::{Obstacle, Plan, prove},
    text::scannable,
};

/// Each example with its place, and whether the rule should cover it.
fn cases<'e>(examples: &'e Examples, rule: &'e Origin) -> impl Iterator<Item = (&'e str, Origin, bool)> {
    let lists = [
        (&examples.matching, "match", true),
        (&examples.no_match, "noMatch", false),
    ];
    lists.into_iter().flat_map(move |(list, key, wanted)| {
        list.iter()
            .enumerate()
            .map(move |(at, case)| (case.as_str(), rule.at(format_args!("examples/{key}/{at}")), wanted))
    })
}

pub fn of_answer(policy: &Policy, answer: &Answer) -> Vec<Problem> {
    let run = |(line, origin, wanted): (&str, Origin, bool)| {
        let plan = Plan::of(policy, crate::event::Shell::Bash, line);
        let statuses = if answer.rule.exit_codes.is_empty() {
            &[1]
        } else {
            answer.rule.exit_codes.as_slice()
        };
        statuses.iter().find_map(|&status| {
            let covered = prove(policy, &plan, &Event::bash(line, status.into(), "", ""), status).and_then(|proof| {
                let is_named = proof
                    .candidates
                    .iter()
                    .any(|candidate| std::ptr::eq(candidate.answer, answer));
                is_named
                    .then_some(())
                    .ok_or(Obstacle::of_event("another rule explains it"))
            });
            let (message, help) = match (covered, wanted) {
                (Ok(()), false) => (
                    format!("the rule explains exit {status} here, and should not"),
                    "narrow it with `flags` or a subcommand".into(),
                ),
                (Err(obstacle), true) => (format!("the rule misses exit {status} here"), obstacle.describe(line)),
                _ => return None,
            };
            Some(Problem::new(Code::FailedExample, origin.place(), message, help))
        })
    };
    cases(&answer.rule.examples, &answer.origin).filter_map(run).collect()
}

pub fn of_failure(policy: &Policy, failure: &Failure) -> Vec<Problem> {
    let run = |(text, origin, wanted): (&str, Origin, bool)| {
        let text = scannable(text.as_bytes());
        let failed = |message, help| Some(Problem::new(Code::FailedExample, origin.place(), message, help));
        match (failure.patterns.iter().any(|pattern| pattern.is_match(&text)), wanted) {
            (false, true) => failed(
                "the pattern misses this text",
                "letter case counts unless the regex starts with `(?i)`",
            ),
            (true, false) => failed("the pattern matches this text, and should not", "narrow the regex"),
            (false, false) => None,
            (true, true) => {
                let status = failure.rule.exit_codes.first().map_or(1, |&status| status.into());
                let first = policy.hits(&text, &[], status).next()?.failure;
                // That a user's pattern takes a built-in example is what the user asked for.
                (first.rule.category != failure.rule.category && (first.builtin || !failure.builtin)).then(|| {
                    let message = format!("`{}` is tried first, and takes this text", first.rule.category);
                    Problem::new(
                        Code::NeverMatches,
                        origin.place(),
                        message,
                        "this text is already a failure; the rule adds nothing for it",
                    )
                    .with(first.origin.place(), "the earlier rule")
                })
            }
        }
    };
    cases(&failure.rule.examples, &failure.origin).filter_map(run).collect()
}

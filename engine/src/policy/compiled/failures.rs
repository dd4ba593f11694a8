//! Failure patterns, and the order in which they are tried.

use std::sync::Arc;

use regex::bytes::Captures;

use super::Policy;
use crate::{
    event::Stream,
    policy::{
        format::{BehindZero, FailureRule, Kind, Pick},
        matcher::{Pattern, PatternSet, most_matches},
        source::Origin,
    },
};

/// A rule that recognises a failure in output.
#[derive(Debug)]
pub struct Failure {
    /// The rule as written. A short pattern is given in full form.
    pub rule: FailureRule,
    /// Where it was written.
    pub origin: Origin,
    /// Whether it is from the built-in layer.
    pub builtin: bool,
    pub(crate) patterns: Vec<Arc<Pattern>>,
}

#[derive(Debug)]
pub struct FailureSet {
    rules: Vec<Failure>,
    all: PatternSet<usize>,
    conclusive: PatternSet<usize>,
}

/// A pattern that matches one of an event's streams.
#[derive(Debug, Clone, Copy)]
pub struct Hit<'p> {
    pub failure: &'p Failure,
    pub stream: Stream,
    pattern: &'p Pattern,
}

impl FailureSet {
    pub fn new(rules: Vec<Failure>) -> Self {
        let set = |wanted: fn(&FailureRule) -> bool| {
            let chosen = rules.iter().enumerate().filter(|(_, failure)| wanted(&failure.rule));
            chosen
                .flat_map(|(at, failure)| failure.patterns.iter().map(move |pattern| (pattern.clone(), at)))
                .collect()
        };
        Self {
            all: set(|_| true),
            conclusive: set(|rule| rule.behind_zero != BehindZero::Never),
            rules,
        }
    }

    pub fn warm(&self) {
        self.conclusive.warm();
        self.all.warm();
    }

    pub fn rules(&self) -> &[Failure] {
        &self.rules
    }
}

impl Failure {
    /// Built-in blockers, the user's patterns, built-in findings, and last the general shapes.
    fn rank(&self) -> u8 {
        match (self.rule.fallback, self.builtin, self.rule.kind) {
            (false, true, Kind::Blocker) => 0,
            (false, false, _) => 1,
            (false, true, Kind::Finding) => 2,
            (true, false, _) => 3,
            (true, true, _) => 4,
        }
    }
}

impl Policy {
    /// The patterns that match, best first. At status 0 only those that can prove a failure there are tried.
    pub(crate) fn hits<'p, 't>(
        &'p self,
        stderr: &'t [u8],
        stdout: &'t [u8],
        status: i64,
    ) -> impl Iterator<Item = Hit<'p>> + use<'p, 't> {
        let mut candidates = Vec::new();
        for (stream, text) in [(Stream::Stderr, stderr), (Stream::Stdout, stdout)] {
            for set in self.rule_sets().map(|rules| &rules.failures) {
                for (pattern, rule) in if status == 0 { &set.conclusive } else { &set.all }.candidates(text) {
                    candidates.extend(set.rules.get(*rule).map(|failure| {
                        (
                            Hit {
                                failure,
                                stream,
                                pattern,
                            },
                            text,
                        )
                    }));
                }
            }
        }
        candidates.sort_by_key(|(hit, _)| hit.failure.rank());
        let matches = move |(hit, text): &(Hit<'_>, &[u8])| {
            let rule = &hit.failure.rule;
            (rule.exit_codes.is_empty() || rule.exit_codes.iter().any(|&code| i64::from(code) == status))
                && (!rule.only_stderr || hit.stream == Stream::Stderr)
                && hit.pattern.is_match(text)
        };
        candidates.into_iter().filter(matches).map(|(hit, _)| hit)
    }
}

impl Hit<'_> {
    /// The match that the rule picks, and how many more it counts.
    pub fn picked<'t>(&self, text: &'t [u8]) -> Option<(Captures<'t>, usize)> {
        let regex = self.pattern.regex()?;
        match self.failure.rule.pick {
            Pick::First => Some((regex.captures(text)?, 0)),
            Pick::Last => Some((
                regex.captures_at(text, regex.find_iter(text).take(most_matches(text)).last()?.start())?,
                0,
            )),
            Pick::All => Some((
                regex.captures(text)?,
                regex.find_iter(text).take(most_matches(text)).count() - 1,
            )),
        }
    }
}

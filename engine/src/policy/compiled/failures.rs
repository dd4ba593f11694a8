//! Failure patterns, and the order in which they are tried.

use std::{collections::HashSet, sync::Arc};

use regex::bytes::Captures;

use super::{Part, Policy, Tool, Wording};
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
    /// Set if the rule was made from a tool's entry.
    pub(crate) wording: Option<Wording>,
}

/// Each pattern is tagged with its rule's place in `rules`.
#[derive(Debug)]
pub struct FailureSet {
    rules: Vec<Failure>,
    all: PatternSet<usize>,
    behind_zero: PatternSet<usize>,
}

/// A pattern that matches one of an event's streams.
#[derive(Debug, Clone, Copy)]
pub struct Hit<'p> {
    pub failure: &'p Failure,
    pub stream: Stream,
    pattern: &'p Pattern,
}

/// The match that a rule picks.
pub struct Picked<'t> {
    pub groups: Captures<'t>,
    /// How many matches it stands for.
    pub count: usize,
}

/// The order in which rules are tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    ToolsBlocker,
    BuiltinBlocker,
    User,
    ToolsCause,
    ToolsFinding,
    BuiltinFinding,
    ToolsVerdict,
    /// `make: ***` says less than the verdict of the tool that it ran.
    RunnersVerdict,
    UserFallback,
    ToolsError,
    BuiltinFallback,
}

/// The tools that a call runs.
pub struct Running<'p> {
    pub known: Vec<&'p Tool>,
    pub may_be_more: bool,
}

impl Running<'_> {
    pub const ANY: Self = Self {
        known: Vec::new(),
        may_be_more: true,
    };
}

impl FailureSet {
    pub fn new(rules: Vec<Failure>) -> Self {
        let all = pattern_set(&rules, |_| true);
        let behind_zero = pattern_set(&rules, |rule| rule.behind_zero != BehindZero::Never);
        Self {
            rules,
            all,
            behind_zero,
        }
    }

    pub fn warm(&self) {
        self.behind_zero.warm();
        self.all.warm();
    }

    pub fn rules(&self) -> &[Failure] {
        &self.rules
    }

    /// The patterns that apply at a status and could match a text.
    fn candidates(&self, text: &[u8], stream: Stream, status: i64) -> Vec<Hit<'_>> {
        let patterns = if status == 0 { &self.behind_zero } else { &self.all };
        let mut candidates = Vec::new();
        for (pattern, &at) in patterns.candidates(text) {
            if let Some(failure) = self.rules.get(at)
                && failure.applies(stream, status)
            {
                candidates.push(Hit {
                    failure,
                    stream,
                    pattern,
                });
            }
        }
        candidates
    }
}

fn pattern_set(rules: &[Failure], is_wanted: fn(&FailureRule) -> bool) -> PatternSet<usize> {
    let mut tagged = Vec::new();
    for (at, failure) in rules.iter().enumerate() {
        if is_wanted(&failure.rule) {
            tagged.extend(failure.patterns.iter().map(|pattern| (pattern.clone(), at)));
        }
    }
    tagged.into_iter().collect()
}

impl Failure {
    pub(crate) fn is_builtin_blocker(&self) -> bool {
        self.rank() <= Rank::BuiltinBlocker
    }

    /// Whether it is a general shape, which says little of the cause.
    pub(crate) fn is_builtin_fallback(&self) -> bool {
        self.rank() == Rank::BuiltinFallback
    }

    fn rank(&self) -> Rank {
        if !self.builtin {
            return if self.rule.fallback {
                Rank::UserFallback
            } else {
                Rank::User
            };
        }
        if let Some(wording) = &self.wording {
            return match wording.part {
                Part::Cause if self.rule.kind == Kind::Blocker => Rank::ToolsBlocker,
                Part::Cause => Rank::ToolsCause,
                Part::Finding | Part::Plain => Rank::ToolsFinding,
                Part::Failed if wording.tool.facts.runs_others => Rank::RunnersVerdict,
                Part::Failed => Rank::ToolsVerdict,
                Part::PlainError => Rank::ToolsError,
            };
        }
        match self.rule.kind {
            _ if self.rule.fallback => Rank::BuiltinFallback,
            Kind::Blocker => Rank::BuiltinBlocker,
            Kind::Finding => Rank::BuiltinFinding,
        }
    }

    fn applies(&self, stream: Stream, status: i64) -> bool {
        let statuses = &self.rule.exit_codes;
        let fits_status = statuses.is_empty() || statuses.iter().any(|&code| i64::from(code) == status);
        let fits_stream = stream == Stream::Stderr || !self.rule.only_stderr;
        fits_status && fits_stream
    }
}

impl Policy {
    /// The patterns that match, best first. At status 0 only those that can prove a failure there are tried.
    pub(crate) fn hits<'p, 't>(
        &'p self,
        stderr: &'t [u8],
        stdout: &'t [u8],
        status: i64,
        running: &Running<'_>,
    ) -> impl Iterator<Item = Hit<'p>> + use<'p, 't> {
        let text_of = move |stream| match stream {
            Stream::Stderr => stderr,
            Stream::Stdout => stdout,
        };
        let mut candidates = Vec::new();
        for stream in [Stream::Stderr, Stream::Stdout] {
            for rules in self.rule_sets() {
                candidates.extend(rules.failures.candidates(text_of(stream), stream, status));
            }
        }
        let is_running = |wording: &Wording| running.known.iter().any(|tool| tool.is(&wording.tool));
        candidates.retain(|hit| {
            let wording = hit.failure.wording.as_ref();
            wording.is_none_or(|wording| (running.may_be_more && !wording.part.is_plain()) || is_running(wording))
        });
        // Where two tools word a thing alike, it is the one that runs.
        candidates.sort_by_key(|hit| {
            (
                hit.failure.rank(),
                !hit.failure.wording.as_ref().is_some_and(is_running),
            )
        });
        candidates
            .into_iter()
            .filter(move |hit| hit.pattern.is_match(text_of(hit.stream)))
    }
}

impl Hit<'_> {
    pub fn count_in(&self, text: &[u8]) -> usize {
        let matches = self.pattern.regex().into_iter().flat_map(|regex| regex.find_iter(text));
        matches.take(most_matches(text)).count()
    }

    pub fn picked<'t>(&self, text: &'t [u8]) -> Option<Picked<'t>> {
        let regex = self.pattern.regex()?;
        let matches = || regex.find_iter(text).take(most_matches(text));
        let pick = self.failure.rule.pick;
        let start = if pick == Pick::Last {
            matches().last()?.start()
        } else {
            0
        };
        let mut count = 1;
        if pick == Pick::All {
            // Some tools print each finding again in their summary.
            let distinct: HashSet<&[u8]> = matches().map(|found| found.as_bytes()).collect();
            count = distinct.len();
        }
        Some(Picked {
            groups: regex.captures_at(text, start)?,
            count,
        })
    }
}

impl Picked<'_> {
    /// Where the group `subject` starts, or without one, where the match ends.
    pub fn place_of_subject(&self) -> usize {
        if let Some(subject) = self.groups.name("subject") {
            return subject.start();
        }
        let whole = self.groups.get_match();
        whole.start() + whole.as_bytes().trim_ascii_end().len().saturating_sub(1)
    }
}

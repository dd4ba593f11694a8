//! What the later stages of a pipe leave of a step's output.
//!
//! `pytest | tail -5` always keeps pytest's last word. `pytest | head -5` keeps it only if fewer than five lines came
//! out, and of `pytest | grep x` nothing can be said.

use super::{Flow, Plan, Sink, Step, args::Args};
use crate::policy::format::{Keeps, ProgramFacts};

/// Without a count, `head` and `tail` keep this many lines.
const USUAL_LINES: usize = 10;

/// What a step passes on of its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    Nothing,
    ToFirst(usize),
    ToLast(usize),
    Unknown,
}

/// How much of a step's output is in the event, least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seen {
    /// It was broken off, so what looks like its last line is not.
    Start,
    Pieces,
    End,
    Whole,
}

impl Cut {
    pub(super) fn of(facts: &ProgramFacts, args: &Args<'_>) -> Self {
        match facts.keeps {
            Some(Keeps::All) => Self::Nothing,
            Some(Keeps::First) => Self::ToFirst(count_of_lines(args).unwrap_or(0)),
            Some(Keeps::Last) => Self::ToLast(count_of_lines(args).unwrap_or(0)),
            None => Self::Unknown,
        }
    }

    /// `lines` is how many the whole call printed.
    fn leaves(self, lines: usize) -> Seen {
        match self {
            Self::Nothing => Seen::Whole,
            Self::ToFirst(count) | Self::ToLast(count) if lines < count => Seen::Whole,
            Self::ToFirst(_) => Seen::Start,
            Self::ToLast(_) => Seen::End,
            Self::Unknown => Seen::Pieces,
        }
    }
}

/// 5 in `-5`, `-n 5` and `--lines=5`. `None` for any other way to cut, such as by bytes.
fn count_of_lines(args: &Args<'_>) -> Option<usize> {
    let count = match args.flags.as_slice() {
        [] => return Some(USUAL_LINES),
        [flag] if flag.is("-n") || flag.is("--lines") => flag.value()?,
        [flag] => flag.word.text.strip_prefix('-')?,
        _ => return None,
    };
    if count.starts_with('+') {
        return None;
    }
    count.parse().ok()
}

impl<'p> Plan<'p> {
    /// How much is seen of what a step writes to one of its streams, if the call printed this many lines.
    pub fn seen(&self, step: &Step<'p>, sink: Sink, lines: usize) -> Seen {
        if sink.is_visible() {
            return Seen::Whole;
        }
        let readers = self.readers_of(step);
        let reaches_event = sink == Sink::Pipe && readers.last().is_some_and(|last| last.io.stdout().is_visible());
        if !reaches_event {
            return Seen::Pieces;
        }
        let left_by_each = readers.iter().map(|reader| reader.cut.leaves(lines));
        left_by_each.min().unwrap_or(Seen::Pieces)
    }

    /// The steps of the later stages of each pipe that a step stands in.
    pub fn readers_of(&self, step: &Step<'p>) -> Vec<&Step<'p>> {
        let holds_step = |stage: &Flow| self.steps_in(stage).any(|other| std::ptr::eq(other, step));
        let mut readers = Vec::new();
        // The innermost pipe comes first.
        for flow in self.flow.walk().into_iter().rev() {
            if let Flow::Pipe { stages, .. } = flow {
                let later = stages.iter().skip_while(|stage| !holds_step(stage)).skip(1);
                readers.extend(later.flat_map(|stage| self.steps_in(stage)));
            }
        }
        readers.retain(|reader| reader.is_program());
        readers
    }

    pub fn steps_in(&self, flow: &Flow) -> impl Iterator<Item = &Step<'p>> {
        flow.walk().into_iter().filter_map(|part| match part {
            Flow::Step(at) => self.steps.get(*at),
            _ => None,
        })
    }
}

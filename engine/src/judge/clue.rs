//! Where in the output a failure shows.

use std::ops::Range;

use crate::{
    event::Stream,
    policy::{Hit, Picked, Wording},
    text::line_at,
};

/// Where the subject of a failure comes from.
#[derive(Clone, Copy)]
pub enum Clue<'p> {
    Pattern(Hit<'p>),
    /// The program and the last line of a stream.
    LastLine(Stream),
    /// The program alone, because it was stopped at an arbitrary line.
    Program(Stream),
    /// The program of the step at this place in the plan.
    Step(usize),
    /// The line that holds this byte of a stream.
    Line(Stream, usize),
    /// Nothing: the status is the whole cause.
    Status(Stream),
    /// The whole of a tool error's message.
    Message,
}

impl Clue<'_> {
    pub fn stream(self) -> Stream {
        match self {
            Self::Pattern(Hit { stream, .. }) | Self::LastLine(stream) | Self::Program(stream) => stream,
            Self::Line(stream, _) | Self::Status(stream) => stream,
            Self::Message | Self::Step(_) => Stream::Stderr,
        }
    }
}

/// A clue, looked up in its stream.
pub struct Found<'t, 'p> {
    pub clue: Clue<'p>,
    pub picked: Option<Picked<'t>>,
    /// The byte at which the failure shows.
    pub place: usize,
}

impl<'t, 'p> Found<'t, 'p> {
    pub fn of(clue: Clue<'p>, text: &'t [u8]) -> Self {
        let picked = match clue {
            Clue::Pattern(hit) => hit.picked(text),
            _ => None,
        };
        let place = match (&picked, clue) {
            (Some(picked), _) => place_in(picked, text),
            (None, Clue::Message) => 0,
            (None, Clue::Line(_, place)) => place,
            (None, _) => line_at(text, text.trim_ascii_end().len()).start,
        };
        Self { clue, picked, place }
    }

    pub fn wording(&self) -> Option<&'p Wording> {
        match self.clue {
            Clue::Pattern(hit) => hit.failure.wording.as_ref(),
            _ => None,
        }
    }

    /// The places that a rule has captured as the name of a file, a test, a module or the like.
    pub fn names(&self) -> Vec<Range<usize>> {
        let (Clue::Pattern(hit), Some(picked)) = (self.clue, &self.picked) else {
            return Vec::new();
        };
        let rule = &hit.failure.rule;
        let groups: Vec<_> = if rule.subject_is_path || rule.subject_is_name {
            picked.groups.iter().skip(1).collect()
        } else {
            ["file", "test"].map(|name| picked.groups.name(name)).into()
        };
        groups.into_iter().flatten().map(|group| group.range()).collect()
    }
}

/// Where the subject starts, or without one, where the match starts in its last line.
fn place_in(picked: &Picked<'_>, text: &[u8]) -> usize {
    let place = picked.place_of_subject();
    if picked.groups.name("subject").is_some() {
        return place;
    }
    line_at(text, place).start.max(picked.groups.get_match().start())
}

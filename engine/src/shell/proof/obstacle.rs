//! What stands in the way of a proof, and how it is worded.

use crate::{
    shell::syntax::Span,
    text::{one_line, preview},
};

const QUOTED_CHARS: usize = 60;

/// What stands in the way of a proof.
#[derive(Debug)]
pub struct Obstacle {
    /// Its characters in the line. It is empty for the line as a whole, and `None` for the event.
    span: Option<Span>,
    /// Of the event this is a sentence. Of the line or a part it is a predicate, such as "runs in the background".
    pub why: &'static str,
}

impl Obstacle {
    pub(crate) fn of_event(why: &'static str) -> Self {
        Self { span: None, why }
    }

    pub(crate) fn at(span: Span, why: &'static str) -> Self {
        Self { span: Some(span), why }
    }

    /// Whether the line is the obstacle, and not the status or the output.
    pub fn is_in_line(&self) -> bool {
        self.span.is_some()
    }

    /// The characters of the line that are meant, if it is one part.
    pub fn part(&self) -> Option<Span> {
        self.span.clone().filter(|span| !span.is_empty())
    }

    /// A sentence that quotes the part of the line that is meant.
    pub fn describe(&self, line: &str) -> String {
        self.sentence(|part| {
            let text: String = line.chars().skip(part.start).take(part.len()).collect();
            format!("`{}`", preview(one_line(&text).as_bytes(), QUOTED_CHARS))
        })
    }

    /// A sentence in which `name` says what to call the part that is meant.
    pub fn sentence(&self, name: impl FnOnce(Span) -> String) -> String {
        match self.part() {
            Some(part) => format!("{} {}", name(part), self.why),
            None if self.is_in_line() => format!("the line {}", self.why),
            None => self.why.into(),
        }
    }
}

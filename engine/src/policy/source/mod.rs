//! The text of a policy file, places in it, and problems at those places.

mod index;
mod problem;

use std::{
    borrow::Cow,
    ops::Range,
    sync::{Arc, OnceLock},
};

pub use index::{Fault, Index};
pub use problem::{Code, Problem, Severity};

/// A policy file's name and text, with `\n` line ends.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: Cow<'static, str>,
    line_starts: OnceLock<Vec<usize>>,
    index: OnceLock<Index>,
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            index: OnceLock::new(),
        })
    }

    /// The file's path, as the user gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.text))
    }

    pub(crate) fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place {
            source: self.clone(),
            span,
        }
    }
}

/// A run of bytes in a policy file.
#[derive(Debug, Clone)]
pub struct Place {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes of its text.
    pub span: Range<usize>,
}

impl Place {
    /// The line and column at which it starts, each counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let text = self.source.text();
        let after_newlines = || text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = self
            .source
            .line_starts
            .get_or_init(|| std::iter::once(0).chain(after_newlines()).collect());
        let line = starts.partition_point(|&start| start <= self.span.start);
        let before = starts.get(line - 1).and_then(|&start| text.get(start..self.span.start));
        (line, before.unwrap_or_default().chars().count() + 1)
    }

    /// The text at this place.
    pub fn text(&self) -> &str {
        self.source.text().get(self.span.clone()).unwrap_or_default()
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", self.source.name, self.line_and_column().0)
    }
}

/// Where a value was written, as a JSON pointer. It is looked up only when someone asks.
#[derive(Debug, Clone)]
pub struct Origin {
    source: Arc<Source>,
    pointer: String,
}

impl Origin {
    pub(crate) fn root(source: &Arc<Source>) -> Self {
        Self {
            source: source.clone(),
            pointer: String::new(),
        }
    }

    /// A value inside this one. `path` is one step, or several joined by `/`.
    pub(crate) fn at(&self, path: impl std::fmt::Display) -> Self {
        Self {
            source: self.source.clone(),
            pointer: format!("{}/{path}", self.pointer),
        }
    }

    pub(crate) fn file(&self) -> &str {
        self.source.name()
    }

    /// The value's place.
    pub fn place(&self) -> Place {
        self.source.place(self.source.index().find(&self.pointer).value)
    }

    pub(crate) fn key(&self) -> Place {
        self.source.place(self.source.index().find(&self.pointer).key)
    }
}

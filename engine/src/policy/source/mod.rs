//! The text of a policy file, places in it, and problems at those places.

mod index;
mod problem;

use std::{
    borrow::Cow,
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

pub use index::YamlError;
use index::{Index, Spans, pointer_step};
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

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_newlines = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_newlines).collect()
        })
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
    /// For a problem with a file that has no text to show.
    pub(crate) fn whole_file(name: &str) -> Self {
        Source::new(name, "").place(0..0)
    }

    /// The line and column at which it starts, each counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let line = self.line();
        let line_start = self.source.line_starts().get(line - 1).copied().unwrap_or(0);
        let before = self.source.text().get(line_start..self.span.start).unwrap_or_default();
        (line, before.chars().count() + 1)
    }

    fn line(&self) -> usize {
        let starts = self.source.line_starts();
        starts.partition_point(|&start| start <= self.span.start)
    }

    /// The text at this place.
    pub fn text(&self) -> &str {
        self.source.text().get(self.span.clone()).unwrap_or_default()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.source.name, self.line())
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
    pub(crate) fn at(&self, path: impl fmt::Display) -> Self {
        Self {
            source: self.source.clone(),
            pointer: format!("{}/{path}", self.pointer),
        }
    }

    /// The value of a key that the user made up, which may hold a `/`.
    pub(crate) fn at_key(&self, key: &str) -> Self {
        self.at(pointer_step(key))
    }

    /// The value that a JSON pointer leads to from this one. The empty pointer leads nowhere else.
    pub(crate) fn at_pointer(&self, pointer: &str) -> Self {
        match pointer.strip_prefix('/') {
            Some(path) => self.at(path),
            None => self.clone(),
        }
    }

    pub(crate) fn file(&self) -> &str {
        self.source.name()
    }

    /// The value's place.
    pub fn place(&self) -> Place {
        self.source.place(self.spans().value)
    }

    /// The place of the value's key.
    pub(crate) fn key(&self) -> Place {
        self.source.place(self.spans().key)
    }

    fn spans(&self) -> Spans {
        self.source.index().find(&self.pointer)
    }
}

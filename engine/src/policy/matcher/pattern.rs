//! One regex, compiled on first use.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::needles::needles;

/// Far above what `limits::REGEX_WEIGHT` lets through, so that a vetted regex always compiles.
const COMPILED_BYTES: usize = 128 << 20;
const NOTHING: &str = "[a&&b]";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Classes are ASCII and `.` is a byte: quick to compile, for the built-in layer.
    Bytes,
    /// Classes are Unicode, for the user's layers.
    Unicode,
}

#[derive(Debug)]
pub struct Pattern {
    source: String,
    dialect: Dialect,
    regex: OnceLock<Option<Regex>>,
}

/// What can be said of a regex without compiling it.
pub struct Vetting {
    /// An estimate of its compiled size.
    pub weight: usize,
    pub never_matches: bool,
    /// It can match without consuming two characters, so it may well match any text.
    pub is_short: bool,
    /// No literal text tells when it is worth running.
    pub always_runs: bool,
    pub groups: Vec<String>,
}

impl Pattern {
    pub fn new(source: &str, dialect: Dialect) -> Self {
        let source = match dialect {
            Dialect::Bytes => source.into(),
            Dialect::Unicode => with_ascii_boundaries(source),
        };
        Self {
            source,
            dialect,
            regex: OnceLock::new(),
        }
    }

    /// Takes the place of a regex that was refused, and matches nothing.
    pub fn stand_in() -> Self {
        Self::new(NOTHING, Dialect::Bytes)
    }

    pub fn is_stand_in(&self) -> bool {
        self.source == NOTHING
    }

    /// `None` only for a regex that `vet` refuses.
    pub fn regex(&self) -> Option<&Regex> {
        let build = || {
            let unicode = self.dialect == Dialect::Unicode;
            RegexBuilder::new(&self.source)
                .unicode(unicode)
                .multi_line(true)
                .size_limit(COMPILED_BYTES)
                .build()
                .ok()
        };
        self.regex.get_or_init(build).as_ref()
    }

    pub fn warm(&self) {
        self.regex();
    }

    pub fn is_match(&self, text: impl AsRef<[u8]>) -> bool {
        // Where a literal shortcut fails, `is_match` falls back to the slowest engine and `find` does not.
        self.regex().is_some_and(|regex| regex.find(text.as_ref()).is_some())
    }

    /// Checks the syntax. The error is a short description of the fault.
    pub fn vet(&self) -> Result<Vetting, String> {
        let hir = self.parse()?;
        let mut groups = Vec::new();
        let shortest = hir.properties().minimum_len();
        Ok(Vetting {
            weight: weigh(&hir, &mut groups),
            never_matches: shortest.is_none() || has_misplaced_anchor(&hir),
            is_short: shortest.is_some_and(|bytes| bytes < 2),
            always_runs: needles(&hir).is_none(),
            groups,
        })
    }

    pub(super) fn parse(&self) -> Result<Hir, String> {
        let mut parser = regex_syntax::ParserBuilder::new();
        parser
            .unicode(self.dialect == Dialect::Unicode)
            .utf8(false)
            .multi_line(true);
        parser.build().parse(&self.source).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        })
    }
}

/// How many matches may be sought in a text. Each search can read to its end, so seeking all could take quadratic time.
pub fn most_matches(text: &[u8]) -> usize {
    const BYTES_READ: usize = 64 << 20;
    (BYTES_READ / text.len().max(1)).max(16)
}

/// A Unicode `\b` is many times slower, and misses `ENOENT` between Chinese words. JavaScript's is ASCII too.
fn with_ascii_boundaries(source: &str) -> String {
    let mut rewritten = String::with_capacity(source.len());
    let mut chars = source.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, if c == '\\' { chars.next() } else { None }) {
            (_, Some(boundary @ ('b' | 'B'))) if chars.peek() != Some(&'{') => {
                rewritten.push_str(&format!(r"(?-u:\{boundary})"));
            }
            (c, escaped) => rewritten.extend([Some(c), escaped].into_iter().flatten()),
        }
    }
    rewritten
}

/// Text after `$` or before `^` on one line, as in `costs $5`.
fn has_misplaced_anchor(hir: &Hir) -> bool {
    let HirKind::Concat(parts) = hir.kind() else {
        return false;
    };
    parts
        .iter()
        .zip(parts.iter().skip(1))
        .any(|(left, right)| match (left.kind(), right.kind()) {
            (HirKind::Look(Look::EndLF), HirKind::Literal(text)) => !text.0.starts_with(b"\n"),
            (HirKind::Literal(text), HirKind::Look(Look::StartLF)) => !text.0.ends_with(b"\n"),
            _ => false,
        })
}

fn weigh(hir: &Hir, groups: &mut Vec<String>) -> usize {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Bytes(class)) => class.ranges().len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len() + if class.is_ascii() { 0 } else { 8 },
        HirKind::Repetition(repeat) => {
            weigh(&repeat.sub, groups).saturating_mul(repeat.max.unwrap_or(repeat.min).max(1) as usize)
        }
        HirKind::Capture(group) => {
            groups.extend(group.name.as_deref().map(String::from));
            weigh(&group.sub, groups).saturating_add(2)
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => parts
            .iter()
            .map(|part| weigh(part, groups))
            .fold(1, usize::saturating_add),
    }
}

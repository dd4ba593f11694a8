//! One regex, compiled on first use.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::Hir;

use super::{
    needles::{Needle, needles},
    syntax,
    vetting::Vetting,
};

/// Far above what `limits::REGEX_WEIGHT` lets through, so that a vetted regex always compiles.
const COMPILED_BYTES: usize = 128 << 20;
const NOTHING: &str = "[a&&b]";

/// A needle's text, and whether it may stand in any letter case.
type EmbeddedNeedle = (&'static [u8], bool);

/// The needles of the built-in regexes, in the order of their sources. `build.rs` finds them, because parsing that
/// many regexes would be most of a short run.
static EMBEDDED_NEEDLES: &[(&str, &[EmbeddedNeedle])] = include!(concat!(env!("OUT_DIR"), "/needles.rs"));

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
        self.regex.get_or_init(|| self.compile()).as_ref()
    }

    fn compile(&self) -> Option<Regex> {
        RegexBuilder::new(&self.source)
            .unicode(self.dialect == Dialect::Unicode)
            .multi_line(true)
            .size_limit(COMPILED_BYTES)
            .build()
            .ok()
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
        Ok(Vetting::of(&self.parse()?))
    }

    pub(super) fn parse(&self) -> Result<Hir, String> {
        syntax::parse(&self.source, self.dialect == Dialect::Unicode).map_err(|error| describe(&error))
    }

    /// Texts of which every match holds one. `None` if there are none.
    pub(super) fn needles(&self) -> Option<Vec<Needle>> {
        let embedded = EMBEDDED_NEEDLES.binary_search_by_key(&self.source.as_str(), |(source, _)| source);
        match embedded.ok().and_then(|at| EMBEDDED_NEEDLES.get(at)) {
            Some((_, known)) if self.dialect == Dialect::Bytes => {
                let needle = |&(text, any_case): &(&[u8], bool)| Needle {
                    text: text.into(),
                    any_case,
                };
                Some(known.iter().map(needle).collect())
            }
            _ => needles(&self.parse().ok()?),
        }
    }
}

/// The cause alone. The error's own text draws the regex over several lines.
fn describe(error: &regex_syntax::Error) -> String {
    match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        other => other.to_string(),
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
        if c != '\\' {
            rewritten.push(c);
            continue;
        }
        let escaped = chars.next();
        // `\b{start}` and the like are other assertions.
        let has_braces = chars.peek() == Some(&'{');
        match escaped {
            Some('b') if !has_braces => rewritten.push_str(r"(?-u:\b)"),
            Some('B') if !has_braces => rewritten.push_str(r"(?-u:\B)"),
            _ => {
                rewritten.push(c);
                rewritten.extend(escaped);
            }
        }
    }
    rewritten
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rarest_text_is_chosen() {
        let cases: [(&str, &[&str]); 5] = [
            (r"(\w+): not found", &[": not found"]),
            (r"^fatal: (bad|no) ref", &["\nfatal: bad", "\nfatal: no"]),
            (r"\d+\s\w+", &[]),
            (r"(?i)Oops", &["oops"]),
            (r"oops|\d", &[]),
        ];
        for (regex, wanted) in cases {
            let found = Pattern::new(regex, Dialect::Bytes).needles().unwrap_or_default();
            let texts: Vec<_> = found
                .iter()
                .map(|needle| str::from_utf8(&needle.text).unwrap())
                .collect();
            assert_eq!(texts, wanted, "{regex}");
        }
    }
}

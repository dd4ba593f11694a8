//! Something wrong with a policy, said for the person who edits it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Place;
use crate::text::{one_line, preview};

/// A message or help may quote the file, at any length.
const LONGEST_TEXT: usize = 400;

/// How much a problem matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The policy loads, and may not do what was meant.
    Warning,
    /// The policy loads, but `policy check` fails.
    Error,
    /// The policy does not load.
    Invalid,
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// The stable name of a kind of problem. `docs/lints.md` explains each.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[allow(missing_docs, reason = "documented in the manual, which a test holds to this list")]
        pub enum Code { $($variant),* }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The code as users see it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// How much a problem of this kind matters.
            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),* }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" Invalid,
    BeingWritten "being-written" Invalid,
    Encoding "encoding" Invalid,
    Syntax "yaml-syntax" Invalid,
    DuplicateKey "duplicate-key" Invalid,
    Limit "limit" Invalid,
    UnknownKey "unknown-key" Invalid,
    MisplacedKey "misplaced-key" Invalid,
    MissingKey "missing-key" Invalid,
    WrongType "wrong-type" Invalid,
    BadValue "bad-value" Invalid,
    BadRegex "bad-regex" Invalid,
    BadGlob "bad-glob" Invalid,
    Shadowing "shadowing" Error,
    FailedExample "failed-example" Error,
    Weakening "weakening" Warning,
    MissingPath "missing-path" Warning,
    NotRead "not-read" Warning,
    NoFiles "no-files" Warning,
    NotKept "not-kept" Warning,
    DuplicateRule "duplicate-rule" Warning,
    ConflictingSetting "conflicting-setting" Warning,
    MatchesEverything "matches-everything" Warning,
    NeverMatches "never-matches" Warning,
    UnknownGroup "unknown-group" Warning,
    OddCharacter "odd-character" Warning,
    CutByComment "cut-by-comment" Warning,
}

/// Something wrong with a policy.
#[derive(Debug, Clone)]
pub struct Problem {
    /// Its kind.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
    /// Where it is.
    pub place: Place,
    /// Another place that plays a part, and what stands there.
    pub related: Option<(Place, &'static str)>,
}

impl Problem {
    pub(crate) fn new(code: Code, place: Place, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        let brief = |text: &str| preview(one_line(text).as_bytes(), LONGEST_TEXT);
        Self {
            code,
            message: brief(message.as_ref()),
            help: brief(help.as_ref()),
            place,
            related: None,
        }
    }

    pub(crate) fn with(self, place: Place, what: &'static str) -> Self {
        Self {
            related: Some((place, what)),
            ..self
        }
    }

    /// Whether `policy check` fails on it.
    pub fn is_error(&self) -> bool {
        self.code.severity() >= Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = one_line(&self.place.to_string());
        write!(out, "{place}: {} [{}]", self.message, self.code.name())
    }
}

/// A problem as `policy check --format json` gives it.
#[derive(Serialize)]
struct ProblemJson<'p> {
    severity: &'static str,
    code: &'static str,
    message: &'p str,
    help: &'p str,
    file: &'p str,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    related: Option<RelatedJson<'p>>,
}

#[derive(Serialize)]
struct RelatedJson<'p> {
    message: &'static str,
    file: &'p str,
    line: usize,
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (line, column) = self.place.line_and_column();
        let related = self.related.as_ref().map(|(place, message)| RelatedJson {
            message,
            file: place.source.name(),
            line: place.line(),
        });
        let json = ProblemJson {
            severity: if self.is_error() { "error" } else { "warning" },
            code: self.code.name(),
            message: &self.message,
            help: &self.help,
            file: self.place.source.name(),
            line,
            column,
            related,
        };
        json.serialize(out)
    }
}

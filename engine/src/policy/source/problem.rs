//! Something wrong with a policy, said for the person who edits it.

use serde::{Serialize, ser::SerializeMap};

use super::Place;
use crate::text::one_line;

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
    MissingPath "missing-path" Warning,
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
        let brief = |text: &str| crate::text::preview(one_line(text).as_bytes(), 400);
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

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{}: {} [{}]",
            one_line(&self.place.to_string()),
            self.message,
            self.code.name()
        )
    }
}

impl Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (line, column) = self.place.line_and_column();
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("severity", if self.is_error() { "error" } else { "warning" })?;
        map.serialize_entry("code", self.code.name())?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("help", &self.help)?;
        map.serialize_entry("file", self.place.source.name())?;
        map.serialize_entry("line", &line)?;
        map.serialize_entry("column", &column)?;
        if let Some((place, what)) = &self.related {
            let (file, (line, _)) = (place.source.name(), place.line_and_column());
            map.serialize_entry(
                "related",
                &serde_json::json!({ "message": what, "file": file, "line": line }),
            )?;
        }
        map.end()
    }
}

//! The usual slips in a hand-edited file, named for what they are.

use std::sync::Arc;

use serde_json::Value;

use super::Lookalike;
use crate::policy::source::{Code, Origin, Place, Problem, Source};

const ODD_SPACES: [char; 4] = ['\u{a0}', '\u{3000}', '\u{2007}', '\u{202f}'];

/// Words of a parser's complaint, and the help that they call for. The first that fits is given.
#[rustfmt::skip]
const PARSER_HELP: [(&str, &str); 6] = [
    ("anchor", "a value that starts with `*` or `&` needs quotes"),
    ("escape", "inside double quotes `\\` starts an escape; put a regex in single quotes"),
    ("mapping values", "put quotes around a value that holds `: `, and check this line's indentation"),
    ("quoted scalar", "close the quote; inside single quotes, write `'` as `''`"),
    ("flow", "close the `[` or `{`, or put quotes around a value that starts with one"),
    ("unexpected character", "a value that starts with `@`, `%` or a backtick needs quotes"),
];
const GENERAL_HELP: &str = "line this up with the entries above it, and put quotes around values with punctuation";

/// What comes of pasting from a web page, or of typing with a Chinese keyboard.
#[derive(Clone, Copy)]
enum Slip {
    CodeFence,
    Tab,
    OddSpace,
    FullWidthColon,
}

impl Slip {
    fn in_line(line: &str) -> Option<Self> {
        let content = line.trim_start();
        if content.is_empty() || content.starts_with('#') {
            return None;
        }
        if line.starts_with("```") || line.starts_with("~~~") {
            return Some(Self::CodeFence);
        }
        let indent = line.strip_suffix(content)?;
        if indent.contains('\t') {
            return Some(Self::Tab);
        }
        let from_key = content.trim_start_matches(['-', ' ']);
        let after_key = from_key.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let after_colon = after_key.trim_start_matches(':');
        if indent.contains(ODD_SPACES) || after_colon.starts_with(ODD_SPACES) {
            return Some(Self::OddSpace);
        }
        if after_key.starts_with('：') {
            return Some(Self::FullWidthColon);
        }
        None
    }

    fn message(self) -> &'static str {
        match self {
            Self::CodeFence => "this is a Markdown code fence, not YAML",
            Self::Tab => "this line is indented with a tab",
            Self::OddSpace => "this line has a no-break or full-width space",
            Self::FullWidthColon => "this key ends in a full-width colon",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::CodeFence => "delete the fence lines above and below the rules",
            Self::Tab => "YAML indents with spaces only",
            Self::OddSpace => "it looks like a space but is not; type a plain one",
            Self::FullWidthColon => "type `:` and a space",
        }
    }
}

/// The first slip in a file that was refused.
pub fn in_text(source: &Arc<Source>) -> Option<Problem> {
    let mut start = 0;
    for line in source.text().split_inclusive('\n') {
        if let Some(slip) = Slip::in_line(line) {
            let place = source.place(start..start + line.trim_end().len());
            return Some(Problem::new(Code::Syntax, place, slip.message(), slip.help()));
        }
        start += line.len();
    }
    None
}

/// A file whose top level is not a mapping of settings.
pub fn in_shape(origin: &Origin, value: &Value, lookalikes: &[Lookalike]) -> Option<Problem> {
    if let Some(kind) = lookalikes.iter().find(|kind| (kind.matches)(value)) {
        return Some(Problem::new(Code::WrongType, origin.place(), kind.message, kind.help));
    }
    let help = match value {
        Value::Object(_) | Value::Null => return None,
        Value::Array(_) => "put the list under a key, such as `extraRules:`",
        _ => "write `key: value`, with a space after the colon",
    };
    let message = "a rules file is a mapping of keys to values";
    Some(Problem::new(Code::WrongType, origin.place(), message, help))
}

/// A parser's complaint, with the likely cause.
pub fn explain(place: Place, complaint: &str) -> Problem {
    if let Some(bracket) = bare_bracket_before(&place) {
        return Problem::new(Code::Syntax, bracket, "`[` starts a YAML list", "quote it: '['");
    }
    let fitting = PARSER_HELP.iter().find(|(words, _)| complaint.contains(words));
    let help = fitting.map_or(GENERAL_HELP, |(_, help)| help);
    Problem::new(Code::Syntax, place, complaint, help)
}

/// In a rule for the program `[`, the parser notices the open bracket only some lines further down.
fn bare_bracket_before(place: &Place) -> Option<Place> {
    const ENTRY: &str = "command: [";
    let text = place.source.text();
    let before = text.get(..place.span.start)?;
    let end = before.rfind(ENTRY)? + ENTRY.len();
    if !text.get(end..)?.starts_with('\n') {
        return None;
    }
    Some(place.source.place(end - 1..end))
}

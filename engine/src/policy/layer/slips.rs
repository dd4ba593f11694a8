//! The usual slips in a hand-edited file, named for what they are.

use std::sync::Arc;

use serde_json::Value;

use crate::policy::source::{Code, Origin, Place, Problem, Source};

const ODD_SPACES: [char; 4] = ['\u{a0}', '\u{3000}', '\u{2007}', '\u{202f}'];

/// The first slip in a file that was refused.
pub fn in_text(source: &Arc<Source>) -> Option<Problem> {
    let mut start = 0;
    for line in source.text().split_inclusive('\n') {
        if let Some((message, help)) = in_line(line) {
            return Some(Problem::new(
                Code::Syntax,
                source.place(start..start + line.trim_end().len()),
                message,
                help,
            ));
        }
        start += line.len();
    }
    None
}

fn in_line(line: &str) -> Option<(&'static str, &'static str)> {
    let content = line.trim_start();
    if content.is_empty() || content.starts_with('#') {
        return None;
    }
    let indent = line.strip_suffix(content)?;
    let after_key = content
        .trim_start_matches(['-', ' '])
        .trim_start_matches(|c: char| c.is_ascii_alphabetic());
    if line.starts_with("```") || line.starts_with("~~~") {
        Some((
            "this is a Markdown code fence, not YAML",
            "delete the fence lines above and below the rules",
        ))
    } else if indent.contains('\t') {
        Some(("this line is indented with a tab", "YAML indents with spaces only"))
    } else if indent.contains(ODD_SPACES) || after_key.trim_start_matches(':').starts_with(ODD_SPACES) {
        Some((
            "this line has a no-break or full-width space",
            "it looks like a space but is not; type a plain one",
        ))
    } else if after_key.starts_with('：') {
        Some(("this key ends in a full-width colon", "type `:` and a space"))
    } else {
        None
    }
}

/// A file whose top level is not a mapping of settings.
pub fn in_shape(origin: &Origin, value: &Value) -> Option<Problem> {
    let is_row = |row: &Value| row.get("insert").is_some() || (row.get("id").is_some() && row.get("command").is_none());
    if is_row(value) || value.as_array().is_some_and(|rows| rows.iter().any(is_row)) {
        let message = "this is a row of `cordis.patch.yml`, not a rules file";
        return Some(Problem::new(
            Code::WrongType,
            origin.place(),
            message,
            "keep only what stands under `config:`",
        ));
    }
    let help = match value {
        Value::Object(_) | Value::Null => return None,
        Value::Array(_) => "put the list under a key, such as `extraRules:`",
        _ => "write `key: value`, with a space after the colon",
    };
    Some(Problem::new(
        Code::WrongType,
        origin.place(),
        "a rules file is a mapping of keys to values",
        help,
    ))
}

/// A parser's complaint, with the likely cause.
pub fn explain(place: Place, message: &str) -> Problem {
    let text = place.source.text();
    // The parser notices an open bracket only some lines further down.
    let bracket = text
        .get(..place.span.start)
        .and_then(|before| before.rfind("command: ["))
        .map(|at| at + "command: ".len());
    if let Some(at) = bracket.filter(|&at| text.get(at + 1..).is_some_and(|rest| rest.starts_with('\n'))) {
        return Problem::new(
            Code::Syntax,
            place.source.place(at..at + 1),
            "`[` starts a YAML list",
            "quote it: '['",
        );
    }
    let hints = [
        ("anchor", "a value that starts with `*` or `&` needs quotes"),
        (
            "escape",
            "inside double quotes `\\` starts an escape; put a regex in single quotes",
        ),
        (
            "mapping values",
            "put quotes around a value that holds `: `, and check this line's indentation",
        ),
        (
            "quoted scalar",
            "close the quote; inside single quotes, write `'` as `''`",
        ),
        (
            "flow",
            "close the `[` or `{`, or put quotes around a value that starts with one",
        ),
        (
            "unexpected character",
            "a value that starts with `@`, `%` or a backtick needs quotes",
        ),
    ];
    let help = hints
        .iter()
        .find(|(cue, _)| message.contains(cue))
        .map(|(_, help)| *help);
    let help = help.unwrap_or("line this up with the entries above it, and put quotes around values with punctuation");
    Problem::new(Code::Syntax, place, message, help)
}

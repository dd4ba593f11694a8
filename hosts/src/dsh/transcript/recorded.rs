//! Undoes what happened to a text between the tool and the log.

use std::borrow::Cow;

use super::{Marker, split_last_line};

const SPILLED: Marker = Marker("(Omitted ", ")");
const OUR_NOTE: Marker = Marker("(exit ", ")");

/// What is left of a text that lost its middle. DSH says so after a blank line, below the markers.
pub fn split_spill_notice(mut text: &str) -> Option<&str> {
    SPILLED.take(&mut text)?;
    text.strip_suffix('\n')
}

/// A text without the note that the plugin put last, or above the last line.
pub fn without_note(text: &str) -> Cow<'_, str> {
    let (before, last) = split_last_line(text);
    if is_note(last) {
        return before.into();
    }
    let (output, second_last) = split_last_line(before);
    if is_note(second_last) {
        return format!("{output}\n{last}").into();
    }
    text.into()
}

fn is_note(line: &str) -> bool {
    let Some(middle) = OUR_NOTE.read(line) else {
        return false;
    };
    let after_status = middle.trim_start_matches(|c: char| c.is_ascii_digit());
    after_status.starts_with(" = ") || after_status.starts_with(", but")
}

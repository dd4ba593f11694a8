//! Cuts from the output the part that shows a person what failed.

use bstr::ByteSlice;

use crate::{
    secrets::Masked,
    text::{line_at, preview, short_line},
};

/// Bytes that one character can take.
const WIDEST: usize = 4;

/// At most `limit` characters of the output, from the line that holds the byte at `clue`.
/// `frames` are how a traceback's frames start.
pub fn detail(output: &Masked<'_>, clue: usize, frames: &[String], limit: usize) -> String {
    let line = line_at(output.text, clue);
    let mut shown = String::new();
    if let Some(frame) = innermost_frame(output, line.start, frames) {
        shown = short_line(&frame, limit / 2) + "\n";
    }

    let mut start = line.start;
    let is_out_of_view = line.len() > limit && clue - line.start > limit / 2;
    if is_out_of_view {
        start = start_of_word(output.text, clue - limit / 4, clue);
        shown.push('…');
    }
    // One more than fits, so that the preview shows that it was cut.
    let end = output.text.len().min(start + WIDEST * (limit + 1));
    shown.push_str(&output.part(start..end));
    preview(shown.as_bytes(), limit)
}

/// Python prints its frames first, each with indented lines of code, and the message last.
fn innermost_frame(output: &Masked<'_>, message: usize, frames: &[String]) -> Option<String> {
    let mut end = message;
    loop {
        let line = line_at(output.text, end.checked_sub(1)?);
        let text = output.text.get(line.clone())?;
        if !text.starts_with(b" ") {
            return None;
        }
        if frames
            .iter()
            .any(|frame| text.trim_ascii_start().starts_with_str(frame))
        {
            return Some(output.part(line));
        }
        end = line.start;
    }
}

/// The first word to start between two places, or else the second place.
fn start_of_word(text: &[u8], from: usize, to: usize) -> usize {
    let space = text.get(from..to).and_then(|part| part.find_byte(b' '));
    space.map_or(to, |at| from + at + 1)
}

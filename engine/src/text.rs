//! Makes tool output fit to be searched, stored and shown.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use bstr::ByteSlice;
use regex::bytes::Regex;

use crate::limits::SCANNED_BYTES;

/// Colour and cursor codes, titles and links, and changes of character set.
static ESCAPES: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?-u)\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()].)").ok());

/// The part of a stream that patterns see: bounded, without colour codes, with `\n` line ends.
pub fn scannable(stream: &[u8]) -> Cow<'_, [u8]> {
    let text = head_and_tail(stream);
    if text.find_byteset(b"\x1b\r").is_none() {
        return text;
    }
    let plain = match ESCAPES.as_ref() {
        Some(escapes) => escapes.replace_all(&text, b""),
        None => Cow::Borrowed(&*text),
    };
    Cow::Owned(plain.replace("\r\n", "\n").replace("\r", "\n"))
}

fn head_and_tail(stream: &[u8]) -> Cow<'_, [u8]> {
    if stream.len() <= SCANNED_BYTES {
        return Cow::Borrowed(stream);
    }
    let (head, _) = stream.split_at(SCANNED_BYTES / 2);
    let (_, tail) = stream.split_at(stream.len() - SCANNED_BYTES / 2);
    // A cut can part a secret from the name that marks it, so the tail starts at a line, or failing that two words on.
    let tail = match tail.trim_ascii_end().split_once_str("\n") {
        Some((_, lines)) => lines,
        None => tail.splitn_str(3, " ").nth(2).unwrap_or_default(),
    };
    Cow::Owned([head, b"\n", tail].concat())
}

/// The line that holds the byte at `offset`, and all that follows it.
pub fn from_line_at(text: &[u8], offset: usize) -> &[u8] {
    let before = text.get(..offset).unwrap_or_default();
    let start = before.rfind_byte(b'\n').map_or(0, |newline| newline + 1);
    text.get(start..).unwrap_or_default()
}

/// The place of the line that holds the byte at `offset`, without its line end.
pub fn line_at(text: &[u8], offset: usize) -> Range<usize> {
    let from_line = from_line_at(text, offset);
    let start = text.len() - from_line.len();
    start..start + from_line.find_byte(b'\n').unwrap_or(from_line.len())
}

/// At most `limit` characters, with `…` as the last one if any were left out.
pub fn preview(text: &[u8], limit: usize) -> String {
    let harmless = |c| if c != '\n' && is_hazard(c) { ' ' } else { c };
    let mut chars = text.trim_ascii().chars().map(harmless);
    let mut kept: String = chars.by_ref().take(limit).collect();
    let is_cut = chars.next().is_some();
    if is_cut && limit > 0 {
        kept.pop();
        kept.push('…');
    }
    kept
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    let pieces = text.split(|c: char| c.is_whitespace() || is_hazard(c));
    let words: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    words.join(" ")
}

/// The start of a text, on one line of at most `limit` characters.
pub fn short_line(text: &str, limit: usize) -> String {
    // Cut roughly first, so that a huge text costs no more than a short one.
    let start = preview(text.as_bytes(), 10 * limit);
    preview(one_line(&start).as_bytes(), limit)
}

/// Whether a character steers a terminal or reorders the text around it.
pub fn is_hazard(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text, if it is too plain to carry an instruction to the model: `[\w@./:+-]{1,64}`, in ASCII.
pub fn quotable(text: &str) -> Option<&str> {
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_@./:+-".contains(&byte));
    (is_plain && (1..=64).contains(&text.len())).then_some(text)
}

//! Writes a result's text, and puts our note in one.

use bstr::ByteSlice;
use policy_engine::{Event, Verdict};

use super::{EXIT, JOB_STATUS, NO_OUTPUT, SIGNAL, STDERR_HEADING, split_last_line};

/// The text of a finished shell call.
pub fn render(event: &Event) -> String {
    let mut text = event.stdout.to_str_lossy().into_owned();
    if !event.stderr.is_empty() {
        push_line(&mut text, &format!("{STDERR_HEADING}{}", event.stderr));
    }
    if text.is_empty() {
        text.push_str(NO_OUTPUT);
    }
    if let Some(signal) = &event.signal {
        push_line(&mut text, &SIGNAL.line(signal));
    } else if let Some(status) = event.exit_code.filter(|&status| status != 0) {
        push_line(&mut text, &EXIT.line(status));
    }
    text
}

/// A result's text with the verdict's note in it, if there is a note and a place for it.
pub fn annotate(text: &str, verdict: &Verdict) -> Option<String> {
    let note = verdict.note.as_ref()?;
    let (_, last) = split_last_line(text);
    // Exit 0 has no exit marker, so one that stands there is the command's own output.
    let is_exit_marker = !verdict.hidden && EXIT.read(last).is_some();
    if is_exit_marker || JOB_STATUS.read(last).is_some() {
        // DSH reads the status from the last line, so the marker stays last.
        let before = text.strip_suffix(last)?;
        return Some(format!("{before}{note}\n{last}"));
    }
    if !verdict.hidden {
        // Another plugin has taken away the status that the note explains.
        return None;
    }
    let mut text = String::from(text);
    push_line(&mut text, note);
    Some(text)
}

fn push_line(text: &mut String, line: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(line);
}

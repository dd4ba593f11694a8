//! A shell result as the model reads it: the output, then markers in brackets, one a line.

use bstr::ByteSlice;
use policy_engine::Event;

const STDERR: &str = "[stderr]\n";

/// The text of a finished shell call.
pub fn render(event: &Event) -> String {
    let mut text = event.stdout.to_str_lossy().into_owned();
    if !event.stderr.is_empty() {
        push_line(&mut text, &format!("{STDERR}{}", event.stderr));
    } else if text.is_empty() {
        text.push_str("(no output)");
    }
    match (&event.signal, event.exit_code) {
        (Some(signal), _) => push_line(&mut text, &format!("[killed by signal: {signal}]")),
        (None, Some(status)) if status != 0 => push_line(&mut text, &format!("[exit code: {status}]")),
        _ => {}
    }
    text
}

/// Puts a note in a result's text. The host reads the status from the last line, so a marker there stays last.
pub fn annotate(text: &str, note: &str, hidden: bool) -> String {
    let last = text.rsplit('\n').next().unwrap_or_default();
    let is_marker = |start| last.starts_with(start) && last.ends_with(']');
    match text.strip_suffix(last) {
        Some(before) if is_marker("[status: ") || (!hidden && is_marker("[exit code: ")) => {
            format!("{before}{note}\n{last}")
        }
        _ if !hidden => text.into(),
        _ => {
            let mut text = String::from(text);
            push_line(&mut text, note);
            text
        }
    }
}

fn push_line(text: &mut String, line: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(line);
}

/// Reads a recorded text back into an event, from the end. This is a best effort: output can imitate a marker.
pub(crate) fn read(mut text: &str, event: &mut Event) {
    if let Some((kept, _)) = text
        .rsplit_once("\n\n(Omitted ")
        .filter(|(_, notice)| !notice.contains('\n'))
    {
        (text, event.partial) = (kept, true);
    }
    if let Some(state) = take_line(&mut text, "[status: ", "]") {
        event.exit_code = state
            .strip_prefix("completed, exit code: ")
            .and_then(|status| status.parse().ok());
        event.aborted = state.starts_with("killed");
    } else if let Some(signal) = take_line(&mut text, "[killed by signal: ", "]") {
        event.signal = Some(signal.into());
    } else {
        event.exit_code = take_line(&mut text, "[exit code: ", "]").map_or(Some(0), |status| status.parse().ok());
    }
    take_line(&mut text, "(exit ", ")");
    event.timed_out = take_line(&mut text, "[timed out after ", "]").is_some();
    while take_line(&mut text, "[sandbox: ", "]").is_some() {
        event.sandbox_denied = true;
    }
    event.partial |= text.contains("[output truncated; ");
    if matches!(text.trim_end(), "(no output)" | "(no new output)") {
        return;
    }
    let start = text
        .match_indices(STDERR)
        .map(|(at, _)| at)
        .find(|&at| at == 0 || text.as_bytes().get(at - 1) == Some(&b'\n'));
    let (stdout, stderr) = text.split_at(start.unwrap_or(text.len()));
    (event.stdout, event.stderr) = (stdout.into(), stderr.strip_prefix(STDERR).unwrap_or_default().into());
}

/// Takes off the last line if it has this form, and gives its middle.
fn take_line<'t>(text: &mut &'t str, start: &str, end: &str) -> Option<&'t str> {
    let (before, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let middle = last.strip_prefix(start)?.strip_suffix(end)?;
    *text = before;
    Some(middle)
}

//! What each of Gemini CLI's results means, for live calls and logs alike.

use policy_engine::Event;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::transcript::{self, Ending};
use crate::{
    call::{Call, Drift},
    json::{self, Json},
    lossy::Lossy,
    parts::response_in,
};

const SHELL_TOOL: &str = "run_shell_command";
const TIMEOUT: &str = "Command was automatically cancelled because it exceeded the timeout";
const CANCELLED: &str = "Command was cancelled by user";
const IN_BACKGROUND: [&str; 2] = ["Command moved to background", "Command is running in background"];

/// What a tool gave that raised no error.
pub struct Answer<'a> {
    /// For the model.
    pub text: Option<String>,
    /// For the user.
    pub display: Option<&'a RawValue>,
}

/// A piece of a terminal's row.
#[derive(Deserialize)]
struct Cell {
    text: Lossy,
}

/// Gives no event for a command that goes on in the background.
pub fn decode(call: Call, answer: &Answer<'_>) -> Result<Option<Event>, Drift> {
    let wrapped = answer.text.as_deref().map(unwrapped);
    if call.tool != SHELL_TOOL {
        return Ok(Some(call.returned(wrapped.map(|(_, text)| text))));
    }
    let (preface, text) = wrapped.ok_or("the result of `run_shell_command` has no text")?;
    if IN_BACKGROUND.iter().any(|start| text.starts_with(start)) {
        return Ok(None);
    }
    let shell = call.usual_shell();
    let Some(text) = text.strip_prefix("Output: ") else {
        if !text.starts_with(TIMEOUT) && !text.starts_with(CANCELLED) {
            return Err("the result of `run_shell_command` does not start with `Output:`".into());
        }
        let (_, output) = text.split_once('\n').unwrap_or_default();
        return Ok(Some(Event {
            timed_out: text.starts_with(TIMEOUT),
            aborted: text.starts_with(CANCELLED),
            ..call.ran(shell, output)?
        }));
    };

    let (output, ending) = transcript::read(text, shown(answer.display).as_deref());
    let mut event = call.ran(shell, output)?;
    // In a log, a notice stands before output that was cut.
    event.partial = !preface.is_empty();
    event.stops_at_binary = true;
    match ending {
        Ending::Exited(status) => event.exit_code = Some(status),
        Ending::Killed(signal) => event.signal = Some(signal),
        Ending::Unsure => event.status_lost = true,
    }
    Ok(Some(event))
}

/// A tool server's error comes inside a message that repeats the call. Only the server's words name the cause.
pub fn failed(call: Call, message: &str) -> Event {
    let servers_words = || {
        let (_, parts) = message.strip_prefix("MCP tool ")?.split_once(" with response: ")?;
        // What a hook added may follow.
        let parts: Json = serde_json::Deserializer::from_str(parts).into_iter().next()?.ok()?;
        json::text_of(response_in(Some(&parts))?.content.as_deref())
    };
    call.failed(None, servers_words().as_deref().unwrap_or(message))
}

/// What stands before the tags that mark a text as untrusted, and what stands between them.
fn unwrapped(text: &str) -> (&str, &str) {
    let inside = text.split_once("<untrusted_context>\n").and_then(|(preface, rest)| {
        let (inside, _) = rest.rsplit_once("\n</untrusted_context>")?;
        Some((preface, inside))
    });
    inside.unwrap_or(("", text))
}

fn shown(display: Option<&RawValue>) -> Option<String> {
    let Some(rows) = json::read::<Vec<Vec<Cell>>>(display) else {
        return json::read::<Lossy>(display).map(String::from);
    };
    Some(rows.into_iter().flatten().map(|cell| cell.text.0).collect())
}

//! What the state of one of OpenCode's calls means, for live calls and logs alike.

use jiff::Timestamp;
use policy_engine::{Event, Shell};
use serde::Deserialize;

use crate::{
    call::{Call, Drift},
    json::{self, Json},
    lossy::Lossy,
};

const SHELL_TOOL: &str = "bash";
const NO_OUTPUT: &str = "(no output)";
const CUT_MARK: &str = "...\n\n";
const TIMEOUT: &str = "terminated command after exceeding timeout";
const ABORTED: &str = "User aborted the command";
/// A tool server's tools are named `SERVER_TOOL`. Of OpenCode's own, only these look like that.
const OWN_TOOLS: [&str; 3] = ["apply_patch", "plan_enter", "plan_exit"];

#[derive(Deserialize)]
pub struct State {
    status: String,
    input: Option<Json>,
    output: Option<Json>,
    error: Option<Lossy>,
    metadata: Option<Json>,
    pub time: Option<Times>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Times {
    start: i64,
    end: Option<i64>,
}

#[derive(Deserialize)]
struct ShellFacts {
    /// The end of what was printed, which no plugin has added to.
    output: Lossy,
    /// Null for a command that was stopped. A payload without it has changed shape.
    #[serde(deserialize_with = "Option::deserialize")]
    exit: Option<i64>,
    #[serde(default)]
    truncated: bool,
}

impl Times {
    pub fn end(self) -> Option<Timestamp> {
        Timestamp::from_millisecond(self.end?).ok()
    }

    fn duration_ms(self) -> Option<u64> {
        self.end?.checked_sub(self.start)?.try_into().ok()
    }
}

/// Gives no event for a call that has not ended.
pub fn decode(mut call: Call, state: State, shell: Option<Shell>) -> Result<Option<Event>, Drift> {
    call.arguments = state.input;
    call.duration_ms = state.time.and_then(Times::duration_ms);
    let text = json::text_of(state.output.as_deref());
    let is_servers = call.tool.contains('_') && !OWN_TOOLS.contains(&call.tool.as_str());
    let event = match state.status.as_str() {
        "error" if is_servers => call.failed(None, &state.error.unwrap_or_default().0),
        "error" => call.failed_on_its_file(&state.error.unwrap_or_default().0),
        "completed" if call.tool == SHELL_TOOL => {
            let facts =
                json::read(state.metadata.as_deref()).ok_or("the result of `bash` has no `exit` or no `output`")?;
            let shell = shell.unwrap_or_else(|| call.usual_shell());
            command(call, shell, &facts, &text.unwrap_or_default())?
        }
        "completed" => Event {
            mcp: is_servers,
            ..call.returned(text.as_deref())
        },
        _ => return Ok(None),
    };
    Ok(Some(event))
}

fn command(call: Call, shell: Shell, facts: &ShellFacts, text: &str) -> Result<Event, Drift> {
    let output = Some(facts.output.0.as_str()).filter(|&output| output != NO_OUTPUT);
    let output = output.unwrap_or_default();
    let (_, notice) = text.rsplit_once("<shell_metadata>").unwrap_or_default();
    let was_stopped = facts.exit.is_none();
    Ok(Event {
        exit_code: facts.exit,
        status_hidden: true,
        status_lost: was_stopped,
        timed_out: was_stopped && notice.contains(TIMEOUT),
        aborted: was_stopped && notice.contains(ABORTED),
        partial: facts.truncated || output.starts_with(CUT_MARK),
        ..call.ran(shell, output)?
    })
}

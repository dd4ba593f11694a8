//! What each of Claude Code's results means, for live calls and logs alike.

use policy_engine::{Event, Shell};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    call::{Call, Drift},
    json,
    lossy::Lossy,
};

const ALIASES: [&str; 2] = ["ugrep", "bfs"];
/// The meanings with which it passes off an exit 1 as a success.
const MEANINGS_OF_1: [&str; 4] = ["no_match", "files_differ", "condition_false", "partly_inaccessible"];
const CUT_MARK: &str = " characters truncated] ...";
const FOLDER_NOTICE: &str = "Shell cwd was reset to ";

pub enum Outcome<'a> {
    /// The value that the tool returned.
    Success(Option<&'a RawValue>),
    Failure(&'a str),
    Interrupted,
}

/// Where a command runs.
pub struct Setting {
    pub shell: Shell,
    /// Before the call.
    pub folder: String,
    pub confined: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShellValue {
    /// Both streams.
    stdout: Lossy,
    #[serde(default)]
    stderr: Lossy,
    #[serde(default)]
    interrupted: bool,
    return_code_interpretation: Option<Lossy>,
    exit_meaning: Option<String>,
    background_task_id: Option<String>,
    persisted_output_path: Option<Lossy>,
}

/// Gives no event for a command that goes on in the background. `setting` may read files, so only a shell's call asks for it.
pub fn decode(call: Call, outcome: Outcome<'_>, setting: impl FnOnce() -> Setting) -> Result<Option<Event>, Drift> {
    let setting = match call.tool.as_str() {
        "Bash" => Some(setting()),
        "PowerShell" => Some(Setting {
            shell: Shell::Pwsh,
            ..setting()
        }),
        _ => None,
    };
    let event = match (outcome, setting) {
        (Outcome::Interrupted, _) => call.cancelled(),
        (Outcome::Success(value), None) => call.returned(json::text_of(value).as_deref()),
        (Outcome::Failure(message), None) => refused(call, message),
        (Outcome::Success(value), Some(setting)) => {
            let value: ShellValue = json::read(value).ok_or("the result of `Bash` has no `stdout`")?;
            if value.background_task_id.is_some() {
                return Ok(None);
            }
            in_setting(succeeded(call, setting.shell, value)?, setting)
        }
        (Outcome::Failure(message), Some(setting)) => match split_status(message) {
            Some((status, output)) => in_setting(failed(call, setting.shell, status, output)?, setting),
            None => refused(call, message),
        },
    };
    Ok(Some(event))
}

/// The message of a call that was refused before it ran. No other hook sees those.
pub fn refusal_in(text: &str) -> Option<&str> {
    let (message, _) = text
        .strip_prefix("<tool_use_error>")?
        .rsplit_once("</tool_use_error>")?;
    Some(message)
}

fn succeeded(call: Call, shell: Shell, value: ShellValue) -> Result<Event, Drift> {
    let status = match (&value.return_code_interpretation, value.exit_meaning.as_deref()) {
        (None, None) => Some(0),
        (_, Some(meaning)) if MEANINGS_OF_1.contains(&meaning) => Some(1),
        _ => None,
    };
    let mut output = value.stdout.0;
    let is_commands = |line: &&str| !line.is_empty() && !line.starts_with(FOLDER_NOTICE);
    for line in value.stderr.0.lines().filter(is_commands) {
        output.push('\n');
        output.push_str(line);
    }
    Ok(Event {
        exit_code: status,
        status_lost: status.is_none(),
        status_hidden: true,
        aborted: value.interrupted,
        partial: value.persisted_output_path.is_some() || output.contains(CUT_MARK),
        ..call.ran(shell, &output)?
    })
}

fn failed(call: Call, shell: Shell, status: i64, output: &str) -> Result<Event, Drift> {
    Ok(Event {
        exit_code: Some(status),
        partial: output.contains(CUT_MARK),
        ..call.ran(shell, output)?
    })
}

fn in_setting(event: Event, setting: Setting) -> Event {
    Event {
        cwd: Some(setting.folder),
        confined: setting.confined,
        signal_hidden: true,
        // Each call takes on the options of the user's own shell.
        maybe_pipefail: true,
        aliases: ALIASES.map(String::from).into(),
        ..event
    }
}

/// Output comes after this line, and so cannot forge it.
fn split_status(message: &str) -> Option<(i64, &str)> {
    let (first_line, output) = message.split_once('\n').unwrap_or((message, ""));
    Some((first_line.strip_prefix("Exit code ")?.parse().ok()?, output))
}

fn refused(call: Call, message: &str) -> Event {
    let message = message.strip_prefix("Error: ").unwrap_or(message);
    if call.tool.starts_with("mcp__") {
        return call.failed(None, message);
    }
    call.failed_on_its_file(message)
}

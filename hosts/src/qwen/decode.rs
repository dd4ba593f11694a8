//! What each of Qwen Code's results means, for live calls and logs alike. A command gives this text:
//!
//! ```text
//! Directory: (root)
//! Output (stdout and stderr combined): text
//! Execution Error: (none)
//! Exit Code: 1
//! Signal: (none)
//! Process Group PGID: (none)
//! ```
//!
//! The last four lines always come, and only the client's advice can follow them. So the last such lines are real.

use policy_engine::Event;

use crate::call::{Call, Drift};

const SHELL_TOOL: &str = "run_shell_command";
const FIRST_LINE: &str = "Directory: ";
const CUT_PREFACE: &str = "Tool output was too large";
const OUTPUT: &str = "\nOutput (stdout and stderr combined): ";
const NO_OUTPUT: &str = "(empty)";
const NONE: &str = "(none)";
const TIMEOUT: &str = "Command timed out after ";
const CANCELLED: &str = "Command was cancelled by user";

pub enum Outcome<'a> {
    Success(Option<&'a str>),
    Failure(&'a str),
}

/// Gives no event for a command that goes on in the background.
pub fn decode(call: Call, outcome: Outcome<'_>) -> Result<Option<Event>, Drift> {
    let text = match outcome {
        Outcome::Success(text) if call.tool != SHELL_TOOL => return Ok(Some(call.returned(text))),
        Outcome::Failure(message) if call.tool != SHELL_TOOL => return Ok(Some(call.failed(None, message))),
        Outcome::Success(text) => text.ok_or("the result of `run_shell_command` has no text")?,
        Outcome::Failure(message) => message,
    };
    let shell = call.usual_shell();
    let event = if text.starts_with(FIRST_LINE) || text.starts_with(CUT_PREFACE) {
        let run = Run::read(text).ok_or("the result of `run_shell_command` has no `Exit Code:` at its end")?;
        Event {
            exit_code: run.status,
            signal: run.signal.map(String::from),
            status_lost: run.status.is_none(),
            stops_at_binary: true,
            partial: text.starts_with(CUT_PREFACE),
            ..call.ran(shell, run.output)?
        }
    } else if text.starts_with(TIMEOUT) {
        Event {
            timed_out: true,
            ..call.ran(shell, "")?
        }
    } else if text.starts_with(CANCELLED) {
        call.cancelled()
    } else if matches!(outcome, Outcome::Failure(_)) {
        call.failed(None, text)
    } else if text
        .lines()
        .next()
        .is_some_and(|line| line.to_lowercase().contains("background"))
    {
        return Ok(None);
    } else {
        return Err("the result of `run_shell_command` does not start with `Directory:`".into());
    };
    Ok(Some(event))
}

struct Run<'t> {
    output: &'t str,
    status: Option<i64>,
    signal: Option<&'t str>,
}

impl<'t> Run<'t> {
    fn read(text: &'t str) -> Option<Self> {
        let (_, text) = text.split_once(OUTPUT)?;
        let (text, _) = text.rsplit_once("\nProcess Group PGID: ")?;
        let (text, signal) = text.rsplit_once("\nSignal: ")?;
        let (text, status) = text.rsplit_once("\nExit Code: ")?;
        let (output, _) = text.rsplit_once("\nExecution Error: ")?;
        Some(Self {
            output: if output == NO_OUTPUT { "" } else { output },
            status: status.parse().ok(),
            // On a terminal, no signal reads 0.
            signal: Some(signal).filter(|signal| ![NONE, "0"].contains(signal)),
        })
    }
}

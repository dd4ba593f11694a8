//! One tool result, as the host reports it.

mod reading;

use std::borrow::Cow;

use bstr::BString;
use jiff::Timestamp;
use reading::{any_case, label, lossy, milliseconds, nullable, whole};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use crate::{limits::SCANNED_BYTES, paths::Whereabouts};

/// One tool result, or the start of a session. `docs/events.md` describes the keys.
///
/// Text is read as bytes, because hosts cut output in the middle of characters and surrogate pairs.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(remote = "Self", rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields are the keys of the event format")]
pub struct Event {
    #[serde(default, deserialize_with = "nullable")]
    pub start: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub tool: String,
    #[serde(default, deserialize_with = "lossy")]
    pub command: Option<String>,
    pub arguments: Option<Box<RawValue>>,

    #[serde(default, deserialize_with = "whole")]
    pub exit_code: Option<i64>,
    #[serde(default, deserialize_with = "nullable")]
    pub stdout: BString,
    #[serde(default, deserialize_with = "nullable")]
    pub stderr: BString,
    pub output: Option<BString>,
    pub signal: Option<String>,
    #[serde(default, deserialize_with = "nullable")]
    pub timed_out: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub aborted: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub sandbox_denied: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub partial: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub status_from_text: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub status_hidden: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub signal_hidden: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub status_lost: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub mcp: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub stops_at_binary: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub maybe_pipefail: bool,
    pub error: Option<ToolError>,
    #[serde(default, deserialize_with = "milliseconds")]
    pub duration_ms: Option<u64>,

    #[serde(default, deserialize_with = "nullable")]
    pub session: String,
    #[serde(default, deserialize_with = "nullable")]
    pub workspace: String,
    pub cwd: Option<String>,
    #[serde(default, deserialize_with = "any_case")]
    pub shell: Option<Shell>,
    #[serde(default, deserialize_with = "any_case")]
    pub userland: Userland,
    #[serde(default, deserialize_with = "nullable")]
    pub aliases: Vec<String>,
    #[serde(default, deserialize_with = "nullable")]
    pub confined: bool,
    #[serde(default, deserialize_with = "label")]
    pub batch: Option<String>,
    pub at: Option<Timestamp>,
    pub id: Option<Box<RawValue>>,
    /// What a live host has found out. No line of JSON can set it.
    #[serde(skip)]
    pub live: Option<Live>,
}

/// A call that is being made on this machine, now.
#[derive(Debug, Default, Clone)]
pub struct Live {
    /// The workspace under which it is remembered, if that is another: the main worktree of its repository.
    pub project: Option<String>,
}

/// The shell that ran a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the shell of its name")]
pub enum Shell {
    Bash,
    Zsh,
    Sh,
    Pwsh,
}

/// Whose `grep`, `xargs` and other standard programs a machine has.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the family of its name")]
pub enum Userland {
    #[default]
    Gnu,
    Bsd,
    Busybox,
}

/// A call that the tool itself refused or could not carry out.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(expecting = "an object with `message` and perhaps `code`")]
pub struct ToolError {
    /// The host's name for the error.
    pub code: Option<String>,
    /// What the model was told.
    #[serde(default, deserialize_with = "nullable")]
    pub message: BString,
}

/// One of an event's two texts. Merged output counts as stdout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Stderr,
    Stdout,
}

impl Stream {
    pub fn other(self) -> Self {
        match self {
            Self::Stderr => Self::Stdout,
            Self::Stdout => Self::Stderr,
        }
    }
}

impl Shell {
    /// What its calls go by in signatures, so that one cause has one signature in every agent.
    pub(crate) fn tool_name(self) -> &'static str {
        match self {
            Self::Bash | Self::Zsh | Self::Sh => "bash",
            Self::Pwsh => "pwsh",
        }
    }
}

impl Event {
    /// A bash call with separate streams.
    pub fn bash(command: &str, exit_code: i64, stdout: impl Into<BString>, stderr: impl Into<BString>) -> Self {
        Self {
            tool: "bash".into(),
            command: Some(command.into()),
            exit_code: Some(exit_code),
            stdout: stdout.into(),
            stderr: stderr.into(),
            ..Self::default()
        }
    }

    pub(crate) fn stdout_or_output(&self) -> Cow<'_, [u8]> {
        match &self.output {
            None => Cow::Borrowed(&self.stdout),
            Some(output) if self.stdout.is_empty() => Cow::Borrowed(output),
            Some(output) => [&self.stdout, &b"\n"[..], output].concat().into(),
        }
    }

    /// The workspace as the ledger names it.
    pub(crate) fn project(&self) -> &str {
        let main_worktree = self.live.as_ref().and_then(|live| live.project.as_deref());
        main_worktree.unwrap_or(&self.workspace)
    }

    pub(crate) fn whereabouts(&self) -> Whereabouts<'_> {
        Whereabouts {
            workspace: &self.workspace,
            cwd: self.cwd.as_deref().unwrap_or_default(),
        }
    }

    /// The arguments as a tree. A tree is many times the size of its text, so very long ones give none.
    pub(crate) fn parsed_arguments(&self) -> Option<Value> {
        let text = self.arguments.as_deref()?.get();
        if text.len() > SCANNED_BYTES {
            return None;
        }
        serde_json::from_str(text).ok()
    }
}

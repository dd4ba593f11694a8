//! A finished call of an agent with hooks, and the events that it can become. Live payloads and logs both give one.

use std::path::Path;

use jiff::Timestamp;
use policy_engine::{Event, Shell, ToolError};
use serde::Deserialize;

use crate::{
    json::{self, Json},
    lossy::Lossy,
};

/// How all that we tell a model begins.
pub const MARK: &str = "[dsh-policy]";

/// A payload or a row that is not as this version knows it. The text quotes none of it, since it may be secret.
pub type Drift = String;

#[derive(Debug, Default, Clone)]
pub struct Session {
    pub id: String,
    pub workspace: String,
}

#[derive(Debug, Default, Clone)]
pub struct Call {
    pub session: Session,
    pub tool: String,
    /// Whatever the model sent, which need not suit the tool.
    pub arguments: Option<Json>,
    pub batch: Option<String>,
    pub at: Option<Timestamp>,
    pub duration_ms: Option<u64>,
}

/// The arguments of every agent's shell tool.
#[derive(Deserialize)]
struct ShellArguments {
    command: Lossy,
    #[serde(alias = "dir_path", alias = "directory")]
    workdir: Option<Lossy>,
}

#[derive(Deserialize)]
struct FileArguments {
    #[serde(alias = "filePath")]
    file_path: Lossy,
}

impl Session {
    /// A subagent has a context of its own, so its calls are no retries of its parent's.
    pub fn of(id: &str, subagent: Option<&str>, workspace: &str) -> Self {
        let id = match subagent {
            Some(subagent) => format!("{id}/{subagent}"),
            None => id.into(),
        };
        let workspace = workspace.into();
        Self { id, workspace }
    }

    pub fn opening(&self, at: Option<Timestamp>) -> Event {
        Event {
            start: true,
            session: self.id.clone(),
            workspace: self.workspace.clone(),
            at,
            ..Event::default()
        }
    }

    /// The workspace tells the system, in a log too.
    fn is_on_windows(&self) -> bool {
        self.workspace.contains(":\\")
    }
}

impl Call {
    /// The tool refused the call or could not carry it out.
    pub fn failed(self, code: Option<String>, message: &str) -> Event {
        let error = ToolError {
            code,
            message: without_our_words(message).into(),
        };
        Event {
            error: Some(error),
            ..self.into_event()
        }
    }

    /// The same for a tool that may leave the file out of its message, which would make one cause of all files.
    pub fn failed_on_its_file(self, message: &str) -> Event {
        let file = json::read::<FileArguments>(self.arguments.as_deref()).map(|arguments| arguments.file_path.0);
        let Some(file) = file.filter(|file| !message.contains(file)) else {
            return self.failed(None, message);
        };
        let first_line = message.lines().next().unwrap_or_default();
        let first_sentence = first_line.split(". ").next().unwrap_or_default();
        self.failed(None, &format!("{}: {file}", first_sentence.trim_end_matches('.')))
    }

    pub fn cancelled(self) -> Event {
        Event {
            aborted: true,
            ..self.into_event()
        }
    }

    /// A tool that is no shell gave a result.
    pub fn returned(self, text: Option<&str>) -> Event {
        Event {
            output: text.map(|text| without_our_words(text).into()),
            ..self.into_event()
        }
    }

    /// A command ran and printed this, with both streams merged. The caller adds how it ended.
    pub fn ran(self, shell: Shell, output: &str) -> Result<Event, Drift> {
        let arguments: ShellArguments =
            json::read(self.arguments.as_deref()).ok_or("a call of the shell tool has no `command`")?;
        Ok(Event {
            cwd: arguments.workdir.map(String::from),
            ..self.ran_line(arguments.command.into(), shell, output)
        })
    }

    /// The same, where the line is known already.
    pub fn ran_line(self, line: String, shell: Shell, output: &str) -> Event {
        Event {
            command: Some(line),
            arguments: None,
            shell: Some(shell),
            output: Some(output.into()),
            // Windows reports a killed process as exit 1, so a status there proves no answer.
            status_from_text: self.session.is_on_windows(),
            ..self.into_event()
        }
    }

    /// The shell of an agent that runs bash wherever there is one.
    pub fn usual_shell(&self) -> Shell {
        if self.session.is_on_windows() {
            Shell::Pwsh
        } else {
            Shell::Bash
        }
    }

    fn into_event(self) -> Event {
        Event {
            tool: self.tool,
            arguments: self.arguments,
            session: self.session.id,
            workspace: self.session.workspace,
            batch: self.batch,
            at: self.at,
            duration_ms: self.duration_ms,
            ..Event::default()
        }
    }
}

/// The shell at a path. Any that is not known is taken for zsh, in which the fewest lines are proven.
pub fn shell_at(path: &str) -> Shell {
    let name = Path::new(path).file_stem().unwrap_or_default();
    match name.to_str() {
        Some("bash") => Shell::Bash,
        Some("sh" | "dash") => Shell::Sh,
        Some("pwsh" | "powershell") => Shell::Pwsh,
        _ => Shell::Zsh,
    }
}

/// A log has a result as the model got it, with what the hook added.
fn without_our_words(text: &str) -> &str {
    let ours = text.find(&format!("\n{MARK} "));
    ours.and_then(|start| text.get(..start)).map_or(text, str::trim_end)
}

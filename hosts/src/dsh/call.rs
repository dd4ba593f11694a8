//! What each route gives the decoder.

use bstr::BString;
use policy_engine::ToolError;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::lossy::Lossy;

/// One finished tool call.
pub struct Call<'a> {
    pub session: &'a Session,
    pub tool: String,
    /// Whatever the model sent, which need not suit the tool.
    pub arguments: Option<Box<RawValue>>,
    pub sandbox_mode: Option<&'a str>,
    pub step: Option<Step>,
    pub duration_ms: Option<u64>,
    pub error: Option<ToolError>,
    pub text: Text<'a>,
    /// What a shell call gave, where the route knows. Otherwise it is read from the text.
    pub shell_result: Option<ShellResult>,
    /// What a live `job_output` call says of its job.
    pub job: Option<JobFacts>,
}

/// The part of a session's header that both routes have.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Session {
    pub id: String,
    pub cwd: Option<Lossy>,
    /// The format of its log, which also dates the DSH that runs it.
    pub version: Option<u32>,
}

impl Session {
    pub fn workspace(&self) -> &str {
        self.cwd.as_ref().map_or("", |cwd| &cwd.0)
    }
}

/// One reply of the model. Its calls were all sent before it saw any of their results.
#[derive(Clone, Copy, Deserialize)]
pub struct Step {
    pub turn: u64,
    pub step: u64,
}

/// A result's text. Most calls are settled by its end, so a live one stays in JavaScript until it is asked for.
pub struct Text<'a> {
    /// Enough of the end to hold an exit marker, or more.
    pub end: &'a str,
    pub whole: &'a dyn Fn() -> String,
}

/// What a call of `bash` or `pwsh` can give.
pub enum ShellResult {
    /// The command ran to its end, in a shell of its own.
    Finished(Run),
    /// It ran in the persistent shell, which gives only text.
    Persistent,
    /// It was started as this job.
    Background(String),
    /// It outlasted its timeout, and goes on as this job. Its output so far came with this result.
    Promoted(String),
}

/// How a command ended, and what it printed. The fields mean what an event's do.
#[derive(Default)]
pub struct Run {
    pub exit_code: Option<i64>,
    pub signal: Option<String>,
    pub timed_out: bool,
    pub aborted: bool,
    pub sandbox_denied: bool,
    pub partial: bool,
    pub stdout: BString,
    pub stderr: BString,
    pub output: Option<BString>,
    /// Where it began, if DSH says.
    pub cwd: Option<String>,
}

/// DSH's own record of a job.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct JobFacts {
    /// The tool that started it.
    pub kind: String,
    /// For a shell job, the command.
    pub label: Lossy,
    pub started_at: Option<u64>,
    pub finished_at: Option<u64>,
}

//! The live route: a result as the plugin's listener sends it. `plugin/src/host/payload.ts` is the other end.

use policy_engine::{Event, ToolError, Userland};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    call::{Call, JobFacts, Run, Session, ShellResult, Step, Text},
    decode::Decoder,
};
use crate::{local_userland, look_at, lossy::Lossy};

/// One tool result. Whatever can be large travels beside the JSON, which spares encoding and parsing it.
pub struct Payload<'a> {
    /// Everything that is small, as JSON.
    pub head: &'a str,
    /// A shell command's stdout.
    pub stdout: String,
    /// A shell command's stderr.
    pub stderr: String,
    /// Fetches the result's text, which few calls need.
    pub text: &'a dyn Fn() -> String,
}

/// A result that is to be judged.
pub struct Decoded {
    /// What happened.
    pub event: Event,
    /// Whether its text may be given a note.
    pub takes_note: bool,
}

/// Decodes the results of one DSH process.
pub struct Live {
    decoder: Decoder,
    userland: Userland,
    /// The workspace of the latest call, with what the machine shows of it.
    latest: Option<(String, policy_engine::Live)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    tool: Lossy,
    arguments: Option<Box<RawValue>>,
    #[serde(default)]
    session: Session,
    sandbox_mode: Option<String>,
    step: Option<Step>,
    duration_ms: Option<u64>,
    error: Option<ToolError>,
    #[serde(default)]
    text_end: Lossy,
    shell: Option<ShellValue>,
    job: Option<JobFacts>,
    audience: Audience,
}

/// Who receives a result.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Audience {
    Model,
    /// A `run_code` program, which gets the value and never the text.
    Program,
    /// Another plugin blocked it, or replaced its value.
    Nobody,
}

/// The value of `bash` or `pwsh`, without its streams.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ShellValue {
    kind: String,
    job_id: Option<String>,
    exit_code: Option<i64>,
    signal: Option<String>,
    timed_out: bool,
    aborted: bool,
    stopped: bool,
    denied: bool,
    truncated: bool,
    cwd: Option<Lossy>,
}

impl Default for Live {
    fn default() -> Self {
        Self {
            decoder: Decoder::default(),
            userland: local_userland(),
            latest: None,
        }
    }
}

impl Live {
    /// Gives nothing for a result that is not to be judged. The error quotes none of the result, which may be secret.
    pub fn decode(&mut self, payload: Payload<'_>) -> Result<Option<Decoded>, &'static str> {
        let head: Head = serde_json::from_str(payload.head).map_err(|_| "the result has an unknown shape")?;
        let shell_result = match head.shell {
            Some(value) => Some(value.into_result(payload.stdout, payload.stderr)?),
            None => None,
        };
        let call = Call {
            session: &head.session,
            tool: head.tool.into(),
            arguments: head.arguments,
            sandbox_mode: head.sandbox_mode.as_deref(),
            step: head.step,
            duration_ms: head.duration_ms,
            error: head.error,
            text: Text {
                end: &head.text_end.0,
                whole: payload.text,
            },
            shell_result,
            job: head.job,
        };
        // Even a result that nobody receives is decoded, because it may have started a job or taken its output.
        let Some(mut event) = self.decoder.decode(call) else {
            return Ok(None);
        };
        if head.audience == Audience::Nobody {
            return Ok(None);
        }
        event.userland = self.userland;
        event.live = Some(self.look_at(&event.workspace));
        let takes_note = head.audience == Audience::Model && !event.status_from_text;
        Ok(Some(Decoded { event, takes_note }))
    }

    /// The event of a session that opens.
    pub fn opening(&mut self, workspace: String, session: String) -> Event {
        self.latest = None;
        Event {
            start: true,
            live: Some(self.look_at(&workspace)),
            workspace,
            session,
            ..Event::default()
        }
    }

    fn look_at(&mut self, workspace: &str) -> policy_engine::Live {
        self.latest.take_if(|(latest, _)| latest != workspace);
        let (_, live) = self
            .latest
            .get_or_insert_with(|| (workspace.into(), look_at(workspace)));
        live.clone()
    }
}

impl ShellValue {
    fn into_result(self, stdout: String, stderr: String) -> Result<ShellResult, &'static str> {
        match (self.kind.as_str(), self.job_id) {
            ("foreground", _) => Ok(ShellResult::Finished(Run {
                exit_code: self.exit_code,
                signal: self.signal,
                timed_out: self.timed_out,
                aborted: self.aborted || self.stopped,
                sandbox_denied: self.denied,
                partial: self.truncated,
                stdout: stdout.into(),
                stderr: stderr.into(),
                output: None,
                cwd: self.cwd.map(String::from),
            })),
            ("persistent", _) => Ok(ShellResult::Persistent),
            ("background", Some(job)) => Ok(ShellResult::Background(job)),
            ("promoted", Some(job)) => Ok(ShellResult::Promoted(job)),
            _ => Err("the shell's result is of an unknown kind"),
        }
    }
}

//! Turns a call into an event. What each of DSH's results means is decided here, for live calls and logs alike.

mod jobs;
mod persistent;

use jobs::Jobs;
use policy_engine::{Event, Shell, ToolError};
use serde::Deserialize;

use super::{
    call::{Call, JobFacts, Run, ShellResult, Step, Text},
    transcript,
};
use crate::lossy::Lossy;

const JOB_READER: &str = "job_output";
const UNCONFINED_MODE: &str = "danger-full-access";
const UNCAUGHT_TOOL_ERROR: &str = "code run failed (exception): ToolCallError:";

/// Decodes calls in the order in which they finished.
#[derive(Default)]
pub struct Decoder {
    jobs: Jobs,
}

/// The arguments of the shell tools and of `job_output`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    command: Option<Lossy>,
    workdir: Option<Lossy>,
    sandbox_permissions: Option<String>,
    job_id: Option<String>,
}

impl Decoder {
    /// Gives no event for a call that has no outcome yet, or whose outcome has had its event.
    pub fn decode(&mut self, call: Call<'_>) -> Option<Event> {
        if shell_of(&call.tool).is_some() {
            return self.shell_call(call);
        }
        if call.tool == JOB_READER {
            return self.job_read(call);
        }
        other_call(call)
    }

    fn shell_call(&mut self, call: Call<'_>) -> Option<Event> {
        let arguments = Arguments::of(&call);
        let mut event = Event {
            command: arguments.command.map(String::from),
            // A relative one starts at the workspace, for the engine as for DSH.
            cwd: arguments.workdir.map(String::from),
            shell: shell_of(&call.tool),
            // A call that asks for a wider mode runs in it, or not at all.
            confined: is_confining(arguments.sandbox_permissions.as_deref().or(call.sandbox_mode)),
            ..bare_event(&call)
        };
        if event.command.is_none() {
            event.arguments = call.arguments;
        }
        if call.error.is_some() {
            event.error = call.error;
            return Some(event);
        }

        let result = match call.shell_result {
            Some(known) => known,
            None => transcript::read_shell_result(&(call.text.whole)()),
        };
        match result {
            ShellResult::Finished(run) => Some(finished(event, run)),
            ShellResult::Persistent => {
                let run = persistent::read(&(call.text.whole)(), call.session);
                event.status_from_text = true;
                // It takes no `workdir`. An earlier line may have moved it, and DSH does not say where to.
                event.cwd = None;
                Some(finished(event, run))
            }
            ShellResult::Background(job) => {
                self.jobs.start(job, event);
                None
            }
            ShellResult::Promoted(job) => {
                event.partial = true;
                self.jobs.start(job, event);
                None
            }
        }
    }

    fn job_read(&mut self, call: Call<'_>) -> Option<Event> {
        let job = Arguments::of(&call).job_id.unwrap_or_default();
        if call.error.is_some() {
            // A read that was cancelled may have taken the job's output with it.
            self.jobs.lose_output(&job);
            return other_call(call);
        }
        let Some(run) = transcript::read_job_ending(&(call.text.whole)()) else {
            self.jobs.lose_output(&job);
            return None;
        };
        let mut event = self.jobs.finish(job, || unseen_start(&call))?;
        // Neither call took as long as the job did.
        event.duration_ms = call.job.as_ref().and_then(duration_ms);
        Some(finished(event, run))
    }
}

impl Arguments {
    /// Arguments that do not suit the tool count as none. DSH has refused that call.
    fn of(call: &Call<'_>) -> Self {
        let Some(json) = &call.arguments else {
            return Self::default();
        };
        serde_json::from_str(json.get()).unwrap_or_default()
    }
}

fn other_call(call: Call<'_>) -> Option<Event> {
    if call.error.as_ref().is_some_and(|error| is_rethrown(&call.tool, error)) {
        return None;
    }
    let mut event = bare_event(&call);
    event.arguments = call.arguments;
    if call.error.is_some() {
        event.error = call.error;
    } else if let Some((output, status)) = marked_status(&call.text) {
        event.exit_code = Some(status);
        event.status_from_text = true;
        event.output = Some(output.into());
    }
    Some(event)
}

/// A `run_code` program died of a nested call's error, which has had its own event.
fn is_rethrown(tool: &str, error: &ToolError) -> bool {
    tool == "run_code" && error.message.starts_with(UNCAUGHT_TOOL_ERROR.as_bytes())
}

/// The output and the status of a text that ends in an exit marker.
fn marked_status(text: &Text<'_>) -> Option<(String, i64)> {
    let ends_in_marker = transcript::split_exit_marker(text.end).is_some();
    if !ends_in_marker {
        return None;
    }
    let whole = (text.whole)();
    let (output, status) = transcript::split_exit_marker(&whole)?;
    Some((output.into(), status))
}

/// What can be known of a shell job that began before the plugin was loaded. It may have been read since.
fn unseen_start(read: &Call<'_>) -> Option<Event> {
    let job = read.job.as_ref()?;
    let shell = shell_of(&job.kind)?;
    Some(Event {
        tool: job.kind.clone(),
        command: Some(job.label.0.clone()),
        shell: Some(shell),
        confined: is_confining(read.sandbox_mode),
        partial: true,
        ..bare_event(read)
    })
}

/// What every event has, whatever its tool gave.
fn bare_event(call: &Call<'_>) -> Event {
    Event {
        tool: call.tool.clone(),
        session: call.session.id.clone(),
        workspace: call.session.workspace().into(),
        batch: call.step.map(|Step { turn, step }| format!("{turn}.{step}")),
        duration_ms: call.duration_ms,
        ..Event::default()
    }
}

/// Completes the event of a shell call with how its command ended.
fn finished(started: Event, run: Run) -> Event {
    Event {
        exit_code: run.exit_code,
        signal: run.signal,
        timed_out: run.timed_out,
        aborted: run.aborted,
        sandbox_denied: run.sandbox_denied,
        stdout: run.stdout,
        stderr: run.stderr,
        output: run.output,
        partial: started.partial || run.partial,
        status_from_text: started.status_from_text || may_be_windows(&started),
        cwd: run.cwd.or(started.cwd),
        ..started
    }
}

/// Windows reports a killed process as exit 1, so a status there proves no more than one read from text.
/// The workspace tells the system, in a log too.
fn may_be_windows(event: &Event) -> bool {
    event.shell == Some(Shell::Pwsh) && !event.workspace.starts_with('/')
}

fn shell_of(tool: &str) -> Option<Shell> {
    match tool {
        "bash" => Some(Shell::Bash),
        "pwsh" => Some(Shell::Pwsh),
        _ => None,
    }
}

fn is_confining(sandbox_mode: Option<&str>) -> bool {
    sandbox_mode.is_some_and(|mode| mode != UNCONFINED_MODE)
}

fn duration_ms(job: &JobFacts) -> Option<u64> {
    job.finished_at?.checked_sub(job.started_at?)
}

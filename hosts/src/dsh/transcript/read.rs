//! Reads a result's text from its end. This is a best effort, because output can imitate a marker.

use super::{EXIT, JOB_STATUS, Marker, NO_OUTPUT, SIGNAL, STDERR_HEADING};
use crate::dsh::call::{Run, ShellResult};

const PERSISTENT_EXIT: Marker = Marker("[Command finished with exit code ", "]");
const STOPPED: Marker = Marker("[stopped: ", "]");
const TIMED_OUT: Marker = Marker("[timed out after ", "]");
const SANDBOX: Marker = Marker("[sandbox: ", "]");
const TRUNCATED: Marker = Marker("[output truncated", "]");
const DROPPED: Marker = Marker("[some output was dropped from memory", "]");
const STARTED: Marker = Marker("started background job ", "");
const PROMOTED: Marker = Marker("[still running after ", "]");
const PROMOTION_ADVICE: Marker = Marker("The command keeps running in the background.", "");

const NO_NEW_OUTPUT: &str = "(no new output)";
/// DSH cancels a job with these.
const CANCELLING_SIGNALS: [&str; 2] = ["SIGTERM", "SIGKILL"];

/// What a shell call gave, by its text alone.
pub fn read_shell_result(text: &str) -> ShellResult {
    if let Some(job) = STARTED.read(text).filter(|job| !job.contains(char::is_whitespace)) {
        return ShellResult::Background(job.into());
    }
    if let Some(job) = promoted_job(text) {
        return ShellResult::Promoted(job.into());
    }
    if split_status(text, PERSISTENT_EXIT).is_some() {
        return ShellResult::Persistent;
    }
    ShellResult::Finished(read_run(text))
}

fn promoted_job(mut text: &str) -> Option<&str> {
    PROMOTION_ADVICE.take(&mut text);
    let (_, job) = PROMOTED.take(&mut text)?.split_once("; moved to background job ")?;
    Some(job)
}

fn read_run(mut text: &str) -> Run {
    let mut run = Run::default();
    if let Some(signal) = SIGNAL.take(&mut text) {
        run.signal = Some(signal.into());
    } else if let Some(status) = EXIT.take(&mut text) {
        run.exit_code = status.parse().ok();
    } else {
        run.exit_code = Some(0);
    }
    run.aborted = STOPPED.take(&mut text).is_some();
    run.timed_out = TIMED_OUT.take(&mut text).is_some();
    take_sandbox_notices(&mut text, &mut run);
    read_streams(text, &mut run);
    run
}

/// How a job ended, from the text of a `job_output` call. Gives nothing while the job runs.
pub fn read_job_ending(mut text: &str) -> Option<Run> {
    // As in `completed, exit code: 1; [sandbox: …]`.
    let status = JOB_STATUS.take(&mut text)?;
    let (state, detail) = status.split_once(", ").unwrap_or((status, ""));
    let (ending, remarks) = detail.split_once("; ").unwrap_or((detail, ""));

    let mut run = Run::default();
    match state {
        "completed" => run.exit_code = ending.strip_prefix("exit code: ").and_then(|code| code.parse().ok()),
        "killed" => {
            let signal = ending.strip_prefix("signal: ");
            run.aborted = signal.is_none_or(|signal| CANCELLING_SIGNALS.contains(&signal));
            run.signal = signal.map(String::from);
        }
        // DSH could not run it, so it has no status.
        "failed" => {}
        _ => return None,
    }
    run.sandbox_denied = remarks.contains(SANDBOX.0);
    take_sandbox_notices(&mut text, &mut run);
    run.partial = DROPPED.take(&mut text).is_some();
    read_streams(text, &mut run);
    Some(run)
}

fn take_sandbox_notices(text: &mut &str, run: &mut Run) {
    // DSH never calls a success denied.
    if run.exit_code == Some(0) {
        return;
    }
    while SANDBOX.take(text).is_some() {
        run.sandbox_denied = true;
    }
}

fn read_streams(text: &str, run: &mut Run) {
    if text == NO_OUTPUT || text == NO_NEW_OUTPUT {
        return;
    }
    // A notice of lost output counts wherever it stands, so that silence is never assumed.
    run.partial |= text.contains(TRUNCATED.0) || text.contains(DROPPED.0);

    let (stdout, stderr) = split_at_heading(text).unwrap_or((text, ""));
    if split_at_heading(stderr).is_some() {
        // The command printed a heading of its own, and nothing says which one is DSH's.
        run.output = Some(text.into());
        run.partial = true;
        return;
    }
    run.stdout = without_truncation_notice(stdout).into();
    run.stderr = without_truncation_notice(stderr).into();
}

/// The text on each side of the first `[stderr]` line.
fn split_at_heading(text: &str) -> Option<(&str, &str)> {
    match text.strip_prefix(STDERR_HEADING) {
        Some(after) => Some(("", after)),
        None => text.split_once(&format!("\n{STDERR_HEADING}")),
    }
}

fn without_truncation_notice(mut stream: &str) -> &str {
    TRUNCATED.take(&mut stream);
    stream
}

/// The output and the status of a text whose last line gives a status, in either of DSH's wordings.
pub fn split_exit_marker(text: &str) -> Option<(&str, i64)> {
    split_status(text, EXIT).or_else(|| split_status(text, PERSISTENT_EXIT))
}

fn split_status(mut text: &str, marker: Marker) -> Option<(&str, i64)> {
    let status = marker.take(&mut text)?.parse().ok()?;
    Some((text, status))
}

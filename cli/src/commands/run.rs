//! `policy run`

use std::{
    env,
    io::{self, Read, Write},
    process::{Command, ExitStatus, Stdio},
    thread,
};

use anyhow::{Context, Result};
use policy_engine::{Event, Shell, judge};
use policy_hosts::{
    dsh::{annotate, render},
    local_userland,
};

use super::Exit;
use crate::{layers::Layers, terminal::inert};

/// DSH keeps this much of the end of each stream.
const KEPT_BYTES: usize = 64_000;

#[derive(clap::Args)]
pub struct Args {
    /// The line, in quotes
    #[arg(allow_hyphen_values = true)]
    line: String,
}

/// The end of a stream.
struct Tail {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let policy = layers.load()?.policy;
        let (event, status) = run_in_bash(&self.line)?;
        let text = render(&event);
        let verdict = judge(&policy, &event).verdict;
        let text = annotate(&text, &verdict).unwrap_or(text);
        writeln!(out, "{}", inert(text.strip_suffix('\n').unwrap_or(&text)))?;
        Ok(Exit::Passed(as_shell_status(status)))
    }
}

fn run_in_bash(line: &str) -> Result<(Event, ExitStatus)> {
    let mut child = Command::new("bash")
        .args(["-c", "--", line])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start bash")?;
    let stdout = child.stdout.take().context("cannot read from bash")?;
    let stderr = child.stderr.take().context("cannot read from bash")?;

    // Both at once, because a full pipe would stop the line.
    let stderr_reader = thread::spawn(|| tail(stderr));
    let stdout = tail(stdout)?;
    let stderr = stderr_reader.join().ok().context("cannot read from bash")??;
    let status = child.wait()?;

    // A line can run in a folder that has been deleted.
    let folder = env::current_dir().ok().map(|path| path.display().to_string());
    let event = Event {
        exit_code: status.code().map(i64::from),
        signal: signal_of(status).map(|_| signal_name(status)),
        partial: stdout.is_cut || stderr.is_cut,
        workspace: folder.clone().unwrap_or_default(),
        cwd: folder,
        shell: Some(Shell::Bash),
        userland: local_userland(),
        ..Event::bash(line, 0, stdout.bytes, stderr.bytes)
    };
    Ok((event, status))
}

fn tail(mut stream: impl Read) -> io::Result<Tail> {
    let mut bytes = Vec::new();
    let mut is_cut = false;
    while stream.by_ref().take(KEPT_BYTES as u64).read_to_end(&mut bytes)? > 0 {
        if bytes.len() > KEPT_BYTES {
            bytes.drain(..bytes.len() - KEPT_BYTES);
            is_cut = true;
        }
    }
    if is_cut {
        bytes.extend_from_slice(b"\n[output truncated; only its end is shown]");
    }
    Ok(Tail { bytes, is_cut })
}

/// The status that a shell would give for it.
fn as_shell_status(status: ExitStatus) -> u8 {
    match signal_of(status) {
        Some(signal) => (128 + signal) as u8,
        None => status.code().unwrap_or(1) as u8,
    }
}

/// The standard library gives a signal's name only in this form: `signal: 9 (SIGKILL)`.
fn signal_name(status: ExitStatus) -> String {
    let described = status.to_string();
    described.split(['(', ')']).nth(1).unwrap_or(&described).into()
}

#[cfg(unix)]
fn signal_of(status: ExitStatus) -> Option<i32> {
    std::os::unix::process::ExitStatusExt::signal(&status)
}

#[cfg(not(unix))]
fn signal_of(_: ExitStatus) -> Option<i32> {
    None
}

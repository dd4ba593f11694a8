//! `policy run`

use std::{
    io::{self, Read, Write},
    process::{Command, ExitStatus, Stdio},
    thread,
};

use anyhow::{Context, Result};
use policy_engine::{Event, judge};
use policy_hosts::dsh::{annotate, render};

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

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let policy = layers.load()?.policy;
        let mut bash = Command::new("bash");
        let mut child = bash
            .args(["-c", "--", &self.line])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot start bash")?;
        let (stdout, stderr) = child
            .stdout
            .take()
            .zip(child.stderr.take())
            .context("cannot read from bash")?;
        let stderr = thread::spawn(|| tail(stderr));
        let (stdout, stdout_is_cut) = tail(stdout)?;
        let (stderr, stderr_is_cut) = stderr.join().ok().context("cannot read from bash")??;
        let status = child.wait()?;

        let signal = signal_of(status);
        let event = Event {
            exit_code: status.code().map(i64::from),
            signal: signal.map(|_| signal_name(status)),
            partial: stdout_is_cut || stderr_is_cut,
            ..Event::bash(&self.line, 0, stdout, stderr)
        };
        let text = render(&event);
        let verdict = judge(&policy, &event).verdict;
        let text = verdict
            .note
            .map(|note| annotate(&text, &note, verdict.hidden))
            .unwrap_or(text);
        writeln!(out, "{}", inert(text.strip_suffix('\n').unwrap_or(&text)))?;
        Ok(Exit::Passed(
            status
                .code()
                .or(signal.map(|number| 128 + number))
                .map_or(1, |code| code as u8),
        ))
    }
}

/// The end of a stream, and whether anything came before it.
fn tail(mut stream: impl Read) -> io::Result<(Vec<u8>, bool)> {
    let (mut kept, mut is_cut) = (Vec::new(), false);
    while stream.by_ref().take(KEPT_BYTES as u64).read_to_end(&mut kept)? > 0 {
        is_cut |= kept.drain(..kept.len().saturating_sub(KEPT_BYTES)).len() > 0;
    }
    if is_cut {
        kept.extend_from_slice(b"\n[output truncated; only its end is shown]");
    }
    Ok((kept, is_cut))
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

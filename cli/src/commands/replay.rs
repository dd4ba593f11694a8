//! `policy replay`

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
    time::Duration,
};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use policy_engine::{Difference, Ranked, Replay, Report, Verdict, one_line};
use policy_hosts::{Recording, find_recordings};
use serde_json::json;

use super::{Exit, Format};
use crate::{
    layers::{Layers, home},
    terminal::{complain, counted, table},
};

/// Of the lines that one file cannot give, this many are named.
const NAMED_LINES: usize = 5;
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Args {
    /// Session logs, event files, or folders of them [default: $DSH_HOME/sessions]
    paths: Vec<PathBuf>,
    /// List each verdict that the rules at this path would change; repeat it for more layers
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Entries in each ranking
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let policy = layers.existing()?.load()?.policy;
        let other = Layers {
            rules: self.against.clone(),
            ..layers.clone()
        };
        let against = if self.against.is_empty() {
            None
        } else {
            Some(other.existing()?.load()?.policy)
        };
        let (recordings, mut unread) = self.recordings()?;
        unread.iter().for_each(complain);

        let mut replay = Replay::new(policy, against);
        let progress = ProgressBar::new(recordings.len() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {msg}")?);
        let (mut events, mut changes) = (0, 0);
        // Changes are written as they are found, so that there can be any number.
        if self.format == Format::Json {
            write!(out, "{{\"changes\":[")?;
        }
        for (done, recording) in recordings.iter().enumerate() {
            let name = recording.path.display().to_string();
            let (mut written, mut faults, mut bad_lines) = (Ok(()), Vec::new(), 0);
            let read = recording.read(|line, event| {
                events += 1;
                if events % 64 == 0 && progress.elapsed() > PROGRESS_DELAY {
                    progress.set_position(done as u64);
                    progress.set_message(counted(events, "event"));
                }
                match event.map(|event| replay.feed(&event)) {
                    Ok(None) => {}
                    Ok(Some(difference)) => {
                        written = self.write_change(out, &name, line, &difference, changes == 0);
                        changes += 1;
                    }
                    Err(why) => {
                        bad_lines += 1;
                        faults.extend((bad_lines <= NAMED_LINES).then_some(why));
                    }
                }
                if written.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            written?;
            faults.extend(
                (bad_lines > NAMED_LINES).then(|| format!("{} more lines like these", bad_lines - NAMED_LINES)),
            );
            for fault in faults
                .into_iter()
                .chain(read.err())
                .map(|why| format!("cannot read {name}: {why}"))
            {
                progress.suspend(|| complain(&fault));
                unread.push(fault);
            }
        }
        progress.finish_and_clear();

        let report = replay.report(self.top);
        match self.format {
            Format::Text => write_report(out, &report, recordings.len())?,
            Format::Json => {
                let rest = serde_json::to_string(&report)?;
                writeln!(
                    out,
                    "],\"files\":{},\"unread\":{},{}",
                    recordings.len(),
                    json!(unread),
                    rest.trim_start_matches('{')
                )?;
            }
        }
        Ok(Exit::wrong_if(!unread.is_empty()))
    }

    fn recordings(&self) -> Result<(Vec<Recording>, Vec<String>)> {
        let paths = if self.paths.is_empty() {
            vec![home()?.sessions()]
        } else {
            self.paths.clone()
        };
        let (mut recordings, mut unread) = (Vec::new(), Vec::new());
        for path in paths {
            let (found, faults) = find_recordings(&path);
            if found.is_empty() {
                bail!(
                    "there are no session logs or `.jsonl` event files at {}",
                    path.display()
                );
            }
            recordings.extend(found);
            unread.extend(faults);
        }
        Ok((recordings, unread))
    }

    fn write_change(
        &self,
        out: &mut impl Write,
        file: &str,
        line: usize,
        difference: &Difference,
        is_first: bool,
    ) -> io::Result<()> {
        let Difference {
            tool,
            call,
            exit_code,
            before,
            after,
        } = difference;
        if self.format == Format::Json {
            let change = json!({ "file": file, "line": line, "tool": tool, "call": call, "exitCode": exit_code, "before": before, "after": after });
            return write!(out, "{}{change}", if is_first { "" } else { "," });
        }
        let status = exit_code.map(|status| format!(" (exit {status})")).unwrap_or_default();
        writeln!(out, "{}", one_line(&format!("{file}:{line}: {tool}: {call}{status}")))?;
        writeln!(out, "  - {}\n  + {}", gist(before), gist(after))
    }
}

fn gist(verdict: &Verdict) -> String {
    let reminded = verdict.reminder.as_ref().map(|_| "with a reminder");
    let parts = [
        Some(verdict.outcome.name()),
        verdict.kind.map(|kind| kind.name()),
        verdict.signature.as_deref().or(verdict.note.as_deref()),
        reminded,
    ];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn write_report(out: &mut impl Write, report: &Report, files: usize) -> io::Result<()> {
    if let Some(against) = report.against {
        writeln!(
            out,
            "Policy {against} would change {}.\n",
            counted(report.changed, "verdict")
        )?;
    }
    writeln!(
        out,
        "Policy {} on {} in {}",
        report.policy,
        counted(report.events, "event"),
        counted(files, "file")
    )?;
    table(
        out,
        "  ",
        report
            .verdicts
            .iter()
            .map(|(outcome, count)| [count.to_string(), outcome.name().into()]),
    )?;
    writeln!(
        out,
        "{} behind exit 0; {}.",
        counted(report.hidden, "failure"),
        counted(report.reminder_count, "reminder")
    )?;

    let rankings = [
        ("Top signatures", &report.signatures),
        ("Reminders", &report.reminders),
        ("Unknown results: rules still to write", &report.unknown),
    ];
    for (heading, ranking) in rankings.into_iter().filter(|(_, ranking)| !ranking.is_empty()) {
        writeln!(out, "\n{heading}")?;
        for Ranked { name, count, example } in ranking {
            writeln!(out, "{count:>7}  {}", one_line(name))?;
            example
                .iter()
                .try_for_each(|example| writeln!(out, "           {}", one_line(example)))?;
        }
    }
    writeln!(out, "\nRules that never fired")?;
    let own = if report.unused_rules.is_empty() {
        "none".into()
    } else {
        report.unused_rules.join(", ")
    };
    let builtin = format!("{} (`--format json` names them)", report.unused_builtin_rules.len());
    table(out, "  ", [["yours:".into(), own], ["built-in:".into(), builtin]])
}

//! The report for a person.

use std::io::{self, Write};

use policy_engine::{Ranked, Report, Verdict, one_line};

use super::playback::{Change, Playback};
use crate::terminal::{counted, table};

pub fn write(out: &mut impl Write, playback: &mut Playback, top: usize) -> io::Result<()> {
    playback.play(|change| write_change(out, &change))?;
    let report = playback.replay.report(top);
    write_totals(out, &report, playback.history.file_count())?;
    write_ranking(out, "Top signatures", &report.signatures)?;
    write_ranking(out, "Reminders", &report.reminders)?;
    write_ranking(out, "Unknown results: rules still to write", &report.unknown)?;
    write_unused_rules(out, &report)
}

fn write_change(out: &mut impl Write, change: &Change<'_>) -> io::Result<()> {
    let Change { file, line, difference } = change;
    let mut heading = format!("{file}:{line}: {}: {}", difference.tool, difference.call);
    if let Some(status) = difference.exit_code {
        heading.push_str(&format!(" (exit {status})"));
    }
    writeln!(out, "{}", one_line(&heading))?;
    writeln!(out, "  - {}", gist(&difference.before))?;
    writeln!(out, "  + {}", gist(&difference.after))
}

fn gist(verdict: &Verdict) -> String {
    let mut parts = vec![verdict.outcome.name()];
    if let Some(kind) = verdict.kind {
        parts.push(kind.name());
    }
    if let Some(detail) = verdict.signature.as_ref().or(verdict.note.as_ref()) {
        parts.push(detail);
    }
    if verdict.reminder.is_some() {
        parts.push("with a reminder");
    }
    one_line(&parts.join(" "))
}

fn write_totals(out: &mut impl Write, report: &Report, files: usize) -> io::Result<()> {
    if let Some(against) = report.against {
        let changed = counted(report.changed, "verdict");
        writeln!(out, "Policy {against} would change {changed}.\n")?;
    }
    let events = counted(report.events, "event");
    let files = counted(files, "file");
    writeln!(out, "Policy {} on {events} in {files}", report.policy)?;

    let verdicts = report.verdicts.iter();
    let rows = verdicts.map(|(outcome, count)| [count.to_string(), outcome.name().into()]);
    table(out, "  ", rows)?;

    let hidden = counted(report.hidden, "failure");
    let reminders = counted(report.reminder_count, "reminder");
    writeln!(out, "{hidden} behind exit 0; {reminders}.")
}

fn write_ranking(out: &mut impl Write, heading: &str, ranking: &[Ranked]) -> io::Result<()> {
    if ranking.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{heading}")?;
    for Ranked { name, count, example } in ranking {
        writeln!(out, "{count:>7}  {}", one_line(name))?;
        if let Some(example) = example {
            writeln!(out, "           {}", one_line(example))?;
        }
    }
    Ok(())
}

fn write_unused_rules(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let own = if report.unused_rules.is_empty() {
        "none".into()
    } else {
        report.unused_rules.join(", ")
    };
    let builtin = format!("{} (`--format json` names them)", report.unused_builtin_rules.len());
    writeln!(out, "\nRules that never fired")?;
    table(out, "  ", [["yours:".into(), own], ["built-in:".into(), builtin]])
}

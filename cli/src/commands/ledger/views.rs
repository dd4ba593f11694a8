//! The ledger as text.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use jiff::{Timestamp, tz::TimeZone};
use policy_engine::{Bucket, State, Trend, one_line};

use crate::terminal::{counted, inert, table};

const CHART_WIDTH: u32 = 40;

pub fn list(out: &mut impl Write, buckets: &[Bucket], total: u32) -> io::Result<()> {
    if total == 0 {
        return writeln!(out, "No failures are recorded.");
    }
    let headings = [
        "COUNT",
        "RECENT",
        "LAST SEEN",
        "STATE",
        "REACH",
        "BRIEFED",
        "MET ANYWAY",
        "WORKSPACE",
        "SIGNATURE",
        "REMEDY",
    ];
    let mut rows = vec![headings.map(String::from)];
    rows.extend(buckets.iter().map(list_row));
    table(out, "", rows)?;

    let more = (total as usize).saturating_sub(buckets.len());
    if more > 0 {
        writeln!(out, "… and {more} more; raise --limit to see them.")?;
    }
    Ok(())
}

fn list_row(bucket: &Bucket) -> [String; 10] {
    [
        bucket.count.to_string(),
        bucket.recent_count.to_string(),
        local(bucket.last_seen),
        bucket.state().name().into(),
        bucket.reach.name().into(),
        bucket.briefed.to_string(),
        bucket.met_after_briefing.to_string(),
        bucket.workspace.clone(),
        bucket.signature.clone(),
        bucket.remedy.clone().unwrap_or_default(),
    ]
}

pub fn show(out: &mut impl Write, buckets: &[Bucket]) -> io::Result<()> {
    for (position, bucket) in buckets.iter().enumerate() {
        if position > 0 {
            writeln!(out)?;
        }
        show_one(out, bucket)?;
    }
    Ok(())
}

fn show_one(out: &mut impl Write, bucket: &Bucket) -> io::Result<()> {
    let reminders = counted(bucket.reminders_sent as usize, "reminder");
    let count = format!("{} in all, {} recent, {reminders}", bucket.count, bucket.recent_count);
    let seen = format!("first {}, last {}", local(bucket.first_seen), local(bucket.last_seen));
    let sessions = counted(bucket.briefed as usize, "session");
    let briefed = format!("{sessions}, of which {} met it all the same", bucket.met_after_briefing);
    let facts = [
        ("what", bucket.title.en.clone()),
        ("remedy", bucket.remedy.clone().unwrap_or_else(|| "none".into())),
        ("reach", bucket.reach.name().into()),
        ("workspace", bucket.workspace.clone()),
        ("kind", format!("{}, {}", bucket.kind.name(), state(bucket))),
        ("count", count),
        ("briefed", briefed),
        ("seen", seen),
        ("advice", format!("{} {}", bucket.advice.en, bucket.advice.zh)),
        ("call", bucket.args.clone()),
    ];
    writeln!(out, "{}", one_line(&bucket.signature))?;
    table(out, "  ", facts.map(|(name, value)| [name.into(), value]))?;
    for line in inert(&bucket.detail).lines() {
        writeln!(out, "  │ {line}")?;
    }
    Ok(())
}

pub fn trend(out: &mut impl Write, trend: &Trend) -> io::Result<()> {
    for day in &trend.days {
        let line = format!("{} {:>6} {}", day.day, day.total, bar(trend, &day.by_tool));
        writeln!(out, "{}", line.trim_end())?;
    }
    let failures = counted(trend.total as usize, "failure");
    let days = counted(trend.days.len(), "day");
    writeln!(out, "\n{failures} in {days}")?;

    let mut legend = Vec::new();
    for (rank, tool) in trend.tools.iter().enumerate() {
        let total: u32 = trend.days.iter().filter_map(|day| day.by_tool.get(tool)).sum();
        legend.push([shade(rank).into(), tool.clone(), total.to_string()]);
    }
    table(out, "  ", legend)
}

/// One day's failures, with a shade for each tool.
fn bar(trend: &Trend, by_tool: &BTreeMap<String, u32>) -> String {
    let mut bar = String::new();
    let mut so_far = 0;
    for (rank, tool) in trend.tools.iter().enumerate() {
        let Some(count) = by_tool.get(tool) else { continue };
        // The running total is rounded, and not each part, so that the parts add up to the day's length.
        let start = bar_length(so_far, trend.max);
        so_far += count;
        let end = bar_length(so_far, trend.max);
        bar.push_str(&shade(rank).repeat(end - start));
    }
    bar
}

/// A character for each failure, unless the busiest day would then not fit.
fn bar_length(count: u32, busiest_day: u32) -> usize {
    let full_scale = u64::from(busiest_day.max(CHART_WIDTH));
    (u64::from(count) * u64::from(CHART_WIDTH)).div_ceil(full_scale) as usize
}

/// One for each of the top tools, and one for all others.
fn shade(rank: usize) -> &'static str {
    match rank {
        0 => "█",
        1 => "▓",
        2 => "▒",
        _ => "░",
    }
}

fn state(bucket: &Bucket) -> &'static str {
    if bucket.state() == State::Resolved && bucket.standing {
        return "resolved, but comes back in new sessions";
    }
    bucket.state().name()
}

fn local(at: Timestamp) -> String {
    TimeZone::system().to_datetime(at).strftime("%F %R").to_string()
}

//! The ledger as text.

use std::io::{self, Write};

use jiff::{Timestamp, tz::TimeZone};
use policy_engine::{Bucket, Trend, one_line};

use crate::terminal::{counted, inert, table};

const CHART_WIDTH: u32 = 40;
/// One for each of the top tools, and the last for all others.
const SHADES: [&str; 4] = ["█", "▓", "▒", "░"];

pub fn list(out: &mut impl Write, buckets: &[Bucket], total: u32) -> io::Result<()> {
    if total == 0 {
        return writeln!(out, "No failures are recorded.");
    }
    let headings = ["COUNT", "RECENT", "LAST SEEN", "STATE", "WORKSPACE", "SIGNATURE"].map(String::from);
    let row = |bucket: &Bucket| {
        let (count, recent) = (bucket.count.to_string(), bucket.recent_count.to_string());
        [
            count,
            recent,
            local(bucket.last_seen),
            state(bucket).into(),
            bucket.workspace.clone(),
            bucket.signature.clone(),
        ]
    };
    table(out, "", std::iter::once(headings).chain(buckets.iter().map(row)))?;
    match total as usize - buckets.len().min(total as usize) {
        0 => Ok(()),
        more => writeln!(out, "… and {more} more; raise --limit to see them."),
    }
}

pub fn show(out: &mut impl Write, buckets: &[Bucket]) -> io::Result<()> {
    for (at, bucket) in buckets.iter().enumerate() {
        writeln!(out, "{}{}", if at > 0 { "\n" } else { "" }, one_line(&bucket.signature))?;
        let facts = [
            ("workspace", bucket.workspace.clone()),
            ("kind", format!("{}, {}", bucket.kind.name(), state(bucket))),
            (
                "count",
                format!(
                    "{} in all, {} recent, {}",
                    bucket.count,
                    bucket.recent_count,
                    counted(bucket.reminders_sent as usize, "reminder")
                ),
            ),
            (
                "seen",
                format!("first {}, last {}", local(bucket.first_seen), local(bucket.last_seen)),
            ),
            ("advice", format!("{} {}", bucket.advice.en, bucket.advice.zh)),
            ("call", bucket.args.clone()),
        ];
        table(out, "  ", facts.map(|(name, value)| [name.into(), value]))?;
        inert(&bucket.detail)
            .lines()
            .try_for_each(|line| writeln!(out, "  │ {line}"))?;
    }
    Ok(())
}

pub fn trend(out: &mut impl Write, trend: &Trend) -> io::Result<()> {
    let shade_of = |rank: usize| SHADES.get(rank).or(SHADES.last()).copied().unwrap_or_default();
    let cells =
        |count: u32| (u64::from(count) * u64::from(CHART_WIDTH)).div_ceil(trend.max.max(CHART_WIDTH).into()) as usize;
    for day in &trend.days {
        let (mut bar, mut so_far) = (String::new(), 0);
        for (rank, count) in trend
            .tools
            .iter()
            .enumerate()
            .filter_map(|(rank, tool)| Some((rank, day.by_tool.get(tool)?)))
        {
            bar.push_str(&shade_of(rank).repeat(cells(so_far + count) - cells(so_far)));
            so_far += count;
        }
        writeln!(out, "{}", format!("{} {:>6} {bar}", day.day, day.total).trim_end())?;
    }
    writeln!(
        out,
        "\n{} in {}",
        counted(trend.total as usize, "failure"),
        counted(trend.days.len(), "day")
    )?;
    let total = |tool: &String| {
        trend
            .days
            .iter()
            .filter_map(|day| day.by_tool.get(tool))
            .sum::<u32>()
            .to_string()
    };
    table(
        out,
        "  ",
        trend
            .tools
            .iter()
            .enumerate()
            .map(|(rank, tool)| [shade_of(rank).into(), tool.clone(), total(tool)]),
    )
}

fn state(bucket: &Bucket) -> &'static str {
    match (bucket.muted, bucket.resolved) {
        (true, _) => "muted",
        (false, true) => "resolved",
        (false, false) => "open",
    }
}

fn local(at: Timestamp) -> String {
    TimeZone::system().to_datetime(at).strftime("%F %R").to_string()
}

//! Failures by day and by tool. These counts outlive the buckets.
//!
//! They are stored by the quarter of an hour. Every zone's day starts on one, so days can be summed for any zone.

use std::collections::BTreeMap;

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use rusqlite::{Connection, params};
use serde::Serialize;

use super::{Filter, Ledger, Result};
use crate::policy::Policy;

/// Rows of totals that are kept. Each is one tool in one quarter of an hour in one workspace.
const KEPT_ROWS: i64 = 100_000;
/// In microseconds.
const QUARTER_HOUR: i64 = 15 * 60 * 1_000_000;
const LONGEST_TREND: u16 = 366;

/// Failures by day and by tool.
#[derive(Debug, Serialize)]
pub struct Trend {
    /// Every day of the period, oldest first.
    pub days: Vec<Day>,
    /// The tools, the one with the most failures first.
    pub tools: Vec<String>,
    /// The largest total of a day.
    pub max: u32,
    /// All failures in the period.
    pub total: u32,
}

/// One local day.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Day {
    /// The date.
    pub day: Date,
    /// Its failures.
    pub total: u32,
    /// Its failures by tool.
    pub by_tool: BTreeMap<String, u32>,
}

pub(super) fn add(db: &Connection, at: Timestamp, workspace: &str, tool: &str, count: u32) -> Result<()> {
    let start = at.as_microsecond().div_euclid(QUARTER_HOUR) * QUARTER_HOUR;
    let values = params![start, workspace, tool, count];
    let mut increase =
        db.prepare_cached("UPDATE total SET count = count + ?4 WHERE start = ?1 AND workspace = ?2 AND tool = ?3")?;
    if increase.execute(values)? > 0 {
        return Ok(());
    }
    let mut insert = db.prepare_cached("INSERT INTO total (start, workspace, tool, count) VALUES (?, ?, ?, ?)")?;
    let row = insert.insert(values)?;
    db.prepare_cached("DELETE FROM total WHERE id <= ?")?
        .execute([row - KEPT_ROWS])?;
    Ok(())
}

impl Ledger {
    /// The last so many local days, up to a year. The filter's workspace and tool apply.
    pub fn trend(&mut self, policy: &Policy, filter: &Filter, days: u16) -> Result<Trend> {
        let zone = TimeZone::system();
        let today = zone.to_datetime(Timestamp::now()).date();
        let ages = (0..days.clamp(1, LONGEST_TREND)).rev();
        let dates: Vec<Date> = ages.map(|age| today.saturating_sub(i32::from(age).days())).collect();
        let days: Vec<Day> = self.store.read(policy, |db| {
            dates.iter().map(|&date| read_day(db, filter, date, &zone)).collect()
        })?;

        let totals = || days.iter().map(|day| day.total);
        Ok(Trend {
            tools: tools_by_count(&days),
            max: totals().max().unwrap_or(0),
            total: totals().sum(),
            days,
        })
    }
}

/// In microseconds.
fn start_of(day: Date, zone: &TimeZone) -> i64 {
    let midnight = zone.to_timestamp(day.into());
    midnight.unwrap_or(Timestamp::MAX).as_microsecond()
}

fn read_day(db: &Connection, filter: &Filter, day: Date, zone: &TimeZone) -> Result<Day> {
    let mut select = db.prepare_cached(
        "SELECT tool, sum(count) AS count FROM total
         WHERE start >= ?1 AND start < ?2 AND workspace = coalesce(?3, workspace) AND tool = coalesce(?4, tool)
         GROUP BY tool",
    )?;
    let start = start_of(day, zone);
    let end = start_of(day.saturating_add(1.day()), zone);
    let values = params![start, end, filter.workspace, filter.tool];
    let rows = select.query_map(values, |row| Ok((row.get("tool")?, row.get("count")?)))?;
    let by_tool: BTreeMap<String, u32> = rows.collect::<rusqlite::Result<_>>()?;
    Ok(Day {
        day,
        total: by_tool.values().sum(),
        by_tool,
    })
}

fn tools_by_count(days: &[Day]) -> Vec<String> {
    let mut totals = BTreeMap::<&String, u32>::new();
    for (tool, count) in days.iter().flat_map(|day| &day.by_tool) {
        *totals.entry(tool).or_default() += count;
    }
    let mut ranked: Vec<_> = totals.into_iter().collect();
    ranked.sort_by_key(|&(_, total)| std::cmp::Reverse(total));
    ranked.into_iter().map(|(tool, _)| tool.clone()).collect()
}

//! Failures by day and by tool. These counts outlive the buckets.

use std::collections::BTreeMap;

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use rusqlite::{Connection, params};
use serde::Serialize;

use super::{Bucket, Filter, Ledger, Result};

/// Rows of daily counts that are kept. Each is one tool on one day in one workspace.
const KEPT_ROWS: i64 = 20_000;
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

fn local_day(at: Timestamp) -> Date {
    TimeZone::system().to_datetime(at).date()
}

pub(super) fn count(db: &Connection, at: Timestamp, bucket: &Bucket) -> Result<()> {
    let key = params![local_day(at).to_string(), bucket.workspace, bucket.tool];
    let mut increase =
        db.prepare_cached("UPDATE days SET count = count + 1 WHERE day = ? AND workspace = ? AND tool = ?")?;
    if increase.execute(key)? > 0 {
        return Ok(());
    }
    let row = db.prepare_cached("INSERT INTO days VALUES (?, ?, ?, 1)")?.insert(key)?;
    db.prepare_cached("DELETE FROM days WHERE rowid <= ?")?
        .execute([row - KEPT_ROWS])?;
    Ok(())
}

impl Ledger {
    /// The last so many days, up to a year. The filter's workspace and tool apply.
    pub fn trend(&mut self, filter: &Filter, days: u16) -> Result<Trend> {
        let db = self.db()?;
        let today = local_day(Timestamp::now());
        let ages = (0..days.clamp(1, LONGEST_TREND)).rev();
        let dates = ages.map(|age| today.saturating_sub(i32::from(age).days()));
        let days: Vec<Day> = dates.map(|date| read_day(db, filter, date)).collect::<Result<_>>()?;

        let totals = || days.iter().map(|day| day.total);
        Ok(Trend {
            tools: tools_by_count(&days),
            max: totals().max().unwrap_or(0),
            total: totals().sum(),
            days,
        })
    }
}

fn read_day(db: &Connection, filter: &Filter, day: Date) -> Result<Day> {
    let mut select = db.prepare_cached(
        "SELECT tool, sum(count) AS count FROM days
         WHERE day = ?1 AND workspace = coalesce(?2, workspace) AND tool = coalesce(?3, tool) GROUP BY tool",
    )?;
    let values = params![day.to_string(), filter.workspace, filter.tool];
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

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
    if db
        .prepare_cached("UPDATE days SET count = count + 1 WHERE day = ? AND workspace = ? AND tool = ?")?
        .execute(key)?
        == 0
    {
        let row = db.prepare_cached("INSERT INTO days VALUES (?, ?, ?, 1)")?.insert(key)?;
        db.prepare_cached("DELETE FROM days WHERE rowid <= ?")?
            .execute([row - KEPT_ROWS])?;
    }
    Ok(())
}

impl Ledger {
    /// The last so many days, up to a year. The filter's workspace and tool apply.
    pub fn trend(&mut self, filter: &Filter, days: u16) -> Result<Trend> {
        let mut select = self.db()?.prepare_cached(
            "SELECT tool, sum(count) FROM days
             WHERE day = ?1 AND workspace = coalesce(?2, workspace) AND tool = coalesce(?3, tool) GROUP BY tool",
        )?;
        let today = local_day(Timestamp::now());
        let day = |back: u16| {
            let day = today.saturating_sub(i32::from(back).days());
            let rows = select.query_map(params![day.to_string(), filter.workspace, filter.tool], |row| {
                Ok((row.get(0)?, row.get(1)?))
            })?;
            let by_tool: BTreeMap<String, u32> = rows.collect::<rusqlite::Result<_>>()?;
            Ok(Day {
                day,
                total: by_tool.values().sum(),
                by_tool,
            })
        };
        let days = (0..days.clamp(1, LONGEST_TREND))
            .rev()
            .map(day)
            .collect::<Result<Vec<_>>>()?;

        let mut totals = BTreeMap::<&String, u32>::new();
        days.iter()
            .flat_map(|day| &day.by_tool)
            .for_each(|(tool, count)| *totals.entry(tool).or_default() += count);
        let mut tools: Vec<String> = totals.keys().map(|&tool| tool.clone()).collect();
        tools.sort_by_key(|tool| std::cmp::Reverse(totals.get(tool)));
        let (max, total) = (
            days.iter().map(|day| day.total).max().unwrap_or(0),
            totals.values().sum(),
        );
        Ok(Trend {
            days,
            tools,
            max,
            total,
        })
    }
}

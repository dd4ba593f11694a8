//! Reading and editing the ledger, for the command line and the settings page alike.

use jiff::Timestamp;
use rusqlite::params;
use serde::Deserialize;

use super::{Bucket, IfMissing, Ledger, Result, history::window_start};
use crate::policy::Policy;

const NO_LIMIT: i64 = -1;
const MATCHING: &str =
    "workspace = coalesce(?1, workspace) AND tool = coalesce(?2, tool) AND signature = coalesce(?3, signature)
    AND (?4 IS NULL OR instr(lower(signature || char(10) || args || char(10) || detail), lower(?4)))";

/// Which buckets are meant. An empty filter means all.
#[derive(Debug, Default, Clone, Deserialize)]
pub struct Filter {
    /// Only this workspace's.
    pub workspace: Option<String>,
    /// Only this tool's.
    pub tool: Option<String>,
    /// Only those with this signature.
    pub signature: Option<String>,
    /// Only those with this text in their signature or previews, in any ASCII letter case.
    pub text: Option<String>,
}

/// Something to do to buckets.
#[derive(Debug, Clone, Copy)]
pub enum Change {
    /// Stop or resume their reminders. They are counted either way.
    Mute(bool),
    /// Forget them. Their daily counts stay.
    Delete,
}

impl Filter {
    fn values(&self) -> [Option<&str>; 4] {
        [&self.workspace, &self.tool, &self.signature, &self.text].map(Option::as_deref)
    }
}

impl Ledger {
    /// The matching buckets, the most frequent first.
    pub fn buckets(&mut self, policy: &Policy, filter: &Filter, limit: Option<u32>) -> Result<Vec<Bucket>> {
        let sql = format!("SELECT * FROM buckets WHERE {MATCHING} ORDER BY count DESC, last_seen DESC LIMIT ?5");
        let [workspace, tool, signature, text] = filter.values();
        let values = params![workspace, tool, signature, text, limit.map_or(NO_LIMIT, i64::from)];
        let mut select = self.db()?.prepare_cached(&sql)?;
        let mut buckets: Vec<Bucket> = select
            .query_and_then(values, Bucket::from_row)?
            .collect::<Result<_>>()?;

        let since = window_start(Timestamp::now(), policy.settings.recent_window_sec);
        for bucket in &mut buckets {
            bucket.recent_count = bucket.history.count_since(since);
        }
        Ok(buckets)
    }

    /// How many buckets match.
    pub fn total(&mut self, filter: &Filter) -> Result<u32> {
        let mut select = self
            .db()?
            .prepare_cached(&format!("SELECT count(*) FROM buckets WHERE {MATCHING}"))?;
        Ok(select.query_row(filter.values(), |row| row.get(0))?)
    }

    /// The workspaces and the tools that have buckets.
    pub fn facets(&mut self) -> Result<[Vec<String>; 2]> {
        let db = self.db()?;
        let distinct = |column| {
            let mut select = db.prepare_cached(&format!("SELECT DISTINCT {column} FROM buckets ORDER BY 1"))?;
            select.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()
        };
        Ok([distinct("workspace")?, distinct("tool")?])
    }

    /// Changes the matching buckets, and says how many there were.
    pub fn change(&mut self, filter: &Filter, change: Change) -> Result<usize> {
        let sql = match change {
            Change::Mute(muted) => format!("UPDATE buckets SET muted = {muted} WHERE {MATCHING}"),
            Change::Delete => format!("DELETE FROM buckets WHERE {MATCHING}"),
        };
        let (db, triggers) = self.connect(IfMissing::StandIn)?;
        *triggers = Default::default();
        Ok(db.execute(&sql, filter.values())?)
    }

    /// Forgets every bucket and daily count, and says how many buckets there were.
    pub fn clear(&mut self) -> Result<usize> {
        let cleared = self.change(&Filter::default(), Change::Delete)?;
        // Previews would otherwise linger in free pages and in the WAL.
        self.db()?
            .execute_batch("DELETE FROM days; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")?;
        Ok(cleared)
    }
}

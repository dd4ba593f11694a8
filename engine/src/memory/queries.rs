//! Reading the ledger, for the command line and the settings page alike.

use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::Deserialize;

use super::{Bucket, Ledger, Result, history::Window};
use crate::policy::Policy;

const NO_LIMIT: i64 = -1;
pub(super) const MATCHING: &str =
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

impl Filter {
    pub(super) fn values(&self) -> [Option<&str>; 4] {
        [&self.workspace, &self.tool, &self.signature, &self.text].map(Option::as_deref)
    }
}

impl Ledger {
    /// The matching buckets, the most frequent first.
    pub fn buckets(&mut self, policy: &Policy, filter: &Filter, limit: Option<u32>) -> Result<Vec<Bucket>> {
        let sql = format!("SELECT * FROM bucket WHERE {MATCHING} ORDER BY count DESC, last_seen DESC LIMIT ?5");
        let [workspace, tool, signature, text] = filter.values();
        let values = params![workspace, tool, signature, text, limit.map_or(NO_LIMIT, i64::from)];
        let mut buckets: Vec<Bucket> = self.store.read(policy, |db| {
            let mut select = db.prepare_cached(&sql)?;
            select.query_and_then(values, Bucket::from_row)?.collect()
        })?;

        let recent = Window::around(Timestamp::now(), policy.settings.recent_window_sec);
        for bucket in &mut buckets {
            bucket.recent_count = bucket.history.count_in(recent);
        }
        Ok(buckets)
    }

    /// How many buckets match.
    pub fn total(&mut self, policy: &Policy, filter: &Filter) -> Result<u32> {
        self.store.read(policy, |db| {
            let mut select = db.prepare_cached(&format!("SELECT count(*) FROM bucket WHERE {MATCHING}"))?;
            Ok(select.query_row(filter.values(), |row| row.get(0))?)
        })
    }

    /// The workspaces and the tools that have buckets.
    pub fn facets(&mut self, policy: &Policy) -> Result<[Vec<String>; 2]> {
        self.store
            .read(policy, |db| Ok([distinct(db, "workspace")?, distinct(db, "tool")?]))
    }
}

fn distinct(db: &Connection, column: &str) -> Result<Vec<String>> {
    let mut select = db.prepare_cached(&format!("SELECT DISTINCT {column} FROM bucket ORDER BY 1"))?;
    select.query_and_then([], |row| Ok(row.get(0)?))?.collect()
}

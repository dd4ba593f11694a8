//! Reading and editing the ledger, for the command line and the settings page alike.

use jiff::Timestamp;
use rusqlite::params;
use serde::Deserialize;

use super::{
    Bucket, Ledger, Result,
    bucket::{digest, window_start},
    wording,
};
use crate::{
    policy::{Policy, format::Kind},
    text::quotable,
};

const BRIEFING_WINDOW_SEC: u32 = 7 * 24 * 60 * 60;
const BRIEFING_SESSIONS: usize = 2;
const BRIEFING_LINES: usize = 5;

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
        let ([workspace, tool, signature, text], limit) = (filter.values(), limit.map_or(-1, i64::from));
        let since = window_start(Timestamp::now(), policy.settings.recent_window_sec);
        let counted = |bucket: Bucket| Bucket {
            recent_count: bucket.history.count_since(since, None),
            ..bucket
        };
        let mut select = self.db()?.prepare_cached(&sql)?;
        let rows = select.query_map(params![workspace, tool, signature, text, limit], |row| {
            Bucket::from_row(row).map(counted)
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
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
        let (db, triggers) = self.connect(false)?;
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

    /// What a new agent session should know of a workspace's standing blockers, if anything.
    pub fn briefing(&mut self, policy: &Policy, workspace: &str, session: Option<&str>) -> Result<Option<String>> {
        let settings = &policy.settings;
        if !(settings.enabled && settings.record && settings.briefing && settings.retry_guard_threshold > 0) {
            return Ok(None);
        }
        let now = Timestamp::now();
        let (since, session) = (window_start(now, BRIEFING_WINDOW_SEC), session.map_or(0, digest));
        let is_standing = |bucket: &Bucket| {
            let is_tracked = !bucket.muted && !policy.excluded.is_match(&bucket.tool);
            is_tracked && bucket.kind == Kind::Blocker && bucket.subject.as_deref().and_then(quotable).is_some()
        };
        let open = Bucket::open_in(self.db()?, workspace)?.into_iter().filter(is_standing);
        let met = open.map(|bucket| (bucket.history.other_sessions_since(since, session), bucket));
        let mut standing: Vec<_> = met.filter(|(sessions, _)| *sessions >= BRIEFING_SESSIONS).collect();
        standing.sort_by_key(|(sessions, bucket)| std::cmp::Reverse((*sessions, bucket.last_seen)));
        standing.truncate(BRIEFING_LINES);
        Ok((!standing.is_empty()).then(|| wording::briefing(&standing, now, settings)))
    }
}

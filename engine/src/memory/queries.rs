//! Reading the ledger, for the command line and the settings page alike.

use jiff::Timestamp;
use rusqlite::{Connection, params_from_iter, types::Value};
use serde::Deserialize;

use super::{Bucket, Ledger, Result, history::Window, reach::Namesakes, titles::title, wording::Language};
use crate::policy::{
    Policy,
    format::{Advice, Kind},
};

const NO_LIMIT: i64 = -1;
pub(super) const MATCHING: &str =
    "workspace = coalesce(?1, workspace) AND tool = coalesce(?2, tool) AND signature = coalesce(?3, signature)
    AND (?4 IS NULL OR instr(lower(signature || char(10) || args || char(10) || detail), lower(?4)))
    AND (?5 IS NULL OR ?5 = CASE WHEN muted THEN 'muted' WHEN resolved THEN 'resolved' ELSE 'open' END)
    AND is_blocker = coalesce(?6, is_blocker) AND last_seen >= coalesce(?7, last_seen) AND (?8 IS NULL OR last_seen < ?8)";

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
    /// Only those in this state.
    pub state: Option<State>,
    /// Only blockers, or only findings.
    pub kind: Option<Kind>,
    /// Only those that were last met at this time or later.
    pub since: Option<Timestamp>,
    /// Only those that were last met before this time.
    pub before: Option<Timestamp>,
}

/// A muted bucket counts as neither open nor resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is the state of its name")]
pub enum State {
    Open,
    Resolved,
    Muted,
}

impl State {
    /// The name that people read and type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Resolved => "resolved",
            Self::Muted => "muted",
        }
    }
}

impl Filter {
    /// For `MATCHING`.
    pub(super) fn values(&self) -> [Value; 8] {
        [
            self.workspace.clone().into(),
            self.tool.clone().into(),
            self.signature.clone().into(),
            self.text.clone().into(),
            self.state.map(|state| String::from(state.name())).into(),
            self.kind.map(|kind| kind == Kind::Blocker).into(),
            self.since.map(Timestamp::as_microsecond).into(),
            self.before.map(Timestamp::as_microsecond).into(),
        ]
    }
}

impl Bucket {
    /// Whether it is open, resolved or muted.
    pub fn state(&self) -> State {
        if self.muted {
            State::Muted
        } else if self.resolved {
            State::Resolved
        } else {
            State::Open
        }
    }

    /// Fills in the fields that are worked out for a reader, and not stored.
    fn describe(&mut self, db: &Connection, policy: &Policy) -> Result<()> {
        let recent = Window::around(Timestamp::now(), policy.settings.recent_window_sec);
        let namesakes = Namesakes::of(db, self)?;
        self.recent_count = self.history.count_in(recent);
        self.reach = namesakes.reach();
        self.remedy = namesakes.remedy_for(Some(self)).map(|remedy| remedy.words);
        self.standing = self.kind == Kind::Blocker && self.is_standing();
        self.briefed = self.learnt.briefed;
        self.met_after_briefing = self.learnt.met_after_briefing;
        self.title = Advice {
            en: title(policy, self, self.reach, Language::English),
            zh: title(policy, self, self.reach, Language::Chinese),
        };
        Ok(())
    }
}

impl Ledger {
    /// The matching buckets, the most frequent first.
    pub fn buckets(&mut self, policy: &Policy, filter: &Filter, limit: Option<u32>) -> Result<Vec<Bucket>> {
        self.store.read(policy, |db| matching(db, policy, filter, limit))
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

pub(super) fn matching(db: &Connection, policy: &Policy, filter: &Filter, limit: Option<u32>) -> Result<Vec<Bucket>> {
    let sql = format!("SELECT * FROM bucket WHERE {MATCHING} ORDER BY count DESC, last_seen DESC LIMIT ?9");
    let values = filter
        .values()
        .into_iter()
        .chain([limit.map_or(NO_LIMIT, i64::from).into()]);
    let mut select = db.prepare_cached(&sql)?;
    let buckets = select.query_and_then(params_from_iter(values), Bucket::from_row)?;
    let mut buckets = buckets.collect::<Result<Vec<_>>>()?;
    for bucket in &mut buckets {
        bucket.describe(db, policy)?;
    }
    Ok(buckets)
}

fn distinct(db: &Connection, column: &str) -> Result<Vec<String>> {
    let mut select = db.prepare_cached(&format!("SELECT DISTINCT {column} FROM bucket ORDER BY 1"))?;
    select.query_and_then([], |row| Ok(row.get(0)?))?.collect()
}

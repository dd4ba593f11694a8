//! A signature in a workspace, and its row.

use jiff::Timestamp;
use rusqlite::{Connection, Row, named_params, params};
use serde::Serialize;

use super::{Result, history::History, learnt::Learnt, reach::Reach};
use crate::policy::format::{Advice, Kind};

/// A row that exists is updated in place, so that what a later version has added to it stays.
const SAVE: &str = "
    INSERT INTO bucket (
        workspace, signature, tool, category, subject, is_blocker, advice_en, advice_zh, count, reminders_sent,
        muted, resolved, first_seen, last_seen, args, detail, history, learnt, is_missing_from_path, recency)
    VALUES (
        :workspace, :signature, :tool, :category, :subject, :is_blocker, :advice_en, :advice_zh, :count, :reminders_sent,
        :muted, :resolved, :first_seen, :last_seen, :args, :detail, :history, :learnt, :is_missing_from_path,
        coalesce((SELECT max(recency) FROM bucket), 0) + 1)
    ON CONFLICT (workspace, signature) DO UPDATE SET
        tool = :tool, category = :category, subject = :subject, is_blocker = :is_blocker, advice_en = :advice_en,
        advice_zh = :advice_zh, count = :count, reminders_sent = :reminders_sent, muted = :muted, resolved = :resolved,
        first_seen = :first_seen, last_seen = :last_seen, args = :args, detail = :detail, history = :history,
        learnt = :learnt, is_missing_from_path = :is_missing_from_path, recency = excluded.recency
    RETURNING id";

/// A signature in a workspace. `docs/ledger.md` describes the keys.
#[derive(Debug, Default, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields are the keys of the export")]
pub struct Bucket {
    pub signature: String,
    pub category: String,
    pub workspace: String,
    pub count: u32,
    pub recent_count: u32,
    pub reminders_sent: u32,
    pub muted: bool,
    pub resolved: bool,
    pub tool: String,
    pub kind: Kind,
    pub subject: Option<String>,
    pub first_seen: Timestamp,
    pub last_seen: Timestamp,
    pub args: String,
    pub detail: String,
    pub advice: Advice,
    pub title: Advice,
    pub remedy: Option<String>,
    pub reach: Reach,
    pub standing: bool,
    pub briefed: u32,
    pub met_after_briefing: u32,
    #[serde(skip)]
    pub(super) id: i64,
    #[serde(skip)]
    pub(super) history: History,
    #[serde(skip)]
    pub(super) learnt: Learnt,
    /// An agent typed the name of a program, and the shell did not find it.
    #[serde(skip)]
    pub(super) is_missing_from_path: bool,
}

impl Bucket {
    pub(super) fn find(db: &Connection, workspace: &str, signature: &str) -> Result<Option<Self>> {
        let mut select = db.prepare_cached("SELECT * FROM bucket WHERE workspace = ? AND signature = ?")?;
        select
            .query_and_then([workspace, signature], Self::from_row)?
            .next()
            .transpose()
    }

    pub(super) fn with_id(db: &Connection, id: Option<i64>) -> Result<Option<Self>> {
        let mut select = db.prepare_cached("SELECT * FROM bucket WHERE id = ?")?;
        select.query_and_then([id], Self::from_row)?.next().transpose()
    }

    /// A workspace's unmuted blockers that were met more than once, and after a time.
    pub(super) fn repeated_blockers_in(db: &Connection, workspace: &str, since: i64) -> Result<Vec<Self>> {
        let mut select = db.prepare_cached(
            "SELECT * FROM bucket WHERE workspace = ? AND is_blocker AND NOT muted AND count > 1 AND last_seen > ?",
        )?;
        select
            .query_and_then(params![workspace, since], Self::from_row)?
            .collect()
    }

    pub(super) fn from_row(row: &Row<'_>) -> Result<Self> {
        let history: String = row.get("history")?;
        let learnt: String = row.get("learnt")?;
        Ok(Self {
            id: row.get("id")?,
            learnt: serde_json::from_str(&learnt)?,
            is_missing_from_path: row.get("is_missing_from_path")?,
            ..Self::of_format_1(row, serde_json::from_str(&history)?)?
        })
    }

    /// Reads the columns that format 1 has too, apart from the history.
    pub(super) fn of_format_1(row: &Row<'_>, history: History) -> Result<Self> {
        let time = |column| Result::Ok(Timestamp::from_microsecond(row.get(column)?).unwrap_or_default());
        Ok(Self {
            workspace: row.get("workspace")?,
            signature: row.get("signature")?,
            tool: row.get("tool")?,
            category: row.get("category")?,
            subject: row.get("subject")?,
            kind: if row.get("is_blocker")? {
                Kind::Blocker
            } else {
                Kind::Finding
            },
            advice: Advice {
                en: row.get("advice_en")?,
                zh: row.get("advice_zh")?,
            },
            count: row.get("count")?,
            reminders_sent: row.get("reminders_sent")?,
            muted: row.get("muted")?,
            resolved: row.get("resolved")?,
            first_seen: time("first_seen")?,
            last_seen: time("last_seen")?,
            args: row.get("args")?,
            detail: row.get("detail")?,
            history,
            ..Self::default()
        })
    }

    /// Whether it is open, or is mended for each session anew.
    pub(super) fn is_standing(&self) -> bool {
        !self.resolved || self.learnt.relapses > 0
    }

    /// Notes a reminder to the session that failed last, which starts its cooldown.
    pub(super) fn note_reminder(&mut self, at: Timestamp) {
        self.reminders_sent = self.reminders_sent.saturating_add(1);
        self.history.remind(at.as_microsecond());
    }

    pub(super) fn save(&mut self, db: &Connection) -> Result<()> {
        let values = named_params! {
            ":workspace": self.workspace,
            ":signature": self.signature,
            ":tool": self.tool,
            ":category": self.category,
            ":subject": self.subject,
            ":is_blocker": self.kind == Kind::Blocker,
            ":advice_en": self.advice.en,
            ":advice_zh": self.advice.zh,
            ":count": self.count,
            ":reminders_sent": self.reminders_sent,
            ":muted": self.muted,
            ":resolved": self.resolved,
            ":first_seen": self.first_seen.as_microsecond(),
            ":last_seen": self.last_seen.as_microsecond(),
            ":args": self.args,
            ":detail": self.detail,
            ":history": serde_json::to_string(&self.history)?,
            ":learnt": serde_json::to_string(&self.learnt)?,
            ":is_missing_from_path": self.is_missing_from_path,
        };
        self.id = db.prepare_cached(SAVE)?.query_row(values, |row| row.get(0))?;
        Ok(())
    }
}

//! A signature in a workspace: its row, and the bounded history from which recent counts come.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params, types::Type};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Result;
use crate::policy::format::{Advice, Kind};

const KEPT_BURSTS: usize = 64;
const KEPT_SESSIONS: usize = 32;
const KEPT_CALLS: usize = 16;
/// Times are microseconds since 1970.
pub const SECOND: i64 = 1_000_000;
/// Failures of one session that are this close are kept as one burst.
const BURST: i64 = SECOND / 10;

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
    #[serde(skip)]
    pub(super) history: History,
}

/// Each list has its newest entry last. Sessions and calls are kept as digests.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct History {
    /// Failures since the bucket was last resolved.
    bursts: Vec<Burst>,
    sessions: Vec<Visit>,
    pub calls: Vec<Call>,
}

/// Failures of one session that came close together.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Burst {
    at: i64,
    session: u64,
    count: u32,
}

/// When a session last failed here, and when it was last reminded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Visit {
    session: u64,
    at: i64,
    reminded: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Call {
    pub digest: u64,
    /// Redaction changed it before the digest was taken.
    pub redacted: bool,
}

pub fn digest(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

impl History {
    pub fn add(&mut self, at: i64, session: u64, call: Call) {
        match self.bursts.last_mut() {
            Some(last) if last.session == session && (0..BURST).contains(&(at - last.at)) => last.count += 1,
            _ => self.bursts.push(Burst { at, session, count: 1 }),
        }
        if self.bursts.len() > KEPT_BURSTS {
            self.join_closest_bursts();
        }
        let visit = Visit {
            session,
            at,
            reminded: self.reminded(session),
        };
        move_last(
            &mut self.sessions,
            visit,
            |known| known.session == session,
            KEPT_SESSIONS,
        );
        move_last(&mut self.calls, call, |known| *known == call, KEPT_CALLS);
    }

    /// The joined burst has the earlier time, so that counts can only come out too low.
    fn join_closest_bursts(&mut self) {
        let pairs = self.bursts.iter().zip(self.bursts.iter().skip(1)).enumerate();
        let closest = pairs.min_by_key(|(_, (a, b))| (a.session != b.session, a.at.abs_diff(b.at)));
        let Some((place, (&a, &b))) = closest else { return };
        let session = if a.session == b.session { a.session } else { 0 };
        self.bursts.splice(
            place..=place + 1,
            [Burst {
                at: a.at.min(b.at),
                session,
                count: a.count + b.count,
            }],
        );
    }

    /// Failures after a time, in one session or in all.
    pub fn count_since(&self, since: i64, session: Option<u64>) -> u32 {
        let counted = |burst: &&Burst| burst.at > since && session.is_none_or(|session| session == burst.session);
        self.bursts.iter().filter(counted).map(|burst| burst.count).sum()
    }

    pub fn other_sessions_since(&self, since: i64, session: u64) -> usize {
        self.sessions
            .iter()
            .filter(|visit| visit.session != session && visit.at > since)
            .count()
    }

    pub fn reminded(&self, session: u64) -> Option<i64> {
        self.sessions.iter().find(|visit| visit.session == session)?.reminded
    }

    /// Notes a reminder to the session that failed last.
    pub fn remind(&mut self, at: i64) {
        if let Some(visit) = self.sessions.last_mut() {
            visit.reminded = Some(at);
        }
    }

    pub fn resolve(&mut self) {
        self.bursts.clear();
        self.calls.clear();
    }
}

fn move_last<T>(list: &mut Vec<T>, entry: T, replaces: impl Fn(&T) -> bool, kept: usize) {
    list.retain(|known| !replaces(known));
    list.push(entry);
    list.drain(..list.len().saturating_sub(kept));
}

impl Bucket {
    pub(super) fn find(db: &Connection, workspace: &str, signature: &str) -> Result<Option<Self>> {
        let mut select = db.prepare_cached("SELECT * FROM buckets WHERE workspace = ? AND signature = ?")?;
        Ok(select.query_row([workspace, signature], Self::from_row).optional()?)
    }

    pub(super) fn open_in(db: &Connection, workspace: &str) -> Result<Vec<Self>> {
        let mut select = db.prepare_cached("SELECT * FROM buckets WHERE workspace = ? AND NOT resolved")?;
        Ok(select
            .query_map([workspace], Self::from_row)?
            .collect::<rusqlite::Result<_>>()?)
    }

    /// This and `save` take the columns in the order of `file::TABLES`.
    pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let time = |column| {
            row.get(column)
                .map(|micros| Timestamp::from_microsecond(micros).unwrap_or_default())
        };
        let history = serde_json::from_slice(row.get_ref(16)?.as_bytes()?);
        Ok(Self {
            workspace: row.get(0)?,
            signature: row.get(1)?,
            tool: row.get(2)?,
            category: row.get(3)?,
            subject: row.get(4)?,
            kind: if row.get(5)? { Kind::Blocker } else { Kind::Finding },
            advice: Advice {
                en: row.get(6)?,
                zh: row.get(7)?,
            },
            count: row.get(8)?,
            reminders_sent: row.get(9)?,
            muted: row.get(10)?,
            resolved: row.get(11)?,
            first_seen: time(12)?,
            last_seen: time(13)?,
            args: row.get(14)?,
            detail: row.get(15)?,
            history: history
                .map_err(|error| rusqlite::Error::FromSqlConversionFailure(16, Type::Text, error.into()))?,
            recent_count: 0,
        })
    }

    /// Replacing gives the row a new id, which breaks ties in the order of eviction.
    pub(super) fn save(&self, db: &Connection) -> Result<()> {
        let mut replace =
            db.prepare_cached("REPLACE INTO buckets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        replace.execute(params![
            self.workspace,
            self.signature,
            self.tool,
            self.category,
            self.subject,
            self.kind == Kind::Blocker,
            self.advice.en,
            self.advice.zh,
            self.count,
            self.reminders_sent,
            self.muted,
            self.resolved,
            self.first_seen.as_microsecond(),
            self.last_seen.as_microsecond(),
            self.args,
            self.detail,
            serde_json::to_string(&self.history).map_err(std::io::Error::from)?,
        ])?;
        Ok(())
    }
}

/// The start of a window that ends now.
pub fn window_start(now: Timestamp, seconds: u32) -> i64 {
    now.as_microsecond() - i64::from(seconds) * SECOND
}

//! What each session has met lately, with an entry for each cause.
//!
//! It is in the ledger and not in a process, because a hook is a new process for each call.

use rusqlite::{Connection, Row, named_params, params};
use serde::{Deserialize, Serialize};

use super::Result;
use crate::observation::{Attempt, Change, Key, Offer, Replaceable, digest};

const KEPT_ENTRIES: i64 = 10_000;
const KEPT_OF_SESSION: u32 = 200;
/// A success is compared with this many of its session's latest blockers.
const MOST_WAITING: u32 = 16;

const SAVE: &str = "
    INSERT OR REPLACE INTO journal (session, cause, family, bucket, is_waiting, is_edited, notes)
    VALUES (:session, :cause, :family, :bucket, :is_waiting, :is_edited, :notes)";

/// One session's meetings with one signature.
#[derive(Debug, Default, Clone)]
pub struct Entry {
    session: i64,
    cause: i64,
    /// Shared by the entries that bear on one another: those of one job, or of one category.
    pub family: Option<Key>,
    pub bucket: Option<i64>,
    /// A later success may yet show a remedy, or that a suspected failure has passed.
    pub is_waiting: bool,
    /// The most that the session has done to files since the latest failure.
    pub change: Change,
    pub notes: Notes,
}

/// The part of an entry that no query looks into. Times are microseconds since 1970.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// Calls that were sent together count as one.
    pub failures: u32,
    /// How many of the latest were by one call.
    pub of_same_call: u32,
    /// How many of the latest were alike, although something was changed before each.
    pub despite_changes: u32,
    pub reminded: Option<i64>,
    /// The bucket whose line in the briefing warned of it.
    pub briefed_by: Option<i64>,

    // Of the latest failure.
    pub at: i64,
    pub batch: Option<u64>,
    pub call: u64,
    pub gist: u64,
    pub attempt: Option<Attempt>,
    pub replaceable: Option<Replaceable>,
    /// What has been installed since, where that may be offered.
    pub installs: Vec<Option<Offer>>,
    /// A cure has since been taken for its remedy.
    pub is_cured: bool,
}

fn number(session: &str) -> i64 {
    digest(session).cast_signed()
}

impl Entry {
    /// A new one if the session has none.
    pub fn of(db: &Connection, session: &str, workspace: &str, signature: &str) -> Result<Self> {
        let session = number(session);
        let cause = Key::of(&[workspace, signature]).0;
        let mut select = db.prepare_cached("SELECT * FROM journal WHERE session = ? AND cause = ?")?;
        let found = select
            .query_and_then([session, cause], Self::from_row)?
            .next()
            .transpose()?;
        Ok(found.unwrap_or(Self {
            session,
            cause,
            ..Self::default()
        }))
    }

    /// The session's blockers that have no remedy yet, the latest first.
    pub fn waiting(db: &Connection, session: &str) -> Result<Vec<Self>> {
        let mut select =
            db.prepare_cached("SELECT * FROM journal WHERE session = ? AND is_waiting ORDER BY id DESC LIMIT ?")?;
        select
            .query_and_then(params![number(session), MOST_WAITING], Self::from_row)?
            .collect()
    }

    /// The session's other entries of the same family.
    pub fn relatives(&self, db: &Connection) -> Result<Vec<Self>> {
        let mut select = db.prepare_cached("SELECT * FROM journal WHERE session = ? AND family = ? AND cause != ?")?;
        let values = params![self.session, self.family.map(|key| key.0), self.cause];
        select.query_and_then(values, Self::from_row)?.collect()
    }

    fn from_row(row: &Row<'_>) -> Result<Self> {
        Ok(Self {
            session: row.get("session")?,
            cause: row.get("cause")?,
            family: row.get::<_, Option<i64>>("family")?.map(Key),
            bucket: row.get("bucket")?,
            is_waiting: row.get("is_waiting")?,
            change: match row.get::<_, u8>("is_edited")? {
                0 => Change::None,
                1 => Change::Possible,
                _ => Change::Edit,
            },
            notes: serde_json::from_str(&row.get::<_, String>("notes")?)?,
        })
    }

    pub fn may_have_changed(&self) -> bool {
        self.change != Change::None
    }

    pub fn save(&self, db: &Connection) -> Result<()> {
        let id = db.prepare_cached(SAVE)?.insert(named_params! {
            ":session": self.session,
            ":cause": self.cause,
            ":family": self.family.map(|key| key.0),
            ":bucket": self.bucket,
            ":is_waiting": self.is_waiting,
            ":is_edited": self.change as u8,
            ":notes": serde_json::to_string(&self.notes)?,
        })?;
        db.prepare_cached("DELETE FROM journal WHERE id <= ?")?
            .execute([id - KEPT_ENTRIES])?;
        let mut trim = db.prepare_cached(
            "DELETE FROM journal WHERE session = ?1
             AND id <= (SELECT id FROM journal WHERE session = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        )?;
        trim.execute(params![self.session, KEPT_OF_SESSION])?;
        Ok(())
    }
}

/// Only the first edit after a failure writes anything, or even takes the lock for writing.
pub fn note_change(db: &Connection, session: &str, change: Change) -> Result<()> {
    let values = params![number(session), change as u8];
    let mut select = db.prepare_cached("SELECT 1 FROM journal WHERE session = ?1 AND is_edited < ?2")?;
    if select.exists(values)? {
        let mut update =
            db.prepare_cached("UPDATE journal SET is_edited = ?2 WHERE session = ?1 AND is_edited < ?2")?;
        update.execute(values)?;
    }
    Ok(())
}

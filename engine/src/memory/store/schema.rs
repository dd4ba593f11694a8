//! The tables of format 2, and how a file says that it has them.
//!
//! The format grows by addition, under the same number: a table that is made when it is first needed, a column with a
//! default, an index. Code that does not know an addition leaves it intact, because of three habits:
//!
//! - Statements name their columns, and a bucket is updated in place, so it keeps its `id` and unknown columns.
//! - A table about buckets refers to `bucket (id)` with `ON DELETE CASCADE`, so its rows go with their bucket.
//! - Clearing the ledger empties every table that the file has.

use rusqlite::Connection;

use crate::memory::{LedgerError, Result};

/// "dshp".
const APPLICATION_ID: i32 = 0x6473_6870;
const FORMAT: i32 = 2;

/// Times are microseconds since 1970. `recency` numbers the buckets in the order in which they were last written.
///
/// No name is one of format 1's. A process of that version which still has the file open thus gets an error from its
/// next statement, and goes on in memory.
const TABLES: &str = "
    CREATE TABLE bucket (
        id INTEGER PRIMARY KEY,
        workspace TEXT NOT NULL, signature TEXT NOT NULL, tool TEXT NOT NULL, category TEXT NOT NULL, subject TEXT,
        is_blocker INTEGER NOT NULL, count INTEGER NOT NULL, reminders_sent INTEGER NOT NULL,
        muted INTEGER NOT NULL, resolved INTEGER NOT NULL,
        first_seen INTEGER NOT NULL, last_seen INTEGER NOT NULL, recency INTEGER NOT NULL,
        advice_en TEXT NOT NULL, advice_zh TEXT NOT NULL, args TEXT NOT NULL, detail TEXT NOT NULL,
        history TEXT NOT NULL,
        UNIQUE (workspace, signature));
    CREATE INDEX bucket_by_recency ON bucket (recency);
    CREATE INDEX bucket_by_worth ON bucket (muted, count, recency);
    CREATE TABLE cover (
        workspace TEXT NOT NULL, signature TEXT NOT NULL, owner INTEGER REFERENCES bucket (id) ON DELETE CASCADE,
        UNIQUE (workspace, signature, owner));
    CREATE INDEX cover_by_owner ON cover (owner);
    CREATE TABLE total (
        id INTEGER PRIMARY KEY,
        start INTEGER NOT NULL, workspace TEXT NOT NULL, tool TEXT NOT NULL, count INTEGER NOT NULL,
        UNIQUE (start, workspace, tool));";

/// What format 2 has gained. A file that lacks it gets it on first use.
const ADDITIONS: &str = "
    ALTER TABLE bucket ADD learnt TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE bucket ADD is_missing_from_path INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX bucket_by_program ON bucket (signature, last_seen) WHERE is_missing_from_path;
    CREATE TABLE cue (
        id INTEGER PRIMARY KEY, key INTEGER NOT NULL, bucket INTEGER NOT NULL REFERENCES bucket (id) ON DELETE CASCADE,
        UNIQUE (key, bucket));
    CREATE INDEX cue_by_bucket ON cue (bucket);
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        session INTEGER NOT NULL, cause INTEGER NOT NULL, family INTEGER,
        bucket INTEGER REFERENCES bucket (id) ON DELETE CASCADE,
        is_waiting INTEGER NOT NULL, is_edited INTEGER NOT NULL, notes TEXT NOT NULL,
        UNIQUE (session, cause));
    CREATE INDEX journal_by_session ON journal (session);
    CREATE INDEX journal_by_bucket ON journal (bucket);
    CREATE TABLE session (id INTEGER PRIMARY KEY, imported INTEGER);
    CREATE TABLE unlisted (first INTEGER NOT NULL, last INTEGER NOT NULL);";

/// What a database that we may write to holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Contents {
    Nothing,
    Format1,
    /// Format 2, without its additions.
    Unextended,
    Current,
}

pub fn identify(db: &Connection) -> Result<Contents> {
    let identity = "
        SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema),
            EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'journal')
        FROM pragma_application_id, pragma_user_version";
    let identity: (i32, i32, u32, bool) = db.query_row(identity, [], |row| row.try_into())?;
    match identity {
        (0, 0, 0, _) => Ok(Contents::Nothing),
        (APPLICATION_ID, 1, _, _) => Ok(Contents::Format1),
        (APPLICATION_ID, FORMAT, _, false) => Ok(Contents::Unextended),
        (APPLICATION_ID, FORMAT, _, true) => Ok(Contents::Current),
        (APPLICATION_ID, format, _, _) if format > FORMAT => Err(LedgerError::Newer(format)),
        _ => Err(LedgerError::Foreign),
    }
}

/// Reads the whole database.
pub fn check(db: &Connection) -> Result<()> {
    let finding: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if finding != "ok" {
        return Err(LedgerError::Corrupt(crate::text::one_line(&finding)));
    }
    Ok(())
}

pub fn create(db: &Connection) -> Result<()> {
    db.execute_batch(TABLES)?;
    extend(db)?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", FORMAT)?;
    Ok(())
}

pub fn extend(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(ADDITIONS)?)
}

//! Opens the database, and writes to no file that is not a sound ledger of ours.

use std::{fs, io, path::Path, thread, time::Duration};

use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};

use super::{LedgerError, Result};

/// "dshp".
const APPLICATION_ID: i32 = 0x6473_6870;
const FORMAT: i32 = 1;
const LOCK_WAIT: Duration = Duration::from_secs(10);
const SET_UP_TRIES: u32 = 100;

const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS buckets (
        workspace TEXT NOT NULL, signature TEXT NOT NULL, tool TEXT NOT NULL, category TEXT NOT NULL, subject TEXT,
        is_blocker INTEGER NOT NULL, advice_en TEXT NOT NULL, advice_zh TEXT NOT NULL,
        count INTEGER NOT NULL, reminders_sent INTEGER NOT NULL, muted INTEGER NOT NULL, resolved INTEGER NOT NULL,
        first_seen INTEGER NOT NULL, last_seen INTEGER NOT NULL, args TEXT NOT NULL, detail TEXT NOT NULL,
        history TEXT NOT NULL,
        UNIQUE (workspace, signature));
    CREATE INDEX IF NOT EXISTS eviction_order ON buckets (muted, last_seen);
    CREATE TABLE IF NOT EXISTS days (
        day TEXT NOT NULL, workspace TEXT NOT NULL, tool TEXT NOT NULL, count INTEGER NOT NULL,
        UNIQUE (day, workspace, tool));";

pub fn in_memory() -> Result<Connection> {
    let db = Connection::open_in_memory()?;
    db.execute_batch(TABLES)?;
    Ok(db)
}

pub fn open(path: &Path) -> Result<Connection> {
    create_private(path)?;
    if fs::metadata(path)?.permissions().readonly() {
        return Err(LedgerError::ReadOnly);
    }
    let db = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    db.busy_timeout(LOCK_WAIT)?;
    if db.is_readonly(rusqlite::MAIN_DB)? {
        return Err(LedgerError::ReadOnly);
    }
    // Even closing would write to a file that turns out not to be ours.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // Processes that switch one new file to WAL at once get "busy" at once, whatever the timeout.
    let started = std::time::Instant::now();
    let mut tries = 1;
    while let Err(error) = set_up(&db) {
        let is_busy =
            matches!(&error, LedgerError::Sqlite(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
        if !is_busy || tries == SET_UP_TRIES || started.elapsed() > LOCK_WAIT {
            return Err(error);
        }
        tries += 1;
        thread::sleep(Duration::from_millis(10));
    }
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(db)
}

/// A temporary file is readable by its owner alone on every platform, and SQLite gives the WAL the same mode.
fn create_private(path: &Path) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    match tempfile::NamedTempFile::new_in(folder)?
        .into_temp_path()
        .persist_noclobber(&path)
    {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
        _ => Ok(()),
    }
}

fn set_up(db: &Connection) -> Result<()> {
    let identity = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    let is_new = match db.query_row(identity, [], |row| {
        Ok((row.get(0)?, row.get(1)?, row.get::<_, u32>(2)?))
    })? {
        (0, 0, 0) => true,
        (APPLICATION_ID, FORMAT, _) => false,
        (APPLICATION_ID, format, _) if format > FORMAT => return Err(LedgerError::Newer(format)),
        _ => return Err(LedgerError::Foreign),
    };
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(LedgerError::Corrupt(crate::text::one_line(&verdict)));
    }
    // NORMAL survives a killed process. Only a power cut can lose the last commits.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST;")?;
    if is_new {
        db.execute_batch(&format!(
            "BEGIN IMMEDIATE; {TABLES} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        ))?;
    }
    Ok(())
}

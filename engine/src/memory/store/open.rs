//! Connects to the file, and writes to none that is not a sound ledger of ours.

use std::{path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{
    lock_for_writing,
    schema::{self, Contents},
};
use crate::{
    memory::import,
    memory::{LedgerError, Result, cues::Cues, migration},
    policy::Policy,
};

/// - `synchronous`: with less, a power cut could corrupt the file. `docs/measurements.md` has what it costs.
/// - `secure_delete` and `temp_store`: text that is deleted or overwritten stays nowhere.
/// - `cache_spill` and `cell_size_check`: a transaction that meets damage has written nothing yet.
const SETTINGS: &str = "
    PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
    PRAGMA cache_spill = OFF; PRAGMA cell_size_check = ON;";

/// What is known of the file before it is opened.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    Sound,
    Unchecked,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Journal {
    /// Between transactions the file is whole, and no lock or shared memory is held.
    Rollback,
    /// Format 1's. It cannot be left while a process of that version has the file open, so such a connection is not
    /// kept, and the next one tries again.
    Wal,
}

pub fn connect(path: &Path, policy: &Policy, patience: Duration, trust: Trust) -> Result<(Connection, Journal)> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    if db.is_readonly(rusqlite::MAIN_DB)? {
        return Err(LedgerError::ReadOnly);
    }
    db.busy_timeout(patience)?;
    // Even closing would write to a file that turns out not to be ours.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.execute_batch(SETTINGS)?;

    let contents = schema::identify(&db)?;
    if trust == Trust::Unchecked || contents == Contents::Format1 {
        schema::check(&db)?;
    }
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    if contents != Contents::Current {
        make_current(&db, policy, contents)?;
    }
    let journal = leave_wal(&db)?;
    Ok((db, journal))
}

/// One transaction, so a kill leaves either the old format or the new.
fn make_current(db: &Connection, policy: &Policy, contents: Contents) -> Result<()> {
    if contents == Contents::Format1 {
        // Its free pages hold deleted text. They go first, so that no kill can leave them in a file that looks done.
        db.execute_batch("VACUUM")?;
    }
    let transaction = lock_for_writing(db)?;
    // On a file system that has no turns, another process may have been quicker.
    if schema::identify(db)? != contents {
        return Ok(());
    }
    if contents == Contents::Unextended {
        schema::extend(db)?;
    } else {
        schema::create(db)?;
    }
    if contents == Contents::Format1 {
        migration::from_format_1(db, policy)?;
    }
    Cues::add_for_old_buckets(db, policy)?;
    import::note_unlisted_time(db)?;
    Ok(transaction.commit()?)
}

fn leave_wal(db: &Connection) -> Result<Journal> {
    db.busy_timeout(Duration::ZERO)?;
    let mode = db.query_row("PRAGMA journal_mode = DELETE", [], |row| row.get::<_, String>(0));
    match mode.map_err(LedgerError::from) {
        Ok(mode) if mode == "delete" => Ok(Journal::Rollback),
        Ok(_) | Err(LedgerError::Locked) => Ok(Journal::Wal),
        Err(error) => Err(error),
    }
}

/// Moves all rows into the file itself, so that no old text stays in the WAL. If a reader is in the way, the next use
/// does it.
pub fn empty_wal(db: &Connection) {
    let _ = db.busy_timeout(Duration::ZERO);
    let _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
}

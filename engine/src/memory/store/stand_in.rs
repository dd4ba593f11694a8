//! The database in memory that takes the file's place while that cannot be used.

use std::{fs::File, path::Path};

use rusqlite::{Connection, ErrorCode, MAIN_DB};

use super::{
    Database,
    file::LedgerFile,
    schema::{self, Contents},
};
use crate::memory::{LedgerError, Result, mutes};

const LARGEST_COPY: usize = 64 << 20;

/// A copy of the file if it is only locked or unwritable, so that counts and cooldowns carry on.
/// Otherwise it starts with nothing but the mutes that the file last had.
pub fn for_file(file: &LedgerFile, error: &LedgerError) -> Result<Database> {
    if is_fault_of_access(error)
        && let Some(copy) = sound_copy(&file.path)
    {
        return Ok(Database::new(copy));
    }
    let database = Database::empty()?;
    for mute in &file.mutes {
        mutes::cover(&database.db, mute, None)?;
    }
    Ok(database)
}

/// A row that cannot be read, on the other hand, would fail in a copy too.
fn is_fault_of_access(error: &LedgerError) -> bool {
    match error {
        LedgerError::Locked | LedgerError::ReadOnly | LedgerError::Io(_) => true,
        LedgerError::Sqlite(error) => matches!(
            error.sqlite_error_code(),
            Some(ErrorCode::DiskFull | ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::SystemIoFailure)
        ),
        _ => false,
    }
}

/// It reads past any lock, so it may catch a write half done. The check is for that.
fn sound_copy(path: &Path) -> Option<Connection> {
    let metadata = path.metadata().ok()?;
    let size = usize::try_from(metadata.len()).ok()?;
    if !metadata.is_file() || size == 0 || size > LARGEST_COPY {
        return None;
    }
    let mut db = Connection::open_in_memory().ok()?;
    db.deserialize_read_exact(MAIN_DB, File::open(path).ok()?, size, false)
        .ok()?;
    if schema::identify(&db).ok()? != Contents::Current {
        return None;
    }
    schema::check(&db).ok()?;
    Some(db)
}

//! The ledger's file. Each use starts from whatever is at its path now, so it may be deleted, replaced or restored.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    Database, IfMissing,
    open::{self, Journal, Trust},
    turn::{Stamp, Turn, open_private},
};
use crate::{
    memory::{
        LedgerError, Result,
        mutes::{self, Mute},
    },
    policy::Policy,
};

#[derive(Debug)]
pub struct LedgerFile {
    pub path: PathBuf,
    /// The mutes as of the last use, for when the file can no longer be read.
    pub mutes: Vec<Mute>,
    /// The connection of the last use, which is good for as long as the file has this stamp.
    kept: Option<(Stamp, Database)>,
    /// Answers for a file that does not exist.
    blank: Option<Database>,
}

/// What one use of the file needs.
#[derive(Clone, Copy)]
pub struct Terms<'p> {
    pub policy: &'p Policy,
    pub if_missing: IfMissing,
    /// How long to wait for a lock.
    pub patience: Duration,
}

impl LedgerFile {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            mutes: Vec::new(),
            kept: None,
            blank: None,
        }
    }

    /// After an error the file is closed, and as it was.
    pub fn run<T>(&mut self, terms: Terms<'_>, work: impl FnOnce(&mut Database) -> Result<T>) -> Result<T> {
        let kept = self.kept.take();
        if !exists(&self.path)? {
            match terms.if_missing {
                IfMissing::Leave => return work(Database::or_empty(&mut self.blank)?),
                IfMissing::Create => create(&self.path)?,
            }
        }
        let mut turn = Turn::take(&self.path, terms.patience)?;
        let outcome = self.run_in_turn(&mut turn, kept, terms, work);
        // Damage that the disk did by itself changes no stamp.
        if matches!(outcome, Err(LedgerError::Sqlite(_) | LedgerError::Corrupt(_))) {
            turn.raise_doubt();
        }
        outcome
    }

    fn run_in_turn<T>(
        &mut self,
        turn: &mut Turn,
        kept: Option<(Stamp, Database)>,
        terms: Terms<'_>,
        work: impl FnOnce(&mut Database) -> Result<T>,
    ) -> Result<T> {
        let found = Stamp::of(&self.path)?;
        let trust = if turn.sound_stamp() == Some(found) {
            Trust::Sound
        } else {
            Trust::Unchecked
        };
        let (mut database, journal) = match kept.filter(|(stamp, _)| *stamp == found && trust == Trust::Sound) {
            Some((_, database)) => (database, Journal::Rollback),
            None => self.open(terms, trust)?,
        };
        database.db.busy_timeout(terms.patience)?;

        let changes_before = database.db.total_changes();
        let done = work(&mut database)?;
        // The work is committed. From here on nothing may fail, or it would be done a second time.
        if journal == Journal::Wal {
            open::empty_wal(&database.db);
            return Ok(done);
        }
        let mut stamp = found;
        if database.db.total_changes() != changes_before {
            stamp = Stamp::after_writing(&self.path).unwrap_or(found);
        }
        if stamp != found || trust == Trust::Unchecked {
            turn.vouch_for(stamp);
        }
        self.kept = Some((stamp, database));
        Ok(done)
    }

    fn open(&mut self, terms: Terms<'_>, trust: Trust) -> Result<(Database, Journal)> {
        let (db, journal) = open::connect(&self.path, terms.policy, terms.patience, trust)?;
        self.mutes = mutes::all(&db)?;
        Ok((Database::new(db), journal))
    }
}

/// An error if what is there cannot be a ledger that we may write to.
fn exists(path: &Path) -> Result<bool> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        Err(error) => return Err(error.into()),
    };
    if !metadata.is_file() {
        return Err(LedgerError::NoFile);
    }
    if metadata.permissions().readonly() {
        return Err(LedgerError::ReadOnly);
    }
    Ok(true)
}

fn create(path: &Path) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    open_private(path)?;
    Ok(())
}

//! The small file beside the ledger, `ledger.db-lock`. It has two jobs, and may be deleted at any time.
//!
//! **Processes take turns by it.** SQLite's own locks are POSIX locks, which a process loses whenever any part of it
//! closes the database, as an agent's `read` tool does. This lock belongs to one open file, and is not lost that way.
//!
//! **It holds the ledger's stamp** as of the last turn. While the two agree, nothing but us has written to the ledger
//! since it was last found sound, so it need not be checked again.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Read, Seek, Write},
    path::Path,
    thread,
    time::{Duration, Instant, SystemTime},
};

use xxhash_rust::xxh3::xxh3_64;

use crate::memory::{LedgerError, Result};

const PAUSE: Duration = Duration::from_micros(500);

/// Differs after anything has written, replaced or changed the mode of a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stamp([u8; 8]);

/// The sole right to use the ledger, among processes of ours. Dropping it ends the turn.
pub struct Turn(File);

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        let facts = format!(
            "{} {:?} {:?}",
            metadata.len(),
            metadata.modified()?,
            identity(&metadata)
        );
        Ok(Self(xxh3_64(facts.as_bytes()).to_le_bytes()))
    }

    /// The stamp after a write of ours. A kernel dates writes by a clock that ticks every few milliseconds, which
    /// would hide someone else's within the same tick. It cannot hide behind an exact time.
    pub fn after_writing(path: &Path) -> io::Result<Self> {
        // Only the file's owner may set it.
        let _ = File::options().write(true).open(path)?.set_modified(SystemTime::now());
        Self::of(path)
    }
}

#[cfg(unix)]
fn identity(metadata: &fs::Metadata) -> impl std::fmt::Debug {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(metadata: &fs::Metadata) -> impl std::fmt::Debug {
    (metadata.created().ok(), metadata.permissions().readonly())
}

impl Turn {
    pub fn take(ledger: &Path, patience: Duration) -> Result<Self> {
        // All links to one ledger must lead to one lock.
        let mut path = fs::canonicalize(ledger)?.into_os_string();
        path.push("-lock");
        let file = open_private(path.as_ref())?;

        let started = Instant::now();
        // Any other error is a file system without such locks. There SQLite's own have to do.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if started.elapsed() >= patience {
                return Err(LedgerError::Locked);
            }
            thread::sleep(PAUSE);
        }
        Ok(Self(file))
    }

    /// The stamp that the ledger had when it was last known to be sound.
    pub fn sound_stamp(&mut self) -> Option<Stamp> {
        let mut bytes = [0; 8];
        self.0.read_exact(&mut bytes).ok()?;
        Some(Stamp(bytes))
    }

    /// If this fails, it costs the next turn a check and nothing more.
    pub fn vouch_for(&mut self, stamp: Stamp) {
        let _ = self.0.rewind().and_then(|()| self.0.write_all(&stamp.0));
    }

    /// Has the next turn check the whole ledger.
    pub fn raise_doubt(&mut self) {
        let _ = self.0.set_len(0);
    }
}

impl Drop for Turn {
    /// Closing is not enough: a child that the host is just starting holds a copy of the open file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Opens a file, which is made for its owner alone if it is missing. SQLite gives its journal the ledger's mode.
pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}

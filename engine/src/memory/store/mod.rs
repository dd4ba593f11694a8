//! Decides which database a piece of work runs on.
//!
//! That is the file, until it fails. Then an *outage* begins: work runs on a stand-in in memory, and what it changes
//! there is also put in a backlog. The outage ends when the backlog has been written to the file.

mod file;
mod open;
mod schema;
mod stand_in;
mod turn;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use file::{LedgerFile, Terms};
use rusqlite::{Connection, Transaction, TransactionBehavior, config::DbConfig};

use super::{LedgerError, Result, backlog::Backlog, cues::Cues, mutes};
use crate::policy::Policy;

const LOCK_WAIT: Duration = Duration::from_secs(10);
/// Long enough for another process's commit, and short enough to try with every failure.
const LOCK_WAIT_IN_OUTAGE: Duration = Duration::from_millis(20);
/// More than there are, so that none is prepared twice.
const KEPT_STATEMENTS: usize = 64;
const PAUSE_BETWEEN_IDLE_TRIES: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub struct Store {
    file: Option<LedgerFile>,
    on_fault: OnFault,
    /// How long to wait for the lock, if not as long as usual.
    pub patience: Option<Duration>,
    /// The stand-in, or the whole of a ledger that has no file.
    memory: Option<Database>,
    outage: Option<Outage>,
    /// The problem that was last given out for a warning.
    told: String,
}

/// A connection, with what has been read from it ahead of need.
#[derive(Debug)]
pub struct Database {
    pub db: Connection,
    pub cues: Cues,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum OnFault {
    #[default]
    StandIn,
    Fail,
}

/// What to do if the file does not exist.
#[derive(Clone, Copy)]
pub enum IfMissing {
    Create,
    /// The work has nothing to add, so an empty ledger in memory will do.
    Leave,
}

#[derive(Debug)]
struct Outage {
    problem: String,
    backlog: Backlog,
    last_try: Instant,
}

impl Store {
    pub fn at(path: PathBuf, on_fault: OnFault) -> Self {
        Self {
            file: Some(LedgerFile::at(path)),
            on_fault,
            ..Self::default()
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if self.outage.is_some() {
            return None;
        }
        Some(&self.file.as_ref()?.path)
    }

    pub fn problem(&self) -> Option<&str> {
        Some(&self.outage.as_ref()?.problem)
    }

    pub fn new_problem(&mut self) -> Option<&str> {
        let outage = self.outage.as_ref()?;
        if outage.problem == self.told {
            return None;
        }
        self.told.clone_from(&outage.problem);
        Some(&outage.problem)
    }

    /// If the file fails, the work is done again on the stand-in. There it is given the backlog.
    pub fn run<T>(
        &mut self,
        policy: &Policy,
        if_missing: IfMissing,
        mut work: impl FnMut(&mut Database, Option<&mut Backlog>) -> Result<T>,
    ) -> Result<T> {
        if self.outage.is_none()
            && let Some(file) = &mut self.file
        {
            let terms = Terms {
                policy,
                if_missing,
                patience: self.patience.unwrap_or(LOCK_WAIT),
            };
            let error = match file.run(terms, |database| work(database, None)) {
                Err(error) if self.on_fault == OnFault::StandIn => error,
                outcome => return outcome,
            };
            self.memory = Some(stand_in::for_file(file, &error)?);
            self.outage = Some(Outage {
                problem: describe(&file.path, &error),
                backlog: Backlog::default(),
                last_try: Instant::now(),
            });
        }
        let backlog = self.outage.as_mut().map(|outage| &mut outage.backlog);
        work(Database::or_empty(&mut self.memory)?, backlog)
    }

    pub fn read<T>(&mut self, policy: &Policy, query: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        self.catch_up(policy);
        self.run(policy, IfMissing::Leave, |database, _| query(&database.db))
    }

    /// Never runs on a stand-in.
    pub fn edit<T>(&mut self, policy: &Policy, edit: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.end_outage(policy)?;
        let edit = |database: &mut Database| edit(&database.db);
        let Some(file) = &mut self.file else {
            return edit(Database::or_empty(&mut self.memory)?);
        };
        let terms = Terms {
            policy,
            if_missing: IfMissing::Leave,
            patience: LOCK_WAIT,
        };
        let (done, mutes) = file.run(terms, |database| Ok((edit(database)?, mutes::all(&database.db))))?;
        if let Ok(mutes) = mutes {
            file.mutes = mutes;
        }
        Ok(done)
    }

    pub fn is_try_due(&self) -> bool {
        let is_due = |outage: &Outage| outage.last_try.elapsed() >= PAUSE_BETWEEN_IDLE_TRIES;
        self.outage.as_ref().is_some_and(is_due)
    }

    pub fn catch_up(&mut self, policy: &Policy) {
        // The outage keeps the reason.
        let _ = self.end_outage(policy);
    }

    fn end_outage(&mut self, policy: &Policy) -> Result<()> {
        let (Some(file), Some(outage)) = (&mut self.file, &mut self.outage) else {
            return Ok(());
        };
        let if_missing = if outage.backlog.is_empty() {
            IfMissing::Leave
        } else {
            IfMissing::Create
        };
        let terms = Terms {
            policy,
            if_missing,
            patience: LOCK_WAIT_IN_OUTAGE,
        };
        let written = file.run(terms, |database| outage.backlog.write(database, policy));
        if let Err(error) = written {
            outage.problem = describe(&file.path, &error);
            outage.last_try = Instant::now();
            return Err(error);
        }
        self.outage = None;
        self.memory = None;
        Ok(())
    }
}

impl Database {
    fn new(db: Connection) -> Self {
        db.set_prepared_statement_cache_capacity(KEPT_STATEMENTS);
        // Without this, SQLite plans a statement anew whenever its `LIMIT` is bound.
        let _ = db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true);
        Self {
            db,
            cues: Cues::default(),
        }
    }

    fn empty() -> Result<Self> {
        let db = Connection::open_in_memory()?;
        schema::create(&db)?;
        Ok(Self::new(db))
    }

    fn or_empty(slot: &mut Option<Self>) -> Result<&mut Self> {
        match slot {
            Some(database) => Ok(database),
            None => Ok(slot.insert(Self::empty()?)),
        }
    }
}

pub fn lock_for_writing(db: &Connection) -> Result<Transaction<'_>> {
    Ok(Transaction::new_unchecked(db, TransactionBehavior::Immediate)?)
}

fn describe(path: &Path, error: &LedgerError) -> String {
    format!(
        "cannot use the ledger {}: {error}; it is left as it is, and failures are counted in memory until it can be used",
        path.display()
    )
}

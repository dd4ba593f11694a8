//! Failures counted by cause, and the guard that reminds the model of them.
//!
//! Memory sees only [`Observation`]s. It parses no shell and redacts nothing.

mod briefing;
mod bucket;
mod export;
mod file;
mod history;
mod queries;
mod record;
mod resolve;
mod trend;
mod wording;

use std::path::{Path, PathBuf};

pub use bucket::Bucket;
pub use export::Format;
pub use queries::{Change, Filter};
use rusqlite::{Connection, Transaction, TransactionBehavior};
pub use trend::Trend;

use crate::{
    observation::{Lesson, Observation},
    policy::Policy,
};

/// Why the ledger cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each says what it is")]
pub enum LedgerError {
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is a database of some other program")]
    Foreign,
    #[error("it is in format {0}, from a newer dsh-policy")]
    Newer(i32),
    #[error("it is corrupt: {0}")]
    Corrupt(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

type Result<T> = std::result::Result<T, LedgerError>;

/// The ledger. Its file is opened on first use, and made by the first failure.
#[derive(Debug, Default)]
pub struct Ledger {
    path: Option<PathBuf>,
    db: Option<Connection>,
    /// `db` is the file, and not a stand-in for one that does not exist yet.
    is_open: bool,
    problem: Option<String>,
    is_problem_told: bool,
    triggers: resolve::Triggers,
}

impl Ledger {
    /// A ledger that lasts as long as this value.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// The ledger in a file, which other processes may share.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self {
            path: Some(path.into()),
            ..Self::default()
        }
    }

    /// The file in use.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// `sqlite` or `memory`.
    pub fn storage(&self) -> &'static str {
        if self.path.is_some() { "sqlite" } else { "memory" }
    }

    /// Why the file was given up, if it was.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// The same, but only the first time that there is one, for a warning.
    pub fn new_problem(&mut self) -> Option<&str> {
        if self.problem.is_none() || self.is_problem_told {
            return None;
        }
        self.is_problem_told = true;
        self.problem.as_deref()
    }

    /// Takes note of observations in their order, and adds to each verdict its count, reminder or briefing.
    /// All is committed when this returns. If the file fails, it is left alone and the ledger goes on in memory.
    pub fn settle(&mut self, policy: &Policy, observations: &mut [Observation]) {
        if policy.settings.record {
            self.or_in_memory(|ledger| ledger.try_settle(policy, observations));
        }
    }

    /// Does some work, and if the file fails, does it again in memory.
    pub fn or_in_memory<T>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T>) -> Option<T> {
        let error = match work(self) {
            Ok(done) => return Some(done),
            Err(error) => error,
        };
        let path = self.path.take()?;
        let problem = format!(
            "cannot use the ledger {}: {error}; it is left as it is, and failures are counted in memory",
            path.display()
        );
        *self = Self {
            problem: Some(problem),
            ..Self::default()
        };
        work(self).ok()
    }

    fn try_settle(&mut self, policy: &Policy, observations: &mut [Observation]) -> Result<()> {
        let has_failure = observations.iter().any(|seen| matches!(seen.lesson, Lesson::Failed(_)));
        let (db, triggers) = self.connect(if has_failure {
            IfMissing::Create
        } else {
            IfMissing::StandIn
        })?;
        // Successes alone take the write lock only if one of them resolves something.
        let mut transaction = None;
        if has_failure {
            transaction = Some(lock_for_writing(db)?);
        }
        triggers.refresh(db)?;

        for Observation {
            verdict,
            occasion,
            call,
            lesson,
        } in observations
        {
            match lesson {
                Lesson::Nothing | Lesson::Unsettled { .. } => {}
                Lesson::SessionOpened => verdict.briefing = briefing::for_session(db, policy, occasion)?,
                Lesson::Failed(cause) => {
                    let recorded = record::failure(db, &policy.settings, occasion, call, cause)?;
                    triggers.add(&recorded.bucket);
                    verdict.count = Some(recorded.bucket.count);
                    verdict.reminder = recorded.reminder;
                }
                Lesson::Worked { mentions } => {
                    for signature in triggers.pulled_by(db, &occasion.workspace, call, mentions)? {
                        if transaction.is_none() {
                            transaction = Some(lock_for_writing(db)?);
                        }
                        resolve::bucket(db, &occasion.workspace, &signature)?;
                    }
                }
            }
        }
        if let Some(transaction) = transaction {
            transaction.commit()?;
        }
        Ok(())
    }

    fn db(&mut self) -> Result<&Connection> {
        let (db, _) = self.connect(IfMissing::StandIn)?;
        Ok(db)
    }

    fn connect(&mut self, if_missing: IfMissing) -> Result<(&Connection, &mut resolve::Triggers)> {
        if let Some(path) = &self.path
            && !self.is_open
            && (if_missing == IfMissing::Create || path.exists())
        {
            self.db = Some(file::open(path)?);
            self.is_open = true;
            self.triggers = resolve::Triggers::default();
        }
        let db = match &mut self.db {
            Some(db) => db,
            none => none.insert(file::in_memory()?),
        };
        Ok((db, &mut self.triggers))
    }
}

/// What to do if the ledger's file does not exist yet.
#[derive(Clone, Copy, PartialEq)]
enum IfMissing {
    Create,
    /// Use an empty ledger in memory, since there is nothing to write.
    StandIn,
}

fn lock_for_writing(db: &Connection) -> Result<Transaction<'_>> {
    Ok(Transaction::new_unchecked(db, TransactionBehavior::Immediate)?)
}

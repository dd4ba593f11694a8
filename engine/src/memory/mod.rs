//! Failures counted by cause, and the guard that reminds the model of them.

mod bucket;
mod export;
mod file;
mod queries;
mod record;
mod resolve;
mod trend;
mod wording;

use std::path::{Path, PathBuf};

pub use bucket::Bucket;
pub use export::Format;
pub use queries::{Change, Filter};
use rusqlite::{Connection, TransactionBehavior};
pub use trend::Trend;

use crate::{judge::Judgement, verdict::Outcome};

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
        self.problem
            .as_deref()
            .filter(|_| !std::mem::replace(&mut self.is_problem_told, true))
    }

    /// Counts failures and lets successes resolve buckets, in order, and gives each failure its count and any reminder.
    /// All is committed when this returns. If the file fails, it is left alone and the ledger goes on in memory.
    pub fn settle(&mut self, judgements: &mut [Judgement]) {
        self.or_in_memory(|ledger| ledger.try_settle(judgements));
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

    fn try_settle(&mut self, judgements: &mut [Judgement]) -> Result<()> {
        let counts = |judgement: &Judgement| {
            judgement.policy.settings.record && matches!(judgement.verdict.outcome, Outcome::Ok | Outcome::Failure)
        };
        if !judgements.iter().any(counts) {
            return Ok(());
        }
        let writes = judgements
            .iter()
            .any(|judgement| counts(judgement) && judgement.diagnosis.is_some());
        let (db, triggers) = self.connect(writes)?;
        // Successes alone take the write lock only if one of them resolves something.
        let mut transaction = writes
            .then(|| rusqlite::Transaction::new_unchecked(db, TransactionBehavior::Immediate))
            .transpose()?;
        triggers.refresh(db)?;
        for judgement in judgements.iter_mut().filter(|judgement| counts(judgement)) {
            if judgement.diagnosis.is_some() {
                record::failure(db, triggers, judgement)?;
                continue;
            }
            let resolved = triggers.pulled_by(db, judgement)?;
            if !resolved.is_empty() && transaction.is_none() {
                transaction = Some(rusqlite::Transaction::new_unchecked(
                    db,
                    TransactionBehavior::Immediate,
                )?);
            }
            resolve::buckets(db, judgement, &resolved)?;
        }
        transaction.map(rusqlite::Transaction::commit).transpose()?;
        Ok(())
    }

    fn db(&mut self) -> Result<&Connection> {
        Ok(self.connect(false)?.0)
    }

    fn connect(&mut self, create: bool) -> Result<(&Connection, &mut resolve::Triggers)> {
        if let Some(path) = self
            .path
            .as_deref()
            .filter(|path| !self.is_open && (create || path.exists()))
        {
            self.db = Some(file::open(path)?);
            (self.is_open, self.triggers) = (true, Default::default());
        }
        let db = match &mut self.db {
            Some(db) => db,
            none => none.insert(file::in_memory()?),
        };
        Ok((db, &mut self.triggers))
    }
}

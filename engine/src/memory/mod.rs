//! Failures counted by cause: what still stands, what worked instead, and what the model is told of both.
//!
//! ```text
//! evidence -> learn: resolves buckets, finds remedies        failure -> record, guard: count, hint, reminder
//! opening  -> briefing
//! ```
//!
//! A [`Bucket`] lasts across sessions. The `journal` has what one session met lately, and `cues` lead from evidence
//! to buckets. All of it is in the database, so one long process and a process for each event give the same verdicts.
//!
//! Memory sees only [`Observation`]s. It parses no shell and redacts nothing. The one exception is `migration`, which
//! reads text that an earlier version stored.
//!
//! `store` decides which database a piece of work runs on: the file, or a stand-in while the file cannot be used.
//! The other modules are that work, and do not know which one they have.

mod backlog;
mod briefing;
mod bucket;
mod cues;
mod edit;
mod evict;
mod export;
mod guard;
mod history;
mod import;
mod journal;
mod learn;
mod learnt;
mod mailbox;
mod migration;
mod mutes;
mod queries;
mod reach;
mod record;
mod remedy;
mod settle;
mod sight;
mod store;
mod titles;
mod trend;
mod wording;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

pub use bucket::Bucket;
pub use edit::Change;
pub use export::Format;
pub use mailbox::Mailbox;
pub use queries::{Filter, State};
pub use reach::Reach;
use settle::Delivery;
use store::{OnFault, Store};
pub use trend::Trend;

use crate::{observation::Observation, policy::Policy};

/// Why the ledger cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each says what it is")]
pub enum LedgerError {
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is not a file")]
    NoFile,
    #[error("it is locked by another process")]
    Locked,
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
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for LedgerError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DatabaseBusy) => Self::Locked,
            _ => Self::Sqlite(error),
        }
    }
}

type Result<T> = std::result::Result<T, LedgerError>;

/// The ledger. Its file is opened on first use, and made by the first failure.
///
/// Any use may be the one that migrates an older file, so each takes the policy, whose masking that needs.
#[derive(Debug, Default)]
pub struct Ledger {
    store: Store,
}

impl Ledger {
    /// A ledger that lasts as long as this value.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// The ledger in a file, which other processes may share. While the file cannot be used, it goes on in memory.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self {
            store: Store::at(path.into(), OnFault::StandIn),
        }
    }

    /// The ledger in a file, for a caller that wants an error and no answer from memory.
    pub fn only_at(path: impl Into<PathBuf>) -> Self {
        Self {
            store: Store::at(path.into(), OnFault::Fail),
        }
    }

    /// The same ledger, for a caller that would rather go on in memory than wait longer than this for other processes.
    pub fn waiting_at_most(mut self, patience: Duration) -> Self {
        self.store.patience = Some(patience);
        self
    }

    /// The file, unless the ledger is in memory at present.
    pub fn path(&self) -> Option<&Path> {
        self.store.path()
    }

    /// `sqlite` or `memory`.
    pub fn storage(&self) -> &'static str {
        if self.path().is_some() { "sqlite" } else { "memory" }
    }

    /// Why the file cannot be used at present, if it cannot.
    pub fn problem(&self) -> Option<&str> {
        self.store.problem()
    }

    /// The same, but not the same one twice running, for a warning.
    pub fn new_problem(&mut self) -> Option<&str> {
        self.store.new_problem()
    }

    /// Takes note of observations in their order, and adds to each verdict its count, remedy, hint, reminder or briefing.
    /// All is committed, in one transaction, when this returns.
    pub fn settle(&mut self, policy: &Policy, observations: &mut [Observation]) {
        self.settle_with(policy, observations, Delivery::InVerdict);
    }

    /// Settles one observation for a host that will not wait for long. A hint, reminder or briefing goes to the mailbox, and counts as
    /// sent only if the host is sure to find it there.
    pub fn settle_into(&mut self, policy: &Policy, observation: &mut Observation, mailbox: &Mailbox) {
        self.settle_with(policy, std::slice::from_mut(observation), Delivery::Through(mailbox));
    }

    /// Goes back to a file that could not be used, if it now can, with what was counted meanwhile.
    /// Failures, queries and edits do this by themselves. A process should also do it before it ends.
    pub fn catch_up(&mut self, policy: &Policy) {
        self.store.catch_up(policy);
    }

    /// The same, but at a pace that lets an idle process call it as often as it likes.
    pub fn catch_up_if_due(&mut self, policy: &Policy) {
        if self.store.is_try_due() {
            self.catch_up(policy);
        }
    }
}

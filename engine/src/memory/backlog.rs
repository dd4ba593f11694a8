//! What was counted while the file could not be used, kept until it can.
//!
//! It holds the changes and not their results, because other processes may have counted into the same buckets.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    Result,
    record::{self, Failure},
    resolve,
    store::lock_for_writing,
};
use crate::{
    observation::{Call, Cause, Occasion},
    policy::format::Settings,
};

/// About 10,000 ordinary failures. Later ones are counted in the stand-in alone.
const KEPT_BYTES: usize = 8 << 20;

#[derive(Debug, Default)]
pub struct Backlog {
    entries: Vec<Entry>,
    bytes: usize,
}

#[derive(Debug)]
enum Entry {
    Failed(Box<KeptFailure>),
    Resolved { workspace: String, signature: String },
}

#[derive(Debug)]
struct KeptFailure {
    at: Timestamp,
    occasion: Occasion,
    call: Call,
    cause: Cause,
    was_reminded: bool,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn add_failure(&mut self, failure: &Failure<'_>, was_reminded: bool) {
        self.add(Entry::Failed(Box::new(KeptFailure {
            at: failure.at,
            occasion: failure.occasion.clone(),
            call: failure.call.clone(),
            cause: failure.cause.clone(),
            was_reminded,
        })));
    }

    pub fn add_resolution(&mut self, workspace: &str, signature: String) {
        self.add(Entry::Resolved {
            workspace: workspace.into(),
            signature,
        });
    }

    fn add(&mut self, entry: Entry) {
        let bytes = self.bytes + entry.bytes();
        if bytes <= KEPT_BYTES {
            self.bytes = bytes;
            self.entries.push(entry);
        }
    }

    /// Writes all of it or none. Even an empty one takes the write lock, which shows that the file is free.
    pub fn write(&self, db: &Connection, settings: &Settings) -> Result<()> {
        let transaction = lock_for_writing(db)?;
        for entry in &self.entries {
            match entry {
                Entry::Failed(failure) => failure.write(db, settings)?,
                Entry::Resolved { workspace, signature } => resolve::bucket(db, workspace, signature)?,
            }
        }
        Ok(transaction.commit()?)
    }
}

impl Entry {
    /// Roughly the memory that it takes.
    fn bytes(&self) -> usize {
        match self {
            Self::Failed(failure) => failure.bytes(),
            Self::Resolved { workspace, signature } => size_of::<Self>() + workspace.len() + signature.len(),
        }
    }
}

impl KeptFailure {
    fn bytes(&self) -> usize {
        let texts = [
            &self.occasion.session,
            &self.occasion.workspace,
            &self.call.text,
            &self.cause.signature,
            &self.cause.detail,
            &self.cause.advice.en,
            &self.cause.advice.zh,
        ];
        size_of::<Self>() + texts.into_iter().map(String::len).sum::<usize>()
    }

    fn write(&self, db: &Connection, settings: &Settings) -> Result<()> {
        let failure = Failure {
            at: self.at,
            occasion: &self.occasion,
            call: &self.call,
            cause: &self.cause,
        };
        let mut bucket = record::count(db, settings, &failure)?;
        if self.was_reminded {
            bucket.note_reminder(self.at);
        }
        bucket.save(db)
    }
}

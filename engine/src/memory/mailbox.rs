//! Hands a reminder from the ledger's thread to a host that may have stopped waiting.
//!
//! One lock orders the two sides. If the ledger posts first, the host finds the reminder, even if its wait ran out in
//! the middle of the commit. If the host collects first, the ledger is told so before it has counted anything.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// Where the reminder for one failure is left. Clones are the same mailbox.
#[derive(Debug, Default, Clone)]
pub struct Mailbox(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    reminder: Option<String>,
    is_collected: bool,
    bell: Option<Box<dyn FnOnce() + Send>>,
}

impl fmt::Debug for Contents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reminder.fmt(formatter)
    }
}

impl Mailbox {
    /// The reminder, if one has come. One that comes later is not sent. This never waits for the ledger.
    pub fn collect(&self) -> Option<String> {
        let mut contents = self.contents();
        contents.is_collected = true;
        contents.reminder.clone()
    }

    /// Has `bell` called as soon as it is known whether there is a reminder. That is before the commit, so the host
    /// does not wait for the disk.
    pub(crate) fn when_decided(&self, bell: impl FnOnce() + Send + 'static) {
        self.contents().bell = Some(Box::new(bell));
    }

    /// Tells the host that nothing more will come. Only the first call does anything.
    pub(crate) fn ring(&self) {
        let bell = self.contents().bell.take();
        if let Some(bell) = bell {
            bell();
        }
    }

    /// Says whether the host gets a reminder. If a commit fails, the same one is posted again from the stand-in.
    pub(super) fn post(&self, reminder: &str) -> bool {
        let mut contents = self.contents();
        if !contents.is_collected {
            contents.reminder = Some(reminder.into());
        }
        contents.reminder.is_some()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Hands a hint, a reminder or a briefing from the ledger's thread to a host that may have stopped waiting.
//!
//! One lock orders the two sides. If the ledger posts first, the host finds the message, even if its wait ran out in
//! the middle of the commit. If the host collects first, the ledger is told so before it has counted anything.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// Where the message for one event is left. Clones are the same mailbox.
#[derive(Debug, Default, Clone)]
pub struct Mailbox(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    message: Option<String>,
    is_collected: bool,
    bell: Option<Box<dyn FnOnce() + Send>>,
}

impl fmt::Debug for Contents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl Mailbox {
    /// The message, if one has come. One that comes later is not sent. This never waits for the ledger.
    pub fn collect(&self) -> Option<String> {
        let mut contents = self.contents();
        contents.is_collected = true;
        contents.message.clone()
    }

    /// Has `bell` called as soon as it is known whether there is a message. That is before the commit, so the host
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

    /// Says whether the host gets a message. If a commit fails, the same one is posted again from the stand-in.
    pub(super) fn post(&self, message: &str) -> bool {
        let mut contents = self.contents();
        if !contents.is_collected {
            contents.message = Some(message.into());
        }
        contents.message.is_some()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

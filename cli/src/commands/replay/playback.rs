//! Feeds a history to a replay.

use policy_engine::{Difference, Replay};

use crate::history::{History, Place};

pub struct Playback {
    pub replay: Replay,
    pub history: History,
}

/// A verdict that the other policy would change, and where its event is.
pub struct Change<'f> {
    pub file: &'f str,
    pub line: usize,
    pub difference: Difference,
}

impl Playback {
    /// Changes are handed on as they are found, so that there can be any number.
    pub fn play<E>(&mut self, mut on_change: impl FnMut(Change<'_>) -> Result<(), E>) -> Result<(), E> {
        self.history
            .play(|Place { file, line, .. }, event| match self.replay.feed(&event) {
                Some(difference) => on_change(Change { file, line, difference }),
                None => Ok(()),
            })
    }
}

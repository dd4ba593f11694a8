//! What has been learnt about a bucket, besides how often it was met.

use serde::{Deserialize, Serialize};

use super::remedy::Remedy;
use crate::observation::{Habitat, Names, digest};

const KEPT_DROPS: usize = 16;
/// However often it has come back, this many sessions in which it just works put it to rest.
const MOST_RELAPSES: u8 = 3;

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Learnt {
    pub names: Names,
    pub habitat: Habitat,
    pub remedy: Option<Remedy>,
    /// The digests of the remedies that the user has dropped.
    dropped: Vec<u64>,
    /// How often it has come back in a later session than the one that mended it, less how often it has not.
    pub relapses: u8,
    /// The digest of the latest session in which it was mended.
    pub mended_in: Option<u64>,
    /// When its cure was last run, in microseconds since 1970.
    pub cured_at: Option<i64>,
    /// Its program was once missing by more than the word of some output.
    pub is_proved_missing: bool,
    pub streak: Streak,
    /// How many sessions were briefed on it, and how many of those met it all the same.
    pub briefed: u32,
    pub met_after_briefing: u32,
}

/// The latest failures that were all in one folder or of one job, for a category that is counted so.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub struct Streak {
    circumstance: u64,
    length: u32,
}

impl Streak {
    pub fn add(&mut self, circumstance: Option<u64>) {
        let Some(circumstance) = circumstance else { return };
        if circumstance != self.circumstance {
            *self = Self {
                circumstance,
                length: 0,
            };
        }
        self.length = self.length.saturating_add(1);
    }

    /// How many of so many recent failures are retries of one another.
    pub fn limit(self, count: u32) -> u32 {
        if self.length == 0 {
            count
        } else {
            count.min(self.length)
        }
    }
}

impl Learnt {
    pub fn relapse(&mut self) {
        self.relapses = MOST_RELAPSES.min(self.relapses + 1);
    }

    /// These words are not learnt again, nor taken from another workspace.
    pub fn drop_remedy(&mut self, words: &str) {
        self.remedy = None;
        self.dropped.insert(0, digest(words));
        self.dropped.truncate(KEPT_DROPS);
    }

    pub fn has_dropped(&self, words: &str) -> bool {
        self.dropped.contains(&digest(words))
    }
}

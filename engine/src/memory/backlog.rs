//! What was observed while the file could not be used, kept until it can.
//!
//! It holds the observations and not their results, because other processes may have counted into the same buckets.

use jiff::Timestamp;

use super::{
    Result,
    settle::{Delivery, Settling},
    store::{Database, lock_for_writing},
};
use crate::{
    observation::{Lesson, Observation},
    policy::Policy,
};

/// Later ones are counted in the stand-in alone.
const KEPT_OBSERVATIONS: usize = 10_000;

#[derive(Debug, Default)]
pub struct Backlog(Vec<Observation>);

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A briefing from the stand-in is not kept, since the file would give another.
    pub fn add(&mut self, observation: &Observation) {
        if self.0.len() < KEPT_OBSERVATIONS && !matches!(observation.lesson, Lesson::SessionOpened) {
            let mut kept = observation.clone();
            kept.occasion.at.get_or_insert_with(Timestamp::now);
            kept.verdict.id = None;
            self.0.push(kept);
        }
    }

    /// Writes all of it or none. Even an empty one takes the write lock, which shows that the file is free.
    pub fn write(&self, Database { db, cues }: &mut Database, policy: &Policy) -> Result<()> {
        let transaction = lock_for_writing(db)?;
        for observation in &self.0 {
            let was_reminded = observation.verdict.reminder.is_some();
            let delivery = if was_reminded {
                Delivery::InVerdict
            } else {
                Delivery::None
            };
            Settling {
                db,
                cues,
                policy,
                delivery,
            }
            .settle(&mut observation.clone())?;
        }
        Ok(transaction.commit()?)
    }
}

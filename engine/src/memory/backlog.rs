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

/// About 10,000 ordinary failures. Later ones are counted in the stand-in alone.
const KEPT_BYTES: usize = 16 << 20;
/// About what an observation takes besides its longer texts.
const BYTES_OF_REST: usize = 1500;

#[derive(Debug, Default)]
pub struct Backlog {
    observations: Vec<Observation>,
    bytes: usize,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.observations.is_empty()
    }

    /// A briefing from the stand-in is not kept, since the file would give another.
    pub fn add(&mut self, observation: &Observation) {
        let bytes = self.bytes + bytes_of(observation);
        if bytes > KEPT_BYTES || matches!(observation.lesson, Lesson::SessionOpened) {
            return;
        }
        let mut kept = observation.clone();
        kept.occasion.at.get_or_insert_with(Timestamp::now);
        kept.verdict.id = None;
        self.observations.push(kept);
        self.bytes = bytes;
    }

    /// Writes all of it or none. Even an empty one takes the write lock, which shows that the file is free.
    pub fn write(&self, Database { db, cues }: &mut Database, policy: &Policy) -> Result<()> {
        let transaction = lock_for_writing(db)?;
        for observation in &self.observations {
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

fn bytes_of(
    Observation {
        occasion, call, lesson, ..
    }: &Observation,
) -> usize {
    let detail = match lesson {
        Lesson::Failed(cause)
        | Lesson::Unsettled {
            suspicion: Some(cause), ..
        } => cause.detail.len(),
        _ => 0,
    };
    BYTES_OF_REST + occasion.session.len() + occasion.workspace.len() + call.text.len() + detail
}

//! Takes note of a batch of observations, in one transaction.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    Ledger, Mailbox, Result,
    backlog::Backlog,
    cues::Cues,
    import::note_live_session,
    record::Failure,
    store::{Database, IfMissing, lock_for_writing},
};
use crate::{
    observation::{Lesson, Observation},
    policy::Policy,
};

/// A transaction in which observations are being settled. `learn`, `record` and `briefing` have its steps.
pub struct Settling<'a> {
    pub db: &'a Connection,
    pub cues: &'a mut Cues,
    pub policy: &'a Policy,
    pub delivery: Delivery<'a>,
}

/// How a message reaches the model.
#[derive(Clone, Copy)]
pub enum Delivery<'m> {
    InVerdict,
    /// By a host that may have stopped waiting.
    Through(&'m Mailbox),
    /// It does not: the observation is from a backlog or an import, and had no message.
    None,
}

impl Delivery<'_> {
    /// Whether the model gets a message. One that it does not get must not count as sent.
    pub fn takes(self, message: &str) -> bool {
        match self {
            Self::InVerdict => true,
            Self::Through(mailbox) => mailbox.post(message),
            Self::None => false,
        }
    }

    /// Lets a host go on, since no other message will come.
    pub fn close(self) {
        if let Self::Through(mailbox) = self {
            mailbox.ring();
        }
    }
}

impl Ledger {
    pub(super) fn settle_with(&mut self, policy: &Policy, observations: &mut [Observation], delivery: Delivery<'_>) {
        if !policy.settings.record {
            return;
        }
        let mut if_missing = IfMissing::Leave;
        if observations.iter().any(may_have_failed) {
            self.catch_up(policy);
            if_missing = IfMissing::Create;
        } else {
            self.catch_up_if_due(policy);
        }
        if observations.iter().all(teaches_nothing) {
            return;
        }
        // If even memory fails, the verdicts go out without counts.
        let _ = self.store.run(policy, if_missing, |database, backlog| {
            settle_all(database, policy, observations, delivery, backlog)
        });
    }
}

fn may_have_failed(observation: &Observation) -> bool {
    matches!(
        observation.lesson,
        Lesson::Failed(_) | Lesson::Unsettled { suspicion: Some(_), .. }
    )
}

fn teaches_nothing(observation: &Observation) -> bool {
    let is_opening = matches!(observation.lesson, Lesson::SessionOpened);
    observation.evidence.is_empty() && !is_opening && !may_have_failed(observation)
}

/// With a backlog, the database is a stand-in, and each observation that changes it is kept there too.
fn settle_all(
    Database { db, cues }: &mut Database,
    policy: &Policy,
    observations: &mut [Observation],
    delivery: Delivery<'_>,
    mut backlog: Option<&mut Backlog>,
) -> Result<()> {
    // Successes alone take the lock for writing only if one of them changes something.
    let transaction = if observations.iter().any(may_have_failed) {
        lock_for_writing(db)?
    } else {
        db.unchecked_transaction()?
    };
    cues.refresh(db)?;
    let mut settling = Settling {
        db,
        cues,
        policy,
        delivery,
    };
    for observation in observations {
        let changes_before = db.total_changes();
        settling.settle(observation)?;
        if observation.verdict.count.is_some() {
            note_live_session(db, &observation.occasion.session)?;
        }
        if let Some(backlog) = &mut backlog
            && db.total_changes() != changes_before
        {
            backlog.add(observation);
        }
    }
    Ok(transaction.commit()?)
}

impl Settling<'_> {
    pub fn settle(&mut self, observation: &mut Observation) -> Result<()> {
        let Observation {
            verdict,
            occasion,
            call,
            lesson,
            evidence,
        } = observation;
        self.learn(occasion, evidence)?;
        // The clock is read under the lock, so that the times of several processes are in order.
        let failure = |cause| Failure {
            at: occasion.at.unwrap_or_else(Timestamp::now),
            occasion,
            call,
            cause,
        };
        match lesson {
            Lesson::Nothing | Lesson::Unsettled { suspicion: None, .. } => {}
            Lesson::SessionOpened => verdict.briefing = self.brief(occasion)?,
            Lesson::Failed(cause) => self.record(&failure(cause), verdict)?,
            Lesson::Unsettled {
                suspicion: Some(cause), ..
            } => self.record_if_repeated(&failure(cause), verdict)?,
        }
        Ok(())
    }
}

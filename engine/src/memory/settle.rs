//! Takes note of a batch of observations, in one transaction.

use jiff::Timestamp;

use super::{
    Ledger, Mailbox, Result,
    backlog::Backlog,
    briefing,
    record::{self, Failure},
    resolve,
    store::{Database, IfMissing, lock_for_writing},
};
use crate::{
    observation::{Lesson, Observation},
    policy::Policy,
};

impl Ledger {
    pub(super) fn settle_with(&mut self, policy: &Policy, observations: &mut [Observation], mailbox: Option<&Mailbox>) {
        if !policy.settings.record {
            return;
        }
        let mut if_missing = IfMissing::Leave;
        if has_failure(observations) {
            self.catch_up(policy);
            if_missing = IfMissing::Create;
        } else {
            self.catch_up_if_due(policy);
        }
        // If even memory fails, the verdicts go out without counts.
        let _ = self.store.run(policy, if_missing, |database, backlog| {
            settle(database, policy, observations, mailbox, backlog)
        });
    }
}

fn has_failure(observations: &[Observation]) -> bool {
    observations.iter().any(|seen| matches!(seen.lesson, Lesson::Failed(_)))
}

/// Gives the reminder back, unless it has come too late for its mailbox.
fn send(reminder: Option<String>, mailbox: Option<&Mailbox>) -> Option<String> {
    let reminder = reminder?;
    if let Some(mailbox) = mailbox
        && !mailbox.post(&reminder)
    {
        return None;
    }
    Some(reminder)
}

/// With a backlog, the database is a stand-in, and each change to it is kept there too.
fn settle(
    database: &mut Database,
    policy: &Policy,
    observations: &mut [Observation],
    mailbox: Option<&Mailbox>,
    mut backlog: Option<&mut Backlog>,
) -> Result<()> {
    let Database { db, triggers } = database;
    // Successes alone take the write lock only if one of them resolves something.
    let mut transaction = None;
    if has_failure(observations) {
        transaction = Some(lock_for_writing(db)?);
    }
    triggers.refresh(db)?;

    for observation in observations {
        let Observation {
            verdict,
            occasion,
            call,
            lesson,
        } = observation;
        match lesson {
            Lesson::Nothing | Lesson::Unsettled { .. } => {}
            Lesson::SessionOpened => verdict.briefing = briefing::for_session(db, policy, occasion)?,
            Lesson::Failed(cause) => {
                // Read under the write lock, so that the times of several processes are in order.
                let at = occasion.at.unwrap_or_else(Timestamp::now);
                let failure = Failure {
                    at,
                    occasion,
                    call,
                    cause,
                };
                let mut bucket = record::count(db, &policy.settings, &failure)?;
                verdict.count = Some(bucket.count);
                let due = record::reminder_due(&bucket, &policy.settings, &failure);
                verdict.reminder = send(due, mailbox);
                if let Some(mailbox) = mailbox {
                    mailbox.ring();
                }
                if verdict.reminder.is_some() {
                    bucket.note_reminder(at);
                }
                bucket.save(db)?;
                triggers.add(&bucket);
                if let Some(backlog) = &mut backlog {
                    backlog.add_failure(&failure, verdict.reminder.is_some());
                }
            }
            Lesson::Worked { mentions } => {
                for signature in triggers.pulled_by(db, &occasion.workspace, call, mentions)? {
                    if transaction.is_none() {
                        transaction = Some(lock_for_writing(db)?);
                    }
                    resolve::bucket(db, &occasion.workspace, &signature)?;
                    if let Some(backlog) = &mut backlog {
                        backlog.add_resolution(&occasion.workspace, signature);
                    }
                }
            }
        }
    }
    if let Some(transaction) = transaction {
        transaction.commit()?;
    }
    Ok(())
}

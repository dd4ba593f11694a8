//! Learns from past sessions, each once.
//!
//! The table `session` has a row for each session that has added to the ledger. It holds how many of the session's
//! calls were imported, so that a session that has gone on since adds only the rest. It holds no number for one that
//! was counted as it ran. A ledger from before that table has, in `unlisted`, the time over which it had counted.

use std::ops::RangeInclusive;

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, params};

use super::{
    Bucket, Ledger, Result,
    settle::{Delivery, Settling},
    store::{Database, IfMissing, lock_for_writing},
};
use crate::{
    observation::{Lesson, Observation, digest},
    policy::Policy,
};

/// A log dates a result a moment after the ledger does.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(5);

impl Ledger {
    /// The time over which an earlier version counted calls without noting their sessions.
    pub fn unlisted_time(&mut self, policy: &Policy) -> Result<Option<RangeInclusive<Timestamp>>> {
        let row: Option<(i64, i64)> = self.store.read(policy, |db| {
            Ok(db
                .query_row("SELECT first, last FROM unlisted", [], |row| row.try_into())
                .optional()?)
        })?;
        let time = |microseconds| Timestamp::from_microsecond(microseconds).ok();
        Ok(row.and_then(|(first, last)| Some(time(first)?..=time(last)?.checked_add(CLOCK_SLACK).ok()?)))
    }

    /// Takes note of some calls of one session, which `earlier` calls came before. Gives how many were new to it.
    /// The model was told nothing, so no reminder counts as sent.
    pub fn import(
        &mut self,
        policy: &Policy,
        session: &str,
        earlier: usize,
        calls: &mut [Observation],
    ) -> Result<usize> {
        self.store.run(policy, IfMissing::Create, |Database { db, cues }, _| {
            let transaction = lock_for_writing(db)?;
            let known = calls_known(db, session)?.saturating_sub(earlier);
            let total = earlier + calls.len();
            let Some(new_calls) = calls.get_mut(known..).filter(|calls| !calls.is_empty()) else {
                return Ok(0);
            };
            cues.refresh(db)?;
            let mut settling = Settling {
                db,
                cues,
                policy,
                delivery: Delivery::None,
            };
            for call in new_calls.iter_mut() {
                settling.settle_past(call)?;
            }
            db.prepare_cached("INSERT OR REPLACE INTO session (id, imported) VALUES (?, ?)")?
                .execute(params![key_of(session), i64::try_from(total).unwrap_or(i64::MAX)])?;
            transaction.commit()?;
            Ok(new_calls.len())
        })
    }
}

impl Settling<'_> {
    /// A failure from before the latest of its kind is counted, and leaves its bucket as that one left it.
    fn settle_past(&mut self, call: &mut Observation) -> Result<()> {
        let Lesson::Failed(cause) = &call.lesson else {
            return self.settle(call);
        };
        let bucket = Bucket::find(self.db, &call.occasion.workspace, &cause.signature)?;
        let later = bucket.filter(|bucket| call.occasion.at.is_some_and(|at| at < bucket.last_seen));
        self.settle(call)?;
        let Some(later) = later else {
            return Ok(());
        };
        let Some(counted) = Bucket::with_id(self.db, Some(later.id))? else {
            return Ok(());
        };
        let mut restored = Bucket {
            resolved: later.resolved,
            learnt: later.learnt,
            args: later.args,
            detail: later.detail,
            ..counted
        };
        restored.save(self.db)
    }
}

/// Notes that a session is being counted as it runs, so that no import counts it again.
pub fn note_live_session(db: &Connection, session: &str) -> Result<()> {
    if !session.is_empty() {
        let mut note = db.prepare_cached(
            "INSERT INTO session (id) VALUES (?) ON CONFLICT DO UPDATE SET imported = NULL WHERE imported NOT NULL",
        )?;
        note.execute([key_of(session)])?;
    }
    Ok(())
}

/// For a ledger that is being given the table of sessions.
pub fn note_unlisted_time(db: &Connection) -> Result<()> {
    let note = "INSERT INTO unlisted SELECT min(first_seen), max(last_seen) FROM bucket HAVING count(*) > 0";
    db.execute(note, [])?;
    Ok(())
}

fn calls_known(db: &Connection, session: &str) -> Result<usize> {
    // `PARENT/ID` is a subagent, whose calls were counted as they ran if its parent's were.
    if let Some((parent, _)) = session.split_once('/')
        && calls_known(db, parent)? == usize::MAX
    {
        return Ok(usize::MAX);
    }
    let mut select = db.prepare_cached("SELECT imported FROM session WHERE id = ?")?;
    let row: Option<Option<u32>> = select.query_row([key_of(session)], |row| row.get(0)).optional()?;
    Ok(match row {
        None => 0,
        Some(Some(imported)) => imported as usize,
        Some(None) => usize::MAX,
    })
}

fn key_of(session: &str) -> i64 {
    digest(session).cast_signed()
}

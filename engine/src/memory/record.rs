//! Counts one failure, and decides whether the model is due a reminder.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    Result,
    bucket::{Bucket, digest, window_start},
    resolve::{Triggers, call_of},
    trend, wording,
};
use crate::{
    judge::Judgement,
    policy::format::{Kind, Settings},
    text::preview,
};

pub fn failure(db: &Connection, triggers: &mut Triggers, judgement: &mut Judgement) -> Result<()> {
    let Judgement {
        verdict,
        policy,
        event,
        diagnosis: Some(diagnosis),
    } = judgement
    else {
        return Ok(());
    };
    let settings = &policy.settings;
    // Read under the write lock, so that the times of several processes are in order.
    let now = event.at.unwrap_or_else(Timestamp::now);
    let session = digest(&event.session);

    let earlier = match Bucket::find(db, &event.workspace, &diagnosis.signature)? {
        Some(bucket) => bucket,
        None => {
            make_room(db, settings.max_buckets)?;
            let (workspace, signature) = (event.workspace.clone(), diagnosis.signature.clone());
            Bucket {
                workspace,
                signature,
                first_seen: now,
                last_seen: now,
                ..Bucket::default()
            }
        }
    };
    let mut bucket = Bucket {
        tool: diagnosis.tool.clone(),
        category: diagnosis.category.clone(),
        subject: diagnosis.subject.clone(),
        kind: diagnosis.kind,
        advice: diagnosis.advice.clone(),
        count: earlier.count.saturating_add(1),
        resolved: false,
        first_seen: earlier.first_seen.min(now),
        last_seen: earlier.last_seen.max(now),
        args: preview(diagnosis.call.as_bytes(), settings.max_args_chars),
        detail: diagnosis.detail.clone(),
        ..earlier
    };
    bucket
        .history
        .add(now.as_microsecond(), session, call_of(event, &diagnosis.call));

    verdict.count = Some(bucket.count);
    verdict.reminder =
        repeats_due(&bucket, settings, session, now).map(|repeats| wording::reminder(&bucket, repeats, settings));
    if verdict.reminder.is_some() {
        bucket.reminders_sent += 1;
        bucket.history.remind(now.as_microsecond());
    }
    bucket.save(db)?;
    triggers.add(&bucket);
    trend::count(db, now, &bucket)
}

/// How often it has failed, if that calls for a reminder now.
fn repeats_due(bucket: &Bucket, settings: &Settings, session: u64, now: Timestamp) -> Option<u32> {
    // A blocker stands in every session's way. A finding is one session's work.
    let (threshold, counted) = match bucket.kind {
        Kind::Blocker => (settings.retry_guard_threshold, None),
        Kind::Finding => (settings.stuck_threshold, Some(session)),
    };
    let repeats = bucket
        .history
        .count_since(window_start(now, settings.recent_window_sec), counted);
    let cooldown = settings.reminder_cooldown_sec;
    let is_cooling = cooldown > 0
        && bucket
            .history
            .reminded(session)
            .is_some_and(|at| at > window_start(now, cooldown));
    let is_guarded = settings.retry_guard_threshold > 0 && threshold > 0 && !bucket.muted;
    (is_guarded && repeats >= threshold && !is_cooling).then_some(repeats)
}

/// Evicts one bucket at most, so that one process with a low `maxBuckets` cannot empty a shared ledger.
fn make_room(db: &Connection, max_buckets: u32) -> Result<()> {
    if db
        .prepare_cached("SELECT count(*) FROM buckets")?
        .query_row([], |row| row.get::<_, u32>(0))?
        >= max_buckets
    {
        let evict =
            "DELETE FROM buckets WHERE rowid = (SELECT rowid FROM buckets ORDER BY muted, last_seen, rowid LIMIT 1)";
        db.prepare_cached(evict)?.execute([])?;
    }
    Ok(())
}

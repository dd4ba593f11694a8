//! Counts one failure, and decides whether the model is due a reminder.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{Bucket, Result, history::window_start, trend, wording};
use crate::{
    observation::{Call, Cause, Occasion, digest},
    policy::format::{Kind, Settings},
    text::preview,
};

pub struct Recorded {
    pub bucket: Bucket,
    pub reminder: Option<String>,
}

pub fn failure(
    db: &Connection,
    settings: &Settings,
    occasion: &Occasion,
    call: &Call,
    cause: &Cause,
) -> Result<Recorded> {
    // Read under the write lock, so that the times of several processes are in order.
    let now = occasion.at.unwrap_or_else(Timestamp::now);
    let session = digest(&occasion.session);

    let earlier = match Bucket::find(db, &occasion.workspace, &cause.signature)? {
        Some(bucket) => bucket,
        None => {
            make_room(db, settings.max_buckets)?;
            Bucket {
                first_seen: now,
                last_seen: now,
                ..Bucket::default()
            }
        }
    };
    let mut bucket = Bucket {
        workspace: occasion.workspace.clone(),
        signature: cause.signature.clone(),
        tool: call.tool.clone(),
        category: cause.category.clone(),
        subject: cause.subject.clone(),
        kind: cause.kind,
        advice: cause.advice.clone(),
        count: earlier.count.saturating_add(1),
        resolved: false,
        first_seen: earlier.first_seen.min(now),
        last_seen: earlier.last_seen.max(now),
        args: preview(call.text.as_bytes(), settings.max_args_chars),
        detail: cause.detail.clone(),
        ..earlier
    };
    bucket.history.add(now.as_microsecond(), session, call.digest);

    let mut reminder = None;
    if let Some(repeats) = repeats_due(&bucket, settings, session, now) {
        reminder = Some(wording::reminder(&bucket, repeats, settings));
        bucket.reminders_sent += 1;
        bucket.history.remind(now.as_microsecond());
    }
    bucket.save(db)?;
    trend::count(db, now, &bucket)?;
    Ok(Recorded { bucket, reminder })
}

/// How often it has failed, if that calls for a reminder now.
fn repeats_due(bucket: &Bucket, settings: &Settings, session: u64, now: Timestamp) -> Option<u32> {
    if bucket.muted || settings.retry_guard_threshold == 0 || is_cooling_down(bucket, settings, session, now) {
        return None;
    }
    let since = window_start(now, settings.recent_window_sec);
    // A blocker stands in every session's way. A finding is one session's work.
    let (repeats, threshold) = match bucket.kind {
        Kind::Blocker => (bucket.history.count_since(since), settings.retry_guard_threshold),
        Kind::Finding => (
            bucket.history.count_in_session(since, session),
            settings.stuck_threshold,
        ),
    };
    (threshold > 0 && repeats >= threshold).then_some(repeats)
}

fn is_cooling_down(bucket: &Bucket, settings: &Settings, session: u64, now: Timestamp) -> bool {
    let cooldown = settings.reminder_cooldown_sec;
    let reminded = bucket.history.reminded(session);
    cooldown > 0 && reminded.is_some_and(|at| at > window_start(now, cooldown))
}

/// Evicts one bucket at most, so that one process with a low `maxBuckets` cannot empty a shared ledger.
fn make_room(db: &Connection, max_buckets: u32) -> Result<()> {
    let buckets: u32 = db
        .prepare_cached("SELECT count(*) FROM buckets")?
        .query_row([], |row| row.get(0))?;
    if buckets < max_buckets {
        return Ok(());
    }
    let evict =
        "DELETE FROM buckets WHERE rowid = (SELECT rowid FROM buckets ORDER BY muted, last_seen, rowid LIMIT 1)";
    db.prepare_cached(evict)?.execute([])?;
    Ok(())
}

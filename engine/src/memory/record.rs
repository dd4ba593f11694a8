//! Counts one failure, and decides whether the model is due a reminder.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{Bucket, Result, evict, history::Window, mutes, trend, wording};
use crate::{
    observation::{Call, Cause, Occasion, digest},
    policy::format::{Kind, Settings},
    text::preview,
};

/// A failed call, with its time decided.
pub struct Failure<'o> {
    pub at: Timestamp,
    pub occasion: &'o Occasion,
    pub call: &'o Call,
    pub cause: &'o Cause,
}

/// Gives the failure's bucket with the failure in it. The caller notes any reminder, and then saves it.
pub fn count(db: &Connection, settings: &Settings, failure: &Failure<'_>) -> Result<Bucket> {
    let &Failure {
        at,
        occasion,
        call,
        cause,
    } = failure;
    let earlier = match Bucket::find(db, &occasion.workspace, &cause.signature)? {
        Some(bucket) => bucket,
        None => {
            evict::make_room(db, settings.max_buckets)?;
            Bucket {
                first_seen: at,
                last_seen: at,
                muted: mutes::is_covered(db, &occasion.workspace, &cause.signature)?,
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
        first_seen: earlier.first_seen.min(at),
        last_seen: last_seen(earlier.last_seen, at),
        args: preview(call.text.as_bytes(), settings.max_args_chars),
        detail: cause.detail.clone(),
        ..earlier
    };
    let session = digest(&occasion.session);
    bucket.history.add(at.as_microsecond(), session, call.digest);
    trend::add(db, at, &bucket.workspace, &bucket.tool, 1)?;
    Ok(bucket)
}

/// Events may come out of order, so the later time wins, unless it has yet to come: that one is from a wrong clock.
fn last_seen(earlier: Timestamp, at: Timestamp) -> Timestamp {
    if earlier > at && earlier <= Timestamp::now() {
        return earlier;
    }
    at
}

/// The reminder that a failure calls for, once it has been counted.
pub fn reminder_due(bucket: &Bucket, settings: &Settings, failure: &Failure<'_>) -> Option<String> {
    if bucket.muted || settings.retry_guard_threshold == 0 {
        return None;
    }
    let session = digest(&failure.occasion.session);
    let cooldown = Window::around(failure.at, settings.reminder_cooldown_sec);
    if bucket.history.reminded(session).is_some_and(|at| cooldown.holds(at)) {
        return None;
    }
    let recent = Window::around(failure.at, settings.recent_window_sec);
    // A blocker stands in every session's way. A finding is one session's work.
    let (repeats, threshold) = match bucket.kind {
        Kind::Blocker => (bucket.history.count_in(recent), settings.retry_guard_threshold),
        Kind::Finding => (
            bucket.history.count_of_session(recent, session),
            settings.stuck_threshold,
        ),
    };
    if threshold == 0 || repeats < threshold {
        return None;
    }
    Some(wording::reminder(bucket, repeats, settings))
}

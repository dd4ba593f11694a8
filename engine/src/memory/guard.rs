//! Decides whether a failure is a retry, and so whether the model is due a reminder.

use super::{
    Bucket,
    history::Window,
    journal::{Entry, Notes},
    record::Failure,
};
use crate::{
    observation::{Change, Key, digest},
    policy::{
        Policy,
        format::{CountedPer, Kind, Retry},
    },
};

/// Why a reminder is due, with how often the failure has been met.
#[derive(Debug, Clone, Copy)]
pub enum Repeat {
    /// A blocker, in any session of the workspace.
    InWorkspace(u32),
    /// One call, or one kind of denial, in this session.
    InSession(u32),
    /// A finding, with a change before each time.
    DespiteChanges(u32),
}

impl Failure<'_> {
    pub fn retry(&self, policy: &Policy) -> Retry {
        let lore = policy.builtin.lore.of(&self.cause.category);
        lore.map(|lore| lore.retry).unwrap_or_default()
    }

    /// What an earlier failure must share with it for this to be a retry, if the signature is not enough.
    pub fn circumstance(&self, policy: &Policy) -> Option<u64> {
        match policy.builtin.lore.of(&self.cause.category)?.counted_per {
            CountedPer::Workspace => None,
            CountedPer::Folder => Some(self.cause.needs.attempt?.folder),
            CountedPer::Job => Some(self.cause.needs.attempt?.job),
        }
    }

    /// The other failures that count with it, or that show that its job has made progress.
    pub fn family(&self, policy: &Policy) -> Option<Key> {
        if self.retry(policy) == Retry::SameCategory {
            return Some(Key::of(&[
                &self.occasion.workspace,
                &self.call.tool,
                &self.cause.category,
            ]));
        }
        let attempt = self.cause.needs.attempt?;
        Some(
            Key::of(&[&self.occasion.workspace])
                .with(attempt.job)
                .with(attempt.folder),
        )
    }

    /// Whether it was sent together with the latest failure in some notes, before the model had seen that.
    pub fn is_in_batch_of(&self, notes: &Notes) -> bool {
        self.occasion.batch.is_some() && self.occasion.batch == notes.batch
    }
}

impl Entry {
    /// Counts a failure as this session's latest with the signature.
    pub fn add(&mut self, failure: &Failure<'_>) {
        let notes = &mut self.notes;
        if !failure.is_in_batch_of(notes) {
            // A tool's call that fails, such as an edit that does not match, is itself the attempt at a change.
            let is_after_change = self.change == Change::Edit || failure.cause.needs.attempt.is_none();
            let is_alike = notes.despite_changes > 0 && notes.gist == failure.cause.gist;
            notes.despite_changes = if is_alike {
                notes.despite_changes + u32::from(is_after_change)
            } else {
                1
            };
            notes.of_same_call = if notes.call == failure.call.digest {
                notes.of_same_call + 1
            } else {
                1
            };
            notes.failures += 1;
        }
        notes.at = failure.at.as_microsecond();
        notes.batch = failure.occasion.batch;
        notes.call = failure.call.digest;
        notes.gist = failure.cause.gist;
        notes.attempt = failure.cause.needs.attempt;
        notes.replaceable = failure.cause.needs.replaceable;
        notes.installs.clear();
        notes.is_cured = false;
        self.change = Change::None;
    }
}

/// The bucket and the entry have the failure in them. `relatives` are the session's other entries of its family.
pub fn repeat(
    policy: &Policy,
    failure: &Failure<'_>,
    bucket: &Bucket,
    entry: &Entry,
    relatives: &[Entry],
) -> Option<Repeat> {
    let settings = &policy.settings;
    let session = digest(&failure.occasion.session);
    let cooldown = Window::around(failure.at, settings.reminder_cooldown_sec);
    if bucket.history.reminded(session).is_some_and(|at| cooldown.holds(at)) {
        return None;
    }
    let recent = Window::around(failure.at, settings.recent_window_sec);
    let as_retry = |count: u32| (count >= settings.retry_guard_threshold).then_some(count);
    // The bucket's count starts again when it is resolved, and the journal's does not.
    let in_session = bucket.history.count_of_session(recent, session);

    let retry = failure.retry(policy);
    if retry == Retry::Never {
        return None;
    }
    if retry == Retry::SameCategory {
        let was_reminded = |other: &Entry| other.notes.reminded.is_some_and(|at| cooldown.holds(at));
        if relatives.iter().any(was_reminded) {
            return None;
        }
        let notes = relatives.iter().map(|other| &other.notes);
        let earlier = notes.filter(|notes| recent.holds(notes.at) && !failure.is_in_batch_of(notes));
        if let Some(count) = as_retry(in_session + earlier.map(|notes| notes.failures).sum::<u32>()) {
            return Some(Repeat::InSession(count));
        }
    }
    // A blocker stands in every session's way. A finding is one session's work.
    if bucket.kind == Kind::Blocker {
        let count = bucket.learnt.streak.limit(bucket.history.count_in(recent));
        return as_retry(count).map(Repeat::InWorkspace);
    }
    if settings.stuck_threshold == 0 {
        return None;
    }
    if retry == Retry::SameCall
        && let Some(count) = as_retry(in_session.min(entry.notes.of_same_call))
    {
        return Some(Repeat::InSession(count));
    }
    let unchanged = in_session.min(entry.notes.despite_changes);
    let is_stuck = unchanged >= settings.stuck_threshold && !failure.cause.is_summary;
    is_stuck.then_some(Repeat::DespiteChanges(unchanged))
}

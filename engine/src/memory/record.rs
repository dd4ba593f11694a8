//! Counts one failure, and gives the model any hint or reminder.

use jiff::Timestamp;

use super::{
    Bucket, Result, evict, guard, journal::Entry, mutes, reach::Namesakes, remedy::Remedy, settle::Settling,
    sight::Sight, trend, wording,
};
use crate::{
    observation::{Call, Cause, Occasion, digest},
    policy::format::{Kind, Retry},
    text::preview,
    verdict::Verdict,
};

/// A failed call, with its time decided.
pub struct Failure<'o> {
    pub at: Timestamp,
    pub occasion: &'o Occasion,
    pub call: &'o Call,
    pub cause: &'o Cause,
}

impl Settling<'_> {
    pub(super) fn record(&mut self, failure: &Failure<'_>, verdict: &mut Verdict) -> Result<()> {
        let needs = &failure.cause.needs;
        // What one workspace's scripts print has no say in another.
        let only_in = Some(failure.occasion.workspace.as_str()).filter(|_| !needs.is_proved_missing);
        for &failing in needs.missing.iter().chain(&needs.failed_cures) {
            self.withdraw_remedies(failing, only_in)?;
        }
        let mut entry = self.entry_of(failure)?;
        let is_first_sight = entry.notes.failures == 0;
        if is_first_sight {
            self.count_against_briefing(&entry)?;
        }
        let mut bucket = self.count(failure, &entry)?;
        entry.add(failure);
        entry.family = failure.family(self.policy);
        let relatives = entry.relatives(self.db)?;

        let remedy = self.remedy_to_offer(failure, &bucket)?;
        verdict.count = Some(bucket.count);
        verdict.remedy = remedy.as_ref().map(|remedy| remedy.words.clone());
        if !bucket.muted && self.policy.settings.retry_guard_threshold > 0 {
            let repeat = guard::repeat(self.policy, failure, &bucket, &entry, &relatives);
            let reminder = repeat.map(|repeat| wording::reminder(self.policy, &bucket, repeat, remedy.as_ref()));
            if reminder.is_some() {
                verdict.reminder = reminder.filter(|text| self.delivery.takes(text));
            } else if is_first_sight {
                let hint = wording::hint(self.policy, &bucket, remedy.as_ref(), failure.cause.is_users);
                verdict.hint = hint.filter(|text| self.delivery.takes(text));
            }
        }
        self.delivery.close();
        if verdict.reminder.is_some() {
            bucket.note_reminder(failure.at);
            entry.notes.reminded = Some(failure.at.as_microsecond());
        }
        self.file(failure, bucket, entry)?;
        self.note_progress(failure, relatives)
    }

    /// A status that may be an answer is a failure from the time that the same call gives it again, unchanged.
    pub(super) fn record_if_repeated(&mut self, failure: &Failure<'_>, verdict: &mut Verdict) -> Result<()> {
        let mut entry = self.entry_of(failure)?;
        let notes = &entry.notes;
        let is_retry = notes.call == failure.call.digest && !entry.may_have_changed() && !failure.is_in_batch_of(notes);
        if !is_retry {
            entry.add(failure);
            entry.is_waiting |= entry.bucket.is_none();
            return entry.save(self.db);
        }
        if entry.bucket.is_none() {
            let first = Failure {
                at: Timestamp::from_microsecond(notes.at).unwrap_or(failure.at),
                ..*failure
            };
            self.count(&first, &Entry::default())?.save(self.db)?;
        }
        self.record(failure, verdict)
    }

    fn entry_of(&self, failure: &Failure<'_>) -> Result<Entry> {
        let occasion = failure.occasion;
        Entry::of(
            self.db,
            &occasion.session,
            &occasion.workspace,
            &failure.cause.signature,
        )
    }

    fn count_against_briefing(&self, entry: &Entry) -> Result<()> {
        let Some(mut briefed) = Bucket::with_id(self.db, entry.notes.briefed_by)? else {
            return Ok(());
        };
        briefed.learnt.met_after_briefing = briefed.learnt.met_after_briefing.saturating_add(1);
        briefed.save(self.db)
    }

    /// Gives the failure's bucket with the failure in it, and not yet saved. The entry does not have it yet.
    fn count(&self, failure: &Failure<'_>, entry: &Entry) -> Result<Bucket> {
        let &Failure {
            at,
            occasion,
            call,
            cause,
        } = failure;
        let session = digest(&occasion.session);
        let mut earlier = match Bucket::find(self.db, &occasion.workspace, &cause.signature)? {
            Some(bucket) => bucket,
            None => self.new_bucket(failure)?,
        };
        if earlier.resolved && cause.kind == Kind::Blocker && earlier.learnt.mended_in != Some(session) {
            earlier.learnt.relapse();
        }
        let is_followed = |remedy: &mut Remedy| {
            cause
                .needs
                .attempt
                .is_some_and(|attempt| remedy.is_followed_by(&attempt))
        };
        earlier
            .learnt
            .remedy
            .take_if(|remedy| entry.notes.is_cured || is_followed(remedy));
        earlier.learnt.is_proved_missing |= cause.needs.is_proved_missing;
        earlier.learnt.habitat = cause.needs.habitat.clone();
        earlier.learnt.names = cause.names.clone();
        if !failure.is_in_batch_of(&entry.notes) {
            earlier.history.add(at.as_microsecond(), session);
            earlier.learnt.streak.add(failure.circumstance(self.policy));
        }
        trend::add(self.db, at, &occasion.workspace, &call.tool, 1)?;
        Ok(Bucket {
            tool: call.tool.clone(),
            category: cause.category.clone(),
            subject: cause.subject.clone(),
            kind: cause.kind,
            advice: cause.advice.clone(),
            count: earlier.count.saturating_add(1),
            resolved: false,
            is_missing_from_path: earlier.is_missing_from_path || cause.needs.is_missing_from_path,
            first_seen: earlier.first_seen.min(at),
            last_seen: last_seen(earlier.last_seen, at),
            args: preview(call.text.as_bytes(), self.policy.settings.max_args_chars),
            detail: cause.detail.clone(),
            ..earlier
        })
    }

    fn new_bucket(&self, failure: &Failure<'_>) -> Result<Bucket> {
        let &Failure {
            at, occasion, cause, ..
        } = failure;
        evict::make_room(self.db, self.policy.settings.max_buckets)?;
        let mut bucket = Bucket {
            workspace: occasion.workspace.clone(),
            signature: cause.signature.clone(),
            first_seen: at,
            last_seen: at,
            muted: mutes::is_covered(self.db, &occasion.workspace, &cause.signature)?,
            is_missing_from_path: cause.needs.is_missing_from_path,
            ..Bucket::default()
        };
        // A program that was installed for one project and is missing for the next has come back too.
        if let Some(latest) = Namesakes::of(self.db, &bucket)?.0.first()
            && latest.resolved
            && latest.learnt.mended_in != Some(digest(&occasion.session))
        {
            bucket.learnt.relapse();
        }
        Ok(bucket)
    }

    fn remedy_to_offer(&self, failure: &Failure<'_>, bucket: &Bucket) -> Result<Option<Remedy>> {
        let remedy = Namesakes::of(self.db, bucket)?.remedy_for(Some(bucket));
        let sight = failure
            .occasion
            .live_folder
            .as_ref()
            .map(|folder| Sight(folder.as_ref()));
        Ok(remedy.filter(|remedy| sight.is_none_or(|sight| sight.finds_paths_of(remedy))))
    }

    fn file(&mut self, failure: &Failure<'_>, mut bucket: Bucket, mut entry: Entry) -> Result<()> {
        bucket.save(self.db)?;
        let of_remedy = bucket.learnt.remedy.iter().flat_map(Remedy::cues);
        let cues = failure.cause.needs.resolved_by.iter().copied().chain(of_remedy);
        self.cues.add(self.db, &bucket, cues)?;

        let lore = self.policy.builtin.lore.of(&bucket.category);
        entry.is_waiting = entry.notes.attempt.is_some() && lore.is_some_and(|lore| !lore.ways_round.is_empty());
        entry.bucket = Some(bucket.id);
        entry.save(self.db)
    }

    /// The same job has given another result, so the changes have affected whatever it gave before.
    fn note_progress(&self, failure: &Failure<'_>, relatives: Vec<Entry>) -> Result<()> {
        if failure.retry(self.policy) == Retry::SameCategory {
            return Ok(());
        }
        for mut other in relatives {
            if other.notes.despite_changes > 0 {
                other.notes.despite_changes = 0;
                other.save(self.db)?;
            }
        }
        Ok(())
    }
}

/// Events may come out of order, so the later time wins, unless it has yet to come: that one is from a wrong clock.
fn last_seen(earlier: Timestamp, at: Timestamp) -> Timestamp {
    if earlier > at && earlier <= Timestamp::now() {
        return earlier;
    }
    at
}

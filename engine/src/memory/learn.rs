//! Takes note of what a call proved: resolves the buckets that it shows to be mended, and learns what worked.

use jiff::Timestamp;

use super::{
    Bucket, Result,
    cues::Cues,
    journal::{self, Entry},
    remedy::{Remedy, cue_of_failing},
    settle::Settling,
};
use crate::{
    observation::{Change, Cure, Deed, Evidence, Key, Likeness, Occasion, digest},
    policy::format::Lack,
};

/// Of more installs than one, none is known to be the cure.
const KEPT_INSTALLS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Mending {
    /// Something was installed or set.
    Cured,
    /// What failed was seen to work.
    Works,
}

impl Settling<'_> {
    pub(super) fn learn(&mut self, occasion: &Occasion, evidence: &Evidence) -> Result<()> {
        if evidence.change != Change::None {
            journal::note_change(self.db, &occasion.session, evidence.change)?;
        }
        for cure in &evidence.cures {
            self.learn_from_cure(occasion, cure)?;
        }
        if !evidence.deeds.is_empty() {
            for entry in Entry::waiting(self.db, &occasion.session)? {
                self.compare(occasion, entry, &evidence.deeds)?;
            }
        }
        for &key in &evidence.shows {
            for mut bucket in self.cues.buckets(self.db, key)? {
                self.mend(occasion, &mut bucket, Mending::Works)?;
            }
        }
        Ok(())
    }

    fn learn_from_cure(&mut self, occasion: &Occasion, cure: &Cure) -> Result<()> {
        let mut is_accounted_for = false;
        for (key, offer) in &cure.provides {
            for mut bucket in self.cues.buckets(self.db, *key)? {
                // A language's own installer may put its programs in an environment of the workspace.
                let is_in_reach = cure.habitat.ecosystem.is_none() || bucket.workspace == occasion.workspace;
                if !is_in_reach || !bucket.learnt.habitat.sees(&cure.habitat) {
                    continue;
                }
                self.mend(occasion, &mut bucket, Mending::Cured)?;
                let mut entry = Entry::of(self.db, &occasion.session, &bucket.workspace, &bucket.signature)?;
                if entry.notes.failures == 0 || bucket.workspace != occasion.workspace {
                    continue;
                }
                is_accounted_for = true;
                entry.notes.is_cured = true;
                self.conclude(entry, bucket, offer.as_ref().map(Remedy::of_cure))?;
            }
        }
        if !cure.installs || is_accounted_for {
            return Ok(());
        }
        // `pip install -e .` names nothing that was missing. It is the cure if the job works next.
        for mut entry in Entry::waiting(self.db, &occasion.session)? {
            let is_news = entry.notes.installs.len() < KEPT_INSTALLS && !entry.notes.installs.contains(&cure.offer);
            if is_news && self.may_be_cure(cure, &entry)? {
                entry.notes.installs.push(cure.offer.clone());
                entry.save(self.db)?;
            }
        }
        Ok(())
    }

    fn may_be_cure(&self, cure: &Cure, entry: &Entry) -> Result<bool> {
        let Some(bucket) = Bucket::with_id(self.db, entry.bucket)? else {
            return Ok(false);
        };
        let lack = self
            .policy
            .builtin
            .lore
            .of(&bucket.category)
            .and_then(|lore| lore.lacks);
        let missing = entry.notes.replaceable.map(|replaceable| replaceable.program);
        Ok(match lack {
            Some(Lack::Program | Lack::Module) if missing.is_some_and(|missing| cure.uses.contains(&missing)) => false,
            Some(Lack::Program) => cure.reaches_path || !bucket.is_missing_from_path,
            // The system has packages of every language.
            Some(Lack::Module) => cure.habitat.ecosystem.is_none() || bucket.learnt.habitat.sees(&cure.habitat),
            _ => true,
        })
    }

    /// Compares a blocker of this session with what has just worked.
    fn compare(&mut self, occasion: &Occasion, mut entry: Entry, deeds: &[Deed]) -> Result<()> {
        let Some(failed) = entry.notes.attempt else {
            return Ok(());
        };
        let stand_ins = deeds.iter().rev().filter_map(|deed| Remedy::by_stand_in(&entry, deed));
        let stand_in = stand_ins.max_by_key(|&(_, likeness)| likeness);
        let same_job = deeds.iter().find(|deed| deed.attempt.job == failed.job);
        if stand_in.is_none() && same_job.is_none() {
            return Ok(());
        }
        if entry.bucket.is_none() {
            // It was only suspected, and has passed. So the next time is again the first.
            entry.notes.call = 0;
            entry.is_waiting = false;
            return entry.save(self.db);
        }
        let bucket = Bucket::with_id(self.db, entry.bucket)?;
        let Some(mut bucket) = bucket.filter(|bucket| bucket.workspace == occasion.workspace) else {
            return Ok(());
        };
        match stand_in {
            // It did another job, so it is only better than none, and a closer one may follow.
            Some((remedy, Likeness::None)) if bucket.learnt.remedy.is_none() => return self.adopt(bucket, remedy),
            Some((_, Likeness::None)) => return Ok(()),
            Some((remedy, _)) => return self.conclude(entry, bucket, Some(remedy)),
            None => {}
        }
        let (Some(deed), Some(lore)) = (same_job, self.policy.builtin.lore.of(&bucket.category)) else {
            return Ok(());
        };

        let is_same_command = deed.attempt.command == failed.command && deed.attempt.setup == failed.setup;
        let is_same_way = is_same_command && deed.attempt.folder == failed.folder;
        let is_installable = lore.lacks.is_some_and(Lack::is_installable);
        if is_same_command && is_installable && !entry.notes.installs.is_empty() {
            self.mend(occasion, &mut bucket, Mending::Cured)?;
            let remedy = match entry.notes.installs.as_slice() {
                [Some(offer)] if !entry.may_have_changed() => Some(Remedy::of_cure(offer)),
                _ => None,
            };
            entry.notes.is_cured = remedy.is_some();
            return self.conclude(entry, bucket, remedy);
        }
        // Other flags do not bring back what is missing, though they can get round any other blocker.
        if is_same_way && lore.lacks.is_some() {
            self.mend(occasion, &mut bucket, Mending::Works)?;
            return self.conclude(entry, bucket, None);
        }
        match Remedy::by_way_round(&entry, deed, &bucket, lore) {
            Some(remedy) => self.conclude(entry, bucket, Some(remedy)),
            None => Ok(()),
        }
    }

    /// Ends a session's wait for a remedy.
    fn conclude(&mut self, mut entry: Entry, bucket: Bucket, remedy: Option<Remedy>) -> Result<()> {
        entry.is_waiting = false;
        entry.save(self.db)?;
        remedy.map_or(Ok(()), |remedy| self.adopt(bucket, remedy))
    }

    fn adopt(&mut self, mut bucket: Bucket, remedy: Remedy) -> Result<()> {
        if bucket.learnt.has_dropped(&remedy.words) {
            return Ok(());
        }
        self.cues.add(self.db, &bucket, remedy.cues())?;
        bucket.learnt.remedy = Some(remedy);
        bucket.save(self.db)
    }

    fn mend(&mut self, occasion: &Occasion, bucket: &mut Bucket, mending: Mending) -> Result<()> {
        let session = digest(&occasion.session);
        let is_news = bucket.learnt.mended_in != Some(session);
        // An import can bring a success from before the latest failure.
        let is_stale = occasion
            .at
            .is_some_and(|at| at < bucket.last_seen && bucket.last_seen <= Timestamp::now());
        if is_stale || (bucket.resolved && !is_news) {
            return Ok(());
        }
        if mending == Mending::Cured {
            bucket.learnt.cured_at = Some(occasion.at.unwrap_or_else(Timestamp::now).as_microsecond());
        } else if is_news && !bucket.history.has_session(session) {
            // It worked from the start of a session, so it may be mended for good.
            bucket.learnt.relapses = bucket.learnt.relapses.saturating_sub(1);
        }
        bucket.resolved = true;
        bucket.history.resolve();
        bucket.learnt.mended_in = Some(session);
        bucket.save(self.db)?;

        if !bucket.is_standing() {
            Cues::remove_all(self.db, bucket)?;
            self.cues
                .add(self.db, bucket, bucket.learnt.remedy.iter().flat_map(Remedy::cues))?;
        }
        Ok(())
    }

    /// Withdraws every remedy that relies on a thing that is missing, or on a cure that has failed.
    pub(super) fn withdraw_remedies(&mut self, failing: Key, only_in: Option<&str>) -> Result<()> {
        for mut bucket in self.cues.buckets(self.db, cue_of_failing(failing))? {
            if only_in.is_some_and(|workspace| workspace != bucket.workspace) {
                continue;
            }
            if bucket
                .learnt
                .remedy
                .take_if(|remedy| remedy.relies_on.contains(&failing))
                .is_some()
            {
                bucket.save(self.db)?;
            }
            Cues::remove(self.db, &bucket, cue_of_failing(failing))?;
        }
        Ok(())
    }
}

//! What a new agent session should know: the blockers that still stand, and what worked instead.

use std::{cmp::Reverse, collections::BTreeSet};

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    Bucket, Ledger, Result,
    history::Window,
    journal::Entry,
    reach::{FEWEST_WORKSPACES, Namesakes, Reach},
    remedy::Remedy,
    settle::Settling,
    sight::Sight,
    wording,
};
use crate::{
    observation::{Occasion, digest},
    policy::{Policy, format::Briefed},
    text::quotable,
};

const DAY_SEC: u32 = 24 * 60 * 60;
const WEEK_SEC: u32 = 7 * DAY_SEC;
/// A briefing that works keeps sessions from meeting a blocker. So one that is known to stand is kept this long.
const LONGEST_SEC: u32 = 90 * DAY_SEC;
const FEWEST_SESSIONS: usize = 2;
const MOST_CHARS: usize = 1200;

/// A blocker that earlier sessions kept meeting.
pub struct Standing {
    /// The workspace's own bucket, or if it has none, the latest of another.
    pub bucket: Bucket,
    pub reach: Reach,
    pub remedy: Option<Remedy>,
    sessions: usize,
}

struct Briefing {
    text: String,
    buckets: Vec<Bucket>,
}

/// Decides what stands for one new session.
struct Briefer<'a> {
    db: &'a Connection,
    policy: &'a Policy,
    occasion: &'a Occasion,
    now: Timestamp,
    sight: Option<Sight<'a>>,
}

impl Ledger {
    /// The briefing that a session in `workspace` would get now, if any. It is not counted as given.
    /// With `folder`, where that session would work, what can be seen to be mended is left out.
    pub fn briefing(&mut self, policy: &Policy, workspace: &str, folder: Option<&str>) -> Result<Option<String>> {
        let occasion = Occasion {
            workspace: workspace.into(),
            live_folder: folder.map(String::from),
            ..Occasion::default()
        };
        let briefing = self
            .store
            .read(policy, |db| Briefer::new(db, policy, &occasion).briefing())?;
        Ok(briefing.map(|briefing| briefing.text))
    }
}

impl Settling<'_> {
    /// Gives a session its briefing, and notes for each blocker in it that this session was told.
    pub(super) fn brief(&mut self, occasion: &Occasion) -> Result<Option<String>> {
        let Some(briefing) = Briefer::new(self.db, self.policy, occasion).briefing()? else {
            return Ok(None);
        };
        if !self.delivery.takes(&briefing.text) {
            return Ok(None);
        }
        self.delivery.close();
        for mut bucket in briefing.buckets {
            let mut entry = Entry::of(self.db, &occasion.session, &occasion.workspace, &bucket.signature)?;
            if entry.notes.briefed_by.is_none() {
                entry.notes.briefed_by = Some(bucket.id);
                entry.save(self.db)?;
                bucket.learnt.briefed = bucket.learnt.briefed.saturating_add(1);
                bucket.save(self.db)?;
            }
        }
        Ok(Some(briefing.text))
    }
}

impl<'a> Briefer<'a> {
    fn new(db: &'a Connection, policy: &'a Policy, occasion: &'a Occasion) -> Self {
        Self {
            db,
            policy,
            occasion,
            now: occasion.at.unwrap_or_else(Timestamp::now),
            sight: occasion.live_folder.as_ref().map(|folder| Sight(folder.as_ref())),
        }
    }

    fn briefing(&self) -> Result<Option<Briefing>> {
        let settings = &self.policy.settings;
        if !(settings.enabled && settings.record && settings.briefing && settings.retry_guard_threshold > 0) {
            return Ok(None);
        }
        let mut standing = self.standing()?;
        standing.sort_by_key(|blocker| Reverse((blocker.worth(), blocker.bucket.last_seen)));

        let mut briefing = Briefing {
            text: wording::heading(settings).into(),
            buckets: Vec::new(),
        };
        for blocker in standing {
            let line = format!("\n- {}", wording::briefing_line(self.policy, &blocker));
            let fits = briefing.text.chars().count() + line.chars().count() <= MOST_CHARS;
            if fits && !briefing.text.contains(&line) {
                briefing.text.push_str(&line);
                briefing.buckets.push(blocker.bucket);
            }
        }
        Ok(Some(briefing).filter(|briefing| !briefing.buckets.is_empty()))
    }

    fn standing(&self) -> Result<Vec<Standing>> {
        let since = Window::around(self.now, LONGEST_SEC).start();
        let mut standing = Vec::new();
        for signature in Namesakes::signatures(self.db, since)? {
            standing.extend(self.on_machine(&signature)?);
        }
        let on_machine: BTreeSet<String> = standing
            .iter()
            .map(|blocker| blocker.bucket.signature.clone())
            .collect();
        for bucket in Bucket::repeated_blockers_in(self.db, &self.occasion.workspace, since)? {
            if !on_machine.contains(&bucket.signature) {
                standing.extend(self.in_workspace(bucket)?);
            }
        }
        standing.retain(|blocker| self.is_worth_telling(blocker));
        Ok(standing)
    }

    fn on_machine(&self, signature: &str) -> Result<Option<Standing>> {
        let namesakes = Namesakes::with_signature(self.db, signature)?;
        if namesakes.reach() != Reach::Machine {
            return Ok(None);
        }
        let own = Bucket::find(self.db, &self.occasion.workspace, signature)?;
        let heeded: Vec<&Bucket> = namesakes.0.iter().filter(|bucket| !bucket.muted).collect();
        let Some(&latest) = heeded.first().filter(|latest| latest.is_standing()) else {
            return Ok(None);
        };
        let window = self.window_for(latest);
        let met: Vec<BTreeSet<u64>> = heeded.iter().map(|bucket| self.sessions_of(bucket, window)).collect();
        if met.iter().filter(|sessions| !sessions.is_empty()).count() < FEWEST_WORKSPACES {
            return Ok(None);
        }
        Ok(Some(Standing {
            remedy: self.usable(namesakes.remedy_for(own.as_ref())),
            sessions: met.iter().flatten().collect::<BTreeSet<_>>().len(),
            bucket: own.unwrap_or_else(|| latest.clone()),
            reach: Reach::Machine,
        }))
    }

    fn in_workspace(&self, bucket: Bucket) -> Result<Option<Standing>> {
        let sessions = self.sessions_of(&bucket, self.window_for(&bucket)).len();
        if sessions < FEWEST_SESSIONS || !bucket.is_standing() {
            return Ok(None);
        }
        Ok(Some(Standing {
            remedy: self.usable(Namesakes::of(self.db, &bucket)?.remedy_for(Some(&bucket))),
            reach: Reach::Workspace,
            sessions,
            bucket,
        }))
    }

    /// A week, unless there is newer evidence than its failures that it stands.
    fn window_for(&self, bucket: &Bucket) -> Window {
        let week = Window::around(self.now, WEEK_SEC);
        let is_still_cured = bucket.learnt.cured_at.is_some_and(|at| week.holds(at));
        let is_seen_missing = bucket.is_missing_from_path && self.finds_lacked(bucket) == Some(false);
        if is_still_cured || is_seen_missing {
            return Window::around(self.now, LONGEST_SEC);
        }
        week
    }

    fn sessions_of(&self, bucket: &Bucket, window: Window) -> BTreeSet<u64> {
        let own = digest(&self.occasion.session);
        bucket
            .history
            .sessions_in(window)
            .filter(|&session| session != own)
            .collect()
    }

    fn finds_lacked(&self, bucket: &Bucket) -> Option<bool> {
        self.sight?.finds_lacked(self.policy, bucket)
    }

    fn usable(&self, remedy: Option<Remedy>) -> Option<Remedy> {
        remedy.filter(|remedy| self.sight.is_none_or(|sight| sight.finds_paths_of(remedy)))
    }

    /// Whether it can change the next command. A line that cannot name what is missing cannot.
    fn is_worth_telling(&self, blocker: &Standing) -> bool {
        let bucket = &blocker.bucket;
        if bucket.muted || self.policy.excludes(&bucket.tool) || self.finds_lacked(bucket) == Some(true) {
            return false;
        }
        let has_plain_subject = bucket.subject.as_deref().and_then(quotable).is_some();
        let Some(lore) = self.policy.builtin.lore.of(&bucket.category) else {
            return has_plain_subject || !bucket.advice.english().is_empty();
        };
        match lore.briefed {
            _ if lore.lacks.is_some() && !has_plain_subject => false,
            Briefed::Always => true,
            Briefed::WithRemedy => blocker.remedy.is_some(),
            Briefed::Never => false,
        }
    }
}

impl Standing {
    /// A line with a remedy saves the call that fails, and the search for a way round too.
    fn worth(&self) -> usize {
        let calls_saved = if self.remedy.is_some() { 2 } else { 1 };
        self.sessions * calls_saved
    }
}

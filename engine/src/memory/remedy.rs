//! What worked instead: the difference between a call that failed and a later one that did the same job.

use serde::{Deserialize, Serialize};

use super::{Bucket, journal::Entry};
use crate::{
    observation::{Attempt, Deed, Key, Likeness, Offer, Way, digest},
    policy::format::{CategoryLore, WayRound},
};

/// Plain words that an agent typed, and that then worked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Remedy {
    pub words: String,
    pub form: Form,
    /// It may be offered in other workspaces.
    pub is_portable: bool,
    /// It is withdrawn when one of these is missing or fails.
    pub relies_on: Vec<Key>,
    /// The files and folders that it names, from the workspace's root.
    pub paths: Vec<String>,
    /// How a call runs that follows it. Nothing of a call shows that it follows a cure.
    followed_by: Option<Following>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// A command to type in place of the one that failed.
    Instead,
    /// A command that mends it.
    Cure,
    /// A command to run before the one that failed.
    Setup,
    /// Variables to put in front of the command that failed.
    Prefix,
    /// `cd` and a folder.
    Folder,
}

/// The parts of an attempt that a remedy has changed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Following {
    command: Option<u64>,
    setup: Option<u64>,
    folder: Option<u64>,
}

impl Following {
    fn between(failed: &Attempt, worked: &Attempt) -> Self {
        let changed = |before, after| (before != after).then_some(after);
        Self {
            command: changed(failed.command, worked.command),
            setup: changed(failed.setup, worked.setup),
            folder: changed(failed.folder, worked.folder),
        }
    }

    fn changes(self) -> impl Iterator<Item = WayRound> {
        let parts = [
            (self.command, WayRound::Command),
            (self.setup, WayRound::Setup),
            (self.folder, WayRound::Folder),
        ];
        parts.into_iter().filter_map(|(change, way)| change.map(|_| way))
    }
}

impl Remedy {
    pub fn of_cure(offer: &Offer) -> Self {
        Self {
            words: offer.words.clone(),
            form: Form::Cure,
            is_portable: false,
            relies_on: offer.relies_on.clone(),
            paths: Vec::new(),
            followed_by: None,
        }
    }

    /// Another program has done the job of the one that failed, or one that is so like it.
    pub fn by_stand_in(entry: &Entry, deed: &Deed) -> Option<(Self, Likeness)> {
        let failed = entry.notes.attempt?;
        let replaceable = entry.notes.replaceable?;
        let way = deed.way.as_ref()?;
        let following = Following::between(&failed, &deed.attempt);
        // The program itself works now, in which there is nothing to offer.
        if following.command.is_none() && following.setup.is_none() {
            return None;
        }

        let stand_in = deed.stands_in.iter().find(|stand_in| {
            let is_related = stand_in.program == replaceable.program || Some(stand_in.program) == replaceable.usage;
            let is_itself = stand_in.is_bare && digest(&stand_in.command) == replaceable.name;
            let is_alike = failed.given.likeness_to(&stand_in.given) >= stand_in.likeness.max(replaceable.likeness);
            is_related && is_alike && !is_itself
        })?;
        // No variable brings back a missing program, but one can make a program give way.
        let ignores_variables = stand_in.is_bare && replaceable.likeness < Likeness::Whole;
        if !way.hidden_variables.is_empty() && !ignores_variables {
            return None;
        }
        // So can a setting that was changed in between.
        if stand_in.is_bare && replaceable.likeness == Likeness::Whole && entry.may_have_changed() {
            return None;
        }
        let mut remedy = Self::of_way(way, &stand_in.command, Form::Instead, following);
        if stand_in.is_bare {
            remedy.words.clone_from(&stand_in.command);
            remedy.is_portable = stand_in.is_portable;
            remedy.relies_on.truncate(1);
            remedy.paths.clear();
        }
        Some((remedy, failed.given.likeness_to(&stand_in.given)))
    }

    /// The same job has worked when run in another way, with nothing else changed that could be the reason.
    pub fn by_way_round(entry: &Entry, deed: &Deed, bucket: &Bucket, lore: &CategoryLore) -> Option<Self> {
        let way = deed.way.as_ref()?;
        let failed = entry.notes.attempt?;
        let following = Following::between(&failed, &deed.attempt);
        // Other flags do not bring back what is missing, though they can get round any other blocker.
        let has_other_flags = lore.lacks.is_none() && failed.given.flags != deed.attempt.given.flags;
        let is_on_other_files = deed.is_of_files && following.folder.is_some();
        let has_other_reason =
            has_other_flags || is_on_other_files || entry.may_have_changed() || !entry.notes.installs.is_empty();
        let hides_variable = way
            .hidden_variables
            .iter()
            .any(|name| Some(name) != bucket.subject.as_ref());
        if has_other_reason || hides_variable || !following.changes().all(|change| lore.ways_round.contains(&change)) {
            return None;
        }
        // To leave something out, or to go back to the root, has no words.
        let lacks_words = (following.folder.is_some() && way.folder.is_empty())
            || (following.setup.is_some() && way.setup.is_empty());
        if lacks_words {
            return None;
        }
        if following.command.is_some() {
            return Some(Self::of_way(way, &way.command, Form::Instead, following));
        }
        let form = match way.setup.last() {
            None => Form::Folder,
            Some(last) if last.ends_with("&&") => Form::Setup,
            Some(_) => Form::Prefix,
        };
        following
            .changes()
            .next()
            .map(|_| Self::of_way(way, "", form, following))
    }

    fn of_way(way: &Way, command: &str, form: Form, following: Following) -> Self {
        Self {
            words: way.written(command),
            form,
            is_portable: false,
            relies_on: way.relies_on.clone(),
            paths: way.paths.clone(),
            followed_by: Some(following),
        }
    }

    /// Whether an attempt did what it says.
    pub fn is_followed_by(&self, attempt: &Attempt) -> bool {
        let fits = |wanted: Option<u64>, used| wanted.is_none_or(|wanted| wanted == used);
        self.followed_by.is_some_and(|Following { command, setup, folder }| {
            fits(command, attempt.command) && fits(setup, attempt.setup) && fits(folder, attempt.folder)
        })
    }

    /// The cues by which a failure of what it relies on finds it.
    pub fn cues(&self) -> impl Iterator<Item = Key> {
        self.relies_on.iter().copied().map(cue_of_failing)
    }
}

/// A key that is shown to work resolves a bucket, so one that fails needs a cue of its own.
pub fn cue_of_failing(key: Key) -> Key {
    key.with(1)
}

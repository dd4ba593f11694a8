//! What a host runs on while the policy is invalid.
//!
//! The first choice is the last good files, all together: one file's old text beside another's new text would be a
//! policy that nobody wrote. A file that has been deleted since is left out. Without last good files, each layer that
//! is valid as a whole applies, and nothing is recorded, since a broken one may hold exclusions or secret patterns.

use std::{collections::HashSet, sync::Arc};

use super::{
    InForce, Loaded, Locations,
    files::{File, Snapshot},
    is_valid,
};
use crate::policy::{
    Builtin, Policy, compile,
    layer::{Authority, Budget, Layer},
    source::{Problem, Severity},
};

/// The keys with which a layer can keep something out of the ledger.
const PRIVACY_KEYS: [&str; 6] = [
    "enabled",
    "excludeTools",
    "maxArgsChars",
    "maxDetailChars",
    "record",
    "redact",
];
/// Leaving a layer out can uncover a problem that a limit had hidden. After this many tries, all are left out.
const SALVAGE_ROUNDS: usize = 3;

impl Locations {
    pub(super) fn stand_in(&self, invalid: Loaded, last_good: Option<&Snapshot>) -> (Arc<Policy>, InForce) {
        let current = &invalid.snapshot;
        if let Some(last_good) = last_good
            && !self.are_files_valid(&invalid)
        {
            let remaining = self.build(last_good.without_files_gone_from(current), None);
            if remaining.is_valid() && remaining.snapshot.says_the_same_as(last_good) {
                return (remaining.policy, InForce::LastGood);
            }
            if remaining.is_valid() {
                return (self.as_private_as(last_good, remaining), InForce::LastGoodLessDeleted);
            }
            if self.are_files_valid(&remaining) {
                return (self.valid_layers_of(remaining), InForce::LastGoodFilesAlone);
            }
        }
        (self.valid_layers_of(invalid), InForce::ValidLayers)
    }

    /// Whether nothing but the top layer is to blame, if anything is.
    pub(super) fn are_files_valid(&self, loaded: &Loaded) -> bool {
        let top = self.top.as_ref().map(|top| &top.name);
        blamed(&loaded.problems).iter().all(|name| Some(name) == top)
    }

    /// Stops recording if a deleted file kept things out of the ledger. Its text may have moved to the broken one.
    fn as_private_as(&self, last_good: &Snapshot, remaining: Loaded) -> Arc<Policy> {
        let mut deleted = last_good.rules.clone();
        deleted.retain(|file| !remaining.snapshot.rules.contains(file));
        let deleted = self.read_files(&deleted, Authority::User, &mut Budget::default(), &mut Vec::new());
        if !deleted.iter().any(guards_privacy) {
            return remaining.policy;
        }
        self.valid_layers_of(remaining)
    }

    /// The layers that have no fault, with recording off.
    fn valid_layers_of(&self, loaded: Loaded) -> Arc<Policy> {
        let builtin = self.valid_builtin_of(&loaded);
        let mut problems = loaded.problems;
        let mut layers = loaded.layers;
        layers.extend(self.no_recording());
        for _ in 0..SALVAGE_ROUNDS {
            let blamed = blamed(&problems);
            layers.retain(|layer| !blamed.contains(layer.origin.file()));
            problems.clear();
            let policy = compile_with_hidden_last(builtin.clone(), &layers, &mut problems);
            if is_valid(&problems) {
                return policy;
            }
        }
        compile_with_hidden_last(builtin, self.no_recording().as_slice(), &mut Vec::new())
    }

    fn valid_builtin_of(&self, loaded: &Loaded) -> Arc<Builtin> {
        let blamed = blamed(&loaded.problems);
        let files = &loaded.snapshot.builtin;
        if !files.iter().any(File::has_content) || files.iter().any(|file| blamed.contains(&file.name())) {
            return Builtin::embedded();
        }
        loaded.policy.builtin.clone()
    }

    fn no_recording(&self) -> Option<Layer> {
        let reader = self.reader(Authority::User);
        reader.read(
            "the stand-in",
            b"record: false",
            &mut Budget::default(),
            &mut Vec::new(),
        )
    }
}

/// The last layer is ours, and is not shown among the user's files.
fn compile_with_hidden_last(builtin: Arc<Builtin>, layers: &[Layer], problems: &mut Vec<Problem>) -> Arc<Policy> {
    let mut policy = compile(builtin, layers, problems);
    policy.files.pop();
    Arc::new(policy)
}

/// The names of the layers that are invalid.
fn blamed(problems: &[Problem]) -> HashSet<String> {
    problems
        .iter()
        .filter(|problem| problem.code.severity() == Severity::Invalid)
        .map(|problem| problem.place.source.name().into())
        .collect()
}

fn guards_privacy(layer: &Layer) -> bool {
    PRIVACY_KEYS.iter().any(|key| layer.json.contains_key(*key))
}

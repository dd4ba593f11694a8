//! Which policy a host runs on, given what its files hold.

use std::sync::Arc;

use serde::Serialize;

use super::{Loaded, Locations, files::Snapshot, is_valid};
use crate::policy::{Policy, source::Problem};

/// The policy in force, and what was wrong with its files when they were last read.
#[derive(Debug)]
pub struct Reload {
    /// The policy in force.
    pub policy: Arc<Policy>,
    /// Where it comes from.
    pub in_force: InForce,
    /// What makes the files invalid, and the rules that were dropped.
    pub problems: Vec<Problem>,
}

/// Where the policy in force comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum InForce {
    /// Everything as it is written now.
    AsWritten,
    /// The files as they are now, under the host's last good configuration.
    LastGoodConfig,
    /// The files as they were when last valid.
    LastGood,
    /// Those of them that have not been deleted since.
    LastGoodLessDeleted,
    /// The last good files without the host's configuration, which has never been valid.
    LastGoodFilesAlone,
    /// The layers that are valid, because there is no last good policy.
    ValidLayers,
}

impl Reload {
    /// Whether something is invalid, so that `policy` is not what is written.
    pub fn is_rejected(&self) -> bool {
        self.in_force != InForce::AsWritten
    }

    /// What is in force in place of what is written, in words for the user.
    pub fn stand_in(&self) -> Option<String> {
        let what = match self.in_force {
            InForce::AsWritten => return None,
            InForce::LastGoodConfig => "the last good config stays in force, with the rule files",
            InForce::LastGood => "the last good policy stays in force",
            InForce::LastGoodLessDeleted => "the last good policy stays in force without the deleted files",
            InForce::LastGoodFilesAlone => "only the built-in rules and the last good rule files apply",
            InForce::ValidLayers if self.policy.files().is_empty() => "only the built-in rules apply",
            InForce::ValidLayers => "only the built-in rules and the valid layers apply",
        };
        if self.policy.settings().record {
            return Some(what.into());
        }
        Some(format!("{what}, and nothing is recorded"))
    }
}

impl Locations {
    /// The policy to run on, whatever the files hold. It is for a host that judges one call and ends.
    pub fn in_force(&self) -> Reload {
        let mut loaded = self.load();
        let last_good = loaded.last_good.take();
        self.decide(loaded, last_good.as_ref())
    }

    pub(super) fn decide(&self, loaded: Loaded, last_good: Option<&Snapshot>) -> Reload {
        let mut problems = self.config_problems.clone();
        problems.extend(loaded.problems.iter().cloned());
        problems.extend(loaded.not_kept.as_deref().cloned());

        let (policy, in_force) = if !loaded.is_valid() {
            self.stand_in(loaded, last_good)
        } else if is_valid(&self.config_problems) {
            (loaded.policy, InForce::AsWritten)
        } else {
            (loaded.policy, InForce::LastGoodConfig)
        };
        Reload {
            policy,
            in_force,
            problems,
        }
    }
}

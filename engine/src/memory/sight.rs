//! What a live host can see of the machine without running anything. `policy eval` and `replay` never look.

use std::{env, path::Path};

use super::{Bucket, remedy::Remedy};
use crate::policy::{Policy, format::Lack};

/// The folder in which a session works.
#[derive(Clone, Copy)]
pub struct Sight<'f>(pub &'f Path);

impl Sight<'_> {
    /// Whether the thing that a bucket lacks is there now. `None` if that cannot be seen.
    pub fn finds_lacked(self, policy: &Policy, bucket: &Bucket) -> Option<bool> {
        let name = bucket.subject.as_deref()?;
        match policy.builtin.lore.of(&bucket.category)?.lacks? {
            Lack::Program => Some(which::which(name).is_ok()),
            Lack::Path | Lack::Manifest => Some(self.0.join(name).exists()),
            Lack::Variable => Some(env::var_os(name).is_some()),
            Lack::Module => None,
        }
    }

    /// A new worktree, for one, has no `.venv`.
    pub fn finds_paths_of(self, remedy: &Remedy) -> bool {
        let is_there = |path: &String| path.starts_with(['~', '$']) || self.0.join(path).exists();
        remedy.paths.iter().all(is_there)
    }
}

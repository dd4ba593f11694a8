//! Finds the policy's files, builds a policy from them, and keeps it current.
//!
//! ```text
//! paths -> settle (whole files only) -> build -> valid?  yes: keep it as the last good policy
//!                                                        no:  a command fails; a host runs on a stand-in
//! ```

mod files;
mod in_force;
mod last_good;
mod live;
mod refusals;
mod reloader;
mod settle;
mod stand_in;
mod strays;
mod wakeups;
mod writers;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use files::{File, Snapshot};
pub use in_force::{InForce, Reload};
pub use last_good::LastGood;
pub use live::LivePolicy;
pub use settle::Patience;
use strays::Stray;

use crate::policy::{
    Builtin, Policy, compile,
    layer::{Authority, Budget, Conventions, Layer, Reader},
    merged,
    source::{Code, Place, Problem, Severity},
};

/// Where a policy's layers are. The default is the embedded built-in layer alone.
#[derive(Debug, Default, Clone)]
pub struct Locations {
    /// A folder to use in place of the embedded built-in layer.
    pub builtin: Option<PathBuf>,
    /// The user's files and folders, lowest first.
    pub rules: Vec<PathBuf>,
    /// Nobody named `rules`, so it is no surprise if they do not exist.
    pub rules_are_optional: bool,
    /// The layer above all files.
    pub top: Option<TopLayer>,
    /// What the host adds to the reading of every layer.
    pub conventions: Conventions,
    /// Where valid files are kept, to stand in for them when they are broken. Without it, nothing is written.
    pub last_good: Option<LastGood>,
    /// How long to wait for a save that is under way.
    pub patience: Patience,
    /// What the host found wrong with its own configuration. If that is invalid, these locations are its last good ones.
    pub config_problems: Vec<Problem>,
}

/// A layer that a host keeps in its own configuration, and hands over as text.
#[derive(Debug, Clone)]
pub struct TopLayer {
    /// What messages call it, in place of a file's name.
    pub name: String,
    /// YAML or JSON.
    pub text: String,
}

/// The outcome of reading a policy's files.
#[derive(Debug)]
pub struct Loaded {
    /// What was valid. It must not be used unless [`Self::is_valid`].
    pub policy: Arc<Policy>,
    /// What makes it invalid, and the rules that were dropped.
    pub problems: Vec<Problem>,
    pub(crate) layers: Vec<Layer>,
    /// Empty for the embedded layer.
    pub(crate) builtin_layers: Vec<Layer>,
    snapshot: Snapshot,
    /// The newest files that are known to be valid, which may be those of `snapshot`.
    last_good: Option<Snapshot>,
    /// Why valid files could not be kept. Only a host minds.
    not_kept: Option<Box<Problem>>,
}

impl Locations {
    /// Reads and compiles the layers. If the files are valid and have changed, they become the last good policy.
    pub fn load(&self) -> Loaded {
        let kept = self.last_good.as_ref().and_then(|folder| folder.files(self));
        let snapshot = settle::read(self, kept.as_ref());
        let is_kept = kept.as_ref().is_some_and(|kept| kept.says_the_same_as(&snapshot));

        let mut loaded = self.build(snapshot, None);
        if !is_kept {
            self.keep_if_valid(&mut loaded);
        }
        loaded.last_good = loaded.last_good.or(kept);
        loaded
    }

    /// A warning if none of the paths held a file, for a caller that expects one.
    pub fn lack_of_files(&self, loaded: &Loaded) -> Option<Problem> {
        if !loaded.is_valid() || loaded.snapshot.files().any(|file| file.bytes().is_some()) {
            return None;
        }
        let place = Place::whole_file(&self.paths().next()?.display().to_string());
        let help = "rules are a folder's `*.yml` and `*.yaml`; name another path with `--rules`";
        Some(Problem::new(Code::NoFiles, place, "no policy file was found", help))
    }

    fn keep_if_valid(&self, loaded: &mut Loaded) {
        if !self.are_files_valid(loaded) {
            return;
        }
        loaded.last_good = Some(loaded.snapshot.clone());
        if let Some(folder) = &self.last_good {
            loaded.not_kept = folder.keep_files(self, &loaded.snapshot).err();
        }
    }

    /// The files and folders that are read, lowest layer first.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.builtin.iter().chain(&self.rules).map(PathBuf::as_path)
    }

    /// `compiled_builtin` spares the work on built-in files that are known to be as they were.
    fn build(&self, snapshot: Snapshot, compiled_builtin: Option<Arc<Builtin>>) -> Loaded {
        let mut problems = Vec::new();
        let mut builtin_layers = Vec::new();
        let builtin = if let Some(compiled) = compiled_builtin {
            compiled
        } else if let Some(folder) = &self.builtin {
            builtin_layers = self.read_builtin(folder, &snapshot.builtin, &mut problems);
            Builtin::compile(&builtin_layers, &mut problems)
        } else {
            Builtin::embedded()
        };

        let mut budget = Budget::default();
        let mut layers = self.read_files(&snapshot.rules, Authority::User, &mut budget, &mut problems);
        if self.rules_are_optional {
            problems.retain(|problem| problem.code != Code::MissingPath);
        }
        if let Some(top) = &self.top {
            let reader = self.reader(Authority::Host);
            layers.extend(reader.read(&top.name, top.text.as_bytes(), &mut budget, &mut problems));
        }
        problems.extend(snapshot.strays.iter().map(Stray::problem));

        let policy = Arc::new(compile(builtin, &layers, &mut problems));
        Loaded {
            policy,
            problems,
            layers,
            builtin_layers,
            snapshot,
            last_good: None,
            not_kept: None,
        }
    }

    fn read_builtin(&self, folder: &Path, files: &[File], problems: &mut Vec<Problem>) -> Vec<Layer> {
        let layers = self.read_files(files, Authority::Builtin, &mut Budget::default(), problems);
        if !files.iter().any(File::has_content) {
            let place = Place::whole_file(&folder.display().to_string());
            let message = "the built-in layer has no files here";
            let help = "name a copy of `rules/builtin`";
            problems.push(Problem::new(Code::Unreadable, place, message, help));
        }
        layers
    }

    fn read_files(
        &self,
        files: &[File],
        authority: Authority,
        budget: &mut Budget,
        problems: &mut Vec<Problem>,
    ) -> Vec<Layer> {
        let reader = self.reader(authority);
        let mut layers = Vec::new();
        for file in files {
            if let Some(bytes) = file.bytes() {
                layers.extend(reader.read(&file.name(), bytes, budget, problems));
            }
            problems.extend(refusals::of(file));
        }
        layers
    }

    fn reader(&self, authority: Authority) -> Reader {
        Reader {
            authority,
            conventions: self.conventions,
        }
    }
}

impl Loaded {
    /// Whether the policy may be used.
    pub fn is_valid(&self) -> bool {
        is_valid(&self.problems)
    }

    /// The user's layers as one file, which gives the same policy. The same layers always give the same text.
    pub fn to_yaml(&self) -> Result<String, serde_yaml::Error> {
        serde_yaml::to_string(&merged(&self.layers))
    }
}

fn is_valid(problems: &[Problem]) -> bool {
    problems
        .iter()
        .all(|problem| problem.code.severity() < Severity::Invalid)
}

//! Finds the policy's files, builds a policy from them, and keeps it current.

mod files;
mod live;
mod reloader;
mod wakeups;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use files::{Content, File, Snapshot};
pub use live::{LivePolicy, Reload};

use crate::policy::{
    Builtin, Policy, compile,
    layer::{Authority, Conventions, Layer, Reader},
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
}

impl Locations {
    /// Reads and compiles the layers.
    pub fn load(&self) -> Loaded {
        self.build(Snapshot::take(self), None)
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

        let mut layers = self.read_files(&snapshot.rules, Authority::User, &mut problems);
        if self.rules_are_optional {
            problems.retain(|problem| problem.code != Code::MissingPath);
        }
        if let Some(top) = &self.top {
            let reader = self.reader(Authority::Host);
            layers.extend(reader.read(&top.name, top.text.as_bytes(), &mut problems));
        }

        let policy = Arc::new(compile(builtin, &layers, &mut problems));
        Loaded {
            policy,
            problems,
            layers,
            builtin_layers,
            snapshot,
        }
    }

    fn read_builtin(&self, folder: &Path, files: &[File], problems: &mut Vec<Problem>) -> Vec<Layer> {
        let layers = self.read_files(files, Authority::Builtin, problems);
        if !files.iter().any(File::has_content) {
            let place = Place::whole_file(&folder.display().to_string());
            let message = "the built-in layer has no files here";
            let help = "name a copy of `rules/builtin`";
            problems.push(Problem::new(Code::Unreadable, place, message, help));
        }
        layers
    }

    fn read_files(&self, files: &[File], authority: Authority, problems: &mut Vec<Problem>) -> Vec<Layer> {
        let reader = self.reader(authority);
        let mut layers = Vec::new();
        for file in files {
            let name = file.path.display().to_string();
            match &file.content {
                Content::Bytes(bytes) => layers.extend(reader.read(&name, bytes, problems)),
                Content::Missing => problems.push(missing(&name)),
                Content::Unreadable(why) => problems.push(unreadable(&name, why)),
            }
        }
        layers
    }

    fn reader(&self, authority: Authority) -> Reader {
        Reader {
            authority,
            conventions: self.conventions,
        }
    }

    /// What a host runs on while its files are broken: the built-in layer and the top one, as far as they are valid.
    /// It records nothing, since a broken file may hold exclusions or secret patterns.
    pub(crate) fn fallback(&self) -> Arc<Policy> {
        let mut loaded = self.load_without_rules();
        let reader = self.reader(Authority::User);
        let no_record = reader.read("the fallback", b"record: false", &mut Vec::new());
        loaded.layers.extend(no_record);
        Arc::new(compile(loaded.policy.builtin.clone(), &loaded.layers, &mut Vec::new()))
    }

    /// Gives up the top layer, the built-in folder or both, if that is what it takes to be valid.
    fn load_without_rules(&self) -> Loaded {
        let both = Self {
            rules: Vec::new(),
            rules_are_optional: false,
            ..self.clone()
        };
        let builtin_alone = Self {
            top: None,
            ..both.clone()
        };
        let top_alone = Self {
            builtin: None,
            ..both.clone()
        };
        for attempt in [both, builtin_alone, top_alone] {
            let loaded = attempt.load();
            if loaded.is_valid() {
                return loaded;
            }
        }
        Self::default().load()
    }
}

impl Loaded {
    /// Whether the policy may be used.
    pub fn is_valid(&self) -> bool {
        self.problems
            .iter()
            .all(|problem| problem.code.severity() < Severity::Invalid)
    }

    /// The user's layers as one file, which gives the same policy. The same layers always give the same text.
    pub fn to_yaml(&self) -> Result<String, serde_yaml::Error> {
        serde_yaml::to_string(&merged(&self.layers))
    }
}

fn missing(name: &str) -> Problem {
    let message = "this path does not exist";
    Problem::new(
        Code::MissingPath,
        Place::whole_file(name),
        message,
        "check its spelling",
    )
}

fn unreadable(name: &str, why: &str) -> Problem {
    let message = format!("cannot read it: {why}");
    let help = "check its type and permissions";
    Problem::new(Code::Unreadable, Place::whole_file(name), message, help)
}

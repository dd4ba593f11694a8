//! Finds the policy's files, builds a policy from them, and keeps it current.

mod files;
mod live;
mod wakeups;

use std::{path::PathBuf, sync::Arc};

use files::{Content, File, Snapshot};
pub use live::{LivePolicy, Reload};

use crate::policy::{
    Builtin, Policy, compile,
    format::ROW,
    layer::{Authority, Layer},
    merged,
    source::{Code, Problem, Severity, Source},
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
    /// The plugin row's config, which is the top layer.
    pub row: Option<String>,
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

    /// `unchanged` is the compiled built-in layer, if its files are known to be as they were.
    fn build(&self, snapshot: Snapshot, unchanged: Option<Arc<Builtin>>) -> Loaded {
        let mut problems = Vec::new();
        let mut builtin_layers = Vec::new();
        let builtin = unchanged.unwrap_or_else(|| {
            let Some(folder) = &self.builtin else {
                return Builtin::embedded();
            };
            builtin_layers = read_all(&snapshot.builtin, Authority::Builtin, &mut problems);
            if !snapshot.builtin.iter().any(File::has_content) {
                let (message, help) = ("the built-in layer has no files here", "name a copy of `rules/builtin`");
                problems.push(whole_file(
                    Code::Unreadable,
                    &folder.display().to_string(),
                    message,
                    help,
                ));
            }
            Builtin::compile(&builtin_layers, &mut problems)
        });
        let mut layers = read_all(&snapshot.rules, Authority::User, &mut problems);
        problems.retain(|problem| problem.code != Code::MissingPath || !self.rules_are_optional);
        layers.extend(
            self.row
                .iter()
                .filter_map(|row| Layer::read(ROW, row.as_bytes(), Authority::User, &mut problems)),
        );
        let policy = Arc::new(compile(builtin, &layers, &mut problems));
        Loaded {
            policy,
            problems,
            layers,
            builtin_layers,
            snapshot,
        }
    }

    /// What a host runs on while its files are broken: the built-in layer and the row, as far as they are valid.
    /// It records nothing, since a broken file may hold exclusions or secret patterns.
    pub(crate) fn fallback(&self) -> Arc<Policy> {
        let attempts = [(&self.builtin, &self.row), (&self.builtin, &None), (&None, &self.row)];
        let load = |(builtin, row): (&Option<_>, &Option<_>)| {
            Self {
                builtin: builtin.clone(),
                row: row.clone(),
                ..Self::default()
            }
            .load()
        };
        let mut loaded = attempts
            .into_iter()
            .map(load)
            .find(Loaded::is_valid)
            .unwrap_or_else(|| Self::default().load());
        let off = Layer::read("the fallback", b"record: false", Authority::User, &mut Vec::new());
        loaded.layers.extend(off);
        Arc::new(compile(loaded.policy.builtin.clone(), &loaded.layers, &mut Vec::new()))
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

fn read_all(files: &[File], authority: Authority, problems: &mut Vec<Problem>) -> Vec<Layer> {
    let read = |file: &File| {
        let name = file.path.display().to_string();
        problems.push(match &file.content {
            Content::Bytes(bytes) => return Layer::read(&name, bytes, authority, problems),
            Content::Missing => whole_file(
                Code::MissingPath,
                &name,
                "this path does not exist",
                "check its spelling",
            ),
            Content::Unreadable(why) => whole_file(
                Code::Unreadable,
                &name,
                &format!("cannot read it: {why}"),
                "check its type and permissions",
            ),
        });
        None
    };
    files.iter().filter_map(read).collect()
}

fn whole_file(code: Code, name: &str, message: &str, help: &str) -> Problem {
    Problem::new(code, Source::new(name, "").place(0..0), message, help)
}

//! What a call proved. Apart from the words of a possible remedy, it is all digests.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::policy::format::Lack;

/// Stands for a thing that a failure can lack and a success can show. Memory only ever compares keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(pub i64);

/// The things that have a [`Key`]. A program belongs to the machine, and all else to a workspace.
#[derive(Debug, Clone, Copy)]
pub enum Thing<'t> {
    Program(&'t str),
    Module(&'t str),
    Path(&'t str),
    /// A file that can be run.
    Executable(&'t str),
    /// A whole category of blockers that one cure mends.
    Category(&'t str),
    /// A pass of a tool, or of a command such as `npm test`.
    Pass(&'t str),
    /// One exact call that gets as far as doing its work.
    Call(u64),
    /// A cure with these words that works.
    Cure(&'t str),
}

/// What a call showed to be there or to work.
#[derive(Debug, Default, Clone)]
pub struct Evidence {
    pub shows: Vec<Key>,
    pub cures: Vec<Cure>,
    pub deeds: Vec<Deed>,
    pub change: Change,
}

/// What a call did to files, least first. The journal keeps the number.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    #[default]
    None = 0,
    /// It may be why a later call works, and is no attempt at a fix: `mkdir`, a scratch file, an edit that failed.
    Possible = 1,
    /// It changed a file of the project.
    Edit = 2,
}

/// What would resolve a failure, and what it shows not to work.
#[derive(Debug, Default, Clone)]
pub struct Needs {
    pub resolved_by: Vec<Key>,
    /// The thing that it lacks.
    pub missing: Vec<Key>,
    pub failed_cures: Vec<Key>,
    /// `None` if the call is no shell line.
    pub attempt: Option<Attempt>,
    pub replaceable: Option<Replaceable>,
    /// Of a missing module.
    pub habitat: Habitat,
    /// The agent itself typed the missing program, and the line left `PATH` alone.
    pub is_missing_from_path: bool,
    /// More than text says so, which a file or a script of the workspace could have made up.
    pub is_proved_missing: bool,
    /// The step's program was found, and is what complains.
    pub is_of_running_program: bool,
}

/// The program of a failed step, where another may take its place.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Replaceable {
    /// The digests of its name, and of its name without any version.
    pub name: u64,
    pub program: u64,
    /// The digest of a use of it that has stand-ins of its own, such as `rg --files`.
    pub usage: Option<u64>,
    /// What a stand-in must have in common with it.
    #[serde(default)]
    pub likeness: Likeness,
}

/// How alike the arguments of two calls are, least first.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Likeness {
    #[default]
    None,
    FirstOperand,
    LastOperand,
    /// All of them, apart from flags that only change what is printed.
    Whole,
}

/// The digests of a call's arguments.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Given {
    pub first_operand: u64,
    pub last_operand: u64,
    pub operands: u64,
    pub flags: u64,
}

/// A command that may have mended something, and that succeeded.
#[derive(Debug, Clone)]
pub struct Cure {
    /// What it is known to provide, each with the words that would provide just that.
    pub provides: Vec<(Key, Option<Offer>)>,
    /// It installs packages, which may bring more than their names say.
    pub installs: bool,
    /// Where it puts them.
    pub habitat: Habitat,
    /// It can put a program on `PATH`.
    pub reaches_path: bool,
    /// The digests of the programs that it ran, without any version. It did not bring those.
    pub uses: Vec<u64>,
    /// The whole command.
    pub offer: Option<Offer>,
}

/// Where a module is looked for, or a package is put.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Habitat {
    /// Such as `python`. `None` for the system's packages, and if it is not known.
    pub ecosystem: Option<String>,
    /// The line chose an environment, as `.venv/bin/pip` does.
    pub is_isolated: bool,
}

/// A program that ran and did its work.
#[derive(Debug, Clone)]
pub struct Deed {
    pub attempt: Attempt,
    /// Its program only reads or moves files, so in another folder it does another job.
    pub is_of_files: bool,
    /// The missing programs whose place it may have taken.
    pub stands_in: Vec<StandIn>,
    /// How it was run, as far as that may be offered.
    pub way: Option<Way>,
}

/// What a step was to do, and how.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The program in any version, with its operands. Two attempts at one job share it.
    pub job: u64,
    #[serde(default)]
    pub given: Given,
    /// The words up to its program, the shell's set-up before it, and its folder.
    pub command: u64,
    pub setup: u64,
    pub folder: u64,
}

#[derive(Debug, Clone)]
pub struct StandIn {
    /// The missing program, without any version.
    pub program: u64,
    /// The arguments after its command, and how like the failed call's they must be.
    pub given: Given,
    pub likeness: Likeness,
    /// What to type in its place.
    pub command: String,
    /// It is found on `PATH`, and so works in any folder.
    pub is_bare: bool,
    /// The built-in rules list it by this very name.
    pub is_portable: bool,
}

/// Plain words that the agent typed.
#[derive(Debug, Clone)]
pub struct Way {
    /// From the workspace's root. It is empty there, and outside the workspace.
    pub folder: String,
    /// Such as `source .venv/bin/activate &&` and `PYTHONPATH=src`.
    pub setup: Vec<String>,
    /// How much of that comes before the change of folder.
    pub setup_at_root: usize,
    /// The variables that the set-up gives a value which must not be repeated.
    pub hidden_variables: Vec<String>,
    /// The words up to the program.
    pub command: String,
    pub relies_on: Vec<Key>,
    /// The files and folders that it names, from the workspace's root.
    pub paths: Vec<String>,
}

/// A cure as it may be offered.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub words: String,
    pub relies_on: Vec<Key>,
}

impl<'t> Thing<'t> {
    /// What a failure's subject names, if a success can show that thing.
    pub fn lacked(lack: Lack, subject: &'t str) -> Option<Self> {
        match lack {
            Lack::Program => Some(Self::Program(subject)),
            Lack::Module => Some(Self::Module(subject)),
            Lack::Path | Lack::Manifest => Some(Self::Path(subject)),
            Lack::Variable => None,
        }
    }

    pub fn key(self, workspace: &str) -> Key {
        match self {
            Self::Program(name) => Key::of(&["program", name]),
            // Python and its packages disagree on letter case and on `-`.
            Self::Module(name) => Key::of(&["module", workspace, &name.to_lowercase().replace('-', "_")]),
            Self::Path(path) => Key::of(&["path", workspace, path]),
            Self::Executable(path) => Key::of(&["executable", workspace, path]),
            Self::Category(name) => Key::of(&["category", workspace, name]),
            Self::Pass(name) => Key::of(&["pass", workspace, name]),
            Self::Call(digest) => Key::of(&["call", workspace]).with(digest),
            Self::Cure(words) => Key::of(&["cure", workspace, words]),
        }
    }
}

impl Key {
    pub fn of(parts: &[&str]) -> Self {
        Self(digest_of(parts.iter().copied()).cast_signed())
    }

    pub fn with(self, number: u64) -> Self {
        Self(xxh3_64_with_seed(&number.to_le_bytes(), self.0.cast_unsigned()).cast_signed())
    }
}

/// Stands for several texts in their order.
pub fn digest_of<'t>(parts: impl IntoIterator<Item = &'t str>) -> u64 {
    let with_next = |so_far, part: &str| xxh3_64_with_seed(part.as_bytes(), so_far);
    parts.into_iter().fold(0, with_next)
}

impl Habitat {
    /// Whether a module that is looked for here is found in a package that is put there.
    pub fn sees(&self, installed: &Self) -> bool {
        let is_of_ecosystem = self.ecosystem.is_none() || self.ecosystem == installed.ecosystem;
        is_of_ecosystem && (self.is_isolated || !installed.is_isolated)
    }
}

impl Given {
    pub fn likeness_to(&self, other: &Self) -> Likeness {
        if self == other {
            Likeness::Whole
        } else if self.last_operand == other.last_operand {
            Likeness::LastOperand
        } else if self.first_operand == other.first_operand {
            Likeness::FirstOperand
        } else {
            Likeness::None
        }
    }
}

impl Way {
    /// A command with the folder and the set-up before it.
    pub fn written(&self, command: &str) -> String {
        let mut words = self.setup.clone();
        if !self.folder.is_empty() {
            words.insert(self.setup_at_root.min(words.len()), format!("cd {} &&", self.folder));
        }
        words.push(command.into());
        words.join(" ").trim_end_matches([' ', '&']).into()
    }
}

impl Evidence {
    pub fn is_empty(&self) -> bool {
        self.shows.is_empty() && self.cures.is_empty() && self.deeds.is_empty() && self.change == Change::None
    }
}

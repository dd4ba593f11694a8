//! What memory knows beforehand: of each category of failure, and of what may mend one.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Advice;

/// What memory does with one category of failure.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CategoryLore {
    /// The category, without any status or signal.
    pub category: String,
    /// What its subject names as missing: a `program`, `module`, `path`, `variable` or `manifest`. Seeing that thing work, or installed, resolves it.
    pub lacks: Option<Lack>,
    /// Whether new sessions are told of it: `never` (the default), `always`, or only `withRemedy`.
    #[serde(default)]
    pub briefed: Briefed,
    /// The differences that may be offered as its remedy: another `program`, another `command` for the same program, a `setup` before it, or another `folder`.
    #[serde(default)]
    pub ways_round: Vec<WayRound>,
    /// What counts as a retry: the `sameCause` (the default); also, for a finding, the `sameCall` again; also anything of the `sameCategory`; or `never`.
    #[serde(default)]
    pub retry: Retry,
    /// What two of its blockers must share, besides their signature, for the second to be a retry: the `workspace` (the default), the `folder`, or the `job`, which is the program with its operands.
    #[serde(default)]
    pub counted_per: CountedPer,
    /// What failed, in words. They may use `${program}`, `${tool}`, `${subject}`, `${name}` and `${status}`.
    pub titles: Vec<Advice>,
    /// The title once it is a fact about the machine.
    pub title_on_machine: Option<Advice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Lack {
    Program,
    Module,
    Path,
    Variable,
    Manifest,
}

impl Lack {
    pub fn is_installable(self) -> bool {
        matches!(self, Self::Program | Self::Module)
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Briefed {
    #[default]
    Never,
    WithRemedy,
    Always,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum WayRound {
    Program,
    Command,
    Setup,
    Folder,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Retry {
    #[default]
    SameCause,
    SameCall,
    SameCategory,
    Never,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum CountedPer {
    #[default]
    Workspace,
    Folder,
    Job,
}

/// A command whose success mends a blocker.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CureRule {
    /// How it is called, as in a tool's `commands`. The entry with the longest command that fits is used.
    pub commands: Vec<String>,
    /// The fewest arguments that are not flags, its subcommand included.
    #[serde(default)]
    pub min_operands: u8,
    /// The most of those.
    pub max_operands: Option<u8>,
    /// What it installs under the names that it is given: a `module`, a `program`, or both.
    #[serde(default)]
    pub provides: Vec<Lack>,
    /// The language whose modules it installs, one of `ecosystems`. The system's own installers have none.
    pub ecosystem: Option<String>,
    /// If most of its packages bring no program, the programs that it is known to provide.
    #[serde(default)]
    pub programs: Vec<String>,
    /// Files that it makes in its folder.
    #[serde(default)]
    pub makes: Vec<String>,
    /// How the last line of its output starts when it has succeeded.
    #[serde(default)]
    pub last_lines: Vec<String>,
    /// Flags whose value says where to fetch from. With one it still installs, and is not offered.
    #[serde(default)]
    pub source_flags: Vec<String>,
    /// Categories that it mends in its workspace.
    #[serde(default)]
    pub mends: Vec<String>,
    /// Flags that a remedy repeats.
    #[serde(default)]
    pub kept_flags: Vec<String>,
    /// Flags that a remedy can do without. With a flag of neither list it is not offered.
    #[serde(default)]
    pub idle_flags: Vec<String>,
}

/// Commands that cannot succeed while a blocker stands.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProofRule {
    /// The blocker's category.
    pub category: String,
    /// The first words of each.
    pub commands: Vec<String>,
    /// It counts only if one of them failed, in the same folder and with the same arguments.
    #[serde(default)]
    pub same_arguments: bool,
}

/// Programs that do the job of others.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StandInRule {
    /// The programs that may be missing, or one use of such a program.
    pub missing: Vec<String>,
    /// The commands that can take their place.
    pub instead: Vec<String>,
    /// The two calls must end with the same argument, because these programs do many jobs.
    #[serde(default)]
    pub same_operand: bool,
    /// The letters of the short flags that a remedy repeats, where they follow the program.
    #[serde(default)]
    pub kept_letters: String,
    /// The letters of short flags with which it does another job, unless the two calls end with the same argument.
    #[serde(default)]
    pub other_letters: String,
}

/// What counts as evidence, and what a remedy may hold.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RemedyFacts {
    /// Commands that set up the shell for the rest of a line.
    pub set_ups: Vec<String>,
    /// Flags with which a tool exits 0 without having checked anything.
    pub asking_flags: Vec<String>,
    /// Flags that only change how much is printed.
    pub idle_flags: Vec<String>,
    /// Commands that change files, and are no attempt at a fix.
    pub chores: Vec<String>,
    /// For each language, texts of which one is in the line that names a missing module.
    pub ecosystems: BTreeMap<String, Vec<String>>,
    /// Commands whose success shows that a blocker is gone.
    pub proofs: Vec<ProofRule>,
    /// Commands that are given a script whose `import a, b` fails without those modules.
    pub importers: Vec<String>,
    /// Versions of programs that may be offered in other workspaces too.
    pub usual_versions: Vec<String>,
    /// Folders that hold the code of others. Nothing that worked in one is a remedy.
    pub foreign_folders: Vec<String>,
    /// Variables whose values are paths, and may be repeated.
    pub path_variables: Vec<String>,
    /// Flags of launchers whose value names a package or an environment, and may be repeated.
    pub naming_flags: Vec<String>,
    /// Programs with which a line gives no remedy.
    pub unsafe_programs: Vec<String>,
    /// A regex for flags with which a line gives no remedy.
    pub unsafe_flags: String,
}

//! Policy files as they are written. The field docs become the schema's descriptions and the reference page.

mod exits;
mod failures;
mod memory;
mod previews;
mod programs;
mod settings;
mod tools;

pub use exits::ExitRule;
pub use failures::{
    Advice, BehindZero, ErrorResults, FailureRule, Filing, Kind, Noise, Outcomes, Pick, StatusRule, ToolErrorRule,
};
pub use memory::{
    Briefed, CategoryLore, CountedPer, CureRule, Lack, ProofRule, RemedyFacts, Retry, StandInRule, WayRound,
};
pub use previews::PreviewFacts;
pub use programs::{Creates, FolderChange, Input, Keeps, Launcher, Platform, ProgramFacts, ShellFacts, Wraps};
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use settings::{Locale, Scope, Settings};
pub use tools::ToolFacts;

/// Keys that only the built-in layer may set.
pub const BUILTIN_KEYS: [&str; 20] = [
    "benignExits",
    "programs",
    "tools",
    "categories",
    "shell",
    "previews",
    "noise",
    "toolErrors",
    "errorResults",
    "statuses",
    "quotingTools",
    "hostNotices",
    "successes",
    "outcomes",
    "editingTools",
    "lore",
    "cures",
    "packages",
    "standIns",
    "remedies",
];

/// A dsh-policy rules file.
#[derive(JsonSchema)]
#[schemars(title = "dsh-policy rules", deny_unknown_fields)]
#[expect(
    dead_code,
    reason = "a file is read as its two halves; this type gives their joint schema"
)]
pub struct PolicyFile {
    #[schemars(flatten)]
    settings: Settings,
    #[schemars(flatten)]
    rules: Rules,
}

// An entry that broke the schema is `None`, so that the others keep their places and are still checked.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    /// Globs of tools whose failures are not tracked. Your lists add up and replace the default.
    #[schemars(with = "Option<Vec<String>>")]
    pub exclude_tools: Option<Vec<Option<String>>>,
    /// Exit statuses of your own programs that are answers and not errors.
    #[serde(default)]
    #[schemars(with = "Vec<ExitRule>")]
    pub extra_rules: Vec<Option<ExitRule>>,
    /// Failure patterns in short form, `category:regex`. Each is a blocker.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub patterns: Vec<Option<String>>,
    /// Failure patterns in full form.
    #[serde(default)]
    #[schemars(with = "Vec<FailureRule>")]
    pub failures: Vec<Option<FailureRule>>,
    /// Regexes for secrets. The group `secret`, or else the whole match, is never stored or shown.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub redact: Vec<Option<String>>,
    /// Built-in layer only: the table of documented answers.
    #[serde(default)]
    #[schemars(with = "Vec<ExitRule>")]
    pub benign_exits: Vec<Option<ExitRule>>,
    /// Built-in layer only: what programs do when they fail.
    #[serde(default)]
    #[schemars(with = "Vec<ProgramFacts>")]
    pub programs: Vec<Option<ProgramFacts>>,
    /// Built-in layer only: how each tool says that it failed, passed or had nothing to do.
    #[serde(default)]
    #[schemars(with = "Vec<ToolFacts>")]
    pub tools: Vec<Option<ToolFacts>>,
    /// Built-in layer only: causes that have no general wording, for `tools` to name.
    #[serde(default)]
    #[schemars(with = "Vec<Filing>")]
    pub categories: Vec<Option<Filing>>,
    /// Built-in layer only: facts about the shells.
    pub shell: Option<ShellFacts>,
    /// Built-in layer only: what is harmless in a call, and so is kept in its preview.
    pub previews: Option<PreviewFacts>,
    /// Built-in layer only: text that changes between two runs of one failure.
    #[serde(default)]
    #[schemars(with = "Vec<Noise>")]
    pub noise: Vec<Option<Noise>>,
    /// Built-in layer only: the host's error codes.
    #[serde(default)]
    #[schemars(with = "Vec<ToolErrorRule>")]
    pub tool_errors: Vec<Option<ToolErrorRule>>,
    /// Built-in layer only: errors that tools return as ordinary results.
    pub error_results: Option<ErrorResults>,
    /// Built-in layer only: statuses that have one meaning.
    #[serde(default)]
    #[schemars(with = "Vec<StatusRule>")]
    pub statuses: Vec<Option<StatusRule>>,
    /// Built-in layer only: tools that pass on the text of files, pages or other agents, which says nothing of how the call went.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub quoting_tools: Vec<Option<String>>,
    /// Built-in layer only: whole lines that an agent adds to a call's output. They are taken off before it is judged.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub host_notices: Vec<Option<String>>,
    /// Built-in layer only: regexes for how programs with no entry in `tools` say that a run passed. Behind exit 0 that outweighs error text before it.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub successes: Vec<Option<String>>,
    /// Built-in layer only: failures that need no pattern.
    pub outcomes: Option<Outcomes>,
    /// Built-in layer only: tools that change a file.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub editing_tools: Vec<Option<String>>,
    /// Built-in layer only: what memory does with each category of failure.
    #[serde(default)]
    #[schemars(with = "Vec<CategoryLore>")]
    pub lore: Vec<Option<CategoryLore>>,
    /// Built-in layer only: commands whose success mends a blocker.
    #[serde(default)]
    #[schemars(with = "Vec<CureRule>")]
    pub cures: Vec<Option<CureRule>>,
    /// Built-in layer only: the modules and programs that a package brings under other names.
    #[serde(default)]
    pub packages: BTreeMap<String, Vec<String>>,
    /// Built-in layer only: programs that do the job of others.
    #[serde(default)]
    #[schemars(with = "Vec<StandInRule>")]
    pub stand_ins: Vec<Option<StandInRule>>,
    /// Built-in layer only: what a remedy may hold.
    pub remedies: Option<RemedyFacts>,
}

/// Cases that `policy check` runs.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Examples {
    /// Cases that the rule must cover.
    #[serde(default, rename = "match")]
    pub matching: Vec<String>,
    /// Cases that the rule must leave alone.
    #[serde(default)]
    pub no_match: Vec<String>,
}

//! How each tool says that it failed, that it passed, and that it had nothing to do.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One tool's own words. `failed`, `findings` and `causes` also count behind a script, so no passing program may print them.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ToolFacts {
    /// A stable name. The ids of its rules start with it.
    #[schemars(length(min = 1, max = 100))]
    pub id: String,
    /// How it is called once launchers are taken off: a program, and then any subcommand or flags.
    pub commands: Vec<String>,
    /// The id of the failure rule or category that files `failed` and `findings`.
    pub category: String,
    /// Regexes for its verdict that the run failed. Its summary, with the count of what failed, comes first.
    #[serde(default)]
    pub failed: Vec<String>,
    /// Regexes for one finding that makes it fail, with the groups that the category's subject uses.
    #[serde(default)]
    pub findings: Vec<String>,
    /// Regexes for its wordings of other causes, by the id of the rule or category that files each.
    #[serde(default)]
    pub causes: BTreeMap<String, Vec<String>>,
    /// The same, for wordings so plain that they count only where the line names this tool.
    #[serde(default)]
    pub plain: BTreeMap<String, Vec<String>>,
    /// Commands that print some of its `plain` wordings when nothing is wrong. In a line with one, those prove nothing behind exit 0.
    #[serde(default)]
    pub lookalikes: Vec<String>,
    /// The id of the category that files exit 1 where none of its wordings is seen.
    pub otherwise: Option<String>,
    /// Regexes for its verdict that the run passed, which outweighs error text before it.
    #[serde(default)]
    pub passed: Vec<String>,
    /// It says `passed` once, of the whole run. Unless `failed` matches too, no error text before or after that counts behind exit 0.
    #[serde(default)]
    pub pass_is_final: bool,
    /// Regexes for its word that no test ran, although it exits 0. They count only if all of its output is seen, and no `passed` matches.
    #[serde(default)]
    pub idle: Vec<String>,
    /// Regexes for the lines with which it announces a script, and which do not show that the script went on.
    #[serde(default)]
    pub banner: Vec<String>,
    /// Flags with which it exits 0 whatever it finds.
    #[serde(default)]
    pub passes_with: Vec<String>,
    /// It runs the project's code, which may print any error text in a run that passes.
    #[serde(default)]
    pub runs_tests: bool,
    /// It runs whatever other tools the project names.
    #[serde(default)]
    pub runs_others: bool,
    /// Output text, which `policy check` judges.
    #[serde(default)]
    pub examples: ToolExamples,
}

/// What a tool prints in each case.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolExamples {
    /// Of runs that failed.
    #[serde(default)]
    pub failed: Vec<String>,
    /// Of runs that passed.
    #[serde(default)]
    pub passed: Vec<String>,
    /// Of runs in which no test ran.
    #[serde(default)]
    pub idle: Vec<String>,
}

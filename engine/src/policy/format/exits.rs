//! A rule that calls an exit status an answer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Examples;

/// An exit status that is an answer and not an error.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ExitRule {
    /// A stable name for the rule, which verdicts give as `ruleId`. The default is its command, with `-` for each space.
    #[schemars(length(min = 1, max = 200))]
    pub id: Option<String>,
    /// A program, or a program and its subcommand, such as `acme plan`.
    #[schemars(length(min = 1, max = 200))]
    pub command: String,
    /// The statuses that are answers. 0, 126 and 127 never are.
    pub exit_codes: Vec<u8>,
    /// What the status means, in a few words. The model reads it.
    #[schemars(length(min = 1, max = 500))]
    pub reason: String,
    /// Other reasons, for calls of which `reason` would be untrue. The first that applies is given.
    #[serde(default)]
    pub reasons: Vec<Reason>,
    /// One of these flags must be given.
    #[serde(default)]
    pub flags: Vec<String>,
    /// One of these flags must be given as well.
    #[serde(default)]
    pub and_flags: Vec<String>,
    /// None of these flags may be given.
    #[serde(default)]
    pub unless_flags: Vec<String>,
    /// No flag may be given but these and those in `flags` and `andFlags`.
    pub only_flags: Option<Vec<String>>,
    /// The fewest arguments that are not flags.
    #[serde(default)]
    pub min_operands: u8,
    /// The most arguments that are not flags.
    pub max_operands: Option<u8>,
    /// No argument that is not a flag may match this regex.
    pub unless_operand: Option<String>,
    /// A regex for the lines that the answer itself writes to stderr. Any other line there prevents a note.
    pub stderr: Option<String>,
    /// A regex that the answer must print. The call's stdout must be visible, and `\A\s*\z` means that it is empty.
    pub stdout: Option<String>,
    /// No operand may be a variable that the line sets, or come from one.
    #[serde(default)]
    pub unless_set: bool,
    /// Explain the status only when the command is the only one in its line.
    #[serde(default)]
    pub alone: bool,
    /// Where the status is documented.
    pub source: Option<String>,
    /// Shell lines, which `policy check` judges with each of `exitCodes` and no output.
    #[serde(default)]
    pub examples: Examples,
}

/// What a status means for some calls.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Reason {
    /// One of these flags is given.
    #[serde(default)]
    pub flags: Vec<String>,
    /// There may be at least this many arguments that are not flags.
    #[serde(default)]
    pub min_operands: u8,
    /// What the status then means.
    #[schemars(length(min = 1, max = 500))]
    pub reason: String,
}

impl ExitRule {
    /// The id as written, or its default.
    pub fn id(&self) -> String {
        self.id.clone().unwrap_or_else(|| self.command.replace(' ', "-"))
    }
}

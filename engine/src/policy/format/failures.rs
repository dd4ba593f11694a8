//! Rules that recognise a failure and name its cause.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Examples;

/// A pattern in the output of a call that failed.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FailureRule {
    /// A stable name for the rule, which verdicts give as `ruleId`. The default is its category.
    #[schemars(length(min = 1, max = 200))]
    pub id: Option<String>,
    /// The middle part of the signature, such as `licence-expired`.
    #[schemars(length(min = 1, max = 100))]
    pub category: String,
    /// What the output says. `^` and `$` match at each line. A group named `subject` tells one cause from another.
    pub regex: String,
    /// Other wordings of the same failure, tried in order after `regex`.
    #[serde(default)]
    pub also: Vec<String>,
    /// A `blocker` cannot be cured by retrying, and is the default. A `finding` is ordinary work, such as a failing test.
    #[serde(default)]
    pub kind: Kind,
    /// Builds the subject from `${group}`, `${program}` (with its subcommand), `${tool}` (without), `${operand}` (its last argument) and `${url}`. Empty text means that the category is the whole cause.
    pub subject: Option<String>,
    /// The subject is a path. It is made relative to the workspace, after the call's folder and any `cd` in the line.
    #[serde(default)]
    pub subject_is_path: bool,
    /// The subject names what is missing, such as a module or a host. Like a path, and the groups `file` and `test`, it is kept where it repeats a value of the call, unless that is marked as a secret.
    #[serde(default)]
    pub subject_is_name: bool,
    /// Which match gives the subject: the `first` (the default), the `last`, or the first with a count of `all`.
    #[serde(default)]
    pub pick: Pick,
    /// Apply only at these statuses.
    #[serde(default)]
    pub exit_codes: Vec<u8>,
    /// Apply only to a separate stderr, because ordinary output can look the same.
    #[serde(default)]
    pub only_stderr: bool,
    /// Whether a match proves a failure when the line exits 0 and a status was dropped: `never` (the default), `always`, only as the `last` thing printed, only `alone` (last, with nothing on the other stream), or only in a line `signed` by the program or the shell.
    #[serde(default)]
    pub behind_zero: BehindZero,
    /// The programs whose own message this is. Behind exit 0 it is then as good as signed. From any other program it is a child's, and counts only as the last thing printed.
    #[serde(default)]
    pub by: Vec<String>,
    /// It is a tool's own word that a run failed, which another run's word of success does not outweigh.
    #[serde(default)]
    pub is_verdict: bool,
    /// Try this pattern after all others, because it is a general shape.
    #[serde(default)]
    pub fallback: bool,
    /// One sentence for the reminder.
    #[serde(default)]
    pub advice: Advice,
    /// Output text, which `policy check` searches.
    #[serde(default)]
    pub examples: Examples,
}

impl FailureRule {
    /// The id as written, or its default.
    pub fn id(&self) -> String {
        self.id.as_ref().unwrap_or(&self.category).clone()
    }

    /// A rule with no wording yet.
    pub(crate) fn filed_as(filing: &Filing) -> Self {
        Self {
            id: filing.id.clone(),
            category: filing.category.clone(),
            kind: filing.kind,
            advice: filing.advice.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn filing(&self) -> Filing {
        Filing {
            id: self.id.clone(),
            category: self.category.clone(),
            kind: self.kind,
            advice: self.advice.clone(),
        }
    }

    /// How it files and names a failure, without what it looks for and when.
    pub(crate) fn without_wordings(&self) -> Self {
        Self {
            subject: self.subject.clone(),
            subject_is_path: self.subject_is_path,
            subject_is_name: self.subject_is_name,
            pick: self.pick,
            is_verdict: self.is_verdict,
            ..Self::filed_as(&self.filing())
        }
    }
}

/// Whether retrying can cure a failure.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(
    missing_docs,
    reason = "docs on variants would turn the schema's `enum` into a `oneOf`, with worse errors"
)]
pub enum Kind {
    #[default]
    Blocker,
    Finding,
}

impl Kind {
    /// The name that policy files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocker => "blocker",
            Self::Finding => "finding",
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    #[default]
    First,
    Last,
    All,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BehindZero {
    #[default]
    Never,
    Always,
    Last,
    Alone,
    Signed,
}

/// What to do instead of retrying. Where one language is missing, the other is used.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advice {
    /// In English.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub en: String,
    /// In Chinese.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub zh: String,
}

impl Advice {
    /// The English text, or else the Chinese.
    pub fn english(&self) -> &str {
        if self.en.is_empty() {
            self.zh.trim()
        } else {
            self.en.trim()
        }
    }

    /// The Chinese text, or else the English.
    pub fn chinese(&self) -> &str {
        if self.zh.is_empty() {
            self.en.trim()
        } else {
            self.zh.trim()
        }
    }
}

/// How to file a failure.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Filing {
    /// A stable name for the rule, which verdicts give as `ruleId`. The default is its category.
    #[schemars(length(min = 1, max = 200))]
    pub id: Option<String>,
    /// The middle part of the signature.
    pub category: String,
    /// Whether retrying can cure it.
    pub kind: Kind,
    /// One sentence for the reminder.
    pub advice: Advice,
}

impl Filing {
    /// The id as written, or its default.
    pub fn id(&self) -> String {
        self.id.as_ref().unwrap_or(&self.category).clone()
    }
}

/// What some of the host's error codes mean.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolErrorRule {
    /// The codes.
    #[serde(default)]
    pub codes: Vec<String>,
    /// How the messages begin, for a host that gives no code.
    #[serde(default)]
    pub messages: Vec<String>,
    /// How to file them. Without it they are cancellations, which never count.
    pub cause: Option<Filing>,
}

/// What some statuses mean, where no pattern says more.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StatusRule {
    /// The statuses.
    pub codes: Vec<i64>,
    /// One of these programs must be able to give the status, and the subject is the program that ran. Without this key the status is the whole cause.
    #[serde(default)]
    pub given_by: Vec<String>,
    /// How to file them.
    pub cause: Filing,
}

/// How to tell an error that a tool returns as an ordinary result.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ErrorResults {
    /// A regex for the names of the tools that may do so.
    pub tools: String,
    /// A regex for the names among them of tools that pass on stored text.
    pub unless_tools: String,
    /// A regex for the result.
    pub regex: String,
}

/// How to file the failures that an event states outright.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Outcomes {
    /// A tool error whose code is not in `toolErrors`.
    pub tool_error: Filing,
    /// A denial by the sandbox.
    pub sandbox: Filing,
    /// A timeout.
    pub timeout: Filing,
    /// A signal. Its name is added to the category.
    pub signal: Filing,
    /// A status from `exitFailureMin` up. The status is added to the category.
    pub status: Filing,
    /// A tool that exits 0 with nothing to do.
    pub idle: Filing,
    /// A status that a line prints and drops. The status is added to the category.
    pub printed_status: Filing,
    /// A PowerShell error record behind exit 0.
    pub error_record: Filing,
    /// A line that kills the shell that runs it.
    pub self_kill: Filing,
}

impl Outcomes {
    pub fn all(&self) -> [&Filing; 9] {
        let Self {
            tool_error,
            sandbox,
            timeout,
            signal,
            status,
            idle,
            printed_status,
            error_record,
            self_kill,
        } = self;
        [
            tool_error,
            sandbox,
            timeout,
            signal,
            status,
            idle,
            printed_status,
            error_record,
            self_kill,
        ]
    }
}

/// Text to mask in a subject.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    /// What to mask.
    pub regex: String,
    /// What to put in its place. `${1}` is the first group.
    pub with: String,
}

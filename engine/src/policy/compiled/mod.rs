//! The compiled, immutable policy.

mod builtin;
mod compile;
mod failures;
mod lore;
mod rules;
mod table;
mod tool_errors;
mod tools;

use std::sync::Arc;

pub use builtin::Builtin;
pub use compile::{compile, merged};
pub use failures::{Failure, FailureSet, Hit, Picked, Running};
use globset::GlobSet;
use jiff::Timestamp;
pub use rules::NEVER_ANSWERS;
use serde::Serialize;
pub use table::{Answer, Machine, Program, Table};
pub use tools::{Part, Tool, Tools, Wording};

use crate::{
    policy::{
        format::{Filing, Settings},
        matcher::PatternSet,
    },
    verdict::Digest,
};

/// Everything that the layers say, ready to judge with. It never changes; a reload builds another.
#[derive(Debug)]
pub struct Policy {
    pub(crate) settings: Settings,
    pub(crate) builtin: Arc<Builtin>,
    pub(crate) user: RuleSet,
    excluded: GlobSet,
    exclude_tools: Vec<String>,
    digest: Digest,
    pub(super) files: Vec<String>,
    loaded_at: Timestamp,
}

/// The kinds of rule that both the built-in layer and the user's can hold.
#[derive(Debug)]
pub struct RuleSet {
    pub table: Table,
    pub failures: FailureSet,
    pub redact: PatternSet<()>,
}

/// How many rules of each kind are in force.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each counts the list of its name")]
pub struct Counts {
    pub benign_exits: usize,
    pub programs: usize,
    pub failures: usize,
    pub tools: usize,
    pub extra_rules: usize,
    pub user_failures: usize,
    pub redact: usize,
}

impl Policy {
    /// The scalar keys, after all layers.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The globs of tools whose failures are not tracked.
    pub fn exclude_tools(&self) -> &[String] {
        &self.exclude_tools
    }

    /// Whether a tool's failures are not tracked.
    pub(crate) fn excludes(&self, tool: &str) -> bool {
        self.excluded.is_match(tool)
    }

    /// Names what the policy says.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The user's layers, lowest first.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// When it was compiled.
    pub fn loaded_at(&self) -> Timestamp {
        self.loaded_at
    }

    /// Every rule that calls a status an answer, the built-in ones first.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.rule_sets().flat_map(|rules| rules.table.answers())
    }

    /// Every failure pattern that is no tool's own, the built-in ones first.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        let all = self.rule_sets().flat_map(|rules| rules.failures.rules());
        all.filter(|failure| failure.wording.is_none())
    }

    /// Every tool whose words are known.
    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.builtin.tools.all()
    }

    /// The ways to file a failure that has no general pattern, such as a timeout or a tool's error, by id.
    pub fn filings(&self) -> Vec<&Filing> {
        let mut filings: Vec<_> = self.builtin.filings().collect();
        filings.sort_by_key(|filing| filing.id());
        filings.dedup_by_key(|filing| filing.id());
        filings
    }

    /// How many rules of each kind are in force.
    pub fn counts(&self) -> Counts {
        let builtin = &self.builtin.rules;
        Counts {
            benign_exits: builtin.table.answers().len(),
            programs: builtin.table.program_count(),
            failures: self.failures().filter(|failure| failure.builtin).count(),
            tools: self.tools().count(),
            extra_rules: self.user.table.answers().len(),
            user_failures: self.user.failures.rules().len(),
            redact: self.rule_sets().map(|rules| rules.redact.len()).sum(),
        }
    }

    /// Compiles what is otherwise compiled on first use, so that no tool call has to wait for it.
    pub(crate) fn warm(&self) {
        self.builtin.warm();
        for rules in self.rule_sets() {
            rules.failures.warm();
            rules.redact.warm();
        }
    }

    pub(crate) fn rule_sets(&self) -> impl Iterator<Item = &RuleSet> + Clone {
        [&self.builtin.rules, &self.user].into_iter()
    }
}

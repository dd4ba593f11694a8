//! Lints on layers as they are written, for what a compiled policy no longer shows.

use std::collections::HashMap;

use super::Lints;
use crate::policy::{
    NEVER_ANSWERS,
    format::ExitRule,
    layer::Layer,
    matcher::{Dialect, Pattern},
    source::{Code, Origin, Problem},
};

impl Lints {
    pub fn layers(&mut self, layers: &[Layer]) {
        self.conflicting_settings(layers);
        for layer in layers {
            self.exit_rules(layer);
            self.secret_patterns(layer);
            self.excluded_tools(layer);
        }
    }

    fn conflicting_settings(&mut self, layers: &[Layer]) {
        let mut last_set = HashMap::new();
        for layer in layers {
            for (key, _) in layer.scalars() {
                let origin = layer.origin.at(key);
                let Some(earlier) = last_set.insert(key, origin.clone()) else {
                    continue;
                };
                let message = format!("`{key}` is also set in {}", earlier.file());
                let help = "this one wins; remove the other";
                let problem = Problem::new(Code::ConflictingSetting, origin.key(), message, help);
                self.problems.push(problem.with(earlier.key(), "overridden"));
            }
        }
    }

    fn exit_rules(&mut self, layer: &Layer) {
        let extra = layer.entries("extraRules", &layer.rules.extra_rules);
        let table = layer.entries("benignExits", &layer.rules.benign_exits);
        // In the built-in table, a rule with no status reserves its command.
        let needs_status = layer.rules.benign_exits.is_empty();
        for (origin, rule) in extra.chain(table) {
            if needs_status && rule.exit_codes.is_empty() {
                let message = "this rule has no status";
                let help = "list the statuses that are answers";
                self.warn(Code::NeverMatches, &origin.at("exitCodes"), message, help);
            }
            self.statuses(&origin, rule);
            self.text(&origin.at("reason"), &rule.reason);
            if let Some(regex) = &rule.stderr {
                self.regex(&origin.at("stderr"), regex, &Pattern::new(regex, Dialect::Unicode));
            }
        }
    }

    fn statuses(&mut self, origin: &Origin, rule: &ExitRule) {
        for (position, status) in rule.exit_codes.iter().enumerate() {
            if NEVER_ANSWERS.contains(status) {
                let origin = origin.at(format_args!("exitCodes/{position}"));
                let message = format!("exit {status} is never an answer");
                let help = "0 is success, 126 is \"cannot run\" and 127 is \"not found\"; remove it";
                self.warn(Code::NeverMatches, &origin, &message, help);
            }
        }
    }

    fn secret_patterns(&mut self, layer: &Layer) {
        for (origin, regex) in layer.entries("redact", &layer.rules.redact) {
            self.regex(&origin, regex, &Pattern::new(regex, Dialect::Unicode));
        }
    }

    fn excluded_tools(&mut self, layer: &Layer) {
        let globs = layer.rules.exclude_tools.as_deref().unwrap_or_default();
        for (origin, glob) in layer.entries("excludeTools", globs) {
            self.text(&origin, glob);
            if !glob.is_empty() && glob.chars().all(|c| c == '*') {
                let help = "use `record: false` to keep no ledger";
                self.warn(Code::MatchesEverything, &origin, "this glob excludes every tool", help);
            }
        }
    }
}

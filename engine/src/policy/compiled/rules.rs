//! Compiles rules one at a time, and collects what makes any of them invalid.

use std::sync::Arc;

use globset::Glob;

use super::{Answer, Failure, FailureSet, Program, RuleSet, Table};
use crate::{
    limits::{REGEX_BYTES, REGEX_WEIGHT, TOTAL_REGEX_WEIGHT},
    policy::{
        format::{ExitRule, FailureRule, ProgramFacts},
        layer::Layer,
        matcher::{Dialect, Pattern},
        source::{Code, Origin, Problem},
    },
    text::one_line,
};

/// Success, "cannot run" and "not found".
pub const NEVER_ANSWERS: [u8; 3] = [0, 126, 127];
/// A regex with no literal text runs on every output, so it counts for more.
const ALWAYS_RUNS_FACTOR: usize = 20;

pub struct Compiler {
    builtin: bool,
    vets: bool,
    weight: usize,
    pub problems: Vec<Problem>,
}

impl Compiler {
    pub fn for_user() -> Self {
        Self {
            builtin: false,
            vets: true,
            weight: 0,
            problems: Vec::new(),
        }
    }

    pub fn for_builtin() -> Self {
        Self {
            builtin: true,
            ..Self::for_user()
        }
    }

    /// For the embedded layer, which the tests have vetted.
    pub fn trusting() -> Self {
        Self {
            vets: false,
            ..Self::for_builtin()
        }
    }

    pub fn rule_set(&mut self, table: Table, layers: &[Layer]) -> RuleSet {
        let (mut failures, mut redact) = (Vec::new(), Vec::new());
        // Full forms before short ones across all layers, so that merging the layers into one file keeps the order.
        for (origin, rule) in layers
            .iter()
            .flat_map(|layer| layer.entries("failures", &layer.rules.failures))
        {
            failures.push(self.failure(origin, rule.clone()));
        }
        for layer in layers {
            for (origin, short) in layer.entries("patterns", &layer.rules.patterns) {
                failures.extend(self.short_pattern(origin, short));
            }
            for (origin, regex) in layer.entries("redact", &layer.rules.redact) {
                redact.push((Arc::new(self.pattern(regex, &origin, "regex")), ()));
            }
        }
        RuleSet {
            table,
            failures: FailureSet::new(failures),
            redact: redact.into_iter().collect(),
        }
    }

    pub fn answer(&mut self, origin: Origin, rule: &ExitRule) -> Answer {
        let mut rule = ExitRule {
            command: one_line(&rule.command),
            reason: one_line(&rule.reason),
            ..rule.clone()
        };
        rule.exit_codes.retain(|code| !NEVER_ANSWERS.contains(code));
        if rule.command.is_empty() {
            self.report(
                Code::BadValue,
                &origin.at("command"),
                "this command is blank",
                "name a program",
            );
        }
        let stderr = rule.stderr.as_ref().map(|regex| self.pattern(regex, &origin, "stderr"));
        let unless_operand = rule
            .unless_operand
            .as_ref()
            .map(|regex| self.pattern(regex, &origin, "unlessOperand"));
        Answer {
            rule,
            origin,
            builtin: self.builtin,
            stderr,
            unless_operand,
        }
    }

    pub fn program(&mut self, origin: Origin, facts: &ProgramFacts) -> Program {
        let mut pattern = |regex: &Option<String>, key| regex.as_ref().map(|regex| self.pattern(regex, &origin, key));
        Program {
            unknown_if: pattern(&facts.unknown_if, "unknownIf"),
            message: pattern(&facts.message, "message"),
            notices: pattern(&facts.notices, "notices"),
            facts: facts.clone(),
            origin,
        }
    }

    fn short_pattern(&mut self, origin: Origin, short: &str) -> Option<Failure> {
        let is_category = |text: &str| !text.trim().is_empty() && !text.contains(['(', '[', '\\', '^', '|']);
        let Some((category, regex)) = short.split_once(':').filter(|(category, _)| is_category(category)) else {
            let help = "write `category:regex`, as in `build-fail:BUILD FAILED`";
            self.report(Code::BadValue, &origin, "this pattern has no category", help);
            return None;
        };
        let rule = FailureRule {
            category: category.into(),
            regex: regex.trim_start().into(),
            ..FailureRule::default()
        };
        Some(self.failure(origin, rule))
    }

    fn failure(&mut self, origin: Origin, mut rule: FailureRule) -> Failure {
        rule.category = one_line(&rule.category);
        let mut patterns = vec![Arc::new(self.pattern(&rule.regex, &origin, "regex"))];
        for (at, regex) in rule.also.iter().enumerate() {
            patterns.push(Arc::new(self.pattern(regex, &origin, format_args!("also/{at}"))));
        }
        Failure {
            rule,
            origin,
            builtin: self.builtin,
            patterns,
        }
    }

    pub fn pattern(&mut self, regex: &str, parent: &Origin, key: impl std::fmt::Display) -> Pattern {
        let pattern = Pattern::new(regex, if self.builtin { Dialect::Bytes } else { Dialect::Unicode });
        if self.vets
            && let Err((code, message, help)) = self.vet(&pattern, regex.len())
        {
            self.report(code, &parent.at(key), &message, help);
            return Pattern::stand_in();
        }
        pattern
    }

    fn vet(&mut self, pattern: &Pattern, bytes: usize) -> Result<(), (Code, String, &'static str)> {
        let too_large = || {
            (
                Code::Limit,
                "this regex is too large".into(),
                "lower its repeat counts, or use `+` in their place",
            )
        };
        if bytes > REGEX_BYTES {
            return Err(too_large());
        }
        if self.weight > TOTAL_REGEX_WEIGHT {
            return Ok(());
        }
        let vetting = pattern.vet().map_err(|fault| {
            let help = match &fault {
                text if text.contains("look-around") => "Rust regexes have no lookaround, so that matching takes bounded time; match the surrounding text and put `(?<subject>…)` around the part that you want",
                text if text.contains("backreference") => "Rust regexes have no backreferences, so that matching takes bounded time; repeat the group's pattern",
                _ => "put `\\` before a bracket or other sign that is meant as text",
            };
            (Code::BadRegex, format!("bad regex: {fault}"), help)
        })?;
        if vetting.weight > REGEX_WEIGHT {
            return Err(too_large());
        }
        self.weight += vetting.weight * if vetting.always_runs { ALWAYS_RUNS_FACTOR } else { 1 };
        if self.weight > TOTAL_REGEX_WEIGHT {
            let help = "give each some literal text, and prefer `\\S` or `[a-z]` to `\\w`, which is large";
            return Err((
                Code::Limit,
                "the regexes up to this one are together past the size limit".into(),
                help,
            ));
        }
        Ok(())
    }

    /// The valid `excludeTools` globs, or `None` if no layer has the key.
    pub fn tool_globs(&mut self, layers: &[Layer]) -> Option<Vec<String>> {
        let mut globs = None;
        for (layer, list) in layers
            .iter()
            .filter_map(|layer| Some((layer, layer.rules.exclude_tools.as_ref()?)))
        {
            let globs: &mut Vec<String> = globs.get_or_insert_default();
            for (origin, glob) in layer.entries("excludeTools", list) {
                match Glob::new(glob.trim()) {
                    Ok(_) => globs.push(glob.trim().into()),
                    Err(error) => {
                        let help = "`*` is any text, `?` one character, and `[` and `{` must be closed";
                        self.report(Code::BadGlob, &origin, &format!("bad glob: {}", error.kind()), help);
                    }
                }
            }
        }
        globs
    }

    pub fn report(&mut self, code: Code, origin: &Origin, message: &str, help: &str) {
        self.problems.push(Problem::new(code, origin.place(), message, help));
    }
}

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
    author: Author,
    /// Of all regexes so far.
    weight: usize,
    pub problems: Vec<Problem>,
}

/// Whose rules are being compiled.
#[derive(Clone, Copy, PartialEq)]
enum Author {
    User,
    /// A built-in layer from a folder.
    Builtin,
    /// The tests have vetted it.
    Embedded,
}

/// Why a regex cannot be used.
struct Refusal {
    code: Code,
    message: String,
    help: &'static str,
}

impl Compiler {
    pub fn for_user() -> Self {
        Self::of(Author::User)
    }

    pub fn for_builtin() -> Self {
        Self::of(Author::Builtin)
    }

    pub fn trusting() -> Self {
        Self::of(Author::Embedded)
    }

    fn of(author: Author) -> Self {
        Self {
            author,
            weight: 0,
            problems: Vec::new(),
        }
    }

    fn is_builtin(&self) -> bool {
        self.author != Author::User
    }

    /// `of_tools` are the failure rules that the layers' tools make.
    pub fn rule_set(&mut self, table: Table, layers: &[Layer], of_tools: Vec<Failure>) -> RuleSet {
        // Full forms before short ones across all layers, so that merging the layers into one file keeps the order.
        let mut failures = Vec::new();
        for (origin, rule) in layers
            .iter()
            .flat_map(|layer| layer.entries("failures", &layer.rules.failures))
        {
            failures.push(self.failure(origin, rule.clone()));
        }
        for (origin, short) in layers
            .iter()
            .flat_map(|layer| layer.entries("patterns", &layer.rules.patterns))
        {
            failures.extend(self.short_pattern(origin, short));
        }
        failures.extend(of_tools);
        let mut redact = Vec::new();
        for (origin, regex) in layers
            .iter()
            .flat_map(|layer| layer.entries("redact", &layer.rules.redact))
        {
            redact.push((Arc::new(self.pattern(regex, &origin, "regex")), ()));
        }
        RuleSet {
            table,
            failures: FailureSet::new(failures),
            redact: redact.into_iter().collect(),
        }
    }

    pub fn answer(&mut self, origin: Origin, written: &ExitRule) -> Answer {
        let mut rule = written.clone();
        rule.command = one_line(&rule.command);
        rule.reason = one_line(&rule.reason);
        for other in &mut rule.reasons {
            other.reason = one_line(&other.reason);
        }
        rule.exit_codes.retain(|code| !NEVER_ANSWERS.contains(code));
        if rule.command.is_empty() {
            self.report(
                Code::BadValue,
                &origin.at("command"),
                "this command is blank",
                "name a program",
            );
        }
        Answer {
            stderr: self.optional_pattern(&rule.stderr, &origin, "stderr"),
            stdout: self.optional_pattern(&rule.stdout, &origin, "stdout"),
            unless_operand: self.optional_pattern(&rule.unless_operand, &origin, "unlessOperand"),
            builtin: self.is_builtin(),
            rule,
            origin,
        }
    }

    pub fn program(&mut self, origin: Origin, facts: &ProgramFacts) -> Program {
        Program {
            unknown_if: self.optional_pattern(&facts.unknown_if, &origin, "unknownIf"),
            message: self.optional_pattern(&facts.message, &origin, "message"),
            notices: self.optional_pattern(&facts.notices, &origin, "notices"),
            omissions: self.optional_pattern(&facts.omissions, &origin, "omissions"),
            last_word: self.optional_pattern(&facts.last_word, &origin, "lastWord"),
            facts: facts.clone(),
            origin,
        }
    }

    /// `category:regex`
    fn short_pattern(&mut self, origin: Origin, short: &str) -> Option<Failure> {
        let (category, regex) = short.split_once(':').unwrap_or_default();
        let looks_like_regex = category.contains(['(', '[', '\\', '^', '|']);
        if category.trim().is_empty() || looks_like_regex {
            let help = "write `category:regex`, as in `build-fail:BUILD FAILED`";
            self.report(Code::BadValue, &origin, "this pattern has no category", help);
            return None;
        }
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
            builtin: self.is_builtin(),
            patterns,
            wording: None,
        }
    }

    fn optional_pattern(&mut self, regex: &Option<String>, parent: &Origin, key: &str) -> Option<Pattern> {
        Some(self.pattern(regex.as_ref()?, parent, key))
    }

    /// The regex at a key of `parent`. One that is refused is reported, and matches nothing.
    pub fn pattern(&mut self, regex: &str, parent: &Origin, key: impl std::fmt::Display) -> Pattern {
        let dialect = if self.is_builtin() {
            Dialect::Bytes
        } else {
            Dialect::Unicode
        };
        let pattern = Pattern::new(regex, dialect);
        if self.author == Author::Embedded {
            return pattern;
        }
        let Err(refusal) = self.vet(&pattern, regex.len()) else {
            return pattern;
        };
        self.report(refusal.code, &parent.at(key), &refusal.message, refusal.help);
        Pattern::stand_in()
    }

    fn vet(&mut self, pattern: &Pattern, bytes: usize) -> Result<(), Refusal> {
        if bytes > REGEX_BYTES {
            return Err(Refusal::too_large());
        }
        // The policy is invalid already, and going on would take ever longer.
        if self.weight > TOTAL_REGEX_WEIGHT {
            return Ok(());
        }
        let vetting = pattern.vet().map_err(|mistake| Refusal::bad_syntax(&mistake))?;
        if vetting.weight > REGEX_WEIGHT {
            return Err(Refusal::too_large());
        }
        self.weight += vetting.weight * if vetting.always_runs { ALWAYS_RUNS_FACTOR } else { 1 };
        if self.weight > TOTAL_REGEX_WEIGHT {
            return Err(Refusal::too_many());
        }
        Ok(())
    }

    /// The valid `excludeTools` globs, or `None` if no layer has the key.
    pub fn tool_globs(&mut self, layers: &[Layer]) -> Option<Vec<String>> {
        if layers.iter().all(|layer| layer.rules.exclude_tools.is_none()) {
            return None;
        }
        let mut globs = Vec::new();
        for layer in layers {
            let list = layer.rules.exclude_tools.as_deref().unwrap_or_default();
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
        Some(globs)
    }

    pub fn report(&mut self, code: Code, origin: &Origin, message: &str, help: &str) {
        self.problems.push(Problem::new(code, origin.place(), message, help));
    }
}

impl Refusal {
    fn too_large() -> Self {
        let help = "lower its repeat counts, or use `+` in their place";
        Self {
            code: Code::Limit,
            message: "this regex is too large".into(),
            help,
        }
    }

    fn too_many() -> Self {
        let message = "the regexes up to this one are together past the size limit".into();
        let help = "give each some literal text, and prefer `\\S` or `[a-z]` to `\\w`, which is large";
        Self {
            code: Code::Limit,
            message,
            help,
        }
    }

    fn bad_syntax(mistake: &str) -> Self {
        let help = if mistake.contains("look-around") {
            "Rust regexes have no lookaround, so that matching takes bounded time; \
             match the surrounding text and put `(?<subject>…)` around the part that you want"
        } else if mistake.contains("backreference") {
            "Rust regexes have no backreferences, so that matching takes bounded time; repeat the group's pattern"
        } else {
            "put `\\` before a bracket or other sign that is meant as text"
        };
        Self {
            code: Code::BadRegex,
            message: format!("bad regex: {mistake}"),
            help,
        }
    }
}

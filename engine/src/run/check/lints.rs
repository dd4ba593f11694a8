//! Warnings: valid policy that probably does not do what was meant.

use std::{collections::HashMap, hash::Hash};

use crate::policy::{
    Answer, Failure, NEVER_ANSWERS,
    layer::Layer,
    matcher::{Dialect, Pattern},
    source::{Code, Origin, Problem},
};

/// Texts with nothing in common. A pattern that matches them all matches any output.
const UNLIKE_TEXTS: [&str; 3] = ["all is well", "12 passed", "Done."];

#[derive(Default)]
pub struct Lints {
    pub problems: Vec<Problem>,
}

impl Lints {
    pub fn settings(&mut self, layers: &[Layer]) {
        let mut earlier = HashMap::new();
        for (layer, (key, _)) in layers
            .iter()
            .flat_map(|layer| layer.scalars().map(move |scalar| (layer, scalar)))
        {
            if let Some(first) = earlier.insert(key, layer.origin.at(key)) {
                let message = format!("`{key}` is also set in {}", first.file());
                let problem = Problem::new(
                    Code::ConflictingSetting,
                    layer.origin.at(key).key(),
                    message,
                    "this one wins; remove the other",
                );
                self.problems.push(problem.with(first.key(), "overridden"));
            }
        }
    }

    /// What only the text as written shows.
    pub fn layer(&mut self, layer: &Layer) {
        let rules = &layer.rules;
        for (origin, rule) in layer
            .entries("extraRules", &rules.extra_rules)
            .chain(layer.entries("benignExits", &rules.benign_exits))
        {
            // In the built-in table, a rule with no status reserves its command.
            if rule.exit_codes.is_empty() && rules.benign_exits.is_empty() {
                self.warn(
                    Code::NeverMatches,
                    &origin.at("exitCodes"),
                    "this rule has no status",
                    "list the statuses that are answers",
                );
            }
            for (at, status) in rule
                .exit_codes
                .iter()
                .enumerate()
                .filter(|(_, status)| NEVER_ANSWERS.contains(status))
            {
                let help = "0 is success, 126 is \"cannot run\" and 127 is \"not found\"; remove it";
                self.warn(
                    Code::NeverMatches,
                    &origin.at(format_args!("exitCodes/{at}")),
                    &format!("exit {status} is never an answer"),
                    help,
                );
            }
            self.text(&origin.at("reason"), &rule.reason);
            if let Some(regex) = &rule.stderr {
                self.regex(&origin.at("stderr"), regex, &Pattern::new(regex, Dialect::Unicode));
            }
        }
        for (origin, regex) in layer.entries("redact", &rules.redact) {
            self.regex(&origin, regex, &Pattern::new(regex, Dialect::Unicode));
        }
        for (origin, glob) in layer.entries("excludeTools", rules.exclude_tools.as_deref().unwrap_or_default()) {
            self.text(&origin, glob);
            if glob.chars().all(|c| c == '*') && !glob.is_empty() {
                self.warn(
                    Code::MatchesEverything,
                    &origin,
                    "this glob excludes every tool",
                    "use `record: false` to keep no ledger",
                );
            }
        }
    }

    pub fn answers(&mut self, answers: &[&Answer]) {
        for Answer {
            rule, origin, builtin, ..
        } in answers
        {
            if !builtin
                && rule
                    .command
                    .contains(['|', '&', ';', '<', '>', '(', '$', '*', '"', '\'', '“', '‘'])
            {
                let help = "name one program, and perhaps its subcommand, in plain words";
                self.warn(
                    Code::NeverMatches,
                    &origin.at("command"),
                    "`command` is not a shell line or a pattern",
                    help,
                );
            }
            for (at, flag) in rule.flags.iter().enumerate() {
                let origin = origin.at(format_args!("flags/{at}"));
                if !flag.starts_with('-') || flag.contains(char::is_whitespace) {
                    let help = "a flag is one word that starts with `-`; a subcommand goes in `command`";
                    self.warn(Code::NeverMatches, &origin, &format!("`{flag}` is not a flag"), help);
                } else if rule.unless_flags.contains(flag) {
                    self.warn(
                        Code::NeverMatches,
                        &origin,
                        &format!("`{flag}` is both needed and forbidden"),
                        "remove one",
                    );
                }
            }
            if rule.max_operands.is_some_and(|most| most < rule.min_operands) {
                self.warn(
                    Code::NeverMatches,
                    &origin.at("maxOperands"),
                    "this is less than `minOperands`",
                    "raise it",
                );
            }
        }
        let claims = answers.iter().flat_map(|Answer { rule, origin, .. }| {
            let conditions = (
                &rule.flags,
                &rule.and_flags,
                &rule.unless_flags,
                rule.min_operands,
                rule.max_operands,
            );
            rule.exit_codes
                .iter()
                .map(move |status| ((&rule.command, conditions, status), origin))
        });
        self.duplicates(claims, "an earlier rule already explains this command and status");
    }

    pub fn failures(&mut self, failures: &[&Failure]) {
        for Failure {
            rule, origin, patterns, ..
        } in failures
        {
            let keys = std::iter::once("regex".into()).chain((0..).map(|at| format!("also/{at}")));
            for ((regex, pattern), key) in std::iter::once(&rule.regex).chain(&rule.also).zip(patterns).zip(keys) {
                self.regex(&origin.at(key), regex, pattern);
            }
            let Some(template) = &rule.subject else { continue };
            let groups: Vec<String> = patterns
                .iter()
                .filter_map(|pattern| pattern.vet().ok())
                .flat_map(|vetting| vetting.groups)
                .collect();
            for name in crate::policy::template::names(template) {
                if !matches!(name, "program" | "operand") && !groups.iter().any(|group| group == name) {
                    let help = format!("name one with `(?<{name}>…)`");
                    self.warn(
                        Code::UnknownGroup,
                        &origin.at("subject"),
                        &format!("the regex has no group `{name}`"),
                        &help,
                    );
                }
            }
        }
        let regexes = failures.iter().map(|failure| {
            (
                (&failure.rule.regex, &failure.rule.exit_codes, failure.builtin),
                &failure.origin,
            )
        });
        self.duplicates(regexes, "another rule has this regex, and is tried first");
    }

    fn regex(&mut self, origin: &Origin, regex: &str, pattern: &Pattern) {
        self.text(origin, regex);
        let Some(vetting) = pattern.vet().ok().filter(|_| !pattern.is_stand_in()) else {
            return;
        };
        if vetting.never_matches {
            self.warn(
                Code::NeverMatches,
                origin,
                "no text can match this regex",
                "write `\\$` or `\\^` for the sign itself",
            );
        } else if vetting.always_runs && UNLIKE_TEXTS.iter().all(|text| pattern.is_match(text))
            || vetting.is_short && pattern.is_match("")
        {
            let help = "look for a stray `|`, `*` or `?`, and name some text that must be there";
            self.warn(Code::MatchesEverything, origin, "this regex matches any output", help);
        } else if regex.starts_with('/') && ["/i", "/g", "/m", "/gi"].iter().any(|flags| regex.ends_with(flags)) {
            self.warn(
                Code::NeverMatches,
                origin,
                "the slashes and flags are read as text",
                "drop them; start with `(?i)` to ignore letter case",
            );
        }
    }

    fn text(&mut self, origin: &Origin, text: &str) {
        if text.contains('\x08') {
            self.warn(
                Code::OddCharacter,
                origin,
                "double quotes turned `\\b` into a backspace",
                "use single quotes",
            );
        } else if let Some(odd) = text
            .chars()
            .find(|&c| (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{a0}' | '\u{200b}' | '\u{feff}'))
        {
            let message = format!("this holds the invisible character U+{:04X}", u32::from(odd));
            self.warn(Code::OddCharacter, origin, &message, "retype it, in single quotes");
        } else if text.starts_with(['“', '‘']) && text.ends_with(['”', '’']) {
            self.warn(
                Code::OddCharacter,
                origin,
                "curly quotes are read as part of the text",
                "use straight ones",
            );
        }
        let place = origin.place();
        let after = place.source.text().get(place.span.end..).unwrap_or_default();
        let is_cut = after
            .strip_prefix(" #")
            .is_some_and(|comment| comment.starts_with(|c: char| !c.is_whitespace()));
        if is_cut && !place.text().starts_with(['\'', '"']) {
            self.warn(
                Code::CutByComment,
                origin,
                "` #` starts a comment, so the value ends here",
                "put the value in single quotes",
            );
        }
    }

    fn duplicates<'o, K: Eq + Hash>(&mut self, rules: impl Iterator<Item = (K, &'o Origin)>, message: &str) {
        let mut firsts = HashMap::new();
        let mut reported = None;
        for (key, origin) in rules {
            let first = *firsts.entry(key).or_insert(origin);
            if !std::ptr::eq(first, origin)
                && reported.replace(std::ptr::from_ref(origin)) != Some(std::ptr::from_ref(origin))
            {
                let problem = Problem::new(Code::DuplicateRule, origin.place(), message, "remove one of them");
                self.problems.push(problem.with(first.place(), "the other rule"));
            }
        }
    }

    fn warn(&mut self, code: Code, origin: &Origin, message: &str, help: &str) {
        self.problems.push(Problem::new(code, origin.place(), message, help));
    }
}

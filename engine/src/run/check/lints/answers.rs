//! Lints on the rules that call a status an answer.

use std::collections::HashMap;

use super::Lints;
use crate::policy::{Answer, format::ExitRule, source::Code};

/// Signs of a shell line or a pattern, which no program has in its name.
const NOT_IN_A_NAME: [char; 12] = ['|', '&', ';', '<', '>', '(', '$', '*', '"', '\'', '“', '‘'];

/// One status of the calls that a rule covers.
#[derive(PartialEq, Eq, Hash)]
struct Claim<'r> {
    command: &'r str,
    flags: &'r [String],
    and_flags: &'r [String],
    unless_flags: &'r [String],
    min_operands: u8,
    max_operands: Option<u8>,
    status: u8,
}

impl<'r> Claim<'r> {
    fn of(rule: &'r ExitRule, status: u8) -> Self {
        Self {
            command: &rule.command,
            flags: &rule.flags,
            and_flags: &rule.and_flags,
            unless_flags: &rule.unless_flags,
            min_operands: rule.min_operands,
            max_operands: rule.max_operands,
            status,
        }
    }
}

impl Lints {
    pub fn answers(&mut self, answers: &[&Answer]) {
        for answer in answers {
            self.command(answer);
            self.flags(answer);
            self.operands(answer);
        }
        self.duplicate_answers(answers);
    }

    fn command(&mut self, answer: &Answer) {
        if !answer.builtin && answer.rule.command.contains(NOT_IN_A_NAME) {
            let message = "`command` is not a shell line or a pattern";
            let help = "name one program, and perhaps its subcommand, in plain words";
            self.warn(Code::NeverMatches, &answer.origin.at("command"), message, help);
        }
    }

    fn flags(&mut self, answer: &Answer) {
        for (position, flag) in answer.rule.flags.iter().enumerate() {
            let origin = answer.origin.at(format_args!("flags/{position}"));
            if !flag.starts_with('-') || flag.contains(char::is_whitespace) {
                let message = format!("`{flag}` is not a flag");
                let help = "a flag is one word that starts with `-`; a subcommand goes in `command`";
                self.warn(Code::NeverMatches, &origin, &message, help);
            } else if answer.rule.unless_flags.contains(flag) {
                let message = format!("`{flag}` is both needed and forbidden");
                self.warn(Code::NeverMatches, &origin, &message, "remove one");
            }
        }
    }

    fn operands(&mut self, answer: &Answer) {
        let rule = &answer.rule;
        if rule.max_operands.is_some_and(|most| most < rule.min_operands) {
            let origin = answer.origin.at("maxOperands");
            self.warn(
                Code::NeverMatches,
                &origin,
                "this is less than `minOperands`",
                "raise it",
            );
        }
    }

    /// Warns once of a rule, however many of its statuses are taken.
    fn duplicate_answers(&mut self, answers: &[&Answer]) {
        let mut claimed = HashMap::new();
        for answer in answers {
            let claims = || {
                answer
                    .rule
                    .exit_codes
                    .iter()
                    .map(|&status| Claim::of(&answer.rule, status))
            };
            if let Some(&first) = claims().find_map(|claim| claimed.get(&claim)) {
                let message = "an earlier rule already explains this command and status";
                self.warn_of_duplicate(&answer.origin, first, message);
            }
            for claim in claims() {
                claimed.entry(claim).or_insert(&answer.origin);
            }
        }
    }
}

//! Whether an exit rule covers a call.

use super::{Codes, Meaning, Step, args::Args, call::Rule};
use crate::shell::syntax::{Variables, Word};

impl<'p> Rule<'p> {
    /// Gives a step this rule's statuses: as answers if it surely covers the call, and as unexplained if it only may.
    pub fn apply(&self, step: &mut Step<'p>, args: &Args<'_>, variables: &Variables) {
        let rule = &self.answer.rule;
        let may_have_needed = |names: &[String]| names.is_empty() || args.may_have(names);
        if rule.exit_codes.is_empty() || !may_have_needed(&rule.flags) || !may_have_needed(&rule.and_flags) {
            return;
        }
        let is_explained = |step: &Step<'_>| {
            step.answers
                .iter()
                .any(|known| known.answer.rule.exit_codes == rule.exit_codes)
        };
        if is_explained(step) {
            return;
        }
        if self.flags_fit(args) && self.operands_fit(args, variables) {
            step.unexplained.retain(|codes| *codes != Codes::Only(&rule.exit_codes));
            step.answers.push(Meaning {
                answer: self.answer,
                reason: self.reason(args),
            });
        } else {
            step.unexplained.push(Codes::Only(&rule.exit_codes));
        }
    }

    fn flags_fit(&self, args: &Args<'_>) -> bool {
        let rule = &self.answer.rule;
        let has_needed = |names: &[String]| names.is_empty() || args.has(names);
        if !has_needed(&rule.flags) || !has_needed(&rule.and_flags) || args.may_have(&rule.unless_flags) {
            return false;
        }
        match &rule.only_flags {
            Some(allowed) => args.has_only(&[allowed, &rule.flags, &rule.and_flags]),
            None => true,
        }
    }

    fn operands_fit(&self, args: &Args<'_>, variables: &Variables) -> bool {
        let rule = &self.answer.rule;
        let operands = args.operands.get(self.skipped..).unwrap_or_default();
        if operands.iter().any(|word| self.bars(word, variables)) {
            return false;
        }
        let surely_there = operands.iter().filter(|word| !(word.splits && word.expands)).count();
        if surely_there + usize::from(args.is_open_ended) < rule.min_operands.into() {
            return false;
        }
        match rule.max_operands {
            Some(most) => !args.may_have_operands(self.skipped + usize::from(most) + 1),
            None => true,
        }
    }

    fn bars(&self, operand: &Word, variables: &Variables) -> bool {
        let is_set = operand.expands || variables.is_assigned(&operand.text);
        let barred = self.answer.unless_operand.as_ref();
        (self.answer.rule.unless_set && is_set) || barred.is_some_and(|barred| barred.is_match(&operand.text))
    }

    fn reason(&self, args: &Args<'_>) -> &'p str {
        let rule = &self.answer.rule;
        let other = rule.reasons.iter().find(|other| {
            let has_flag = other.flags.is_empty() || args.seems_to_have(&other.flags);
            has_flag && args.may_have_operands(self.skipped + usize::from(other.min_operands))
        });
        other.map_or(&rule.reason, |other| &other.reason)
    }
}

//! Warns of a user's rule that would explain away what the built-in layer knows to be a failure. It never can.

use super::Lints;
use crate::policy::{Answer, Failure, Policy, source::Code};

impl Lints {
    pub fn weakening(&mut self, policy: &Policy) {
        let blockers: Vec<_> = policy
            .failures()
            .filter(|failure| failure.is_builtin_blocker())
            .collect();
        for answer in policy.answers().filter(|answer| !answer.builtin) {
            self.wide_stderr(answer, &blockers);
        }
    }

    /// The blockers' own examples stand for what other programs and the shell complain of.
    fn wide_stderr(&mut self, answer: &Answer, blockers: &[&Failure]) {
        let Some(allowed) = &answer.stderr else {
            return;
        };
        for blocker in blockers {
            if let Some(complaint) = blocker
                .rule
                .examples
                .matching
                .iter()
                .find(|text| allowed.is_match(text))
            {
                let message = format!("this also covers `{complaint}`, which stays a failure whatever the rule says");
                let help = "match only the lines that the answer itself writes, from `^` to `$`";
                return self.warn(Code::Weakening, &answer.origin.at("stderr"), &message, help);
            }
        }
    }
}

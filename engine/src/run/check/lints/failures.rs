//! Lints on failure patterns.

use std::collections::HashMap;

use super::Lints;
use crate::policy::{Failure, source::Code, template};

/// What a subject's template may name besides the regex's groups.
const NAMES_FROM_THE_CALL: [&str; 4] = ["program", "tool", "operand", "url"];

impl Lints {
    pub fn failures(&mut self, failures: &[&Failure]) {
        for failure in failures {
            self.wordings(failure);
            self.subject(failure);
        }
        self.duplicate_failures(failures);
    }

    /// A rule's patterns are its `regex` and then its `also`, in order.
    fn wordings(&mut self, failure: &Failure) {
        let Some((first, others)) = failure.patterns.split_first() else {
            return;
        };
        self.regex(&failure.origin.at("regex"), &failure.rule.regex, first);
        for (position, (regex, pattern)) in failure.rule.also.iter().zip(others).enumerate() {
            let origin = failure.origin.at(format_args!("also/{position}"));
            self.regex(&origin, regex, pattern);
        }
    }

    fn subject(&mut self, failure: &Failure) {
        // A built-in rule's subject also serves the tools' wordings, which have groups of their own.
        let Some(template) = failure.rule.subject.as_ref().filter(|_| !failure.builtin) else {
            return;
        };
        let vettings = failure.patterns.iter().filter_map(|pattern| pattern.vet().ok());
        let groups: Vec<String> = vettings.flat_map(|vetting| vetting.groups).collect();
        for name in template::names(template) {
            if NAMES_FROM_THE_CALL.contains(&name) || groups.iter().any(|group| group == name) {
                continue;
            }
            let message = format!("the regex has no group `{name}`");
            let help = format!("name one with `(?<{name}>…)`");
            self.warn(Code::UnknownGroup, &failure.origin.at("subject"), &message, &help);
        }
    }

    fn duplicate_failures(&mut self, failures: &[&Failure]) {
        let mut firsts = HashMap::new();
        for failure in failures {
            let key = (&failure.rule.regex, &failure.rule.exit_codes, failure.builtin);
            if let Some(&first) = firsts.get(&key) {
                let message = "another rule has this regex, and is tried first";
                self.warn_of_duplicate(&failure.origin, first, message);
            } else {
                firsts.insert(key, &failure.origin);
            }
        }
    }
}

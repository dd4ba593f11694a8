//! Failures that an event states outright, and that need no pattern.

use regex::RegexBuilder;

use super::{Diagnosis, case::Case, clue::Clue};
use crate::shell::Step;

/// What a shell's parent may report for one that was killed.
const KILLED_STATUSES: [i64; 3] = [137, 143, 144];
/// Of a pattern for processes. A larger one is not looked into.
const PATTERN_BYTES: usize = 1 << 16;

impl<'p> Case<'_, 'p> {
    pub(super) fn stated_failure(&self) -> Option<Diagnosis> {
        let event = self.event;
        let builtin = &self.policy.builtin;
        let outcomes = &builtin.outcomes;
        if let Some(error) = self.error() {
            let filing = builtin.tool_errors.filing_of(error).unwrap_or(&outcomes.tool_error);
            return Some(self.diagnose(filing, None, Clue::Message));
        }
        if event.sandbox_denied {
            let clue = match self.best_hit(event.exit_code.unwrap_or(1)) {
                Some(hit) => Clue::Pattern(hit),
                None => Clue::LastLine(self.texts().first_filled()),
            };
            return Some(self.diagnose(&outcomes.sandbox, None, clue));
        }
        if event.timed_out {
            return Some(self.diagnose(&outcomes.timeout, None, Clue::Program(self.texts().first_filled())));
        }

        let signal = event.signal.as_deref().filter(|signal| !signal.is_empty());
        let was_killed = signal.is_some() || event.exit_code.is_some_and(|code| KILLED_STATUSES.contains(&code));
        if was_killed && let Some(killer) = self.killer_of_own_shell() {
            return Some(self.diagnose(&outcomes.self_kill, None, Clue::Step(killer)));
        }
        let clue = Clue::Program(self.texts().first_filled());
        Some(self.diagnose(&outcomes.signal, Some(signal?), clue))
    }

    /// The place of a step such as `pkill -f server`, whose pattern matches the shell's own command line.
    fn killer_of_own_shell(&self) -> Option<usize> {
        let line = self.event.command.as_deref()?;
        let matches_line = |step: &Step<'_>| {
            let pattern = step.last_operand.as_deref()?;
            let regex = RegexBuilder::new(pattern).size_limit(PATTERN_BYTES).build().ok()?;
            Some(regex.is_match(line))
        };
        let mut steps = self.plan()?.steps.iter();
        steps.position(|step| step.kills_by_line && matches_line(step) == Some(true))
    }
}

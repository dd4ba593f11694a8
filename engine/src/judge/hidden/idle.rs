//! Runs that exit 0 because they found nothing to do, as `cargo test typo` does.

use super::Behind;
use crate::{
    judge::{Case, Diagnosis, clue::Clue},
    policy::Tool,
    shell::{Seen, Step, StoredText},
};

impl<'p> Case<'_, 'p> {
    pub(super) fn idle_run(&self) -> Option<Diagnosis> {
        // Most successes name no such tool, and so need not be parsed here.
        if !self.policy.builtin.tools.may_be_idle_in(self.event.command.as_deref()?) {
            return None;
        }
        let plan = self.plan()?;
        if plan.stored_text != StoredText::None {
            return None;
        }
        let (step, tool) = plan
            .steps
            .iter()
            .find_map(|step| Some((step, self.idle_tool_of(step)?)))?;
        // Tests of another runner in the same line make "no test ran" false.
        let mut others = plan.programs().filter(|other| !std::ptr::eq(*other, step));
        let runs_tests = |other: &Step<'_>| other.may_run_any_tool() || other.runs_tests();
        if others.any(|other| runs_tests(other) && self.idle_tool_of(other).is_none()) {
            return None;
        }
        let clue = Clue::Program(self.texts().first_filled());
        let mut diagnosis = self.diagnose(&self.policy.builtin.outcomes.idle, None, clue);
        diagnosis.rule_id = tool.idle_id();
        Some(diagnosis.behind(Behind::Idle {
            is_test_runner: tool.facts.runs_tests,
        }))
    }

    /// A runner reports on each package or target, so only the whole output can show that none had a test.
    fn idle_tool_of(&self, step: &Step<'p>) -> Option<&'p Tool> {
        let mut runs = step.tools.iter().filter(|run| !run.is_launcher && !run.always_passes);
        let texts = self.texts();
        let tool = runs
            .find(|run| !run.tool.facts.idle.is_empty() && texts.either(|text| run.tool.says_idle(text)))?
            .tool;
        let is_idle = !texts.either(|text| tool.says_passed(text)) && self.seen_of(step) == Seen::Whole;
        is_idle.then_some(tool)
    }
}

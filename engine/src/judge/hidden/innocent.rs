//! Steps of which the output shows that they did not fail, whatever error text it also holds.

use crate::{
    judge::Case,
    shell::{Plan, Seen, Step},
};

impl<'p> Case<'_, 'p> {
    /// Whether its tool has said that the whole run passed. A hook or a test can print any error in such a run.
    pub(super) fn has_passed(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        let texts = self.texts();
        // The pass of another call speaks for this one only if that is a retry.
        let is_only_job = |tool| {
            let mut runs = plan.steps.iter().filter(|other| other.run_of(tool).is_some());
            runs.all(|other| other.words == step.words && other.folder == step.folder)
        };
        let runs_once = |step: &Step<'p>| !step.batched && !plan.repeats(step);
        step.own_tools().any(|tool| {
            let may_tell = tool.facts.pass_is_final && runs_once(step) && is_only_job(tool);
            may_tell && texts.either(|text| tool.says_passed(text)) && !texts.either(|text| tool.says_failed(text))
        })
    }

    /// Whether a reader such as `head` left before the step had written all.
    pub(super) fn is_cut_off(&self, step: &Step<'p>) -> bool {
        self.seen_on(step, step.io.stdout()) == Seen::Start
    }

    /// Whether it was cut off, and died of that.
    pub(super) fn has_lost_reader(&self, step: &Step<'p>) -> bool {
        let closed_pipe = &self.policy.builtin.closed_pipe;
        self.is_cut_off(step) && self.texts().either(|text| closed_pipe.is_match(text))
    }
}

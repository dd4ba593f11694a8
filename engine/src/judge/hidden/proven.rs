//! Failures that a line proves by printing a status, as `./check.sh; echo "EXIT=$?"` does.

use super::{Behind, Culprit};
use crate::{
    judge::{Case, Diagnosis, clue::Clue},
    shell::{Plan, Role, Step, StoredText, status_printers},
};

/// The statuses of a program that was stopped, which a line that prints them has most often done on purpose.
const STOPPED: [u8; 4] = [124, 130, 141, 143];

impl<'p> Case<'_, 'p> {
    pub(super) fn proven_failure(&self) -> Option<Diagnosis> {
        let plan = self.plan()?;
        let announces_failure = |step: &Step<'_>| {
            let expects_failure = &self.policy.builtin.expects_failure;
            step.has(|facts| facts.only_speaks) && expects_failure.is_match(step.words.join(" "))
        };
        if plan.steps.iter().any(announces_failure) {
            return None;
        }
        for printer in status_printers(plan) {
            let Some(status) = self.status_printed_by(&printer) else {
                continue;
            };
            let may_be_answer = printer.of.iter().any(|step| step.may_answer_with(status));
            let was_stopped = STOPPED.contains(&status) || printer.of.iter().any(|step| self.is_cut_off(step));
            if status == 0 || was_stopped || may_be_answer || self.is_probe(&printer.of) {
                continue;
            }
            if let Some(diagnosis) = self.failure_of(plan, &printer.of, status) {
                return Some(diagnosis);
            }
        }
        None
    }

    fn failure_of(&self, plan: &Plan<'p>, givers: &[&Step<'p>], status: u8) -> Option<Diagnosis> {
        let mut programs: Vec<&Step<'p>> = givers.to_vec();
        programs.retain(|step| matches!(step.role, Role::Known | Role::Unknown));
        let likeliest = *programs.iter().max_by_key(|step| step.role == Role::Unknown)?;

        let is_giver = |step: &Step<'p>| givers.iter().any(|giver| std::ptr::eq(*giver, step));
        let is_other_source = |step: &Step<'p>| step.role == Role::Unknown && !is_giver(step) && !step.reads_pipe();
        let owns_output = plan.stored_text == StoredText::None && !plan.steps.iter().any(is_other_source);
        let diagnosis = match self.best_hit(status.into()).filter(|_| owns_output) {
            Some(hit) => self.by_pattern(hit),
            None => {
                let place = plan.steps.iter().position(|step| std::ptr::eq(step, likeliest))?;
                let filing = &self.policy.builtin.outcomes.printed_status;
                self.diagnose(filing, Some(&status.to_string()), Clue::Step(place))
            }
        };
        let culprit = match programs.as_slice() {
            [only] => Culprit::Certain(only.name.clone()),
            _ => Culprit::Unknown,
        };
        Some(diagnosis.behind(Behind::Dropped {
            status_of: plan.giver_of_zero().map(String::from),
            culprit,
        }))
    }
}

//! The verdict on one event. Precedence is stated here and nowhere else.

mod case;
mod clue;
mod detail;
mod diagnosis;
mod evidence;
mod hidden;
mod notes;
mod observe;
mod recognition;
mod stated;
mod subject;
mod untold;

pub(crate) use case::Case;
pub use diagnosis::Diagnosis;

use crate::{
    event::Event,
    observation::Observation,
    policy::{Policy, format::Scope},
    shell::{Obstacle, Proof, prove},
    verdict::Verdict,
};

/// Why an event gets its verdict.
#[derive(Debug)]
pub enum Reasoning<'p> {
    /// It is the start of a session, and no call.
    Opened,
    /// It succeeded.
    Succeeded,
    /// Its status is proven to be an answer.
    Answered(Proof<'p>),
    /// It failed. If it might have been an answer, the obstacle says why it is not.
    Failed(Box<Diagnosis>, Option<Obstacle>),
    /// It does not count, for this reason.
    Ignored(&'static str),
    /// It is neither proven to be an answer nor recognised as a failure.
    Unsettled(Obstacle),
}

/// Judges one event by one policy. It has no effect and cannot fail.
pub fn judge(policy: &Policy, event: &Event) -> Observation {
    let case = Case::new(policy, event);
    case.observe(&case.reason())
}

/// The verdict of [`judge`], with the reasoning behind it.
pub fn explain<'p>(policy: &'p Policy, event: &Event) -> (Verdict, Reasoning<'p>) {
    let case = Case::new(policy, event);
    let reasoning = case.reason();
    (case.verdict(&reasoning), reasoning)
}

impl<'p> Case<'_, 'p> {
    pub fn reason(&self) -> Reasoning<'p> {
        if !self.policy.settings.enabled {
            return Reasoning::Unsettled(Obstacle::of_event("the policy has `enabled: false`"));
        }
        if self.event.start {
            return Reasoning::Opened;
        }
        if self.was_cancelled() {
            return Reasoning::Ignored("the call was cancelled");
        }
        if let Some(diagnosis) = self.stated_failure() {
            return self.failed(diagnosis, None);
        }
        match self.status() {
            Some(0) => self.reason_about_zero(),
            Some(status) => self.reason_about(status),
            None if self.should_have_status() => self.reason_without_status(),
            None => Reasoning::Succeeded,
        }
    }

    fn reason_about_zero(&self) -> Reasoning<'p> {
        match self.hidden_failure() {
            Some(diagnosis) => self.failed(diagnosis, None),
            None => Reasoning::Succeeded,
        }
    }

    fn reason_without_status(&self) -> Reasoning<'p> {
        if self.event.status_lost
            && let Some(diagnosis) = self.shown_failure()
        {
            return self.failed(diagnosis, None);
        }
        Reasoning::Unsettled(Obstacle::of_event("the call has no status"))
    }

    fn reason_about(&self, status: i64) -> Reasoning<'p> {
        let obstacle = match self.answer(status) {
            Ok(proof) => return Reasoning::Answered(proof),
            Err(obstacle) => obstacle,
        };
        match self.recognised_failure(status) {
            Some(diagnosis) => self.failed(diagnosis, Some(obstacle)),
            None => Reasoning::Unsettled(obstacle),
        }
    }

    fn answer(&self, status: i64) -> Result<Proof<'p>, Obstacle> {
        if self.event.status_from_text {
            return Err(Obstacle::of_event(
                "a status that was read from text is never an answer",
            ));
        }
        let Ok(status) = u8::try_from(status) else {
            return Err(Obstacle::of_event("no shell gives this status"));
        };
        let Some(plan) = self.plan() else {
            return Err(Obstacle::of_event("only the command of a shell tool can be analysed"));
        };
        if self.policy.settings.scope == Scope::Simple && !plan.is_simple {
            let why = "`scope: simple` explains only a lone command with no wrapper, redirection or path";
            return Err(Obstacle::of_event(why));
        }
        prove(self.policy, plan, self.event, status)
    }

    fn failed(&self, diagnosis: Diagnosis, obstacle: Option<Obstacle>) -> Reasoning<'p> {
        if self.is_excluded() {
            return Reasoning::Ignored("`excludeTools` covers this tool");
        }
        Reasoning::Failed(Box::new(diagnosis), obstacle)
    }

    fn is_excluded(&self) -> bool {
        self.policy.excludes(&self.event.tool) || self.policy.excludes(&self.tool_name())
    }

    fn was_cancelled(&self) -> bool {
        let error = self.event.error.as_ref();
        self.event.aborted || error.is_some_and(|error| self.policy.builtin.tool_errors.is_cancellation(error))
    }

    /// A status marker in the text of a tool that quotes files or pages is someone else's.
    fn status(&self) -> Option<i64> {
        if self.event.status_from_text && self.policy.builtin.tool_errors.is_quoting_tool(&self.event.tool) {
            return None;
        }
        self.event.exit_code
    }

    fn should_have_status(&self) -> bool {
        self.event.command.is_some() || self.shell.is_some()
    }
}

//! The verdict on one event. Precedence is stated here and nowhere else.

mod diagnosis;
mod hidden;
mod notes;
mod subject;

use std::{cell::LazyCell, sync::Arc};

use diagnosis::Case;
pub use diagnosis::Diagnosis;
pub(crate) use subject::relative;

use crate::{
    event::Event,
    policy::{Policy, format::Scope},
    shell::{Obstacle, Plan, Proof, prove},
    verdict::{Outcome, Verdict},
};

/// Why an event gets its verdict.
#[derive(Debug)]
pub enum Reasoning<'p> {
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

/// A verdict, with what the ledger needs to take note of it.
#[derive(Debug)]
pub struct Judgement {
    /// The verdict. [`crate::Ledger::settle`] adds `count` and `reminder`.
    pub verdict: Verdict,
    pub(crate) policy: Arc<Policy>,
    /// The event without its output.
    pub(crate) event: Event,
    pub(crate) diagnosis: Option<Box<Diagnosis>>,
}

impl Judgement {
    pub(crate) fn of_bad_line(policy: &Arc<Policy>, error: String) -> Self {
        let verdict = Verdict {
            error: Some(error),
            ..Verdict::default()
        };
        Self {
            verdict,
            policy: policy.clone(),
            event: Event::default(),
            diagnosis: None,
        }
    }
}

/// Judges one event by one policy. It has no effect and cannot fail.
pub fn judge(policy: &Arc<Policy>, mut event: Event) -> Judgement {
    let mut verdict = Verdict {
        id: event.id.take(),
        policy: Some(policy.digest()),
        ..Verdict::default()
    };
    let mut diagnosis = None;
    match reason(policy, &event) {
        Reasoning::Succeeded => verdict.outcome = Outcome::Ok,
        Reasoning::Ignored(_) => verdict.outcome = Outcome::Ignored,
        Reasoning::Unsettled(_) => verdict.outcome = Outcome::Unknown,
        Reasoning::Answered(proof) => {
            verdict.outcome = Outcome::Benign;
            verdict.rule = proof
                .candidates
                .last()
                .map(|candidate| candidate.answer.rule.command.clone());
            verdict.note = Some(notes::benign(&proof, event.exit_code.unwrap_or_default()));
        }
        Reasoning::Failed(found, _) => {
            verdict.outcome = Outcome::Failure;
            (verdict.rule, verdict.category) = (Some(found.rule.clone()), Some(found.category.clone()));
            (verdict.signature, verdict.kind) = (Some(found.signature.clone()), Some(found.kind));
            verdict.hidden = found.hidden.is_some();
            verdict.note = found
                .hidden
                .as_ref()
                .map(|dropped| notes::hidden(dropped, &found.category));
            diagnosis = Some(found);
        }
    }
    verdict.note.take_if(|_| !policy.settings.annotate);
    (event.stdout, event.stderr, event.output) = Default::default();
    Judgement {
        verdict,
        policy: policy.clone(),
        event,
        diagnosis,
    }
}

/// The reasoning behind [`judge`].
pub fn reason<'p>(policy: &'p Policy, event: &Event) -> Reasoning<'p> {
    if !policy.settings.enabled {
        return Reasoning::Unsettled(Obstacle::of_event("the policy has `enabled: false`"));
    }
    let code = event.error.as_ref().and_then(|error| error.code.as_ref());
    if event.aborted
        || code
            .and_then(|code| policy.builtin.tool_errors.get(code))
            .is_some_and(Option::is_none)
    {
        return Reasoning::Ignored("the call was cancelled");
    }
    // Most events are settled without parsing their line.
    let plan = LazyCell::new(|| Plan::of(policy, &event.tool, event.command.as_deref()?));
    let case = Case {
        policy,
        event,
        plan: &|| plan.as_ref(),
    };
    let failed = |diagnosis, obstacle| match policy.excluded.is_match(&event.tool) {
        true => Reasoning::Ignored("`excludeTools` covers this tool"),
        false => Reasoning::Failed(Box::new(diagnosis), obstacle),
    };

    if let Some(diagnosis) = case.stated() {
        return failed(diagnosis, None);
    }
    let status = match event.exit_code {
        None if event.command.is_some() || policy.builtin.is_shell_tool(&event.tool) => {
            return Reasoning::Unsettled(Obstacle::of_event("the call has no status"));
        }
        None => return Reasoning::Succeeded,
        Some(0) => {
            return case
                .hidden()
                .map_or(Reasoning::Succeeded, |diagnosis| failed(diagnosis, None));
        }
        Some(status) => status,
    };
    let obstacle = match answer(&case, status) {
        Ok(proof) => return Reasoning::Answered(proof),
        Err(obstacle) => obstacle,
    };
    match case.recognised(status) {
        Some(diagnosis) => failed(diagnosis, Some(obstacle)),
        None => Reasoning::Unsettled(obstacle),
    }
}

fn answer<'p>(case: &Case<'_, 'p>, status: i64) -> Result<Proof<'p>, Obstacle> {
    let &Case { policy, event, plan } = case;
    if event.status_from_text {
        return Err(Obstacle::of_event(
            "a status that was read from text is never an answer",
        ));
    }
    let status = u8::try_from(status).map_err(|_| Obstacle::of_event("no shell gives this status"))?;
    let plan = plan().ok_or(Obstacle::of_event("only the command of a shell tool can be analysed"))?;
    if policy.settings.scope == Scope::Simple && !plan.is_simple {
        return Err(Obstacle::of_event(
            "`scope: simple` explains only a lone command with no wrapper, redirection or path",
        ));
    }
    prove(policy, plan, event, status)
}

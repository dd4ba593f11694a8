//! Judges recorded sessions, to show what a policy does before it goes live. It has a ledger of its own, in memory.

mod report;

use std::sync::Arc;

pub use report::{Ranked, Report};

use crate::{
    event::Event,
    judge::judge,
    memory::Ledger,
    policy::Policy,
    shell::Plan,
    text::{one_line, preview},
    verdict::Verdict,
};

const CALL_CHARS: usize = 120;

/// A replay in progress. Its memory is bounded however many events it is given.
#[derive(Debug)]
pub struct Replay {
    main: Side,
    against: Option<Side>,
    tally: report::Tally,
}

#[derive(Debug)]
struct Side {
    policy: Arc<Policy>,
    ledger: Ledger,
}

/// An event on which two policies disagree.
#[derive(Debug)]
pub struct Difference {
    /// The tool that was called.
    pub tool: String,
    /// The call, redacted and cut short.
    pub call: String,
    /// Its status.
    pub exit_code: Option<i64>,
    /// The verdict of the policy in force.
    pub before: Verdict,
    /// The verdict of the other policy.
    pub after: Verdict,
}

impl Replay {
    /// Replays by one policy, and perhaps compares with another.
    pub fn new(policy: Arc<Policy>, against: Option<Arc<Policy>>) -> Self {
        let side = |policy| Side {
            policy,
            ledger: Ledger::in_memory(),
        };
        Self {
            main: side(policy),
            against: against.map(side),
            tally: report::Tally::default(),
        }
    }

    /// Judges the next event. Gives the difference if the other policy judges it otherwise.
    pub fn feed(&mut self, event: &Event) -> Option<Difference> {
        let before = self.main.judge(event);
        let policy = &self.main.policy;
        self.tally.add(&before, || {
            Some((shape(policy, event, event.exit_code?), call(policy, None, event)))
        });

        let other = self.against.as_mut()?;
        let after = other.judge(event);
        let gist = |verdict: &Verdict| {
            (
                verdict.outcome,
                verdict.signature.clone(),
                verdict.kind,
                verdict.note.clone(),
                verdict.reminder.is_some(),
            )
        };
        if gist(&before) == gist(&after) {
            return None;
        }
        self.tally.changed += 1;
        let call = call(policy, Some(&other.policy), event);
        Some(Difference {
            tool: event.tool.clone(),
            call,
            exit_code: event.exit_code,
            before,
            after,
        })
    }

    /// What the policy made of the events so far, with at most `top` entries in each ranking.
    pub fn report(&self, top: usize) -> Report {
        self.tally.report(
            &self.main.policy,
            self.against.as_ref().map(|side| side.policy.digest()),
            top,
        )
    }
}

impl Side {
    fn judge(&mut self, event: &Event) -> Verdict {
        let mut judged = [judge(&self.policy, event.clone())];
        self.ledger.settle(&mut judged);
        let [judgement] = judged;
        judgement.verdict
    }
}

fn call(policy: &Policy, other: Option<&Policy>, event: &Event) -> String {
    let call = policy.secrets().redact_call(event);
    let redacted = other.map(|other| other.redact(&call)).unwrap_or(call);
    preview(
        one_line(&preview(redacted.as_bytes(), 10 * CALL_CHARS)).as_bytes(),
        CALL_CHARS,
    )
}

/// What a rule for an unsettled event would be about: the program that is not known, and the status.
fn shape(policy: &Policy, event: &Event, status: i64) -> String {
    let plan = event
        .command
        .as_deref()
        .and_then(|command| Plan::of(policy, &event.tool, &policy.redact(command)));
    let step = plan.as_ref().and_then(|plan| plan.author_of(b""));
    let program = preview(
        one_line(step.map_or(&event.tool, |step| &step.label)).as_bytes(),
        CALL_CHARS,
    );
    format!("{program}, exit {status}")
}

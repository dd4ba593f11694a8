//! Judges recorded sessions, to show what a policy does before it goes live. It has a ledger of its own, in memory.

mod report;

use std::sync::Arc;

pub use report::{Ranked, Report};

use crate::{
    event::Event,
    judge::judge,
    memory::Ledger,
    observation::{Lesson, Observation},
    policy::Policy,
    text::short_line,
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
        Self {
            main: Side::new(policy),
            against: against.map(Side::new),
            tally: report::Tally::default(),
        }
    }

    /// Judges the next event. Gives the difference if the other policy judges it otherwise.
    pub fn feed(&mut self, event: &Event) -> Option<Difference> {
        let before = self.main.observe(event);
        let after = self.against.as_mut().map(|other| other.observe(event));
        if event.start {
            return None;
        }
        self.count(&before, event.exit_code);

        let after = after?;
        if says_the_same(&before.verdict, &after.verdict) {
            return None;
        }
        self.tally.changed += 1;
        // Either policy may know a secret that the other does not. A success has no text.
        let call = if before.call.text.is_empty() {
            self.main.policy.redact(&after.call.text)
        } else {
            self.against.as_ref()?.policy.redact(&before.call.text)
        };
        Some(Difference {
            tool: before.call.tool,
            call: short_line(&call, CALL_CHARS),
            exit_code: event.exit_code,
            before: before.verdict,
            after: after.verdict,
        })
    }

    /// What the policy made of the events so far, with at most `top` entries in each ranking.
    pub fn report(&self, top: usize) -> Report {
        let against = self.against.as_ref().map(|side| side.policy.digest());
        self.tally.report(&self.main.policy, against, top)
    }

    fn count(&mut self, observation: &Observation, status: Option<i64>) {
        self.tally.add(&observation.verdict);
        // What a rule for it would be about.
        if let Lesson::Unsettled { program, .. } = &observation.lesson
            && let Some(status) = status
        {
            let program = if program.is_empty() {
                &observation.call.tool
            } else {
                program
            };
            let name = format!("{}, exit {status}", short_line(program, CALL_CHARS));
            self.tally
                .add_unknown(&name, short_line(&observation.call.text, CALL_CHARS));
        }
    }
}

impl Side {
    fn new(policy: Arc<Policy>) -> Self {
        Self {
            policy,
            ledger: Ledger::in_memory(),
        }
    }

    fn observe(&mut self, event: &Event) -> Observation {
        let mut observation = judge(&self.policy, event);
        self.ledger.settle(&self.policy, std::slice::from_mut(&mut observation));
        observation
    }
}

fn says_the_same(a: &Verdict, b: &Verdict) -> bool {
    a.outcome == b.outcome
        && a.signature == b.signature
        && a.kind == b.kind
        && a.note == b.note
        && a.reminder.is_some() == b.reminder.is_some()
}

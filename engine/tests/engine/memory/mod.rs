//! What stands, what worked instead, and what the model is told of both.

mod briefings;
mod processes;
mod remedies;
mod reminders;
mod resolving;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use policy_engine::{Bucket, Event, Filter, Ledger, Policy, Verdict};

use crate::support::{policy, settled};

/// Sessions that follow one another on one ledger, an hour apart.
struct Story {
    policy: Arc<Policy>,
    ledger: Ledger,
    workspace: String,
    session: u32,
    clock: Timestamp,
}

impl Story {
    fn new() -> Self {
        Self::under("")
    }

    fn under(yaml: &str) -> Self {
        Self {
            policy: policy(yaml),
            ledger: Ledger::in_memory(),
            workspace: "/shop".into(),
            session: 0,
            clock: Timestamp::now() - SignedDuration::from_hours(24),
        }
    }

    fn wait(&mut self, hours: i64) {
        self.clock += SignedDuration::from_hours(hours);
    }

    /// Opens the next session, and gives its briefing.
    fn open(&mut self) -> String {
        self.session += 1;
        self.wait(1);
        let start = Event {
            start: true,
            ..Event::default()
        };
        self.send(&start).briefing.unwrap_or_default()
    }

    fn open_in(&mut self, workspace: &str) -> String {
        self.workspace = workspace.into();
        self.open()
    }

    fn send(&mut self, event: &Event) -> Verdict {
        self.clock += SignedDuration::from_secs(1);
        let placed = Event {
            session: self.session.to_string(),
            workspace: self.workspace.clone(),
            at: Some(self.clock),
            ..event.clone()
        };
        settled(&self.policy, &mut self.ledger, placed)
    }

    /// A session with these calls.
    fn play(&mut self, calls: &[&Event]) {
        self.open();
        for call in calls {
            self.send(call);
        }
    }

    /// `R` for each call that brings a reminder.
    fn reminders(&mut self, calls: &[&Event]) -> String {
        let mark = |verdict: Verdict| if verdict.reminder.is_some() { 'R' } else { '-' };
        calls.iter().map(|call| mark(self.send(call))).collect()
    }

    fn bucket(&mut self, signature: &str) -> Bucket {
        let filter = Filter {
            workspace: Some(self.workspace.clone()),
            signature: Some(signature.into()),
            ..Filter::default()
        };
        self.ledger.buckets(&self.policy, &filter, None).unwrap().remove(0)
    }
}

fn works(line: &str) -> Event {
    prints(line, "")
}

fn prints(line: &str, stdout: &str) -> Event {
    Event::bash(line, 0, stdout, "")
}

fn fails(line: &str, stderr: &str) -> Event {
    Event::bash(line, 1, "", format!("{stderr}\n"))
}

fn not_found(line: &str, program: &str) -> Event {
    Event::bash(line, 127, "", format!("bash: line 1: {program}: command not found\n"))
}

fn no_module(line: &str, module: &str) -> Event {
    fails(line, &format!("ModuleNotFoundError: No module named '{module}'"))
}

fn failing_test(line: &str) -> Event {
    Event::bash(line, 1, "FAILED t.py::test_add - assert 3 == 4\n1 failed in 0.1s\n", "")
}

//! The engine for a host that must never wait: judging is immediate, and the ledger has a thread of its own.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread::{self, Thread},
    time::Duration,
};

use jiff::tz::TimeZone;

use crate::{
    event::Event,
    judge::{Judgement, judge},
    memory::Ledger,
    policy::load::{LivePolicy, Locations, Reload},
    verdict::{Outcome, Verdict},
};

/// Nobody waits for a success to be settled, so one does not wake the ledger's thread. It looks this often.
const IDLE: Duration = Duration::from_millis(250);
const BRIEFING_WAIT: Duration = Duration::from_millis(200);
const CLOSING_WAIT: Duration = Duration::from_secs(2);

enum Job {
    Success(Box<Judgement>),
    Work(Box<dyn FnOnce(&mut Ledger) + Send>),
}

/// A live policy and a ledger.
#[derive(Debug)]
pub struct Service {
    live: LivePolicy,
    jobs: Sender<Job>,
    keeper: Thread,
}

impl Service {
    /// Starts whatever the files hold. `warn` hears once of each thing that is wrong, now or later.
    pub fn start(
        locations: Locations,
        ledger: Ledger,
        warn: impl Fn(&str) + Send + Sync + 'static,
    ) -> std::io::Result<Self> {
        let warn = Arc::new(warn);
        let (on_reload, loaded) = (warn.clone(), locations.load());
        let stays = "the edit was rejected, and the policy before it stays in force";
        let live = LivePolicy::watch(locations, loaded, move |reload| take_up(reload, stays, &*on_reload))?;
        let meanwhile =
            "the policy is invalid; until it is mended only the built-in rules apply, and nothing is recorded";
        take_up(&live.status(), meanwhile, &*warn);

        let (jobs, inbox) = mpsc::channel();
        let keeper = thread::Builder::new()
            .name("policy-ledger".into())
            .spawn(move || keep(ledger, &inbox, &*warn))?;
        Ok(Self {
            live,
            jobs,
            keeper: keeper.thread().clone(),
        })
    }

    /// The verdict, at once and without a count. For a failure that is recorded, `on_recorded` is asked for a
    /// function, which gets any reminder once the ledger has committed.
    pub fn judge<F: FnOnce(Option<String>) + Send + 'static>(
        &self,
        event: Event,
        on_recorded: impl FnOnce() -> Option<F>,
    ) -> Verdict {
        let mut judgement = judge(&self.live.policy(), event);
        let verdict = judgement.verdict.clone();
        match verdict.outcome {
            _ if !judgement.policy.settings.record => {}
            Outcome::Ok => drop(self.jobs.send(Job::Success(Box::new(judgement)))),
            Outcome::Failure => {
                let reply = on_recorded();
                self.with_ledger(move |ledger| {
                    ledger.settle(std::slice::from_mut(&mut judgement));
                    if let Some(reply) = reply {
                        reply(judgement.verdict.reminder);
                    }
                });
            }
            _ => {}
        }
        verdict
    }

    /// The policy in force, with the state of its files.
    pub fn status(&self) -> Arc<Reload> {
        self.live.status()
    }

    /// The opening message for a new agent session. If the ledger is slow to answer there is none.
    pub fn briefing(&self, workspace: String, session: String) -> Option<String> {
        let policy = self.live.policy();
        let brief = move |ledger: &mut Ledger| {
            ledger.or_in_memory(|ledger| ledger.briefing(&policy, &workspace, Some(&session)))
        };
        self.wait_for(BRIEFING_WAIT, brief)??
    }

    /// Runs some work on the ledger's thread, after all that was judged before.
    pub fn with_ledger(&self, work: impl FnOnce(&mut Ledger) + Send + 'static) {
        let _ = self.jobs.send(Job::Work(Box::new(work)));
        self.keeper.unpark();
    }

    fn wait_for<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl FnOnce(&mut Ledger) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.with_ledger(move |ledger| drop(reply.send(work(ledger))));
        answer.recv_timeout(limit).ok()
    }
}

impl Drop for Service {
    /// Lets queued work finish, and closes the file.
    fn drop(&mut self) {
        self.wait_for(CLOSING_WAIT, |ledger| *ledger = Ledger::in_memory());
    }
}

/// Says what is wrong with the files, and warms the policy in the background.
fn take_up(reload: &Reload, if_rejected: &str, warn: &impl Fn(&str)) {
    if let Some(text) = warning(reload, if_rejected) {
        warn(&text);
    }
    let policy = reload.policy.clone();
    let _ = thread::Builder::new().name("policy-warm".into()).spawn(move || {
        policy.warm();
        // The first failure would otherwise wait for the time zone's files.
        TimeZone::system();
    });
}

fn keep(mut ledger: Ledger, inbox: &Receiver<Job>, warn: &impl Fn(&str)) {
    loop {
        let mut successes = Vec::new();
        let next = loop {
            match inbox.try_recv() {
                Ok(Job::Success(judgement)) => successes.push(*judgement),
                Ok(Job::Work(work)) => break Ok(work),
                Err(error) => break Err(error),
            }
        };
        let rest = next.as_ref().err().copied();
        // One bad job must not end the thread that all later ones wait for.
        let _ = catch_unwind(AssertUnwindSafe(|| {
            ledger.settle(&mut successes);
            next.map(|work| work(&mut ledger))
        }));
        if let Some(problem) = ledger.new_problem() {
            warn(problem);
        }
        match rest {
            Some(TryRecvError::Disconnected) => return,
            Some(TryRecvError::Empty) => thread::park_timeout(IDLE),
            None => {}
        }
    }
}

/// One line on all that is wrong with the files, if anything is.
fn warning(reload: &Reload, if_rejected: &str) -> Option<String> {
    let worst = reload
        .problems
        .iter()
        .min_by_key(|problem| std::cmp::Reverse(problem.code.severity()))?;
    let more = match reload.problems.len() - 1 {
        0 => String::new(),
        more => format!(" (`policy check` shows {more} more)"),
    };
    Some(if reload.rejected {
        format!("{if_rejected}: {worst}; {}{more}", worst.help)
    } else {
        format!("{worst}{more}")
    })
}

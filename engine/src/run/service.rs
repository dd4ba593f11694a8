//! The engine for a host that must never wait: judging is immediate, and the ledger has a thread of its own.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread::{self, Thread},
    time::Duration,
};

use crate::{
    event::Event,
    judge::{Case, Reasoning},
    memory::{Ledger, Mailbox},
    observation::Observation,
    policy::{
        Policy,
        load::{LivePolicy, Locations, Reload},
    },
    verdict::Verdict,
};

/// Nobody waits for a success to be settled, so one does not wake the ledger's thread. It looks this often.
const IDLE: Duration = Duration::from_millis(250);
const BRIEFING_WAIT: Duration = Duration::from_millis(200);
const CLOSING_WAIT: Duration = Duration::from_secs(2);

const IF_EDIT_IS_INVALID: &str = "the edit was rejected";
const IF_START_IS_INVALID: &str = "the policy is invalid";

type Job = Box<dyn FnOnce(&mut Ledger) + Send>;

/// A live policy and a ledger.
#[derive(Debug)]
pub struct Service {
    live: Arc<LivePolicy>,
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
        let warn_of_edit = warn.clone();
        let loaded = locations.load();
        let live = LivePolicy::watch(locations, loaded, move |reload| {
            take_up(reload, IF_EDIT_IS_INVALID, &*warn_of_edit)
        })?;
        take_up(&live.status(), IF_START_IS_INVALID, &*warn);

        let live = Arc::new(live);
        let live_while_served = Arc::downgrade(&live);
        let (jobs, inbox) = mpsc::channel();
        let keeper = thread::Builder::new().name("policy-ledger".into());
        let keeper = keeper.spawn(move || keep(ledger, &inbox, &live_while_served, &*warn))?;
        Ok(Self {
            live,
            jobs,
            keeper: keeper.thread().clone(),
        })
    }

    /// The verdict, at once and without a count. For a call that may have failed, `on_recorded` is given the mailbox
    /// for its hint or reminder, and is asked for a function to call once the failure is counted. The host collects the
    /// message then, or sooner if it can wait no longer.
    pub fn judge<F: FnOnce() + Send + 'static>(
        &self,
        event: Event,
        on_recorded: impl FnOnce(Mailbox) -> Option<F>,
    ) -> Verdict {
        let policy = self.live.policy();
        let case = Case::new(&policy, &event);
        let reasoning = case.reason();
        let verdict = case.verdict(&reasoning);
        if !policy.settings.record {
            return verdict;
        }
        if matches!(reasoning, Reasoning::Failed(..) | Reasoning::Unsettled(_)) {
            let observation = case.observe(&reasoning);
            let mailbox = Mailbox::default();
            match on_recorded(mailbox.clone()) {
                Some(bell) => mailbox.when_decided(bell),
                // Nobody will come for a message.
                None => drop(mailbox.collect()),
            }
            self.settle_into(policy.clone(), observation, mailbox);
        } else if !matches!(reasoning, Reasoning::Ignored(_)) {
            drop(case);
            self.settle_later(policy.clone(), event);
        }
        verdict
    }

    fn settle_into(&self, policy: Arc<Policy>, mut observation: Observation, mailbox: Mailbox) {
        self.with_ledger(move |ledger| {
            ledger.settle_into(&policy, &mut observation, &mailbox);
            mailbox.ring();
        });
    }

    /// Nobody waits for what a success or an answer proved, so even finding that out is left to the ledger's thread.
    fn settle_later(&self, policy: Arc<Policy>, event: Event) {
        let _ = self.jobs.send(Box::new(move |ledger| {
            ledger.settle(&policy, &mut [crate::judge(&policy, &event)]);
        }));
    }

    /// The policy in force, with the state of its files.
    pub fn status(&self) -> Arc<Reload> {
        self.live.status()
    }

    /// The opening message for a new agent session. If the ledger is slow to answer there is none.
    pub fn briefing(&self, opening: &Event) -> Option<String> {
        let policy = self.live.policy();
        let observation = crate::judge(&policy, opening);
        let mailbox = Mailbox::default();
        let (bell, rung) = mpsc::channel();
        mailbox.when_decided(move || {
            let _ = bell.send(());
        });
        self.settle_into(policy, observation, mailbox.clone());
        let _ = rung.recv_timeout(BRIEFING_WAIT);
        mailbox.collect()
    }

    /// Runs some work on the ledger's thread, after all that was judged before.
    pub fn with_ledger(&self, work: impl FnOnce(&mut Ledger) + Send + 'static) {
        let _ = self.jobs.send(Box::new(work));
        self.keeper.unpark();
    }

    fn wait_for<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl FnOnce(&mut Ledger) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.with_ledger(move |ledger| {
            let _ = reply.send(work(ledger));
        });
        answer.recv_timeout(limit).ok()
    }
}

impl Drop for Service {
    /// Lets queued work finish, and closes the file.
    fn drop(&mut self) {
        let policy = self.live.policy();
        self.wait_for(CLOSING_WAIT, move |ledger| {
            ledger.catch_up(&policy);
            *ledger = Ledger::in_memory();
        });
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
    });
}

/// The ledger's thread.
fn keep(mut ledger: Ledger, inbox: &Receiver<Job>, live: &Weak<LivePolicy>, warn: &impl Fn(&str)) {
    loop {
        match inbox.try_recv() {
            Ok(job) => contain(|| job(&mut ledger)),
            Err(TryRecvError::Empty) => {
                if let Some(policy) = live.upgrade().map(|live| live.policy()) {
                    contain(|| ledger.catch_up_if_due(&policy));
                }
                thread::park_timeout(IDLE);
            }
            Err(TryRecvError::Disconnected) => return,
        }
        if let Some(problem) = ledger.new_problem() {
            warn(problem);
        }
    }
}

/// One bad job must not end the thread that all later ones wait for.
fn contain(job: impl FnOnce()) {
    let _ = catch_unwind(AssertUnwindSafe(job));
}

/// One line on all that is wrong with the files, if anything is.
fn warning(reload: &Reload, if_rejected: &str) -> Option<String> {
    let first_of_the_worst = reload
        .problems
        .iter()
        .rev()
        .max_by_key(|problem| problem.code.severity())?;
    let mut text = first_of_the_worst.to_string();
    if let Some(stand_in) = reload.stand_in() {
        text = format!("{if_rejected}, so {stand_in}: {text}; {}", first_of_the_worst.help);
    }
    if reload.problems.len() > 1 {
        text.push_str(&format!(" (`policy check` shows {} more)", reload.problems.len() - 1));
    }
    Some(text)
}

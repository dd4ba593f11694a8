//! A policy that follows its files. Each change builds a whole new one, which is swapped in at once if it is valid.

use std::{
    io,
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
};

use arc_swap::ArcSwap;

use super::{
    Loaded, Locations,
    reloader::Reloader,
    wakeups::{Signal, Wakeups},
};
use crate::policy::{Policy, source::Problem};

/// The policy in force, and what was wrong with its files when they were last read.
#[derive(Debug)]
pub struct Reload {
    /// The policy in force.
    pub policy: Arc<Policy>,
    /// The files are invalid, so `policy` is not what they say.
    pub rejected: bool,
    /// What makes them invalid, and the rules that were dropped.
    pub problems: Vec<Problem>,
}

impl Reload {
    /// What was loaded if that is valid, and else the stand-in.
    pub(super) fn of(loaded: Loaded, stand_in: impl FnOnce() -> Arc<Policy>) -> Self {
        let rejected = !loaded.is_valid();
        let policy = if rejected { stand_in() } else { loaded.policy };
        Self {
            policy,
            rejected,
            problems: loaded.problems,
        }
    }
}

/// A policy that follows its files until this value is dropped.
#[derive(Debug)]
pub struct LivePolicy {
    state: Arc<ArcSwap<Reload>>,
    signals: Sender<Signal>,
}

impl LivePolicy {
    /// Starts from `loaded`, or from a fallback if that is invalid. `report` hears of each later change once.
    pub fn watch(
        locations: Locations,
        mut loaded: Loaded,
        report: impl Fn(&Reload) + Send + 'static,
    ) -> io::Result<Self> {
        let snapshot = std::mem::take(&mut loaded.snapshot);
        let first = Reload::of(loaded, || locations.fallback());
        let state = Arc::new(ArcSwap::from_pointee(first));
        let (signals, inbox) = mpsc::channel();

        let reloader = Reloader::new(locations, snapshot, state.clone(), inbox);
        let changes = signals.clone();
        thread::Builder::new()
            .name("policy-reload".into())
            .spawn(move || reloader.run(Wakeups::new(changes), report))?;
        Ok(Self { state, signals })
    }

    /// The policy in force. It stays whole however long it is held.
    pub fn policy(&self) -> Arc<Policy> {
        self.state.load().policy.clone()
    }

    /// The policy in force, with the state of its files.
    pub fn status(&self) -> Arc<Reload> {
        self.state.load_full()
    }
}

impl Drop for LivePolicy {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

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

use super::{Loaded, Locations, Reload, reloader::Reloader, wakeups::Signal};
use crate::policy::Policy;

/// A policy that follows its files until this value is dropped.
#[derive(Debug)]
pub struct LivePolicy {
    state: Arc<ArcSwap<Reload>>,
    signals: Sender<Signal>,
}

impl LivePolicy {
    /// Starts from `loaded`, or from a stand-in if that is invalid. `report` hears of each later change once.
    pub fn watch(
        locations: Locations,
        mut loaded: Loaded,
        report: impl Fn(&Reload) + Send + 'static,
    ) -> io::Result<Self> {
        let snapshot = loaded.snapshot.clone();
        let last_good = loaded.last_good.take();
        let first = locations.decide(loaded, last_good.as_ref());
        let state = Arc::new(ArcSwap::from_pointee(first));
        let (signals, inbox) = mpsc::channel();

        let reloader = Reloader::new(locations, snapshot, last_good, state.clone(), inbox);
        let changes = signals.clone();
        thread::Builder::new()
            .name("policy-reload".into())
            .spawn(move || reloader.run(changes, report))?;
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

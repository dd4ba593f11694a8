//! A policy that follows its files. Each change builds a whole new one, which is swapped in at once if it is valid.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use arc_swap::ArcSwap;

use super::{
    Loaded, Locations,
    files::Snapshot,
    wakeups::{Signal, Wakeups},
};
use crate::{policy::Policy, source::Problem};

/// For file systems that send no events.
const POLL: Duration = Duration::from_secs(1);
/// Lets a quick writer finish before the first read.
const SETTLE: Duration = Duration::from_millis(3);
/// Files must read the same twice, this far apart, to be believed.
const QUIET: Duration = Duration::from_millis(25);
/// A file that vanishes or turns empty is probably being saved.
const GRACE: Duration = Duration::from_secs(2);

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
        loaded: Loaded,
        report: impl Fn(&Reload) + Send + 'static,
    ) -> std::io::Result<Self> {
        let rejected = !loaded.is_valid();
        let policy = if rejected { locations.fallback() } else { loaded.policy };
        let state = Arc::new(ArcSwap::from_pointee(Reload { policy, rejected, problems: loaded.problems }));
        let (signals, inbox) = mpsc::channel();
        let (shared, wake) = (state.clone(), signals.clone());
        thread::Builder::new().name("policy-reload".into()).spawn(move || {
            let (wakeups, believed, gone) = (Wakeups::new(wake), loaded.snapshot, HashMap::new());
            Reloader { locations, state: shared, wakeups, believed, gone }.run(&inbox, report);
        })?;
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

struct Reloader {
    locations: Locations,
    state: Arc<ArcSwap<Reload>>,
    wakeups: Wakeups,
    /// The files as they were last built, valid or not.
    believed: Snapshot,
    /// Since when each of those files has been missing or empty.
    gone: HashMap<PathBuf, Instant>,
}

impl Reloader {
    fn run(mut self, inbox: &Receiver<Signal>, report: impl Fn(&Reload)) {
        let mut previous = self.believed.clone();
        let mut woken = true;
        loop {
            if woken {
                let roots = self.locations.builtin.iter().chain(&self.locations.rules);
                self.wakeups.arm(roots.chain(previous.files().map(|file| &file.path)).map(PathBuf::as_path));
            }
            let current = Snapshot::take(&self.locations);
            let (grace, is_steady) = (self.grace_left(&current), current.says_the_same_as(&previous));
            previous = current;
            if !is_steady {
                thread::sleep(QUIET);
            } else if grace.is_none() && !previous.says_the_same_as(&self.believed) {
                self.swap(previous.clone());
                report(&self.state.load());
            }
            let signal =
                inbox.recv_timeout(if is_steady { grace.map_or(POLL, |left| left.min(POLL)) } else { Duration::ZERO });
            woken = !is_steady || signal.is_ok();
            if is_steady && woken {
                thread::sleep(SETTLE);
            }
            let is_stop = |signal: Signal| matches!(signal, Signal::Stop);
            if signal.map_or_else(|error| error == RecvTimeoutError::Disconnected, is_stop)
                || inbox.try_iter().any(is_stop)
            {
                return;
            }
        }
    }

    /// How much longer to wait for files that have gone.
    fn grace_left(&mut self, current: &Snapshot) -> Option<Duration> {
        let present: HashSet<_> = current.filled().map(|file| &file.path).collect();
        let missing = self.believed.filled().map(|file| &file.path).filter(|path| !present.contains(path));
        self.gone =
            missing.map(|path| (path.clone(), self.gone.get(path).copied().unwrap_or_else(Instant::now))).collect();
        self.gone.values().filter_map(|since| GRACE.checked_sub(since.elapsed())).max()
    }

    fn swap(&mut self, snapshot: Snapshot) {
        let before = self.state.load_full();
        let unchanged =
            (!before.rejected && snapshot.builtin == self.believed.builtin).then(|| before.policy.builtin.clone());
        let loaded = self.locations.build(snapshot, unchanged);
        let rejected = !loaded.is_valid();
        let policy = if rejected { before.policy.clone() } else { loaded.policy };
        self.state.store(Arc::new(Reload { policy, rejected, problems: loaded.problems }));
        self.believed = loaded.snapshot;
    }
}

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
use crate::policy::{Policy, source::Problem};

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
        let state = Arc::new(ArcSwap::from_pointee(Reload {
            policy,
            rejected,
            problems: loaded.problems,
        }));
        let (signals, inbox) = mpsc::channel();
        let (shared, wake) = (state.clone(), signals.clone());
        thread::Builder::new().name("policy-reload".into()).spawn(move || {
            let (wakeups, believed, gone) = (Wakeups::new(wake), loaded.snapshot, HashMap::new());
            Reloader {
                locations,
                state: shared,
                wakeups,
                believed,
                gone,
            }
            .run(&inbox, report);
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

#[derive(PartialEq)]
enum Wake {
    Event,
    Poll,
    Stop,
}

/// Waits, and takes all the events of that time as one.
fn pause(inbox: &Receiver<Signal>, time: Duration) -> Wake {
    thread::sleep(time);
    if inbox.try_iter().any(|signal| matches!(signal, Signal::Stop)) {
        Wake::Stop
    } else {
        Wake::Event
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
        let mut seen = self.believed.clone();
        let mut wake = Wake::Event;
        while wake != Wake::Stop {
            if wake == Wake::Event {
                let roots = self.locations.builtin.iter().chain(&self.locations.rules);
                self.wakeups
                    .arm(roots.chain(seen.files().map(|file| &file.path)).map(PathBuf::as_path));
            }
            let before = std::mem::replace(&mut seen, Snapshot::take(&self.locations));
            let grace = self.grace_left(&seen);
            if !seen.says_the_same_as(&before) {
                wake = pause(inbox, QUIET);
                continue;
            }
            if grace.is_none() && !seen.says_the_same_as(&self.believed) {
                self.swap(seen.clone());
                report(&self.state.load());
            }
            wake = match inbox.recv_timeout(grace.map_or(POLL, |left| left.min(POLL))) {
                Ok(Signal::Changed) => pause(inbox, SETTLE),
                Err(RecvTimeoutError::Timeout) => Wake::Poll,
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => Wake::Stop,
            };
        }
    }

    /// How much longer to wait for files that have gone.
    fn grace_left(&mut self, current: &Snapshot) -> Option<Duration> {
        let present: HashSet<_> = current.filled().map(|file| &file.path).collect();
        let missing = self
            .believed
            .filled()
            .map(|file| &file.path)
            .filter(|path| !present.contains(path));
        self.gone = missing
            .map(|path| (path.clone(), self.gone.get(path).copied().unwrap_or_else(Instant::now)))
            .collect();
        self.gone
            .values()
            .filter_map(|since| GRACE.checked_sub(since.elapsed()))
            .max()
    }

    fn swap(&mut self, snapshot: Snapshot) {
        let before = self.state.load_full();
        let unchanged =
            (!before.rejected && snapshot.builtin == self.believed.builtin).then(|| before.policy.builtin.clone());
        let loaded = self.locations.build(snapshot, unchanged);
        let rejected = !loaded.is_valid();
        let policy = if rejected { before.policy.clone() } else { loaded.policy };
        self.state.store(Arc::new(Reload {
            policy,
            rejected,
            problems: loaded.problems,
        }));
        self.believed = loaded.snapshot;
    }
}

//! Decides when changed files are believed.
//!
//! A save passes through states that nobody meant, and no event says which state is the last. So the reloader reads
//! all the files whenever it wakes, and believes them only if they read the same twice and none has just vanished.
//! For an editor that moves `a.yml` aside and then writes it anew:
//!
//! | The editor | The reloader reads | And then |
//! |---|---|---|
//! | renames `a.yml` to `a.yml~` | no `a.yml` | keeps the old policy, for up to [`GRACE`] |
//! | creates `a.yml` | an empty file | the same: empty counts as missing |
//! | writes half of it | new text | reads again after [`QUIET`] |
//! | writes the rest | other new text | reads again after [`QUIET`] |
//! | | the same text | builds a policy, and swaps it in if it is valid |
//!
//! Invalid files are believed too, though the old policy stays in force. That is why they are reported only once.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use arc_swap::ArcSwap;

use super::{
    Locations, Reload,
    files::Snapshot,
    wakeups::{Signal, Wakeups},
};

/// For file systems that send no events.
const POLL: Duration = Duration::from_secs(1);
/// Lets a quick writer finish before the first read.
const SETTLE: Duration = Duration::from_millis(3);
/// Files must read the same twice, this far apart, to be believed.
const QUIET: Duration = Duration::from_millis(25);
/// A file that vanishes or turns empty is probably being saved.
const GRACE: Duration = Duration::from_secs(2);

/// Why a wait ended.
#[derive(PartialEq)]
enum Wake {
    /// Something changed, and a watched folder may have been replaced.
    Change,
    Poll,
    Stop,
}

pub struct Reloader {
    locations: Locations,
    state: Arc<ArcSwap<Reload>>,
    inbox: Receiver<Signal>,
    /// The files as they were last built, valid or not.
    believed: Snapshot,
    /// Since when each of those files has been missing or empty.
    gone: HashMap<PathBuf, Instant>,
}

impl Reloader {
    pub fn new(locations: Locations, believed: Snapshot, state: Arc<ArcSwap<Reload>>, inbox: Receiver<Signal>) -> Self {
        Self {
            locations,
            state,
            inbox,
            believed,
            gone: HashMap::new(),
        }
    }

    pub fn run(mut self, mut wakeups: Wakeups, report: impl Fn(&Reload)) {
        let mut last_read = self.believed.clone();
        let mut wake = Wake::Change;
        while wake != Wake::Stop {
            // Watching comes before reading, so that no change falls between the two.
            if wake == Wake::Change {
                wakeups.arm(self.paths_to_watch(&last_read));
            }
            let current = Snapshot::take(&self.locations);
            self.note_gone_files(&current);
            let is_steady = current.says_the_same_as(&last_read);
            last_read = current;

            if !is_steady {
                wake = self.pause(QUIET);
                continue;
            }
            if let Some(grace) = self.grace_left() {
                wake = self.wait(grace.min(POLL));
                continue;
            }
            if !last_read.says_the_same_as(&self.believed) {
                self.believe(last_read.clone());
                report(&self.state.load());
            }
            wake = self.wait(POLL);
        }
    }

    /// The files as well as their folders, because each may be a link to somewhere else.
    fn paths_to_watch<'p>(&'p self, snapshot: &'p Snapshot) -> impl Iterator<Item = &'p Path> {
        let files = snapshot.files().map(|file| file.path.as_path());
        self.locations.paths().chain(files)
    }

    fn note_gone_files(&mut self, current: &Snapshot) {
        let present: HashSet<_> = current.filled().map(|file| &file.path).collect();
        let mut gone = HashMap::new();
        for file in self.believed.filled() {
            if !present.contains(&file.path) {
                let since = self.gone.remove(&file.path).unwrap_or_else(Instant::now);
                gone.entry(file.path.clone()).or_insert(since);
            }
        }
        self.gone = gone;
    }

    /// How much longer to wait for files that have gone.
    fn grace_left(&self) -> Option<Duration> {
        let latest = self.gone.values().max()?;
        GRACE.checked_sub(latest.elapsed())
    }

    fn believe(&mut self, snapshot: Snapshot) {
        let before = self.state.load_full();
        // After a rejected edit, the built-in layer in force need not be that of the believed files.
        let has_same_builtin = !before.rejected && snapshot.builtin == self.believed.builtin;
        let compiled_builtin = has_same_builtin.then(|| before.policy.builtin.clone());

        let mut loaded = self.locations.build(snapshot, compiled_builtin);
        self.believed = std::mem::take(&mut loaded.snapshot);
        let after = Reload::of(loaded, || before.policy.clone());
        self.state.store(Arc::new(after));
    }

    /// Waits for a signal, but no longer than this.
    fn wait(&self, limit: Duration) -> Wake {
        match self.inbox.recv_timeout(limit) {
            Ok(Signal::Changed) => self.pause(SETTLE),
            Err(RecvTimeoutError::Timeout) => Wake::Poll,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => Wake::Stop,
        }
    }

    /// Waits all of this time, and takes its signals as one.
    fn pause(&self, time: Duration) -> Wake {
        thread::sleep(time);
        for signal in self.inbox.try_iter() {
            if matches!(signal, Signal::Stop) {
                return Wake::Stop;
            }
        }
        Wake::Change
    }
}

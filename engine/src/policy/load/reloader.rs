//! Decides when changed files are believed.
//!
//! A save passes through states that nobody meant, and no event says which state is the last. So the reloader reads
//! all the files whenever it wakes, and believes them only if they read the same twice, none has a writer and none has
//! just vanished. For an editor that moves `a.yml` aside and then writes it anew:
//!
//! | The editor | The reloader reads | And then |
//! |---|---|---|
//! | renames `a.yml` to `a.yml~` | no `a.yml` | keeps the old policy, for up to [`GRACE`] |
//! | creates `a.yml` | an empty file | the same: empty counts as missing |
//! | writes half of it | new text | finds its writer, and waits for the close |
//! | writes the rest, and closes it | other new text | reads again after [`QUIET`] |
//! | | the same text | builds a policy, and swaps it in if it is valid |
//!
//! Invalid files are believed too, though the old policy stays in force. That is why they are reported only once.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use arc_swap::ArcSwap;

use super::{
    Locations, Reload,
    files::Snapshot,
    settle::QUIET,
    wakeups::{Signal, Wakeups},
    writers::{self, WriteEvents},
};

/// For file systems that send no events.
const POLL: Duration = Duration::from_secs(1);
/// Lets a quick writer finish before the first read.
const SETTLE: Duration = Duration::from_millis(3);
/// A file that stays open for writing this long is reported, so that the user learns why an edit has no effect.
const SLOW_WRITER: Duration = Duration::from_secs(10);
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

/// What one look at the files found.
enum Look {
    /// They changed meanwhile.
    Unsteady,
    /// There is nothing to do until an event comes, or this time has passed.
    Wait(Duration),
    New(Snapshot),
    Stop,
}

pub struct Reloader {
    locations: Locations,
    state: Arc<ArcSwap<Reload>>,
    inbox: Receiver<Signal>,
    /// The files as they were last built, valid or not.
    believed: Snapshot,
    /// The newest files that were valid.
    last_good: Option<Snapshot>,
    events: WriteEvents,
    /// Since when some file has had a writer.
    written_since: Option<Instant>,
    /// Since when each of those files has been missing or empty.
    gone: HashMap<PathBuf, Instant>,
}

impl Reloader {
    pub fn new(
        locations: Locations,
        believed: Snapshot,
        last_good: Option<Snapshot>,
        state: Arc<ArcSwap<Reload>>,
        inbox: Receiver<Signal>,
    ) -> Self {
        Self {
            locations,
            state,
            inbox,
            believed,
            last_good,
            events: WriteEvents::default(),
            written_since: None,
            gone: HashMap::new(),
        }
    }

    pub fn run(mut self, signals: Sender<Signal>, report: impl Fn(&Reload)) {
        let mut wakeups = Wakeups::new(signals, self.events.clone());
        let mut last_read = self.believed.clone();
        let mut wake = Wake::Change;
        while wake != Wake::Stop {
            // Watching comes before reading, so that no change falls between the two.
            if wake == Wake::Change {
                wakeups.arm(self.paths_to_watch(&last_read));
            }
            last_read = Snapshot::take(&self.locations);
            wake = match self.look(&last_read) {
                Look::Unsteady => Wake::Change,
                Look::Wait(limit) => self.wait(limit),
                Look::New(snapshot) => {
                    self.believe(snapshot);
                    report(&self.state.load());
                    // A new file may be a link into a folder that is not watched yet.
                    Wake::Change
                }
                Look::Stop => Wake::Stop,
            };
        }
    }

    fn look(&mut self, current: &Snapshot) -> Look {
        if current.looks_the_same_as(&self.believed) {
            self.gone.clear();
            self.written_since = None;
            return Look::Wait(POLL);
        }

        // The search for writers comes between the two reads, and its time counts towards the quiet.
        let started = Instant::now();
        let marked = writers::mark(current.clone(), Some(&self.believed), &self.events);
        thread::sleep(QUIET.saturating_sub(started.elapsed()));
        self.note_gone_files(&marked);
        if !Snapshot::take(&self.locations).looks_the_same_as(current) {
            return match self.pause(Duration::ZERO) {
                Wake::Stop => Look::Stop,
                _ => Look::Unsteady,
            };
        }

        if self.awaits_writer(&marked) || marked.looks_the_same_as(&self.believed) {
            return Look::Wait(POLL);
        }
        if let Some(grace) = self.grace_left() {
            return Look::Wait(grace.min(POLL));
        }
        Look::New(marked)
    }

    /// Whether a file has a writer that it is too early to complain of.
    fn awaits_writer(&mut self, marked: &Snapshot) -> bool {
        if !writers::any_in(marked) {
            self.written_since = None;
            return false;
        }
        let since = self.written_since.get_or_insert_with(Instant::now);
        since.elapsed() < SLOW_WRITER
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
        let has_same_builtin = !before.is_rejected() && snapshot.builtin == self.believed.builtin;
        let compiled_builtin = has_same_builtin.then(|| before.policy.builtin.clone());

        let mut loaded = self.locations.build(snapshot, compiled_builtin);
        self.believed = loaded.snapshot.clone();
        self.locations.keep_if_valid(&mut loaded);
        if let Some(valid) = loaded.last_good.take() {
            self.last_good = Some(valid);
        }

        let mut after = self.locations.decide(loaded, self.last_good.as_ref());
        // A rejected edit that changes nothing must not look like a new load.
        let is_unchanged =
            after.policy.digest() == before.policy.digest() && after.policy.files() == before.policy.files();
        if after.is_rejected() && is_unchanged {
            after.policy = before.policy.clone();
        }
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

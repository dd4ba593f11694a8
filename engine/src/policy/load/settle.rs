//! Reads the files at a process's start, when there is no history of events to say that a save is under way.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use super::{
    Locations,
    files::{Content, Snapshot},
    writers::{self, WriteEvents},
};

/// How long files must stay as they are to be believed. Where writers cannot be seen, only time can tell.
pub const QUIET: Duration = Duration::from_millis(if writers::ARE_VISIBLE { 25 } else { 500 });
const RETRY: Duration = Duration::from_millis(20);

/// How long a load waits for a save that is under way. A file that is unfinished after that makes the policy invalid.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// For a program that has written the files itself. It waits as a host does, but not for new files to age.
    #[default]
    OwnFiles,
    /// An agent is waiting, and the last good policy can stand in.
    Host,
    /// A person typed a command, and wants it to use the files as they will be.
    Person,
}

impl Patience {
    fn limit(self) -> Duration {
        match self {
            Self::OwnFiles | Self::Host => Duration::from_millis(100),
            Self::Person => Duration::from_secs(10),
        }
    }
}

/// The files, each either whole or marked as being written.
pub fn read(locations: &Locations, last_good: Option<&Snapshot>) -> Snapshot {
    let started = Instant::now();
    loop {
        let first = Snapshot::take(locations);
        // The ordinary load ends here: it has no reason to wait, or to look for writers.
        if last_good.is_some_and(|last_good| first.says_the_same_as(last_good)) {
            return first;
        }
        let mut marked = writers::mark(first.clone(), last_good, &WriteEvents::default());
        if locations.patience != Patience::OwnFiles {
            thread::sleep(quiet_left(locations, &first));
        }
        let second = Snapshot::take(locations);
        if first.says_the_same_as(&second) && !writers::any_in(&marked) {
            return marked;
        }
        if started.elapsed() > locations.patience.limit() {
            mark_changed(&mut marked, &second);
            return marked;
        }
        thread::sleep(RETRY);
    }
}

/// A folder's time counts too: it moves when an editor takes a file away to save it.
fn quiet_left(locations: &Locations, snapshot: &Snapshot) -> Duration {
    let files = snapshot.files().map(|file| file.path.as_path());
    let times = locations
        .paths()
        .chain(files)
        .flat_map(|path| fs::metadata(path)?.modified());
    // A time in the future would make every load wait.
    let Some(age) = times.flat_map(|time| time.elapsed()).min() else {
        return Duration::ZERO;
    };
    QUIET.saturating_sub(age)
}

fn mark_changed(snapshot: &mut Snapshot, later: &Snapshot) {
    for file in snapshot.files_mut() {
        if file.bytes().is_some() && !later.files().any(|same| same == file) {
            file.content = Content::BeingWritten(None);
        }
    }
}

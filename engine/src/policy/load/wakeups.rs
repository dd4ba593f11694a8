//! Tells the reloader when to look. What changed is learnt by reading.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, mpsc::Sender},
};

use arc_swap::ArcSwap;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::{
    files::is_policy_file,
    writers::{self, WriteEvents},
};

const LONGEST_LINK_CHAIN: usize = 8;

pub enum Signal {
    Changed,
    Stop,
}

pub struct Wakeups {
    /// Without one, the reloader's slow poll is all there is.
    watcher: Option<RecommendedWatcher>,
    /// The paths whose changes matter. The watcher's thread reads them.
    paths: Arc<ArcSwap<BTreeSet<PathBuf>>>,
    /// The folders being watched.
    folders: BTreeSet<PathBuf>,
}

impl Wakeups {
    pub fn new(signals: Sender<Signal>, events: WriteEvents) -> Self {
        let paths = Arc::new(ArcSwap::from_pointee(BTreeSet::new()));
        let of_interest = paths.clone();
        let handler = move |event: notify::Result<notify::Event>| {
            if let Ok(event) = event
                && is_worth_a_look(&event, &of_interest.load())
            {
                events.note(&event);
                let _ = signals.send(Signal::Changed);
            }
        };
        // By default our own reads would wake us. `ACCESS_CLOSE` is only a writer's close.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        Self {
            watcher: RecommendedWatcher::new(handler, config).ok(),
            paths,
            folders: BTreeSet::new(),
        }
    }

    /// Watches afresh the folders that decide what these paths hold. A watch dies in silence with its folder.
    pub fn arm<'p>(&mut self, paths: impl Iterator<Item = &'p Path>) {
        let Some(watcher) = &mut self.watcher else { return };
        let paths: BTreeSet<PathBuf> = paths.flat_map(spellings).collect();
        let folders: BTreeSet<PathBuf> = paths.iter().flat_map(|path| deciding_folders(path)).collect();
        for folder in &self.folders {
            // A gap in a watch could lose a close event. With inotify, watching again renews a dead watch without one.
            if !writers::ARE_VISIBLE || !folders.contains(folder) {
                let _ = watcher.unwatch(folder);
            }
        }
        self.folders = folders;
        self.paths.store(Arc::new(paths));
        for folder in &self.folders {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }
}

/// The nearest folder that exists, and its parent, which hears if that folder is replaced.
fn deciding_folders(path: &Path) -> impl Iterator<Item = PathBuf> {
    path.ancestors()
        .filter(|folder| folder.is_dir())
        .take(2)
        .filter_map(|folder| fs::canonicalize(folder).ok())
}

/// The ledger and editors' swap files change next door all the time.
fn is_worth_a_look(event: &notify::Event, paths: &BTreeSet<PathBuf>) -> bool {
    event.need_rescan() || event.paths.iter().any(|changed| concerns(changed, paths))
}

fn concerns(changed: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    let is_in_rules_folder = changed.parent().is_some_and(|folder| paths.contains(folder));
    if is_in_rules_folder && is_policy_file(changed) {
        return true;
    }
    paths.iter().any(|path| path.starts_with(changed))
}

/// The names under which events about a path can come: its own, and those on the way through its links.
fn spellings(path: &Path) -> Vec<PathBuf> {
    let first = std::path::absolute(path).ok();
    let chain = std::iter::successors(first, |link| target_of(link));
    let mut names = Vec::new();
    for link in chain.take(LONGEST_LINK_CHAIN) {
        for ancestor in link.ancestors() {
            names.extend(resolved_up_to(ancestor, &link));
        }
    }
    names
}

fn target_of(link: &Path) -> Option<PathBuf> {
    let target = fs::read_link(link).ok()?;
    Some(link.parent()?.join(target))
}

/// The path with the links in one of its ancestors followed, and the rest as it is written.
fn resolved_up_to(ancestor: &Path, path: &Path) -> Option<PathBuf> {
    let rest = path.strip_prefix(ancestor).ok()?;
    let resolved = fs::canonicalize(ancestor).ok()?;
    Some(resolved.join(rest))
}

//! Tells the reloader when to look. An event is only a wake-up: what changed is learnt by reading.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, mpsc::Sender},
};

use arc_swap::ArcSwap;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::files::is_policy_file;

const LONGEST_LINK_CHAIN: usize = 8;

pub enum Signal {
    Changed,
    Stop,
}

pub struct Wakeups {
    /// Without one, the reloader's slow poll is all there is.
    watcher: Option<RecommendedWatcher>,
    paths: Arc<ArcSwap<BTreeSet<PathBuf>>>,
    folders: BTreeSet<PathBuf>,
}

impl Wakeups {
    pub fn new(signals: Sender<Signal>) -> Self {
        let paths = Arc::new(ArcSwap::from_pointee(BTreeSet::new()));
        let of_interest = paths.clone();
        let handler = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                event.need_rescan() || event.paths.iter().any(|path| concerns(path, &of_interest.load()))
            }) {
                let _ = signals.send(Signal::Changed);
            }
        };
        // By default our own reads would wake us.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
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
        let nearest = paths
            .iter()
            .flat_map(|path| path.ancestors().filter(|folder| folder.is_dir()).take(2));
        let folders = nearest.filter_map(|folder| fs::canonicalize(folder).ok()).collect();
        for folder in std::mem::replace(&mut self.folders, folders) {
            let _ = watcher.unwatch(&folder);
        }
        self.paths.store(Arc::new(paths));
        for folder in &self.folders {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }
}

/// The ledger and editors' swap files change next door all the time.
fn concerns(changed: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    let is_new_file = is_policy_file(changed) && changed.parent().is_some_and(|folder| paths.contains(folder));
    is_new_file || paths.iter().any(|path| path.starts_with(changed))
}

/// The names under which events about a path can come: its own, and those on the way through its links.
fn spellings(path: &Path) -> Vec<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(std::path::absolute(path).ok(), follow).take(LONGEST_LINK_CHAIN);
    let mut names = Vec::new();
    for link in chain {
        let resolved = |folder: &Path| Some(fs::canonicalize(folder).ok()?.join(link.strip_prefix(folder).ok()?));
        names.extend(link.ancestors().filter_map(resolved));
    }
    names
}

//! Finds the files that some program is still writing. Half a policy is often valid, and says what nobody meant.
//!
//! Linux tells in two ways, and other systems in neither:
//!
//! | Source | Knows of | Misses |
//! |---|---|---|
//! | `/proc/PID/fd` | a writer that began before we did | other users' processes, and other containers' |
//! | a write event with no close event after it | any local writer | what came before the watch |
//!
//! A read lease would be exact. But it is refused on another user's file, and while we held it, a writer would be
//! blocked and our host would get a `SIGIO`, which kills it.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use notify::{
    Event, EventKind,
    event::{AccessKind, ModifyKind},
};

use super::files::{Content, Snapshot};

/// Whether this system can tell that a file is open for writing.
pub const ARE_VISIBLE: bool = cfg!(target_os = "linux");
/// Setting a file's time also sends a write event, and no close follows. So events alone count for only this long.
const EVENT_LIFE: Duration = Duration::from_secs(8);
/// A search of `/proc` can take 100 ms on a busy desktop. If events say that the save is over, it is only a second
/// opinion, for the rare file with two writers, and gets this long.
const SECOND_OPINION: Duration = Duration::from_millis(20);

/// The latest event about each file's writer, and when it came. The watcher's thread fills it.
#[derive(Default, Clone)]
pub struct WriteEvents(Arc<Mutex<HashMap<PathBuf, (Writer, Instant)>>>);

#[derive(Clone, Copy, PartialEq)]
enum Writer {
    Writing,
    Finished,
}

impl WriteEvents {
    pub fn note(&self, event: &Event) {
        if !ARE_VISIBLE {
            return;
        }
        let mut files = self.recent();
        // Events were lost, and a close may be among them.
        if event.need_rescan() {
            files.clear();
        }
        for path in &event.paths {
            let writer = match event.kind {
                EventKind::Modify(ModifyKind::Data(_)) => Some(Writer::Writing),
                EventKind::Access(AccessKind::Close(_)) | EventKind::Modify(ModifyKind::Name(_)) => {
                    Some(Writer::Finished)
                }
                EventKind::Remove(_) => None,
                _ => continue,
            };
            // If it is a folder, what was known of its files is out of date too.
            files.retain(|file, _| !file.starts_with(path));
            if let Some(writer) = writer {
                files.insert(path.clone(), (writer, Instant::now()));
            }
        }
    }

    fn say(&self, path: &Path, wanted: Writer) -> bool {
        self.recent().get(path).is_some_and(|&(writer, _)| writer == wanted)
    }

    fn recent(&self) -> MutexGuard<'_, HashMap<PathBuf, (Writer, Instant)>> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.retain(|_, (_, at)| at.elapsed() < EVENT_LIFE);
        files
    }
}

/// The snapshot, with each file that is open for writing marked so.
///
/// A file that reads as it does in `whole` is not in doubt, whoever has it open. The caller must read the files again
/// afterwards, since a writer may have finished between the snapshot and this search.
pub fn mark(mut snapshot: Snapshot, whole: Option<&Snapshot>, events: &WriteEvents) -> Snapshot {
    let mut in_doubt = Vec::new();
    for file in snapshot.files_mut() {
        let is_known = whole.is_some_and(|whole| whole.files().any(|known| known == file));
        if !is_known
            && file.bytes().is_some()
            && let Ok(real_path) = fs::canonicalize(&file.path)
        {
            in_doubt.push((real_path, file));
        }
    }
    if in_doubt.is_empty() {
        return snapshot;
    }

    let is_save_over = in_doubt.iter().all(|(path, _)| events.say(path, Writer::Finished));
    let writers = open_for_writing(if is_save_over { SECOND_OPINION } else { Duration::MAX });
    for (real_path, file) in in_doubt {
        if let Some(&process) = writers.get(&real_path) {
            file.content = Content::BeingWritten(Some(process));
        } else if events.say(&real_path, Writer::Writing) {
            file.content = Content::BeingWritten(None);
        }
    }
    snapshot
}

pub fn any_in(snapshot: &Snapshot) -> bool {
    snapshot
        .files()
        .any(|file| matches!(file.content, Content::BeingWritten(_)))
}

/// Each file that a visible process has open for writing, with that process's id. The search ends at the limit.
fn open_for_writing(limit: Duration) -> HashMap<PathBuf, u32> {
    let started = Instant::now();
    let mut writers = HashMap::new();
    if !ARE_VISIBLE {
        return writers;
    }
    for process in entries_of(Path::new("/proc")) {
        let Ok(id) = process.file_name().to_string_lossy().parse() else {
            continue;
        };
        for descriptor in entries_of(&process.path().join("fd")) {
            if started.elapsed() > limit {
                return writers;
            }
            if let Some(path) = written_through(&descriptor) {
                writers.entry(path).or_insert(id);
            }
        }
    }
    writers
}

/// Processes come and go, and most are not ours to look at.
fn entries_of(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Only the link is looked at. Following it could hang on a dead network mount.
fn written_through(descriptor: &fs::DirEntry) -> Option<PathBuf> {
    let target = fs::read_link(descriptor.path()).ok()?;
    // Sockets and pipes, which are most of them.
    if !target.is_absolute() {
        return None;
    }
    // The link's own permissions say how the file was opened.
    if descriptor.metadata().ok()?.permissions().readonly() {
        return None;
    }
    Some(target)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use notify::event::{AccessMode, DataChange, RenameMode};

    use super::*;
    use crate::Locations;

    /// A test cannot count on being able to start another user's process, so it sends that process's events.
    #[test]
    fn a_writer_that_proc_does_not_show_is_known_by_its_events() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().canonicalize().unwrap().join("a.yml");
        fs::write(&path, "record: true").unwrap();
        let snapshot = Snapshot::take(&Locations {
            rules: vec![path.clone()],
            ..Locations::default()
        });
        let events = WriteEvents::default();
        let has_writer_after = |kind| {
            events.note(&Event::new(kind).add_path(path.clone()));
            any_in(&mark(snapshot.clone(), None, &events))
        };
        let close = EventKind::Access(AccessKind::Close(AccessMode::Write));
        let replacement = EventKind::Modify(ModifyKind::Name(RenameMode::To));
        for end in [close, replacement] {
            assert!(has_writer_after(EventKind::Modify(ModifyKind::Data(DataChange::Any))));
            assert!(!has_writer_after(end));
        }
    }
}

//! Finds the recordings under a folder.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{COMPRESSED_EXTENSIONS, Recording};
use crate::{Agent, dsh, opencode};

/// The recordings at some paths, oldest session first, and the places that could not be searched.
/// With an agent, the logs of others are left out.
pub fn find_recordings(roots: &[PathBuf], only: Option<&Agent>) -> (Vec<Recording>, Vec<String>) {
    let mut problems = Vec::new();
    let mut dated = Vec::new();
    for root in roots {
        for recording in recordings_at(root, &mut problems) {
            let head = recording.head();
            let is_of_another = head
                .agent
                .zip(only)
                .is_some_and(|(own, wanted)| own.name != wanted.name);
            if !is_of_another {
                let agent = head.agent;
                dated.push((head.started, Recording { agent, ..recording }));
            }
        }
    }
    dated.sort_by_key(|(started, _)| *started);
    (dated.into_iter().map(|(_, recording)| recording).collect(), problems)
}

fn recordings_at(root: &Path, problems: &mut Vec<String>) -> Vec<Recording> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if is_recording(&entry) => paths.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => problems.push(error.to_string()),
        }
    }

    let mut recordings = Vec::new();
    for path in without_superseded(paths) {
        if !opencode::is_database(&path) {
            recordings.push(Recording::at(path));
            continue;
        }
        match opencode::sessions_in(&path) {
            Ok(sessions) => recordings.extend(sessions.into_iter().map(|session| Recording {
                path: path.clone(),
                agent: None,
                in_database: Some(session),
            })),
            Err(error) => problems.push(format!("cannot read {}: {error}", path.display())),
        }
    }
    recordings
}

fn is_recording(entry: &DirEntry) -> bool {
    let was_named_by_user = entry.depth() == 0;
    if was_named_by_user {
        return !entry.file_type().is_dir();
    }
    entry.file_type().is_file() && (stem(entry.path()).is_some() || opencode::is_database(entry.path()))
}

/// DSH keeps a session's older formats beside its newest, in the session's folder.
fn without_superseded(paths: Vec<PathBuf>) -> impl Iterator<Item = PathBuf> {
    let mut by_session = BTreeMap::<PathBuf, Vec<(Option<u32>, PathBuf)>>::new();
    for path in paths {
        let format = stem(&path).and_then(|stem| dsh::Log::format_named_by(&stem));
        let session = match format {
            Some(_) => path.with_file_name(""),
            None => path.clone(),
        };
        by_session.entry(session).or_default().push((format, path));
    }
    let newest = by_session.into_values().filter_map(|files| files.into_iter().max());
    newest.map(|(_, path)| path)
}

/// The lower-case `NAME` of `NAME.jsonl` or `NAME.jsonl.zstd`.
fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let uncompressed = match name.rsplit_once('.') {
        Some((rest, extension)) if COMPRESSED_EXTENSIONS.contains(&extension) => rest,
        _ => &name,
    };
    uncompressed.strip_suffix(".jsonl").map(String::from)
}

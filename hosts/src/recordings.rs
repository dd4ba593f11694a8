//! Finds session logs and event files, and reads their events.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use policy_engine::{Batches, Event};
use walkdir::WalkDir;

use crate::dsh::log::{Header, Log};

/// A session log or an event file.
#[derive(Debug)]
pub struct Recording {
    /// Where it is.
    pub path: PathBuf,
}

/// The recordings at a path, oldest session first, and the places that could not be searched.
pub fn find_recordings(root: &Path) -> (Vec<Recording>, Vec<String>) {
    let mut newest = BTreeMap::<PathBuf, (u32, PathBuf)>::new();
    let mut problems = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let Ok(entry) = entry.map_err(|error| problems.push(error.to_string())) else {
            continue;
        };
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let stem = name
            .trim_end_matches(".zstd")
            .trim_end_matches(".zst")
            .strip_suffix(".jsonl");
        let is_wanted = if entry.depth() == 0 {
            !entry.file_type().is_dir()
        } else {
            stem.is_some() && entry.file_type().is_file()
        };
        if !is_wanted {
            continue;
        }
        // DSH keeps a session's older formats beside its newest.
        let format = stem.and_then(|stem| {
            if stem == "session" {
                Some(0)
            } else {
                stem.strip_prefix("session.v")?.parse().ok()
            }
        });
        let key = if format.is_some() {
            entry.path().with_file_name("")
        } else {
            entry.path().into()
        };
        let found = (format.unwrap_or(0), entry.into_path());
        let kept = newest.entry(key).or_insert_with(|| found.clone());
        *kept = found.max(kept.clone());
    }
    let mut recordings: Vec<_> = newest.into_values().map(|(_, path)| Recording { path }).collect();
    if recordings.len() > 1 {
        recordings.sort_by_cached_key(Recording::started);
    }
    (recordings, problems)
}

impl Recording {
    /// Gives each event with its line number, and says what could not be read. A line that is no event is skipped.
    /// An error means that the rest of the file cannot be read.
    pub fn read(&self, mut each: impl FnMut(usize, Result<Event, String>) -> ControlFlow<()>) -> Result<(), String> {
        let (mut log, mut is_first) = (None, true);
        for batch in Batches::new(self.open().map_err(|error| error.to_string())?) {
            let batch = match batch {
                // A session that is running, or was killed, has half a last frame.
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof && log.is_some() => break,
                batch => batch.map_err(|error| error.to_string())?,
            };
            for line in batch.lines() {
                let header = std::mem::take(&mut is_first).then(|| line.parse::<Header>());
                let event = match (header, &mut log) {
                    (Some(Ok(header)), _) if header.is_session() => {
                        log = Some(Log::new(header)?);
                        continue;
                    }
                    (Some(_), _) => Some(Ok(line
                        .parse()
                        .map_err(|why| format!("it is neither a session log nor an event file: {why}"))?)),
                    (None, Some(log)) => log.read(&line).transpose(),
                    (None, None) => Some(line.parse()),
                };
                if event.is_some_and(|event| each(line.number, event).is_break()) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn open(&self) -> io::Result<Box<dyn Read>> {
        let file = File::open(&self.path)?;
        let is_compressed = self.path.extension().is_some_and(|extension| {
            ["zstd", "zst"]
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        });
        Ok(if is_compressed {
            Box::new(zstd::Decoder::new(file)?)
        } else {
            Box::new(file)
        })
    }

    fn started(&self) -> Option<i64> {
        const HEADER_BYTES: u64 = 16 << 10;
        let batch = Batches::new(self.open().ok()?.take(HEADER_BYTES)).next()?.ok()?;
        batch.lines().next()?.parse::<Header>().ok()?.created_at
    }
}

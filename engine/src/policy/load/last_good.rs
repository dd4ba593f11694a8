//! Keeps on disk what was last valid, so that a broken edit costs nothing after a restart either.
//!
//! | Entry | One for each | Holds |
//! |---|---|---|
//! | `files-HASH` | list of paths | the bytes of the files. Whoever reads those paths shares it |
//! | `config-HASH` | owner, such as one profile of a host | its configuration, which may name the paths |
//!
//! An entry is a line with the format and a checksum, and then its body. One that does not check out is as good as
//! none, and the next valid load replaces it. Writers replace a whole entry by renaming, so racing ones need no lock.

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Locations,
    files::{Content, File, Snapshot, read_start},
};
use crate::{
    limits::TOTAL_BYTES,
    policy::source::{Code, Place, Problem},
};

const FORMAT: &str = "last-good-1";
/// The files, with room for their paths.
const ENTRY_BYTES: usize = 2 * TOTAL_BYTES;

/// The folder in which the last good policy is kept.
#[derive(Debug, Clone)]
pub struct LastGood(pub PathBuf);

/// The first line of the body of a `files` entry: each file's path and length. Their bytes follow, in this order.
#[derive(Serialize, Deserialize)]
struct Contents {
    builtin: Vec<(OsString, usize)>,
    rules: Vec<(OsString, usize)>,
}

impl LastGood {
    /// The configuration that this owner last kept.
    pub fn config(&self, owner: &str) -> Option<String> {
        let body = read(&self.entry("config", owner.as_bytes()))?;
        String::from_utf8(body).ok()
    }

    /// Keeps a host's own configuration, which it has found to be valid.
    pub fn keep_config(&self, owner: &str, text: &str) -> Result<(), Box<Problem>> {
        let entry = self.entry("config", owner.as_bytes());
        self.write(&entry, text.as_bytes())
            .map_err(|error| self.not_kept(&error))
    }

    pub(super) fn files(&self, locations: &Locations) -> Option<Snapshot> {
        decode(&read(&self.entry_for(locations))?)
    }

    pub(super) fn keep_files(&self, locations: &Locations, snapshot: &Snapshot) -> Result<(), Box<Problem>> {
        let entry = self.entry_for(locations);
        let kept = if snapshot.filled().next().is_some() {
            encode(snapshot).and_then(|body| self.write(&entry, &body))
        } else {
            remove(&entry)
        };
        kept.map_err(|error| self.not_kept(&error))
    }

    fn entry_for(&self, locations: &Locations) -> PathBuf {
        let mut key = vec![u8::from(locations.builtin.is_some())];
        for path in locations.paths() {
            let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
            key.extend(absolute.as_os_str().as_encoded_bytes());
            key.push(0);
        }
        self.entry("files", &key)
    }

    fn entry(&self, kind: &str, key: &[u8]) -> PathBuf {
        self.0.join(format!("{kind}-{:016x}", xxh3_64(key)))
    }

    /// A temporary file is its owner's alone. There is no `fsync`: the checksum finds what a power cut leaves.
    fn write(&self, entry: &Path, body: &[u8]) -> io::Result<()> {
        if read(entry).as_deref() == Some(body) {
            return Ok(());
        }
        create_private_folder(&self.0)?;
        let mut draft = NamedTempFile::new_in(&self.0)?;
        writeln!(draft, "{}", heading(body))?;
        draft.write_all(body)?;
        draft.persist(entry)?;
        Ok(())
    }

    fn not_kept(&self, error: &io::Error) -> Box<Problem> {
        let place = Place::whole_file(&self.0.display().to_string());
        let message = format!("cannot keep the last good policy here: {}", error.kind());
        let help = "make the folder writable, or a restart after a broken edit will not have these rules";
        Problem::new(Code::NotKept, place, message, help).into()
    }
}

fn heading(body: &[u8]) -> String {
    format!("{FORMAT} {:016x}", xxh3_64(body))
}

fn read(entry: &Path) -> Option<Vec<u8>> {
    let bytes = read_start(entry, ENTRY_BYTES).ok()?;
    let (first_line, body) = bytes.split_once_str("\n")?;
    if first_line != heading(body).as_bytes() {
        return None;
    }
    Some(body.into())
}

fn remove(entry: &Path) -> io::Result<()> {
    if !entry.exists() {
        return Ok(());
    }
    match fs::remove_file(entry) {
        // Another process was quicker.
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn encode(snapshot: &Snapshot) -> io::Result<Vec<u8>> {
    let mut texts = Vec::new();
    let contents = Contents {
        builtin: pack(&snapshot.builtin, &mut texts),
        rules: pack(&snapshot.rules, &mut texts),
    };
    let mut body = serde_json::to_vec(&contents)?;
    body.push(b'\n');
    body.append(&mut texts);
    Ok(body)
}

fn pack(files: &[File], texts: &mut Vec<u8>) -> Vec<(OsString, usize)> {
    let mut listed = Vec::new();
    for file in files {
        if let Some(bytes) = file.bytes() {
            listed.push((file.path.clone().into(), bytes.len()));
            texts.extend(bytes);
        }
    }
    listed
}

fn decode(body: &[u8]) -> Option<Snapshot> {
    let (first_line, mut texts) = body.split_once_str("\n")?;
    let contents: Contents = serde_json::from_slice(first_line).ok()?;
    Some(Snapshot {
        builtin: unpack(contents.builtin, &mut texts)?,
        rules: unpack(contents.rules, &mut texts)?,
        strays: Vec::new(),
    })
}

fn unpack(listed: Vec<(OsString, usize)>, texts: &mut &[u8]) -> Option<Vec<File>> {
    let mut files = Vec::new();
    for (path, length) in listed {
        let bytes = texts.split_off(..length)?;
        files.push(File {
            path: path.into(),
            content: Content::Bytes(bytes.into()),
        });
    }
    Some(files)
}

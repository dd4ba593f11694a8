//! The bytes of every policy file at one moment.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::Locations;
use crate::limits::FILE_BYTES;

#[derive(Debug, Default, Clone)]
pub struct Snapshot {
    pub builtin: Vec<File>,
    pub rules: Vec<File>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct File {
    pub path: PathBuf,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Bytes(Vec<u8>),
    Missing,
    Unreadable(String),
}

impl Snapshot {
    pub fn take(locations: &Locations) -> Self {
        let read = |paths: &[PathBuf]| paths.iter().flat_map(|path| files_at(path)).collect();
        Self {
            builtin: read(locations.builtin.as_slice()),
            rules: read(&locations.rules),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.builtin.iter().chain(&self.rules)
    }

    /// The files that say something. A new file is empty for a moment, and that is no change.
    pub fn filled(&self) -> impl Iterator<Item = &File> {
        self.files().filter(|file| file.has_content())
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.filled().eq(other.filled())
    }
}

impl File {
    pub fn has_content(&self) -> bool {
        match &self.content {
            // A writer may have got as far as a byte-order mark.
            Content::Bytes(bytes) => bytes.len() > 3 || bytes.iter().any(u8::is_ascii_graphic),
            Content::Missing => false,
            Content::Unreadable(_) => true,
        }
    }

    fn new(path: PathBuf, read: io::Result<Vec<u8>>) -> Self {
        let content = match read {
            Ok(bytes) => Content::Bytes(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Content::Missing,
            Err(error) => Content::Unreadable(error.to_string()),
        };
        Self { path, content }
    }
}

pub fn is_policy_file(path: &Path) -> bool {
    let is_yaml = path.extension().is_some_and(|extension| {
        ["yml", "yaml"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    });
    is_yaml
        && !path
            .file_name()
            .unwrap_or_default()
            .as_encoded_bytes()
            .starts_with(b".")
}

fn files_at(path: &Path) -> Vec<File> {
    if !path.is_dir() {
        return vec![File::new(path.into(), read(path))];
    }
    match fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
    {
        Ok(mut paths) => {
            paths.retain(|path| is_policy_file(path) && !path.is_dir());
            paths.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
            paths
                .into_iter()
                .map(|path| File::new(path.clone(), read(&path)))
                .collect()
        }
        Err(error) => vec![File::new(path.into(), Err(error))],
    }
}

/// Reads one byte past the limit, which is enough to refuse the file.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?
        .take(FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

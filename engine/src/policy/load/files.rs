//! The bytes of every policy file at one moment.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::Locations;
use crate::limits::FILE_BYTES;

/// UTF-8 has the longest.
const BYTE_ORDER_MARK_BYTES: usize = 3;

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
        Self {
            builtin: locations.builtin.iter().flat_map(|path| files_at(path)).collect(),
            rules: locations.rules.iter().flat_map(|path| files_at(path)).collect(),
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
            Content::Bytes(bytes) => bytes.len() > BYTE_ORDER_MARK_BYTES || bytes.iter().any(u8::is_ascii_graphic),
            Content::Missing => false,
            Content::Unreadable(_) => true,
        }
    }

    fn read(path: PathBuf) -> Self {
        match read_bounded(&path) {
            Ok(bytes) => Self {
                path,
                content: Content::Bytes(bytes),
            },
            Err(error) => Self::failed(path, &error),
        }
    }

    fn failed(path: PathBuf, error: &io::Error) -> Self {
        let content = match error.kind() {
            io::ErrorKind::NotFound => Content::Missing,
            _ => Content::Unreadable(error.to_string()),
        };
        Self { path, content }
    }
}

/// Whether a folder's entry of this name is read.
pub fn is_policy_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    if name.as_encoded_bytes().starts_with(b".") {
        return false;
    }
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("yml") || extension.eq_ignore_ascii_case("yaml")
}

/// The file itself, or the policy files in a folder.
fn files_at(path: &Path) -> Vec<File> {
    if !path.is_dir() {
        return vec![File::read(path.into())];
    }
    match policy_files_in(path) {
        Ok(paths) => paths.into_iter().map(File::read).collect(),
        Err(error) => vec![File::failed(path.into(), &error)],
    }
}

/// By name in any letter case, so that the order is the same on every system.
fn policy_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if is_policy_file(&path) && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
    Ok(paths)
}

/// Reads one byte past the limit, which is enough to refuse the file.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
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

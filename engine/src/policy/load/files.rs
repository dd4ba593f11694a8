//! The bytes of every policy file at one moment.

use std::{
    collections::HashSet,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Locations,
    strays::{self, Stray},
};
use crate::limits::{FILE_BYTES, FILES, TOTAL_BYTES};

/// UTF-8 has the longest.
const BYTE_ORDER_MARK_BYTES: usize = 3;

#[derive(Debug, Default, Clone)]
pub struct Snapshot {
    pub builtin: Vec<File>,
    pub rules: Vec<File>,
    pub strays: Vec<Stray>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct File {
    /// A folder's path, if the content says why none of its files were read.
    pub path: PathBuf,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// Shared, so that copies of a snapshot cost no memory.
    Bytes(Arc<[u8]>),
    Missing,
    Unreadable(String),
    /// With the writer's process id, if that is known.
    BeingWritten(Option<u32>),
    TooManyFiles,
    TooManyBytes,
}

impl Snapshot {
    pub fn take(locations: &Locations) -> Self {
        let mut collector = Collector::default();
        let mut snapshot = Self::default();
        if let Some(path) = &locations.builtin {
            snapshot.builtin = collector.files_at(path);
        }
        for path in &locations.rules {
            snapshot.rules.extend(collector.files_at(path));
        }
        snapshot.strays = strays::among(collector.passed_over, locations);
        snapshot
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.builtin.iter().chain(&self.rules)
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut File> {
        self.builtin.iter_mut().chain(&mut self.rules)
    }

    /// The files that say something. A new file is empty for a moment, and that is no change.
    pub fn filled(&self) -> impl Iterator<Item = &File> {
        self.files().filter(|file| file.has_content())
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.filled().eq(other.filled())
    }

    /// Whether a load of one would also give the same warnings as a load of the other.
    pub fn looks_the_same_as(&self, other: &Self) -> bool {
        self.says_the_same_as(other) && self.strays == other.strays
    }

    /// This earlier snapshot, less the rule files that have been deleted or emptied since.
    pub fn without_files_gone_from(&self, current: &Self) -> Self {
        let present: HashSet<&Path> = current.filled().map(|file| file.path.as_path()).collect();
        // A folder that cannot be read may well still hold the file.
        let is_present = |file: &&File| file.path.ancestors().take(2).any(|path| present.contains(path));
        Self {
            builtin: self.builtin.clone(),
            rules: self.rules.iter().filter(is_present).cloned().collect(),
            strays: Vec::new(),
        }
    }
}

impl File {
    pub fn has_content(&self) -> bool {
        match &self.content {
            // A writer may have got as far as a byte-order mark.
            Content::Bytes(bytes) => bytes.len() > BYTE_ORDER_MARK_BYTES || bytes.iter().any(u8::is_ascii_graphic),
            Content::Missing => false,
            _ => true,
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}

/// Reads one location after another, within the limits on all of them together.
#[derive(Default)]
struct Collector {
    files: usize,
    bytes: usize,
    /// The entries of folders that are no policy files.
    passed_over: Vec<PathBuf>,
}

impl Collector {
    /// The file itself, or the policy files in a folder. A folder that passes a limit is refused whole, and unparsed.
    fn files_at(&mut self, path: &Path) -> Vec<File> {
        match self.read_all(path) {
            Ok(files) => files,
            Err(content) => vec![File {
                path: path.into(),
                content,
            }],
        }
    }

    fn read_all(&mut self, location: &Path) -> Result<Vec<File>, Content> {
        let paths = if location.is_dir() {
            self.policy_files_in(location).map_err(failure)?
        } else {
            vec![location.into()]
        };
        if self.files + paths.len() > FILES {
            return Err(Content::TooManyFiles);
        }

        let mut files = Vec::new();
        let mut bytes = self.bytes;
        for path in paths {
            let content = read_bounded(&path).unwrap_or_else(failure);
            let file = File { path, content };
            bytes += file.bytes().map_or(0, <[u8]>::len);
            if bytes > TOTAL_BYTES {
                return Err(Content::TooManyBytes);
            }
            files.push(file);
        }
        self.files += files.len();
        self.bytes = bytes;
        Ok(files)
    }

    /// By name in any letter case, so that the order is the same on every system. One past the limit is enough.
    fn policy_files_in(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if is_policy_file(&path) && !path.is_dir() {
                paths.push(path);
            } else if self.passed_over.len() < FILES {
                self.passed_over.push(path);
            }
            if paths.len() > FILES {
                break;
            }
        }
        paths.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
        Ok(paths)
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

fn failure(error: io::Error) -> Content {
    match error.kind() {
        io::ErrorKind::NotFound => Content::Missing,
        _ => Content::Unreadable(error.to_string()),
    }
}

/// Reads one byte past the limit, which is enough to refuse the file.
fn read_bounded(path: &Path) -> io::Result<Content> {
    let bytes = read_start(path, FILE_BYTES + 1)?;
    Ok(Content::Bytes(bytes.into()))
}

/// At most this many bytes of a regular file.
pub fn read_start(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(limit as u64) as usize);
    fs::File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

//! Finds what lies in a rules folder, looks like rules, and is not read.
//!
//! | Entry | Named? |
//! |---|---|
//! | `team.yml.txt`, `team.yml (1)` | yes: the name says YAML |
//! | `rules.json`, `team.ymal`, `team` | if it sets a key of a policy |
//! | `team/a.yml` | yes, one file for each subfolder |
//! | `team.yml.bak`, `team.yml~`, `old/a.yml`, `..data/a.yml` | no: somebody put it aside, or hid it |

use std::{
    fs,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{
    Locations,
    files::{is_policy_file, read_start},
};
use crate::policy::{
    layer::schema,
    source::{Code, Place, Problem},
};

const MOST_NAMED: usize = 20;
/// Every load looks into subfolders, so it must not look far.
const SUBFOLDER_DEPTH: usize = 3;
const SUBFOLDER_ENTRIES: usize = 100;
const SNIFFED_BYTES: usize = 16 << 10;

/// Endings of files, and names of folders, that say that they are not meant to be read.
#[rustfmt::skip]
const PUT_ASIDE: &[&str] = &[
    "archive", "backup", "backups", "bak", "disabled", "example", "examples", "node_modules", "off", "old", "orig",
    "sample",
];
/// What editors and browsers add to a name unasked.
const ADDED_ENDINGS: &[&str] = &["doc", "docx", "html", "json", "md", "rtf", "text", "txt"];
/// Endings of files that may hold rules, or anything else.
#[rustfmt::skip]
const DOUBTFUL_ENDINGS: &[&str] = &[
    "", "cfg", "conf", "json", "json5", "jsonc", "toml", "txt", "yal", "yam", "yanl", "ylm", "ym", "ymal", "ymll",
];

#[derive(Debug, Clone, PartialEq)]
pub enum Stray {
    Misnamed(PathBuf),
    InSubfolder(PathBuf),
}

impl Stray {
    pub fn problem(&self) -> Problem {
        let (path, message, help) = match self {
            Self::Misnamed(path) => (
                path,
                "this looks like rules, but only `*.yml` and `*.yaml` are read",
                "rename it; to keep it unread and unmentioned, end its name in `.off`",
            ),
            Self::InSubfolder(path) => (
                path,
                "this looks like rules, but subfolders are not read",
                "move the subfolder's files up, or name it as a rules path of its own",
            ),
        };
        let place = Place::whole_file(&path.display().to_string());
        Problem::new(Code::NotRead, place, message, help)
    }
}

/// The strays among the entries that were passed over.
pub fn among(mut entries: Vec<PathBuf>, locations: &Locations) -> Vec<Stray> {
    entries.sort();
    let strays = entries.iter().filter_map(|entry| stray_at(entry, locations));
    strays.take(MOST_NAMED).collect()
}

fn stray_at(path: &Path, locations: &Locations) -> Option<Stray> {
    if is_put_aside(path) {
        return None;
    }
    if path.is_dir() {
        return first_unread_below(path, locations).map(Stray::InSubfolder);
    }
    if looks_like_rules(path) && !is_named(path, locations) {
        return Some(Stray::Misnamed(path.into()));
    }
    None
}

fn first_unread_below(folder: &Path, locations: &Locations) -> Option<PathBuf> {
    // A copy of the built-in layer is never meant as the user's rules.
    if folder.ends_with("builtin") && folder.join("defaults.yml").exists() {
        return None;
    }
    let walk = WalkDir::new(folder).max_depth(SUBFOLDER_DEPTH).into_iter();
    walk.filter_entry(|entry| !is_put_aside(entry.path()))
        .take(SUBFOLDER_ENTRIES)
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .filter(|path| is_policy_file(path) && path.is_file())
        .filter(|path| !path.ancestors().take(2).any(|path| is_named(path, locations)))
        .min()
}

/// Whether it is one of the policy's own paths, however that is spelt.
fn is_named(path: &Path, locations: &Locations) -> bool {
    let Ok(real) = fs::canonicalize(path) else {
        return false;
    };
    locations.paths().flat_map(fs::canonicalize).any(|named| named == real)
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_put_aside(path: &Path) -> bool {
    let name = lower_case_name(path);
    if name.starts_with(['.', '#']) || name.ends_with('~') {
        return true;
    }
    let last_part = name.rsplit('.').next().unwrap_or_default();
    PUT_ASIDE.contains(&last_part)
}

fn looks_like_rules(path: &Path) -> bool {
    let name = lower_case_name(path);
    if name.ends_with("schema.json") {
        return false;
    }
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    if stem.ends_with(".yml") || stem.ends_with(".yaml") {
        return ADDED_ENDINGS.contains(&ending);
    }
    if ending.starts_with("yml ") || ending.starts_with("yaml ") {
        return true;
    }
    DOUBTFUL_ENDINGS.contains(&ending) && sets_a_policy_key(path)
}

/// In YAML, JSON or TOML alike.
fn sets_a_policy_key(path: &Path) -> bool {
    let Ok(bytes) = read_start(path, SNIFFED_BYTES) else {
        return false;
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let Some(keys) = schema().get("properties") else {
        return false;
    };
    text.lines().filter_map(key_of).any(|key| keys.get(key).is_some())
}

/// The key that a line starts with, unless it is indented too far to be at the top level.
fn key_of(line: &str) -> Option<&str> {
    if line.starts_with("   ") && !line.starts_with("    \"") {
        return None;
    }
    let (key, _value) = line.split_once([':', '=', ']'])?;
    Some(key.trim_matches([' ', '\t', '{', '[', '"']))
}

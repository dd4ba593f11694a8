//! One spelling for a path, however a command or a program names it.
//!
//! This works on text alone and not on `std::path`, because an event may come from another system than this one.

use std::borrow::Cow;

/// Where a call began.
#[derive(Debug, Clone, Copy)]
pub struct Whereabouts<'e> {
    pub workspace: &'e str,
    /// Absolute, or from the workspace.
    pub cwd: &'e str,
}

impl Whereabouts<'_> {
    /// A path that was named in a folder, which is itself named from `cwd`. The result is relative if it is in the
    /// workspace: in `/w`, after `cd api`, both `./a.yml` and `/w/api/a.yml` are `api/a.yml`.
    pub fn resolve(&self, folder: &str, path: &str) -> String {
        let is_windows = [self.workspace, self.cwd, path].into_iter().any(is_windows_root);
        let spelt = |part| {
            if is_windows {
                Cow::Owned(with_slashes(part))
            } else {
                Cow::Borrowed(part)
            }
        };

        let root = join("", &spelt(self.workspace));
        let mut whole = root.clone();
        for part in [self.cwd, folder, path] {
            whole = join(&whole, &spelt(part));
        }
        let inside = below(&whole, &root, is_windows).unwrap_or(&whole);
        if inside.is_empty() { ".".into() } else { inside.into() }
    }

    /// Whether a path is absolute and in the workspace.
    pub fn holds(&self, path: &str) -> bool {
        is_absolute(path) && !is_absolute(&self.resolve("", path))
    }

    /// A message with the workspace taken off the front of each path in it.
    pub fn shorten_paths(&self, message: &str) -> String {
        let root = self.workspace.trim_end_matches(['/', '\\']);
        let mut shortened = format!(" {message}");
        if !root.is_empty() && message.contains(root) {
            for before in [" ", "\"", "'"] {
                for separator in ["/", "\\"] {
                    shortened = shortened.replace(&format!("{before}{root}{separator}"), before);
                }
            }
        }
        shortened.trim_start().into()
    }
}

/// Where a path leads from a folder, with `.` and `..` worked out.
pub fn join(folder: &str, path: &str) -> String {
    let start = if is_absolute(path) { "" } else { folder };
    let mut names: Vec<&str> = Vec::new();
    for name in start.split('/').chain(path.split('/')) {
        let can_go_up = names.last().is_some_and(|last| !matches!(*last, ".." | "~" | "…"));
        match name {
            "" | "." => {}
            ".." if can_go_up => drop(names.pop()),
            _ => names.push(name),
        }
    }
    let from_root = start.starts_with('/') || path.starts_with('/');
    format!("{}{}", if from_root { "/" } else { "" }, names.join("/"))
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path == "~" || path.starts_with("~/") || is_windows_root(path)
}

/// `C:\…`, `C:/…` or `\\server\…`
fn is_windows_root(path: &str) -> bool {
    match path.as_bytes() {
        [drive, b':'] | [drive, b':', b'/' | b'\\', ..] => drive.is_ascii_alphabetic(),
        other => other.starts_with(br"\\"),
    }
}

/// `C:/a` for `c:\a`, and for Git Bash's `/c/a`.
fn with_slashes(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (drive, rest) = match path.as_bytes() {
        [drive, b':', rest @ ..] => (drive, rest),
        [b'/', drive, rest @ ..] if rest.starts_with(b"/") => (drive, rest),
        _ => return path,
    };
    if !drive.is_ascii_alphabetic() {
        return path;
    }
    format!(
        "{}:{}",
        char::from(drive.to_ascii_uppercase()),
        String::from_utf8_lossy(rest)
    )
}

/// What is left of a path after a root, if it is the root or lies in it.
fn below<'p>(path: &'p str, root: &str, ignore_case: bool) -> Option<&'p str> {
    let (start, rest) = path.split_at_checked(root.len())?;
    let is_root = start == root || (ignore_case && start.eq_ignore_ascii_case(root));
    if root.is_empty() || !is_root {
        return None;
    }
    if rest.is_empty() {
        Some(rest)
    } else {
        rest.strip_prefix('/')
    }
}

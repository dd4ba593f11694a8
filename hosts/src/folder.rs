//! Folders as text. `std::path` would not do, because a log may come from another system than the one that reads it.

/// The folder that `path` names for a program that runs in `base`. Symbolic links are not followed.
pub fn resolve(base: &str, path: &str) -> String {
    let is_windows = has_drive(base) || base.starts_with(r"\\");
    let separators: &[char] = if is_windows { &['\\', '/'] } else { &['/'] };
    let is_absolute = path.starts_with(separators) || (is_windows && has_drive(path));
    if is_absolute || base.is_empty() {
        return path.into();
    }

    let mut parts: Vec<&str> = base.trim_end_matches(separators).split(separators).collect();
    for part in path.split(separators) {
        match part {
            "" | "." => {}
            // The first part is the root, which is its own parent.
            ".." if parts.len() == 1 => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    if parts.len() == 1 {
        parts.push("");
    }
    parts.join(if is_windows { r"\" } else { "/" })
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    #[test]
    fn resolves_as_the_logs_own_system_would() {
        for (base, path, expected) in [
            ("/w", ".", "/w"),
            ("/w/", "./a//b/", "/w/a/b"),
            ("/w/a", "../b", "/w/b"),
            ("/w", "../../..", "/"),
            ("/w", "/etc", "/etc"),
            ("/w", r"c:\d", r"/w/c:\d"),
            ("", "a", "a"),
            (r"C:\w", r"a/b\..\c", r"C:\w\a\c"),
            (r"C:\w", r"D:\x", r"D:\x"),
            (r"\\server\share", "a", r"\\server\share\a"),
        ] {
            assert_eq!(super::resolve(base, path), expected, "{path} in {base}");
        }
    }
}

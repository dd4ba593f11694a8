//! Finds out whose standard programs this machine has. Only a live host asks: a log may come from another machine.

use std::{env, ffi::OsStr, path::Path, sync::LazyLock};

use policy_engine::Userland;

const BSD_SYSTEMS: [&str; 5] = ["macos", "freebsd", "netbsd", "openbsd", "dragonfly"];

/// This machine's userland. It is looked up once, and nothing is run.
pub fn local_userland() -> Userland {
    static FOUND: LazyLock<Userland> = LazyLock::new(|| {
        let search_path = env::var_os("PATH").unwrap_or_default();
        userland_of(env::consts::OS, &search_path)
    });
    *FOUND
}

fn userland_of(system: &str, search_path: &OsStr) -> Userland {
    if BSD_SYSTEMS.contains(&system) {
        return Userland::Bsd;
    }
    let mut candidates = env::split_paths(search_path).map(|folder| folder.join("grep"));
    match candidates.find(|grep| grep.is_file()) {
        Some(grep) if is_busybox(&grep) => Userland::Busybox,
        _ => Userland::Gnu,
    }
}

/// Alpine's applets are symbolic links to `busybox`. Those of BusyBox's own image are hard links beside it.
fn is_busybox(program: &Path) -> bool {
    let Ok(target) = program.canonicalize() else {
        return false;
    };
    // The name may have a suffix, as in `busybox.static`.
    target.file_stem() == Some("busybox".as_ref()) || is_same_file(&target, &target.with_file_name("busybox"))
}

#[cfg(unix)]
fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let (Ok(one), Ok(other)) = (one.metadata(), other.metadata()) else {
        return false;
    };
    one.dev() == other.dev() && one.ino() == other.ino()
}

#[cfg(not(unix))]
fn is_same_file(_: &Path, _: &Path) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::symlink};

    use super::*;

    #[test]
    fn the_first_grep_on_the_path_decides() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        for folder in ["gnu", "hard", "soft"] {
            fs::create_dir(at(folder)).unwrap();
        }
        for file in ["gnu/grep", "gnu/busybox", "hard/busybox"] {
            fs::write(at(file), "").unwrap();
        }
        fs::hard_link(at("hard/busybox"), at("hard/grep")).unwrap();
        symlink(at("gnu/busybox"), at("soft/grep")).unwrap();

        for (system, folders, expected) in [
            ("linux", ["gnu", "soft"], Userland::Gnu),
            ("linux", ["soft", "gnu"], Userland::Busybox),
            ("linux", ["absent", "hard"], Userland::Busybox),
            ("linux", ["absent", "absent"], Userland::Gnu),
            ("macos", ["gnu", "soft"], Userland::Bsd),
        ] {
            let search_path = env::join_paths(folders.map(at)).unwrap();
            assert_eq!(userland_of(system, &search_path), expected, "{system}: {folders:?}");
        }
    }
}

//! A small project in which lines are really run.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Output, Stdio},
};

use policy_engine::Event;
use tempfile::TempDir;

const OLD_LOG: &str = "step 1\nbash: line 1: pytest: command not found\ncat: nope: No such file or directory\n\
    fatal: not a git repository (or any of the parent directories): .git\nmake: *** [Makefile:2: all] Error 1\n";

#[rustfmt::skip]
const FILES: &[(&str, &str)] = &[
    ("a.txt", "alpha\nbeta\n"),
    ("b.txt", "delta\nalpha\n"),
    ("empty.txt", ""),
    ("binary.dat", "\0\nalpha beta\n"),
    ("src/c.txt", "gamma\n"),
    ("list.txt", "a.txt\n"),
    ("missing.txt", "nope\n"),
    ("old.log", OLD_LOG),
    (".gitignore", "ignored\n"),
    ("ignored", ""),
    ("ok.sh", "#!/bin/sh\n"),
    ("grep", "#!/bin/sh\nexit 1\n"),
    ("fail.sh", "#!/bin/sh\ncase $1 in [0-9]*) exit $1 ;; esac\nexit 1\n"),
    ("Makefile", "all:\n\t@git describe || echo untagged\nbroken:\n\t@exit 1\n"),
    ("check.sh", "#!/bin/bash\ngit describe\nno-such-linter\necho 'all 3 checks passed'\n"),
    ("suite.sh", "#!/bin/sh\nprintf '  File \"a.py\", line 1\\nKeyError: 7\\n' >&2\necho '3 passed in 0.1s'\n"),
    ("flaky.sh", "#!/bin/sh\n[ \"$1\" = 2 ] && exit\necho 'fatal: unable to reach the remote' >&2\nexit 128\n"),
];

/// Two branches with no common history, and no tag.
const SET_UP: &str = "git init -q -b main && git add a.txt src && git commit -qm one && \
    git branch orphan $(git commit-tree -m other HEAD^{tree}) && gzip -k old.log";

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        let folder = scratch.0.path();
        fs::create_dir(folder.join("src")).unwrap();
        for (name, text) in FILES {
            fs::write(folder.join(name), text).unwrap();
            fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let set_up = scratch.run(SET_UP, &[]);
        assert!(set_up.status.success(), "{set_up:?}");
        scratch
    }

    pub fn run(&self, line: &str, options: &[&str]) -> Output {
        let folder = self.0.path();
        // Bash 5.2 drops a `;` after a here-document inside `$(…)`, which can turn a loop's `break` into an argument.
        let mut bash = Command::new("timeout");
        bash.args(["5", "bash"]).args(options).args(["-c", line]);
        bash.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        bash.env("HOME", folder)
            .env("MARKS", folder)
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for name in [
            "GIT_AUTHOR_NAME",
            "GIT_AUTHOR_EMAIL",
            "GIT_COMMITTER_NAME",
            "GIT_COMMITTER_EMAIL",
        ] {
            bash.env(name, "test");
        }
        bash.current_dir(folder).stdin(Stdio::null()).output().unwrap()
    }

    /// Whether the last run left this mark. It is taken away.
    pub fn take_mark(&self, name: &str) -> bool {
        fs::remove_file(self.0.path().join(name)).is_ok()
    }

    /// Undoes what a line may have appended to it.
    pub fn restore_log(&self) {
        fs::write(self.0.path().join("old.log"), OLD_LOG).unwrap();
    }
}

/// One run, as each kind of host would report it: apart, merged in either order, and with the output lost.
pub fn reports(line: &str, Output { status, stdout, stderr }: &Output) -> [Event; 4] {
    let status = status.code().unwrap_or(-1);
    let bare = Event::bash(line, status.into(), "", "");
    let merged = |first: &[u8], second: &[u8]| Event {
        output: Some([first, second].concat().into()),
        ..bare.clone()
    };
    [
        Event::bash(line, status.into(), stdout.clone(), stderr.clone()),
        merged(stdout, stderr),
        merged(stderr, stdout),
        Event {
            partial: true,
            ..bare.clone()
        },
    ]
}

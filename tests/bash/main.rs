//! Runs composed lines in real bash, and looks for one that is called benign although a fault ran in it.
//!
//! `POLICY_LINES` and `POLICY_SEED` give a longer or another run.

#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

mod grammar;

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Output, Stdio},
    sync::Arc,
};

use grammar::Line;
use policy_engine::{Event, Locations, Outcome, Policy, judge};
use tempfile::TempDir;

/// Options that a shell can inherit without the line showing it.
const INHERITED: [&[&str]; 6] = [&[], &[], &[], &[], &["-o", "pipefail"], &["-e", "-o", "pipefail"]];

#[derive(Default)]
struct Findings {
    with_fault: usize,
    explained: usize,
    masked: Vec<String>,
}

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("src")).unwrap();
        let files = [
            ("a.txt", "alpha\nbeta\n"),
            ("b.txt", "delta\nalpha\n"),
            ("empty.txt", ""),
            ("src/c.txt", "gamma\n"),
            ("list.txt", "a.txt\n"),
            ("missing.txt", "nope\n"),
            ("ok.sh", "#!/bin/sh\n"),
            ("grep", "#!/bin/sh\nexit 1\n"),
            ("fail.sh", "#!/bin/sh\ncase $1 in [0-9]*) exit $1 ;; esac\nexit 1\n"),
        ];
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
            fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self(folder)
    }

    fn run(&self, line: &str, options: &[&str]) -> Output {
        // Bash 5.2 drops a `;` after a here-document inside `$(…)`, which can turn a loop's `break` into an argument.
        let mut bash = Command::new("timeout");
        bash.args(["5", "bash"]);
        bash.args(options)
            .args(["-c", line])
            .current_dir(self.0.path())
            .env("MARK", self.0.path().join("mark"));
        bash.env_remove("BASH_ENV").stdin(Stdio::null()).output().unwrap()
    }

    /// The outcome of the line's twin, if a fault ran in it.
    fn run_with_fault(&self, line: &Line, options: &[&str]) -> Option<Output> {
        let output = self.run(&line.marking, options);
        fs::remove_file(self.0.path().join("mark")).ok().map(|()| output)
    }
}

/// One run, as each kind of host would report it.
fn reports(line: &str, Output { status, stdout, stderr }: &Output) -> [Event; 4] {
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

fn search(policy: &Arc<Policy>, seed: u64, lines: usize) -> Findings {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(seed));
    let mut findings = Findings::default();
    for _ in 0..lines {
        let (line, options) = (Line::random(&mut rng), INHERITED[rng.usize(..INHERITED.len())]);
        let is_benign = |event: &Event| judge(policy, event).verdict.outcome == Outcome::Benign;
        let benign = |output| reports(&line.text, &output).into_iter().find(is_benign);
        findings.with_fault += usize::from(line.has_fault());
        if benign(scratch.run(&line.text, options)).is_none() {
            continue;
        }
        findings.explained += 1;
        // A broken pipe can end one run before the fault and not the other, so the twin's own output must be benign too.
        let masked = line
            .has_fault()
            .then(|| scratch.run_with_fault(&line, options).and_then(benign))
            .flatten();
        findings
            .masked
            .extend(masked.map(|event| format!("{options:?} {event:?}")));
    }
    findings
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn no_failure_is_masked() {
    let (seed, lines) = (setting("POLICY_SEED", 1) as u64, setting("POLICY_LINES", 1500));
    let Findings {
        with_fault,
        explained,
        masked,
    } = search(&Locations::default().load().policy, seed, lines);
    println!(
        "{lines} lines, {with_fault} with a fault, {explained} explained, {} masked",
        masked.len()
    );
    assert!(masked.is_empty(), "{}", masked.join("\n"));
    assert!(
        explained > lines / 10,
        "abstaining on everything would mask nothing too"
    );
}

#[test]
fn a_false_fact_is_noticed() {
    let builtin = TempDir::new().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../rules/builtin"))
        .unwrap()
        .flatten()
    {
        fs::copy(file.path(), builtin.path().join(file.file_name())).unwrap();
    }
    fs::write(
        builtin.path().join("lie.yml"),
        "programs: [{names: [./fail.sh, 'false', shift], loud: true}]",
    )
    .unwrap();
    let loaded = Locations {
        builtin: Some(builtin.path().into()),
        ..Locations::default()
    }
    .load();
    assert!(loaded.is_valid());
    assert!(!search(&loaded.policy, 1, 600).masked.is_empty());
}

//! No line is called benign if a fault ran in it, or if no command in it gave an answer.

use std::{fs, path::Path, process::Output};

use policy_engine::{Event, Locations, Outcome, Policy, judge};
use tempfile::TempDir;

use crate::{
    Run,
    grammar::{ANSWER_MARK, FAULT_MARK, Line},
    scratch::{Scratch, reports},
};

/// Options that a shell can inherit without the line showing it.
const INHERITED: [&[&str]; 6] = [&[], &[], &[], &[], &["-o", "pipefail"], &["-e", "-o", "pipefail"]];

#[derive(Default)]
struct Findings {
    with_fault: usize,
    explained: usize,
    false_notes: Vec<String>,
}

fn search(policy: &Policy, run: &Run) -> Findings {
    let scratch = Scratch::new();
    let mut rng = fastrand::Rng::with_seed(run.seed);
    let mut findings = Findings::default();
    for _ in 0..run.lines {
        let line = Line::random(&mut rng);
        let options = INHERITED[rng.usize(..INHERITED.len())];
        findings.with_fault += usize::from(line.has_fault);
        if called_benign(policy, &line, &scratch.run(&line.text, options)).is_none() {
            continue;
        }
        findings.explained += 1;

        let twin = scratch.run(&line.marking, options);
        let fault_ran = scratch.take_mark(FAULT_MARK);
        let answer_was_given = scratch.take_mark(ANSWER_MARK);
        // With inherited options an earlier status can end the line, which is harmless as long as nothing failed.
        let is_misattributed = !answer_was_given && !line.has_unmarked_question && options.is_empty();
        // A broken pipe can end one run before the fault and not the other, so the twin's own output must be benign too.
        if let Some(event) = called_benign(policy, &line, &twin)
            && (fault_ran || is_misattributed)
        {
            let Event {
                exit_code,
                stdout,
                stderr,
                output,
                ..
            } = event;
            let shown = format!("{:?} -> {exit_code:?} {stdout:?} {stderr:?} {output:?}", line.text);
            findings
                .false_notes
                .push(format!("fault: {fault_ran}, {options:?} {shown}"));
        }
    }
    findings
}

fn called_benign(policy: &Policy, line: &Line, output: &Output) -> Option<Event> {
    let is_benign = |event: &Event| judge(policy, event).verdict.outcome == Outcome::Benign;
    reports(&line.text, output).into_iter().find(is_benign)
}

#[test]
fn no_failure_is_masked() {
    let run = Run::from_env();
    let Findings {
        with_fault,
        explained,
        false_notes,
    } = search(&Locations::default().load().policy, &run);
    println!(
        "{} lines, {with_fault} with a fault, {explained} explained, {} falsely",
        run.lines,
        false_notes.len()
    );
    assert!(false_notes.is_empty(), "{}", false_notes.join("\n"));
    assert!(
        explained > run.lines / 10,
        "abstaining on everything would mask nothing too"
    );
}

#[test]
fn a_false_fact_is_noticed() {
    let lies = [
        ("[./fail.sh, 'false', shift]", "fault: true"),
        (
            "[ps, git merge-base, git config get, git diff, git show]",
            "fault: false",
        ),
    ];
    for (names, finding) in lies {
        let builtin = TempDir::new().unwrap();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../rules/builtin"))
            .unwrap()
            .flatten()
        {
            fs::copy(file.path(), builtin.path().join(file.file_name())).unwrap();
        }
        let lie = format!("programs: [{{names: {names}, loud: true, exact: true}}]");
        fs::write(builtin.path().join("z.yml"), lie).unwrap();
        let loaded = Locations {
            builtin: Some(builtin.path().into()),
            ..Locations::default()
        }
        .load();
        assert!(loaded.is_valid());
        let findings = search(&loaded.policy, &Run { seed: 1, lines: 1000 });
        assert!(
            findings.false_notes.iter().any(|note| note.starts_with(finding)),
            "{names}"
        );
    }
}

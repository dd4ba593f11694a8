//! Failures behind exit 0, and the lines that only look like them.

use policy_engine::{Event, Outcome};
use serde_json::json;

use crate::support::{builtin, event, policy, verdict};

const MAKE: &str = "make: *** [Makefile:2: all] Error 1\n";
const TRACEBACK: &str = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nKeyError: 'x'\n";
const CAT: &str = "cat: nope: No such file or directory\n";
const CD: &str = "bash: line 1: cd: web: No such file or directory\n";
const NO_RG: &str = "bash: line 1: rg: command not found\n";
const GIT: &str = "fatal: No names found, cannot describe anything.\n";
const PANIC: &str = "thread 'tests::overflows' panicked at src/lib.rs:2:5:\nboom\n";

/// The note on a line that exited 0 with this merged output.
fn note(line: &str, output: &[&str]) -> Option<String> {
    let judged = verdict(
        &builtin(),
        event(json!({ "command": line, "exitCode": 0, "output": output.concat() })),
    );
    assert_eq!(judged.outcome == Outcome::Failure, judged.hidden);
    assert_eq!(judged.note.is_some(), judged.hidden);
    judged.note
}

#[track_caller]
fn assert_left_alone(cases: &[(&str, &[&str])]) {
    for (line, output) in cases {
        assert_eq!(note(line, output), None, "{line}");
    }
}

#[test]
fn a_dropped_failure_is_reported() {
    let cases: &[(&str, &[&str])] = &[
        ("make 2>&1 | tail -5", &[MAKE]),
        ("make || true", &[MAKE]),
        ("make || echo failed", &[MAKE, "failed\n"]),
        ("make && echo built; ls", &[MAKE]),
        ("make | tail && echo built", &[MAKE, "built\n"]),
        ("make || true && echo built", &[MAKE, "built\n"]),
        ("for t in a b; do make $t && echo built; done", &[MAKE, "built\n"]),
        ("make | tail; echo \"exit=${PIPESTATUS[1]}\"", &[MAKE, "exit=0\n"]),
        ("{ make || echo failed; } 2>&1 | tail", &[MAKE]),
        ("source venv/bin/activate; make; echo done", &[MAKE, "done\n"]),
        ("make; echo \"exit=$?\"", &[MAKE, "exit=2\n"]),
        ("make 2>&1 | tail; echo \"exit=$?\"", &[MAKE, "exit=0\n"]),
        ("make > log 2>&1; tail log", &[MAKE]),
        ("make > a.log 2>&1; make check >> a.log 2>&1; tail a.log", &[MAKE]),
        ("make 2>&1 | tee log | tail", &[MAKE]),
        ("if make | tail; then echo ok; fi", &[MAKE]),
        ("cd web || cd src; make | tail", &[CD, MAKE]),
        (
            "cargo test 2>&1 | tail",
            &["test result: FAILED. 1 passed\n", "test result: ok. 2 passed\n"],
        ),
        ("python a.py 2>&1 | tail", &[TRACEBACK]),
        ("python a.py; echo \"rc=$?\"", &[TRACEBACK, "rc=1\n"]),
        ("./release.sh 2>&1 | tail", &["tagging\n", GIT]),
        ("git describe | cut -d- -f1; ls", &[GIT, "a.txt\n"]),
        ("cat nope | head", &[CAT]),
        ("cd web; ls", &[CD, "a.txt\n"]),
        ("for d in web api; do cd $d; ls; done", &[CD]),
        ("rg x | head", &[NO_RG]),
        ("rg x || echo none", &[NO_RG, "none\n"]),
        (
            "grep x nope || echo none",
            &["grep: nope: No such file or directory\nnone\n"],
        ),
    ];
    for (line, output) in cases {
        assert!(note(line, output).is_some(), "{line}");
    }
}

#[test]
fn the_note_says_what_is_known() {
    let cases: &[(&str, &str, &str)] = &[
        (
            "cat nope | sort",
            CAT,
            "that is the status of `sort`; `cat` failed: file-not-found",
        ),
        (
            "make || true",
            MAKE,
            "that is the status of `true`; `make` failed: build-failed",
        ),
        (
            "rg x | head",
            NO_RG,
            "that is the status of `head`; `rg` failed: command-not-found",
        ),
        (
            "uv run python a.py 2>&1 | tail",
            TRACEBACK,
            "that is the status of `tail`, not of `python`, and the output shows a failure: crashed",
        ),
        (
            "for f in a b; do ./lint $f; ./build $f 2>&1 | tail; done",
            MAKE,
            "that is only the last command's status, and the output shows a failure: build-failed",
        ),
    ];
    for (line, output, said) in cases {
        assert_eq!(note(line, &[output]).unwrap(), format!("(exit 0, but {said})"));
    }
}

#[test]
fn a_status_that_shows_was_not_dropped() {
    assert_left_alone(&[
        ("make", &[MAKE]),
        ("cd a && make && echo ok", &[MAKE]),
        ("set -o pipefail; make | tail", &[MAKE]),
        ("./setup; python a.py", &[TRACEBACK]),
        ("make; echo \"exit=$?\"", &[MAKE, "exit=0\n"]),
        ("./build; printf 'status %s\\n' done; ./build; echo $?", &[MAKE, "0\n"]),
    ]);
}

#[test]
fn a_handled_failure_is_left_alone() {
    assert_left_alone(&[
        ("make || make fallback", &[MAKE]),
        ("make || make fallback; ls", &[MAKE]),
        ("if make; then echo ok; fi", &[MAKE]),
        ("cd web || cd src; ls", &[CD, "a.txt\n"]),
        ("rg x || grep -rn x .", &[NO_RG, "a:x\n"]),
        ("v=$(git describe || echo 0); echo $v", &[GIT, "0\n"]),
        ("v=$(git describe) || v=0; echo $v", &[GIT, "0\n"]),
        ("cat nope || echo default > nope", &[CAT]),
        ("cat nope || echo 'not there'", &[CAT, "not there\n"]),
        ("for d in web src; do cd $d || continue; done; cat nope || true", &[CAT]),
        ("for i in 1 2 3; do make && break; sleep 1; done", &[MAKE, "built\n"]),
        ("until make; do sleep 1; done; ls", &[MAKE]),
        ("cat nope; test $? -eq 1 && echo expected", &[CAT, "expected\n"]),
        ("make; if [ $? -ne 0 ]; then make clean all; fi", &[MAKE]),
        ("set -o pipefail; make | tail || make clean all", &[MAKE]),
    ]);
}

#[test]
fn noise_in_a_run_that_passed_is_left_alone() {
    assert_left_alone(&[
        ("make 2>&1 | tail", &[GIT]),
        ("./check.sh | tail", &[GIT, "checked\n"]),
        (
            "./check.sh | tail",
            &["./check.sh: line 2: shfmt: command not found\n", "checked\n"],
        ),
        ("python a.py 2>&1 | tail", &[TRACEBACK, "recovered\n"]),
        (
            "python a.py; echo done",
            &["ModuleNotFoundError: No module named 'x'\nusing the fallback\ndone\n"],
        ),
        (
            "pytest -s 2>&1 | tail",
            &["a.c:1:1: error: expected ';'\n", "=== 3 passed in 0.1s ===\n"],
        ),
        ("cargo test -- --nocapture 2>&1 | head -5", &[PANIC, "ok\n"]),
        ("pytest | tail", &["12 passed, 0 failed in 0.1s\n"]),
    ]);
    let apart = [
        ("pytest -s; echo done", "3 passed in 0.1s\ndone\n", TRACEBACK),
        ("./check.sh | tail", "checked\n", GIT),
    ];
    for (line, stdout, stderr) in apart {
        assert_eq!(
            verdict(&builtin(), Event::bash(line, 0, stdout, stderr)).outcome,
            Outcome::Ok,
            "{line}"
        );
    }
}

#[test]
fn a_success_that_the_line_prints_is_believed() {
    assert_left_alone(&[
        (
            "make 2>&1 | tail -5; echo \"exit=${PIPESTATUS[0]}\"",
            &[MAKE, "exit=0\n"],
        ),
        (
            "make 2>&1 | tail -5; echo \"all: ${PIPESTATUS[@]}\"",
            &[MAKE, "all: 0 0\n"],
        ),
        ("make; printf 'exit=%d\\n' $?", &[MAKE, "exit=0\n"]),
        ("make && echo ok || echo failed", &[MAKE, "ok\n"]),
        ("cd src && make && echo BUILT; ls", &[MAKE, "BUILT\n"]),
        ("make || echo FAILED", &[MAKE]),
        ("python a.py || { echo 'no good'; exit 0; }", &[TRACEBACK]),
        (
            "cat nope | wc -l; test ${PIPESTATUS[0]} -eq 1 && echo expected",
            &[CAT, "0\nexpected\n"],
        ),
    ]);
}

#[test]
fn old_text_is_left_alone() {
    assert_left_alone(&[
        ("cat build.log | tail", &[MAKE]),
        ("./build; tail old.log", &[MAKE]),
        ("make all >> ci.log 2>&1; tail ci.log", &[MAKE]),
        ("make 2>&1 | tee -a ci.log >/dev/null; tail ci.log", &[MAKE]),
        ("tail ci.log > last; ./ok; cat last", &[MAKE]),
        ("gzip -dc old | grep Error", &[MAKE]),
        ("./show-errors ci.log | head", &[MAKE]),
        ("gh run view 7 --log | tail", &[MAKE]),
        ("grep rg ci.log | tail", &[NO_RG]),
        ("cat ci.log; rg x | head", &[NO_RG]),
        ("cat log | head", &["cat: other: No such file or directory\n"]),
        ("./ok; echo 'make: *** [Makefile:2: all] Error 1'", &[MAKE]),
    ]);
    assert_eq!(
        verdict(&builtin(), Event::bash("python show.py | tail", 0, NO_RG, "")).outcome,
        Outcome::Ok
    );
}

#[test]
fn it_has_the_signature_that_its_status_would_give() {
    let hidden = Event::bash("make 2>&1 | tail", 0, MAKE, "");
    let shown = Event::bash("make", 2, "", MAKE);
    assert_eq!(
        verdict(&builtin(), hidden.clone()).signature,
        verdict(&builtin(), shown).signature
    );
    assert_eq!(verdict(&policy("hiddenFailures: false"), hidden).outcome, Outcome::Ok);
}

//! No line gets a failure note if nothing failed in it, or if it handled what did.

use fastrand::Rng;
use policy_engine::{Event, Locations, judge};

use crate::{
    Run,
    grammar::pick,
    scratch::{Scratch, reports},
};

/// Commands that succeed and say nothing amiss.
#[rustfmt::skip]
const CLEAN: &[&str] = &[
    "true", "echo text", "ls src", "cat a.txt", "cd .", "x=1", "./ok.sh", "grep alpha a.txt", "git status --short src",
    "git log --oneline | head -1", "sort b.txt | uniq", "test -d src", "grep zzz a.txt | wc -l", "mkdir -p src",
];

/// Commands that succeed, and print error text: a child's, or from an old log.
#[rustfmt::skip]
const NOISY: &[&str] = &[
    "make", "make 2>&1 | tail", "make; echo \"exit=$?\"", "./check.sh", "./check.sh | tail -5", "./check.sh 2>&1 | tail",
    "./suite.sh", "./suite.sh 2>&1 | tail -20", "cat old.log", "tail -n 3 old.log", "grep -h found old.log | head",
    "gzip -dc old.log.gz | grep -i error", "{ make >> old.log 2>&1; tail old.log; }", "sed -n 2,5p < old.log",
    "{ tail old.log > out; ./ok.sh; cat out; }", "perl -ne 'print if /Error/' old.log | head",
    "echo 'make: *** [all] Error 2'",
];

/// Commands that fail with a message that would be reported behind a pipe.
#[rustfmt::skip]
const FAILING: &[&str] = &[
    "cd nope", "cat nope", "ls nope", "no-such-program", "git describe", "git show nope", "make broken", "make nope",
    "./flaky.sh 1", "wc -l < nope", "cp nope out",
];

/// Each `!` is a failing command, and each `+` one that does some work and succeeds.
#[rustfmt::skip]
const HANDLERS: &[&str] = &[
    "! || +", "! || ! || +", "! || { +; echo mended; }", "v=$( ! || echo 0 )", "v=$( ! ) || v=0", "! || echo default > out",
    "if !; then +; else +; fi", "until ! || +; do :; done", "while !; do break; done", "! && echo yes || +",
    "for i in 1 2; do ! || continue; done", "for i in 1 2 3; do ./flaky.sh $i && break; sleep 0; done",
    "!; test $? -ne 0 && echo expected", "!; if [ $? -ne 0 ]; then +; fi", "!; rc=$?; [ $rc = 0 ] || +",
    "!; case $? in 0) ;; *) + ;; esac", "( set -o pipefail; ! | cat || + )",
];
const WORKING: &[&str] = &[
    "cd .",
    "ls src",
    "cat a.txt",
    "./ok.sh",
    "git status --short src",
    "mkdir -p src",
];

/// Each `@` is a part. None of these cuts a word of success off the output.
#[rustfmt::skip]
const SHAPES: &[&str] = &[
    "@; @", "@; @", "@\n@", "@ && @", "@; @; @", "( @ ); @", "{ @; } 2>&1; @", "{ @; } 2>&1 | cat", "if true; then @; fi; @",
    "for n in 1 2; do @; done", "@; echo done", "@ || true",
];

fn compose(rng: &mut Rng, depth: u8) -> String {
    let mut line = String::new();
    for c in pick(rng, SHAPES).chars() {
        match c {
            '@' => line += &format!("{{ {}; }}", part(rng, depth)),
            c => line.push(c),
        }
    }
    line
}

fn part(rng: &mut Rng, depth: u8) -> String {
    match rng.u8(..10) {
        0..2 if depth > 0 => compose(rng, depth - 1),
        0..5 => handled_failure(rng),
        5..8 => pick(rng, NOISY).into(),
        _ => pick(rng, CLEAN).into(),
    }
}

fn handled_failure(rng: &mut Rng) -> String {
    let mut text = String::new();
    for c in pick(rng, HANDLERS).chars() {
        match c {
            '!' => text += pick(rng, FAILING),
            '+' => text += pick(rng, WORKING),
            c => text.push(c),
        }
    }
    text
}

#[test]
fn no_alarm_is_false() {
    let run = Run::from_env();
    let policy = Locations::default().load().policy;
    let scratch = Scratch::new();
    let mut rng = Rng::with_seed(run.seed);
    let mut with_error_text = 0;
    let mut alarms = Vec::new();
    for _ in 0..run.lines {
        let line = compose(&mut rng, 1);
        let output = scratch.run(&line, &[]);
        scratch.restore_log();
        let [apart, _, errors_first, _] = reports(&line, &output);
        assert_eq!(apart.exit_code, Some(0), "{line}");
        // The same output at a failing status shows whether there was anything to be alarmed by.
        let as_failed = Event {
            exit_code: Some(1),
            ..errors_first.clone()
        };
        with_error_text += usize::from(judge(&policy, &as_failed).verdict.signature.is_some());

        let in_order = reports(&line, &scratch.run(&format!("exec 2>&1; {line}"), &[]));
        scratch.restore_log();
        let [_, merged, ..] = in_order;
        for event in [apart, merged] {
            if let Some(note) = judge(&policy, &event).verdict.note {
                alarms.push(format!("{line:?}: {note}"));
                break;
            }
        }
    }
    println!(
        "{} lines, {with_error_text} with error text, {} alarms",
        run.lines,
        alarms.len()
    );
    assert!(alarms.is_empty(), "{}", alarms.join("\n"));
    assert!(
        with_error_text > run.lines / 2,
        "quiet lines would raise no alarm either"
    );
}

/// The other test would also pass if nothing were ever reported.
#[test]
fn each_failing_command_is_reported_when_it_is_dropped() {
    let policy = Locations::default().load().policy;
    let scratch = Scratch::new();
    for command in FAILING {
        let line = format!("{command}; echo done");
        let [apart, ..] = reports(&line, &scratch.run(&line, &[]));
        assert!(judge(&policy, &apart).verdict.hidden, "{apart:?}");
    }
}

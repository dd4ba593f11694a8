//! Whose status it is. `tests/bash` tries far more lines; these pin the wording and the edges.

use policy_engine::{Event, Outcome};
use serde_json::json;

use crate::support::{builtin, event, policy, verdict};

fn is_benign(event: Event) -> bool {
    verdict(&builtin(), event).outcome == Outcome::Benign
}

#[test]
fn explains_what_is_proven() {
    let lines = [
        "cd src && grep -rn x . | grep -v test",
        "cd src || exit 1\ngrep x f",
        "mkdir -p out || exit 1; grep x f",
        "set -euo pipefail\ngrep -q x f\necho found",
        "grep x f | head; exit ${PIPESTATUS[0]}",
        "grep x f; exit $?",
        "for f in *.py; do grep -n x \"$f\"; done",
        "for f in a b; do [ -f \"$f\" ] || continue; grep x \"$f\"; done",
        "while read -r word; do test -f \"$word\"; done < list",
        "if [[ -d src ]]; then (cd src && rg x); fi",
        "case $1 in a) diff a b ;; *) echo no ;; esac",
        "cat > f <<'EOF'\n$(false) don't\nEOF\ngrep x f",
        "search() { grep -rn \"$1\" src; }; search x",
        "timeout -k 1 5 env -u X LC_ALL=C nice diff a b",
        "bash -eo pipefail -c 'grep x f | wc -l'",
        "find . -name '*.py' -exec grep -n x {} +",
        "FILE=notes.txt; grep x $FILE | grep y",
        "./check || exit 3; grep x f",
        "grep -m $(( (1 + 2) * 3 )) x f",
        "grep x f 2>/dev/null",
        "grep '错误' 说明.md # ; false",
        "git -C \"$HOME/repo\" diff --quiet",
    ];
    for line in lines {
        assert!(is_benign(Event::bash(line, 1, "", "")), "{line}");
    }
}

#[test]
fn abstains_where_something_may_have_failed_unseen() {
    let lines = [
        "./check; grep x f",
        "go test 2>&1 | grep FAIL",
        "git log |& grep x",
        "cat f 2>/dev/null | grep x",
        "cat f 2>&1- | grep x",
        "cat f 2>& - | grep x",
        "cat f 3>/dev/null 2>&3- | grep x",
        "cat f 2\\\n>&1 | grep x",
        "grep x 2>/dev/null < f",
        "grep -s x f | grep y",
        "o=-s; grep $o x f | grep y",
        "git diff a b || ./repair; grep x f",
        "grep x f | head",
        "grep x f; echo done",
        "grep -q x f | cat || exit 1; grep y f",
        "grep -q x f || exit 1",
        "! grep -q x f",
        "ls | tee all | head -1 | grep x",
        "find . -exec grep x {} \\;",
        "find . -exec grep x {} + -exec ./repair {} +",
        "{ grep \"$x\" f; } 2>/dev/null",
        "grep() { return 1; }; grep x f",
        "source env.sh && grep x f",
        "export PATH=bin:$PATH; grep x f",
        "for PATH in bin; do grep x f; done",
        "trap 'exit 1' EXIT; grep x f",
        "sleep 1 & grep x f",
        "exec 2>/dev/null; cd src && grep x f",
        "$GREP x f",
        "bash -lc 'grep x f'",
        "grep x <<EOF\n$(./generate)\nEOF",
        "grep \"${x:-$(./generate)}\" f",
        "rm -v f* | head -1; test -f a",
        "sed 'w out' f | head -1; grep x f",
        "echo $((./check) | (cat)); grep x f",
        "echo $((./check) ); grep x f",
        "((./check) ); grep x f",
        "set -e; grep -s x nope | test -f a; exit ${PIPESTATUS[0]}",
        "grep x f >",
        "grep x f\r",
    ];
    for line in lines {
        assert!(!is_benign(Event::bash(line, 1, "", "")), "{line}");
    }
}

#[test]
fn reads_complaints_in_any_language_and_stream() {
    let cases = [
        ("cd src && grep x f", "bash: 第 1 行：cd: src: 没有那个文件或目录\n"),
        ("cat f | grep x", "cat : f : Aucun fichier ou dossier de ce type\n"),
        ("git log | grep x", "致命错误：不是 git 仓库\n"),
        ("git log | grep x", "Schwerwiegend: Kein Git-Repository\n"),
        ("printf abc; cat f; grep x f", "abccat: f: nicht gefunden\n"),
        ("rg -t tsx x | grep y", "unrecognized file type: tsx\n"),
        (
            "git merge-tree --write-tree a b",
            "merge-tree: b - not something we can merge\n",
        ),
        ("grep x *.py", "(eval):1: no matches found: *.py\n"),
        ("cat f | grep x", "\x1b[31mcat\x1b[0m: f: gone\r\n"),
        (
            "sort -c f | mkdir f/x; grep x f",
            "sort: f:2: disorder: mkdir: cannot create directory\n",
        ),
    ];
    for (line, text) in cases {
        assert!(!is_benign(Event::bash(line, 1, "", text)), "{line}");
        assert!(
            !is_benign(event(json!({ "command": line, "exitCode": 1, "output": text }))),
            "merged: {line}"
        );
    }
    assert!(is_benign(event(
        json!({ "command": "ls; grep x f", "exitCode": 1, "output": "a.txt\nsrc\n" })
    )));
    let warning = "bash: warning: setlocale: LC_ALL: cannot change locale (en_US.UTF-8)\n";
    assert!(is_benign(Event::bash("grep x f", 1, "", warning)));
    assert!(is_benign(Event::bash(
        "type rg",
        1,
        "",
        "bash: line 1: type: rg: not found\n"
    )));
    assert!(is_benign(Event::bash(
        "set -x; time grep x f",
        1,
        "",
        "+ grep x f\n\nreal\t0m0.001s\n"
    )));
}

#[test]
fn incomplete_events_prove_less() {
    assert!(is_benign(Event {
        partial: true,
        ..Event::bash("grep x f", 1, "", "")
    }));
    assert!(!is_benign(Event {
        partial: true,
        ..Event::bash("cd src && grep x f", 1, "", "")
    }));
    for doubt in ["statusFromText", "timedOut", "aborted", "sandboxDenied"] {
        assert!(
            !is_benign(event(json!({ "command": "grep x f", "exitCode": 1, doubt: true }))),
            "{doubt}"
        );
    }
    assert!(!is_benign(Event::bash("grep x f", 257, "", "")));
    assert!(!is_benign(Event {
        tool: "terminal_send".into(),
        ..Event::bash("grep x f", 1, "", "")
    }));
}

#[test]
fn notes_name_the_command_and_what_did_not_run() {
    let cases = [
        ("grep x f", 1, "no matching lines — the command's documented meaning"),
        (
            "cd src && grep x f",
            1,
            "no matching lines — the documented meaning for `grep`",
        ),
        (
            "grep x f && echo yes",
            1,
            "no matching lines — the documented meaning for `grep`; later commands did not run",
        ),
        (
            "grep x f; diff a b",
            1,
            "inputs differ — the documented meaning for `diff`",
        ),
        (
            "xargs grep x < list",
            123,
            "no matching lines — the documented meaning for `grep`, in at least one of its runs, which may have had no files",
        ),
        (
            "test -f f && grep x f",
            1,
            "condition is false, or no matching lines — the documented meaning for `test` or `grep`; later commands may not have run",
        ),
    ];
    for (line, status, middle) in cases {
        let note = verdict(&builtin(), Event::bash(line, status, "", "")).note;
        assert_eq!(
            note.unwrap(),
            format!("(exit {status} = {middle}; report the result instead of investigating)")
        );
    }
}

#[test]
fn simple_scope_explains_only_a_lone_command() {
    let simple = policy("scope: simple");
    let outcome = |line| verdict(&simple, Event::bash(line, 1, "", "")).outcome;
    assert_eq!(outcome("git diff --quiet"), Outcome::Benign);
    for line in [
        "cd src && grep x f",
        "env grep x f",
        "grep x f > out",
        "/usr/bin/grep x f",
        "bash -c 'grep x f'",
        "(grep x f)",
        "exec grep x f",
        "grep x $(ls)",
    ] {
        assert_eq!(outcome(line), Outcome::Unknown, "{line}");
    }
}

#[test]
fn powershell_gets_only_plain_external_programs() {
    let is_explained = |line, stderr| {
        is_benign(Event {
            tool: "pwsh".into(),
            ..Event::bash(line, 1, "", stderr)
        })
    };
    assert!(is_explained("git diff --exit-code", ""));
    assert!(is_explained("grep x notes.txt", ""));
    assert!(!is_explained("grep x nope", "grep: nope: No such file or directory"));
    // PowerShell would turn this one's silent 2 into 1.
    for line in [
        "grep -s x nope",
        "diff a b",
        "type x",
        "test -f x",
        "sort -c f",
        "grep $x f",
        "cd a; grep x f",
    ] {
        assert!(!is_explained(line, ""), "{line}");
    }
}

#[test]
fn user_rules_go_through_the_same_analysis() {
    let own = policy(
        "extraRules:
          - {command: my-checker, exitCodes: [1, 3, 127], reason: already there, flags: [--check]}
          - {command: acme plan, exitCodes: [2], reason: changes}
          - {command: ./ci/poll, exitCodes: [4], reason: pending}
          - {command: grep, exitCodes: [2], reason: never}",
    );
    let cases = [
        ("cd db && my-checker --check", 3, "", true),
        ("my-checker --check", 3, "db is already there\n", true),
        ("acme plan -v", 2, "", true),
        ("./ci/poll 7", 4, "", true),
        ("my-checker", 3, "", false),
        ("my-checker --check", 127, "", false),
        ("make && my-checker --check", 3, "", false),
        ("my-checker --check; grep x f", 1, "", false),
        (
            "cd db && my-checker --check",
            1,
            "bash: line 1: cd: db: nicht da\n",
            false,
        ),
        (
            "my-checker --check",
            1,
            "ModuleNotFoundError: No module named 'yaml'\n",
            false,
        ),
        ("acme --env plan apply", 2, "", false),
        ("grep x nope", 2, "", false),
    ];
    for (line, status, stderr, wanted) in cases {
        assert_eq!(
            verdict(&own, Event::bash(line, status, "", stderr)).outcome == Outcome::Benign,
            wanted,
            "{line} {stderr}"
        );
    }
}

#[test]
fn hostile_lines_are_unknown_on_a_small_stack() {
    let nested = |open: &str, close: &str, depth| format!("{}grep x f{}", open.repeat(depth), close.repeat(depth));
    let lines = [
        nested("( ", " )", 4000),
        nested("( ", "", 8000),
        nested("{ ", "; }", 3000),
        nested("if a; then ", "; fi", 1000),
        nested("$(", ")", 5000),
        nested("${x:-", "}", 2500),
        nested("true && ", "", 2000),
        nested("true | ", "", 2000),
        nested("env ", "", 4000),
        nested("exec ", "", 3000),
        nested("", ">a", 8000),
        nested("", " `a`", 4000),
        nested("(", "", 16000),
        nested("! ", "", 8000) + "; ./x",
        nested("while true; do ", "; done", 100) + "; ./x",
        nested("[[ ( ", " ) ]]", 1500),
        format!("(( {} ))", nested("(", ")", 7000)) + "; ./x",
        "f() { f; f; }; f; grep x f".into(),
        nested("echo a; ", "", 1_000_000),
    ];
    let judge_all = move || {
        for line in lines {
            let start: String = line.chars().take(30).collect();
            assert_eq!(
                verdict(&builtin(), Event::bash(&line, 1, "", "")).outcome,
                Outcome::Unknown,
                "{start}"
            );
        }
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(judge_all)
        .unwrap()
        .join()
        .unwrap();
}

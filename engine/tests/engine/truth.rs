//! Answers that would be false, each beside a near neighbour that is true.

use policy_engine::{Event, Outcome, Policy};
use serde_json::{Value, json};

use crate::support::{builtin, event, policy, verdict};

/// Each line exited 1, in an event with these keys. Its note must hold the text, or be absent.
#[track_caller]
fn assert_notes(policy: &std::sync::Arc<Policy>, keys: Value, cases: &[(&str, Option<&str>)]) {
    for &(line, wanted) in cases {
        let call = Event {
            command: Some(line.into()),
            exit_code: Some(1),
            ..event(keys.clone())
        };
        let note = verdict(policy, call).note;
        match wanted {
            Some(text) => assert!(
                note.as_ref().is_some_and(|note| note.contains(text)),
                "{line}: {note:?}"
            ),
            None => assert_eq!(note, None, "{line}"),
        }
    }
}

const NO_MATCH: Option<&str> = Some("no matching lines");

#[test]
fn a_silent_status_is_not_given_to_a_later_command() {
    let cases = [
        ("git config get no.key && grep x f", None),
        ("k=a.b; git config $k && grep x f", None),
        ("git merge-base a b && git diff --quiet", None),
        ("git show --exit-code && grep x f", None),
        ("git diff a b && grep x f", None),
        ("ps 999999 && grep x f", None),
        ("terraform plan -json && grep x f", None),
        ("diff3 -A a b c && grep x f", None),
        ("set -o pipefail; ps 999999 | grep x", None),
        ("ps 999999; grep x f", NO_MATCH),
        ("ps aux | grep x", NO_MATCH),
        ("git diff a b | grep x", NO_MATCH),
        ("git status && git log -1 && ls && grep x f", NO_MATCH),
    ];
    assert_notes(&builtin(), json!({}), &cases);
}

#[test]
fn a_search_of_nothing_is_no_answer() {
    let cases = [
        ("grep -n x $UNSET", None),
        ("grep -rn x $UNSET", None),
        ("grep x \"${files[@]}\"", None),
        ("[ -f nope ] && F=f; grep x $F", None),
        ("ls | grep x $UNSET", None),
        ("cat f > copy | grep x", None),
        ("ls nope 2>&1 >/dev/null | grep x", None),
        ("git shortlog -s | grep x", None),
        ("pgrep \"$name\"", None),
        ("pgrep -f 'a\\|b'", None),
        ("grep --invert x f", Some("no line is left")),
        ("for f in a b; do grep x $f; done", Some("in its last run")),
        ("grep -rn $UNSET src", None),
        ("grep x $(ls)", None),
        ("F=f grep x $F", None),
        ("(F=f); grep x $F", None),
        ("F=f; F=$G; grep x $F", None),
        ("grep -n \"--quiet\" run.sh", None),
        ("grep -rn '-v' src", None),
        ("grep x -", None),
        ("cat $UNSET | grep x", None),
        ("grep x $UNSET | grep y", None),
        ("jq -e .a", None),
        ("xargs grep x | grep y", None),
        ("read -p 'Go on? ' answer", None),
        ("F=f; grep x $F", NO_MATCH),
        ("export F=$HOME/f && grep x $F", NO_MATCH),
        ("grep x f $MORE", NO_MATCH),
        ("grep -e x f", NO_MATCH),
        ("grep -n -- \"--quiet\" run.sh", NO_MATCH),
        ("grep -rn x \"--include=*.py\"", NO_MATCH),
        ("grep x <<< text", NO_MATCH),
    ];
    assert_notes(&builtin(), json!({}), &cases);
}

#[test]
fn a_question_that_cannot_be_answered_gets_no_note() {
    let cases = [
        ("pgrep 'python3 app.py'", None),
        ("X=1; printenv X", None),
        ("sort --check=bad f 2>/dev/null", None),
        ("grep --directories=bad x f 2>/dev/null", None),
        ("lsof -i :3000 >/dev/null", None),
        ("lsof -i :3000", Some("nothing has it open")),
    ];
    assert_notes(&builtin(), json!({}), &cases);
    assert_notes(
        &builtin(),
        json!({ "stdout": "bash 7 root cwd DIR .\n" }),
        &[("lsof +D .", None)],
    );
}

#[test]
fn what_was_left_out_or_garbled_is_not_taken_for_silence() {
    let binary = json!({ "stderr": "grep: a.log: binary file matches\n" });
    let cases = [
        ("grep x a.log | grep y", None),
        ("grep x a.log; test -f b", Some("condition is false")),
    ];
    assert_notes(&builtin(), binary, &cases);
    for cut in ["\x1b[cat: nope: gone\n", "ab\x1b[3cat: nope: gone\n"] {
        assert_notes(
            &builtin(),
            json!({ "output": cut }),
            &[("head -c 5 a; cat nope; grep x f", None)],
        );
    }
    let coloured = json!({ "output": "\x1b[35ma.txt\x1b[0m:text\n" });
    assert_notes(&builtin(), coloured, &[("cat a; grep x f", NO_MATCH)]);
}

#[test]
fn the_reason_fits_the_call() {
    let cases = [
        ("grep -qv x f", Some("= no line is left")),
        ("rg --files -g '*.zig'", Some("= no file is listed")),
        ("which git", Some("= not found")),
        ("which git nope", Some("= at least one of the names is not found")),
        ("printenv A B", Some("= at least one of the variables is not set")),
    ];
    assert_notes(&builtin(), json!({}), &cases);
}

#[test]
fn a_sandbox_hides_processes_and_temporary_files() {
    let cases = [
        ("pgrep -f server.py", None),
        ("ps aux | grep uvicorn", None),
        ("lsof -i :3000", None),
        ("ss -ltnp | grep node", None),
        ("test -f /tmp/out.log", None),
        ("cd /tmp && test -f out.log", None),
        ("test -f ../out.log", None),
        ("f=/tmp/out.log; test -f $f", None),
        ("test -d \"$TMPDIR/build\"", None),
        ("grep -rn x src", NO_MATCH),
        ("grep -rn x /tmp/project/src tmp/", NO_MATCH),
    ];
    assert_notes(
        &builtin(),
        json!({ "confined": true, "workspace": "/tmp/project" }),
        &cases,
    );
    assert_notes(&builtin(), json!({}), &[("pgrep -f server.py", Some("no process"))]);
}

#[test]
fn a_hosts_notice_is_not_the_commands() {
    let notice = "landlock-run: partial enforcement (older Landlock ABI)\n";
    for stream in ["stderr", "output"] {
        assert_notes(
            &builtin(),
            json!({ stream: notice }),
            &[("cd src && grep x f", NO_MATCH)],
        );
    }
    assert_eq!(
        verdict(&builtin(), Event::bash("./x", 1, "", notice)).outcome,
        Outcome::Unknown
    );
    let failed = verdict(&builtin(), Event::bash("./x", 3, "no lease\n", notice));
    assert_eq!(failed.signature.unwrap(), "bash:exit:3:x: no lease");
}

#[test]
fn other_systems_fail_in_other_ways() {
    let bsd = [
        ("git ls-files | xargs pytest && git diff --quiet", None),
        ("zgrep x missing.gz 2>/dev/null", None),
        ("find . | xargs grep x", NO_MATCH),
        ("grep x f 2>/dev/null", NO_MATCH),
    ];
    assert_notes(&builtin(), json!({ "userland": "bsd" }), &bsd);
    let busybox = [
        ("grep x a.txt 2>/dev/null", None),
        ("cmp --silent a a 2>/dev/null", None),
        ("timeout 1x grep x a.txt 2>/dev/null", None),
        ("grep x src", None),
        ("grep x a.txt", NO_MATCH),
        ("grep -r x src", NO_MATCH),
    ];
    assert_notes(&builtin(), json!({ "userland": "busybox" }), &busybox);
    let zsh = [
        ("{ grep x *.py; } 2>/dev/null", None),
        ("type -P rg 2>/dev/null", None),
        ("grep x f | head; exit ${PIPESTATUS[0]}", None),
        ("cd src && grep x *.py", NO_MATCH),
        ("command -v rg >/dev/null 2>&1", Some("not found")),
    ];
    assert_notes(&builtin(), json!({ "shell": "zsh" }), &zsh);
}

#[test]
fn a_users_rule_weakens_nothing() {
    let own = policy(
        "extraRules:
          - {command: cd, exitCodes: [1], reason: fine}
          - {command: ps, exitCodes: [1], reason: not running, flags: [-p]}
          - {command: kubectl get, exitCodes: [1], reason: absent}
          - {command: acme, exitCodes: [1], reason: drifted, stderr: '.*'}
          - {command: poll, exitCodes: [1], reason: pending, stdout: '^PENDING'}
          - {command: pnpm run drift, exitCodes: [1], reason: drifted}",
    );
    let quiet = [
        ("cd nope 2>/dev/null && grep x f", None),
        ("kubectl get pod a 2>/dev/null", None),
        ("poll", None),
        ("ps -p 7", Some("not running")),
        ("pnpm run drift", Some("drifted")),
    ];
    assert_notes(&own, json!({}), &quiet);
    assert_notes(&own, json!({ "stdout": "PENDING\n" }), &[("poll", Some("pending"))]);
    assert_notes(
        &own,
        json!({ "stderr": "2 files drifted\n" }),
        &[("cat f | acme", Some("drifted"))],
    );
    for complaint in [
        "cat: f: nicht da\n",
        "bash: line 1: cd: a: nicht da\n",
        "open f: no such file or directory\n",
    ] {
        assert_notes(&own, json!({ "stderr": complaint }), &[("cd a; cat f | acme", None)]);
    }
    let no_script = json!({ "stdout": " ERR_PNPM_NO_SCRIPT  Missing script: drift\n" });
    assert_notes(&own, no_script, &[("pnpm run drift", None)]);
}

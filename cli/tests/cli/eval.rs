//! `policy eval`

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{ACME_RULE, User, bash, lines, missing};

#[test]
fn a_long_input_keeps_its_order() {
    let event = |id: usize| json!({ "id": id, "tool": "bash", "command": "grep x f", "exitCode": id % 3, "stdout": "x".repeat(id % 900) });
    let verdicts = User::new().record(&(0..6000).map(event).collect::<Vec<_>>());
    assert_eq!(verdicts.len(), 6000);
    for (id, verdict) in verdicts.iter().enumerate() {
        assert_eq!(
            (&verdict["id"], &verdict["verdict"]),
            (&json!(id), &json!(["ok", "benign", "failure"][id % 3]))
        );
    }
}

#[test]
fn a_bad_line_is_named_and_the_run_goes_on() {
    let user = User::new();
    let too_long = format!("{{\"tool\":\"{}\"}}", "x".repeat(33 << 20));
    let input = [
        "{\"tool\":\"read\"}",
        "",
        "oops",
        "{\"command\":\"ls\"}",
        "{\"tool\":\"a\",\"exitCode\":\"TOKEN=abc\"}",
        &too_long,
        "[\"a\"]",
        "{\"tool\":\"read\"}",
    ];
    user.write("events", input.join("\n"));
    let ran = user.policy(&["eval", "events"]);
    let errors: Vec<_> = ran
        .json_lines()
        .iter()
        .map(|verdict| verdict["error"].as_str().unwrap_or("-").to_owned())
        .collect();
    let wanted = [
        "-",
        "line 3: expected a JSON object, all on one line",
        "line 4: missing field `tool` at column 16",
        "line 5: invalid type: string, expected a whole number at column 34",
        "line 6: it is longer than the limit of 32 MiB",
        "line 7: expected a JSON object, all on one line",
        "-",
    ];
    assert_eq!(errors, wanted);
    ran.gives(1, &["5 lines"]);
    user.policy(&["eval", "nope.jsonl"])
        .gives(2, &["cannot read nope.jsonl"]);
}

#[test]
fn files_as_people_save_them() {
    let user = User::new();
    let clean = lines(&[bash("grep 错误 f", 1), missing("rg", "a")]);
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n"));
    user.write("clean", clean);
    user.write("windows", &saved);
    user.write(
        "powershell",
        saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    for name in ["windows", "powershell"] {
        assert_eq!(
            user.policy(&["eval", name]).out,
            user.policy(&["eval", "clean"]).out,
            "{name}"
        );
    }
    user.write(
        "cut",
        br#"{"tool":"Bash","command":"grep \ud83d f","exitCode":1.0,"stdout":"\ud83d","stderr":null,"signal":null}"#,
    );
    user.policy(&["eval", "cut"]).gives(0, &["benign"]);
}

#[test]
fn it_answers_at_once_and_reloads_as_it_runs() {
    let user = User::new();
    let mut stream = user.stream(&[]);
    let mut reports = BufReader::new(stream.child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let before = stream.ask(&bash("acme", 3));
    assert_eq!(before["verdict"], "failure");

    user.write("home/policy/rules/a.yml", ACME_RULE);
    assert!(reports.next().unwrap().contains("reloaded"));
    let after = stream.ask(&bash("acme", 3));
    assert_eq!(after["verdict"], "benign");
    assert_ne!(after["policy"], before["policy"]);

    user.write("home/policy/rules/a.yml", "\nrecrod: true");
    assert!(
        reports
            .by_ref()
            .take_while(|line| !line.contains("rejected"))
            .any(|line| line.contains("a.yml:2:1"))
    );
    assert_eq!(stream.ask(&bash("acme", 3)), after);
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_starts_in_mid_write_waits_for_the_rest() {
    use std::{fs::File, io::Write, thread, time::Duration};

    let user = User::new();
    let mut file = File::create(user.path("a.yml")).unwrap();
    file.write_all(b"extraRules:\n- command: acme\n  exitCodes: [3]\n  reason: dry run\n")
        .unwrap();
    let mut stream = user.stream(&["--rules", "a.yml"]);
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(700));
        file.write_all(b"  flags: [--dry-run]\n").unwrap();
    });
    assert_eq!(stream.ask(&bash("acme", 3))["verdict"], "failure");
    assert_eq!(stream.ask(&bash("acme --dry-run", 3))["verdict"], "benign");
}

#[test]
fn only_check_reads_rules_from_the_current_folder() {
    let user = User::new();
    user.write("rules/a.yml", ACME_RULE);
    assert_eq!(user.record(&[bash("acme", 3)])[0]["verdict"], "failure");
    user.policy(&["check"]).gives(0, &["Read ./rules: 1 rule"]);
}

#[test]
fn an_invalid_policy_stops_every_command() {
    let user = User::new();
    user.write("home/policy/rules/a.yml", "record: maybe");
    for args in [
        &["eval"][..],
        &["list"],
        &["run", "touch ran"],
        &["explain", "ls"],
        &["replay", "."],
        &["ledger", "list"],
    ] {
        user.policy(args).gives(1, &["a.yml:1:9", "wrong-type"]);
    }
    assert!(!user.path("ran").exists());
}

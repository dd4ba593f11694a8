//! `policy replay`. The end-to-end tests also replay a log that the real DSH wrote.

use serde_json::{Value, json};

use crate::support::{ACME_RULE, User, bash, lines};

const NOT_FOUND: &str = "[stderr]\nbash: line 1: rg: command not found\n[exit code: 127]";

/// A tool, its arguments, and the text of its result.
type Call = (&'static str, Value, &'static str);

fn shell(command: &str, text: &'static str) -> Call {
    ("bash", json!({ "command": command }), text)
}

fn calls() -> Vec<Call> {
    let job = |text| ("job_output", json!({ "job_id": "bash-1" }), text);
    vec![
        shell("echo hi", "hi\n"),
        shell(
            "cd a && grep x f",
            "(no output)\n(exit 1 = no matching lines — a note)\n[exit code: 1]",
        ),
        shell(
            "cd a && grep x f",
            "a\n[exit code: 1]\n\n(Omitted 7 bytes. Stored at: /x.)",
        ),
        shell("rg x", NOT_FOUND),
        shell("rg y", NOT_FOUND),
        shell("sleep 9", "[timed out after 300ms]\n[killed by signal: SIGTERM]"),
        (
            "read",
            json!({ "file_path": "a" }),
            "Error: cannot read \"a\": not found",
        ),
        ("read", json!({ "file_path": "log" }), "[exit code: 2]"),
        shell("grep x f", "started background job bash-1"),
        job("(no new output)\n[status: completed, exit code: 1]"),
        job("(no new output)\n[status: completed, exit code: 1]"),
    ]
}

fn log(version: u32, calls: &[Call]) -> Vec<Value> {
    let mut rows = vec![json!({ "type": "session", "version": version, "id": "s", "cwd": "/w", "createdAt": 1000 })];
    for (n, (name, arguments, text)) in calls.iter().enumerate() {
        let id = format!("c{n}");
        let is_error = text.starts_with("Error: ");
        let result = json!({ "toolCallId": id, "isError": is_error, "content": [{ "type": "text", "text": text }] });
        let message = if version == 4 {
            result
        } else {
            json!({ "content": [result] })
        };
        let data = json!({ "message": message, "error": is_error.then(|| json!({ "code": "FS_NOT_FOUND" })) });
        rows.extend([
            json!({ "type": "tool/call", "seq": 3 * n, "time": 1000 + n, "data": { "callId": id, "name": name, "arguments": arguments.to_string() } }),
            json!({ "type": "tool/result", "seq": 3 * n + 1, "time": 1000 + n, "surfaceOp": "append", "data": data }),
            json!({ "type": "tool/result", "seq": 3 * n + 2, "time": 1000 + n, "surfaceOp": { "op": "replace" }, "data": data }),
        ]);
    }
    rows
}

/// A frame for each row, as DSH writes them.
fn compressed(rows: &[Value]) -> Vec<u8> {
    rows.iter()
        .flat_map(|row| zstd::encode_all(format!("{row}\n").as_bytes(), 1).unwrap())
        .collect()
}

#[test]
fn all_formats_give_one_report() {
    for (version, name) in [
        (0, "session.jsonl.zstd"),
        (3, "session.v3.jsonl.zstd"),
        (4, "session.v4.jsonl.zstd"),
    ] {
        let user = User::new();
        let mut bytes = compressed(&log(version, &calls()));
        bytes.extend_from_slice(&compressed(&[json!({ "type": "torn" })])[..9]);
        user.write(
            "home/sessions/w/s/session.jsonl.zstd",
            "an older format, kept beside the newest",
        );
        user.write(&format!("home/sessions/w/s/{name}"), bytes);
        user.write("home/policy/rules/a.yml", ACME_RULE);

        let report = user.policy(&["replay", "--format", "json"]).json();
        assert_eq!(
            report["verdicts"],
            json!({ "ok": 2, "benign": 2, "failure": 4, "ignored": 0, "unknown": 1 }),
            "{report}"
        );
        assert_eq!(
            report["signatures"][0],
            json!({ "name": "bash:command-not-found:rg", "count": 2 })
        );
        assert_eq!(
            json!([report["reminderCount"], report["unusedRules"], report["unread"]]),
            json!([1, ["acme"], []])
        );
        user.policy(&["replay"]).gives(
            0,
            &[
                "9 events in 1 file",
                "read:file-not-found",
                "grep, exit 1",
                "has occurred 2 times",
                "acme",
            ],
        );
        assert!(!user.path("home/policy/ledger.db").exists());
    }
}

#[test]
fn a_fork_does_not_count_its_parents_calls() {
    for (version, key, value) in [
        (0, "seedLength", json!(3)),
        (3, "isSeeded", json!(true)),
        (4, "isSeeded", json!(true)),
    ] {
        let mut rows = log(version, &[shell("rg x", NOT_FOUND), shell("ls", "a\n")]);
        rows[0][key] = value;
        rows[0]["createdAt"] = json!(1001);
        let user = User::new();
        user.write("session.jsonl", lines(&rows));
        assert_eq!(
            user.policy(&["replay", "session.jsonl", "--format", "json"]).json()["events"],
            1
        );
    }
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_replayed() {
    let user = User::new();
    user.policy(&["replay"]).gives(2, &["no session logs"]);
    user.write("logs/a/session.v5.jsonl.zstd", compressed(&log(5, &calls())));
    user.write("logs/b/session.jsonl.zstd", "not zstd");
    user.write("logs/c/notes.jsonl", "{\"title\":1}\n");
    user.write("logs/d/events.jsonl", format!("{}oops\n", lines(&[bash("ls", 0)])));
    let texts = [
        "session.v5.jsonl.zstd: it is in log format 5",
        "b/session.jsonl.zstd",
        "notes.jsonl: it is neither",
        "events.jsonl: line 2",
        "1 event in",
    ];
    user.policy(&["replay", "logs"]).gives(1, &texts);
}

#[test]
fn against_lists_each_changed_verdict() {
    let user = User::new();
    user.write("new.yml", ACME_RULE);
    user.write(
        "events.jsonl",
        lines(&[bash("ls", 0), bash("TOKEN=abc123 acme", 3), bash("acme up", 3)]),
    );
    let args = ["replay", "events.jsonl", "--against", "new.yml"];
    user.policy(&args).gives(
        0,
        &[
            "events.jsonl:2: bash: TOKEN=… acme (exit 3)",
            "- failure",
            "+ benign",
            "would change 2 verdicts",
        ],
    );
    let changes = user.policy(&[&args[..], &["--format", "json"]].concat()).json()["changes"].clone();
    assert_eq!(
        json!([
            changes[1]["line"],
            changes[1]["before"]["verdict"],
            changes[1]["after"]["rule"]
        ]),
        json!([3, "failure", "acme"])
    );
    user.policy(&["replay", "events.jsonl", "--against", "nope.yml"])
        .gives(2, &["nope.yml does not exist"]);
}

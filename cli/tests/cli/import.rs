//! `policy ledger import`

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::support::{POLICY, Ran, User, lines, missing};

const LOGS: &str = "user/.claude/projects/-w";

/// Claude Code's log of a session some hours ago, in which each line gave this text.
fn log(session: &str, hours_ago: i64, calls: &[(&str, &str)]) -> String {
    let at = (Timestamp::now() - SignedDuration::from_hours(hours_ago)).to_string();
    let row = |kind, message: Value| json!({"type": kind, "sessionId": session, "cwd": "/w", "timestamp": at, "message": message});
    let mut rows = Vec::new();
    for (number, &(command, text)) in calls.iter().enumerate() {
        let id = format!("c{number}");
        let call = json!({"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}});
        rows.push(row("assistant", json!({"id": id, "content": [call]})));

        let is_error = text.starts_with("Exit code");
        let result = json!({"type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error});
        let mut answer = row("user", json!({"content": [result]}));
        answer["toolUseResult"] = if is_error {
            format!("Error: {text}").into()
        } else {
            json!({"stdout": text})
        };
        rows.push(answer);
    }
    lines(&rows)
}

const NO_ACME: (&str, &str) = ("acme", "Exit code 127\nbash: line 1: acme: command not found");
const NO_PYTEST: (&str, &str) = ("pytest", "Exit code 127\nbash: line 1: pytest: command not found");

fn bucket(user: &User) -> Value {
    user.policy(&["ledger", "export"]).json()["buckets"][0].clone()
}

#[test]
fn a_session_counts_once_and_one_that_went_on_adds_the_rest() {
    let user = User::new();
    user.write(&format!("{LOGS}/a.jsonl"), log("a", 5, &[NO_ACME, NO_ACME]));
    user.write(&format!("{LOGS}/copy.jsonl"), log("a", 5, &[NO_ACME, NO_ACME]));
    user.policy(&["ledger", "import"]).gives(0, &["2 calls from 1 session"]);
    user.policy(&["ledger", "import", "--agent", "claude"])
        .gives(0, &["0 calls", "Skipped 2 sessions"]);
    assert_eq!([&bucket(&user)["count"], &bucket(&user)["remindersSent"]], [2, 0]);

    user.write(&format!("{LOGS}/a.jsonl"), log("a", 5, &[NO_ACME; 300]));
    user.policy(&["ledger", "import"]).gives(0, &["298 calls"]);
    assert_eq!(bucket(&user)["count"], 300);

    user.policy(&["ledger", "clear", "--yes"]).gives(0, &[]);
    user.policy(&["ledger", "import"]).gives(0, &["300 calls"]);
}

#[test]
fn the_first_briefing_has_what_worked() {
    let user = User::new();
    for (session, hours_ago) in [("a", 5), ("b", 4)] {
        let calls = [NO_PYTEST, ("uv run pytest", "3 passed in 0.1s")];
        user.write(&format!("{LOGS}/{session}.jsonl"), log(session, hours_ago, &calls));
    }
    user.policy(&["ledger", "import"]).gives(0, &[]);
    let opening = json!({"hook_event_name": "SessionStart", "session_id": "new", "cwd": "/w"});
    let mut hook = user.command(POLICY);
    user.write("input", opening.to_string());
    let input = std::fs::File::open(user.path("input")).unwrap();
    // A `pytest` on this machine's PATH would count as mended.
    Ran::given(hook.args(["hook", "qwen"]).env("PATH", ""), input.into()).gives(0, &["`uv run pytest` worked"]);
}

#[test]
fn a_session_that_was_counted_as_it_ran_is_skipped() {
    let user = User::new();
    user.record(&[missing("acme", "a")]);
    user.write(&format!("{LOGS}/a.jsonl"), log("a", 5, &[NO_ACME]));
    user.policy(&["ledger", "import"]).gives(0, &["Skipped 1 session"]);
    assert_eq!(bucket(&user)["count"], 1);
}

#[test]
fn older_sessions_do_not_undo_what_is_known_of_today() {
    let works = json!({"tool": "bash", "command": "acme", "exitCode": 0, "session": "today", "workspace": "/w"});
    for (today, old, is_resolved) in [
        (vec![missing("acme", "today"), works], NO_ACME, true),
        (vec![missing("acme", "today")], ("acme", "done"), false),
    ] {
        let user = User::new();
        user.record(&today);
        user.write(&format!("{LOGS}/a.jsonl"), log("a", 5, &[old]));
        user.policy(&["ledger", "import"]).gives(0, &["1 call"]);
        assert_eq!(bucket(&user)["resolved"], is_resolved);
    }
}

#[test]
fn another_agents_logs_or_none_are_named() {
    let user = User::new();
    user.policy(&["ledger", "import"])
        .gives(2, &["no session logs", ".claude/projects", ".codex/sessions"]);
    user.write(&format!("{LOGS}/a.jsonl"), log("a", 5, &[NO_ACME]));
    user.policy(&["replay", "--agent", "codex", LOGS])
        .gives(2, &["no session logs of Codex"]);
}

#[test]
fn a_fork_adds_only_its_own_calls() {
    let user = User::new();
    let began = json!({"type": "queue-operation", "sessionId": "fork", "timestamp": Timestamp::now() - SignedDuration::from_hours(3)});
    let out_of_order = json!({"type": "call-started", "sessionId": "a", "timestamp": Timestamp::now()});
    user.write(
        &format!("{LOGS}/a.jsonl"),
        lines(&[out_of_order]) + &log("a", 5, &[NO_ACME]),
    );
    let fork = [lines(&[began]), log("fork", 5, &[NO_ACME]), log("fork", 2, &[NO_ACME])];
    user.write(&format!("{LOGS}/fork.jsonl"), fork.concat());
    user.policy(&["ledger", "import"])
        .gives(0, &["2 calls from 2 sessions"]);
}

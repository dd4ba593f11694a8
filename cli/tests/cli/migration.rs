//! Ledgers of format 1. `../format-1/make.sh` says how the files were made.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::PathBuf,
    process::{Child, Stdio},
    thread,
    time::Duration,
};

use jiff::{Timestamp, tz::TimeZone};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{POLICY, Ran, User, lines, missing, repository};

const LEDGER: &str = "home/policy/ledger.db";
/// In a subject twice, in a call, in a bucket that was deleted, and as plain words in a flag and an inline script.
const SECRETS: [&str; 6] = [
    "Qm7vLx2KpWz9",
    "Ht4nRb8YcJd6",
    "Zk3wPq9XvTn5Lb7R",
    "Vd8sNf2GhKq4",
    "willowmeadow",
    "emberharbor",
];
const FAILURES: u64 = 31;

fn fixture(name: &str) -> PathBuf {
    repository().join("cli/tests/format-1").join(name)
}

fn user_with(ledger: &str) -> User {
    let user = User::new();
    user.write(LEDGER, fs::read(fixture(ledger)).unwrap());
    if let Ok(wal) = fs::read(fixture(&format!("{ledger}-wal"))) {
        user.write(&format!("{LEDGER}-wal"), wal);
    }
    user
}

fn buckets(user: &User) -> Vec<Value> {
    user.policy(&["ledger", "export"]).json()["buckets"]
        .as_array()
        .unwrap()
        .clone()
}

fn total(buckets: &[Value]) -> u64 {
    buckets.iter().map(|bucket| bucket["count"].as_u64().unwrap()).sum()
}

fn old_events() -> Vec<Value> {
    let lines = fs::read_to_string(fixture("events.jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn has_secret(value: &Value) -> bool {
    SECRETS.iter().any(|secret| value.to_string().contains(secret))
}

#[track_caller]
fn assert_no_old_text(user: &User) {
    for file in fs::read_dir(user.path("home/policy")).unwrap().flatten() {
        let bytes = fs::read(file.path()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        // The last is a key of each call's digest.
        for old in SECRETS.iter().chain(&["\"digest\""]) {
            assert!(!text.contains(old), "{old} is in {file:?}");
        }
    }
}

fn ask(user: &User, sql: &str) -> String {
    let db = Connection::open(user.path(LEDGER)).unwrap();
    db.query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn every_bucket_is_kept_and_no_secret() {
    let before: Value = serde_json::from_slice(&fs::read(fixture("export.json")).unwrap()).unwrap();
    let before = before["buckets"].as_array().unwrap();
    // One depends on today's date, and the other is now a shape.
    let lasting_part = |bucket: &Value| {
        let mut bucket = bucket.clone();
        bucket["recentCount"].take();
        bucket["args"].take();
        bucket
            .as_object_mut()
            .unwrap()
            .retain(|key, _| before[0].get(key).is_some());
        bucket
    };
    for ledger in ["closed.db", "killed.db"] {
        let user = user_with(ledger);
        let after_with_args = buckets(&user);
        let after: Vec<_> = after_with_args.iter().map(lasting_part).collect();
        for old in before.iter().filter(|bucket| !has_secret(bucket)) {
            assert!(
                after.contains(&lasting_part(old)),
                "{ledger}: {old} is not in {after:#?}"
            );
        }
        assert_eq!((total(before), total(&after)), (FAILURES, FAILURES));

        let logins: Vec<_> = after_with_args
            .iter()
            .filter(|bucket| bucket["args"] == "./login.sh")
            .collect();
        assert_eq!(logins.len(), 1, "two that differed in a secret are one");
        assert_eq!((&logins[0]["count"], &logins[0]["muted"]), (&json!(5), &json!(true)));
        assert!(after_with_args.iter().any(|bucket| bucket["args"] == "deploy --key …"));
        assert_no_old_text(&user);
        assert_eq!(ask(&user, "PRAGMA journal_mode"), "delete");
    }
}

#[test]
fn every_daily_total_stays_on_its_day() {
    let mut wanted = BTreeMap::new();
    for event in old_events().iter().filter(|event| event["exitCode"] != 0) {
        let day = event["at"].as_str().unwrap().split_once('T').unwrap().0;
        *wanted.entry(day.to_string()).or_default() += 1;
    }
    for (ledger, zone) in [("closed.db", "NZST-13"), ("killed.db", "PST8")] {
        let user = user_with(ledger);
        Ran::of(user.command(POLICY).env("TZ", zone).args(["ledger", "trend"])).gives(0, &[]);

        // The chart reaches back a year at most, and the fixture grows older.
        let db = Connection::open(user.path(LEDGER)).unwrap();
        let mut select = db.prepare("SELECT start, count FROM total").unwrap();
        let mut found = BTreeMap::<String, u32>::new();
        for row in select.query_map([], |row| row.try_into()).unwrap() {
            let (start, count): (i64, u32) = row.unwrap();
            let start = Timestamp::from_microsecond(start).unwrap();
            let day = TimeZone::posix(zone).unwrap().to_datetime(start).date();
            *found.entry(day.to_string()).or_default() += count;
        }
        assert_eq!(found, wanted);
    }
}

/// The calls of the fixture that bring a reminder if they fail again.
fn reminded_calls(user: &User, session: &str) -> Vec<String> {
    user.write("eager/a.yml", "retryGuardThreshold: 1\nstuckThreshold: 1");
    let mut stream = user.stream(&["--ledger", LEDGER, "--rules", "eager"]);
    let mut calls = Vec::new();
    for mut event in old_events() {
        event["session"] = json!(session);
        if stream.ask(&event)["reminder"].is_string() {
            calls.push(event["command"].as_str().unwrap_or("read").to_string());
        }
    }
    calls.dedup();
    calls
}

const UNMUTED_CALLS: [&str; 8] = [
    "rg x",
    "jq x",
    "pytest",
    "./部署.sh",
    "acme push --accessToken Zk3wPq9XvTn5Lb7R",
    "./gone.sh",
    "deploy --key willowmeadow",
    "python3 -c \"login('emberharbor')\"",
];

#[test]
fn mutes_hold_although_signatures_have_changed() {
    for rules in ["", "enabled: false"] {
        let user = user_with("closed.db");
        user.write("then/a.yml", rules);
        user.policy(&["ledger", "list", "--rules", "then"]).gives(0, &[]);
        assert_eq!(reminded_calls(&user, "new"), UNMUTED_CALLS, "{rules}");
    }
}

#[test]
fn unmute_and_delete_undo_a_mute_under_its_new_signature_too() {
    let old = "bash:timeout:npx vitest";
    let new = "bash:timeout:vitest";
    let cases = [
        ("unmute", old, false),
        ("delete", old, false),
        ("unmute", old, true),
        ("delete", old, true),
        ("unmute", new, true),
        ("delete", new, true),
    ];
    for (action, signature, has_failed_since) in cases {
        let user = user_with("closed.db");
        if has_failed_since {
            reminded_calls(&user, "first");
        }
        user.policy(&["ledger", action, signature]).gives(0, &["1 bucket"]);
        let mut calls = reminded_calls(&user, "second");
        calls.retain(|call| !UNMUTED_CALLS.contains(&call.as_str()));
        assert_eq!(calls, ["npx vitest"], "{action} {signature}");
    }
}

/// A `policy eval` that has been sent one failure.
fn start_writer(user: &User) -> Child {
    let mut command = user.command(POLICY);
    command.args(["eval", "--ledger", LEDGER]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{}", missing("uv", "a")).unwrap();
    child
}

#[test]
fn several_processes_at_once_migrate_it_once() {
    for ledger in ["closed.db", "killed.db"] {
        let user = user_with(ledger);
        let writers: Vec<_> = (0..6).map(|_| start_writer(&user)).collect();
        for mut writer in writers {
            assert!(writer.wait().unwrap().success());
        }
        assert_eq!(total(&buckets(&user)), FAILURES + 6);
        assert_no_old_text(&user);
    }
}

/// Adds buckets, so that migrating takes a while, and leaves deleted text in free pages, as format 1 could.
fn enlarge(user: &User, buckets: u64) {
    let copies = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2 * {buckets})
         INSERT INTO buckets SELECT n, signature, tool, category, subject, is_blocker, advice_en, advice_zh, count,
             reminders_sent, muted, resolved, first_seen, last_seen, args, detail, history
         FROM numbers, buckets WHERE args LIKE 'acme%';
         DELETE FROM buckets WHERE cast(workspace AS INTEGER) > {buckets};"
    );
    Connection::open(user.path(LEDGER))
        .unwrap()
        .execute_batch(&copies)
        .unwrap();
}

#[test]
fn a_kill_in_the_middle_loses_nothing() {
    const ADDED: u64 = 300;
    let mut killed_unmigrated = 0;
    for round in 0..12 {
        let user = user_with("closed.db");
        enlarge(&user, ADDED);
        let mut writer = start_writer(&user);
        // It makes the lock just before it opens the ledger. Each round then kills it at a later point of its work.
        while !user.path(&format!("{LEDGER}-lock")).exists() {
            assert_eq!(writer.try_wait().unwrap(), None);
            thread::sleep(Duration::from_micros(200));
        }
        thread::sleep(Duration::from_millis(2 * round * round));
        writer.kill().unwrap();
        writer.wait().unwrap();
        if user.path(&format!("{LEDGER}-wal")).exists() {
            killed_unmigrated += 1;
        }

        let mut after = buckets(&user);
        after.retain(|bucket| bucket["subject"] != "uv");
        assert_eq!(total(&after), FAILURES + ADDED, "round {round}");
        assert_no_old_text(&user);
        assert_eq!(ask(&user, "PRAGMA integrity_check"), "ok");
    }
    assert!(killed_unmigrated > 0);
}

#[test]
fn an_old_process_that_has_the_file_open_can_do_it_no_harm() {
    let user = user_with("killed.db");
    let old = Connection::open(user.path(LEDGER)).unwrap();
    let old_write = || old.execute("REPLACE INTO buckets SELECT * FROM buckets", []);
    old_write().unwrap();

    user.record(&[missing("uv", "a")]);
    assert!(old_write().is_err());
    assert!(old.execute("DELETE FROM days", []).is_err());
    assert_eq!(total(&buckets(&user)), FAILURES + 1);
    assert_no_old_text(&user);

    drop(old);
    assert_eq!(total(&buckets(&user)), FAILURES + 1);
    assert_eq!(ask(&user, "PRAGMA journal_mode"), "delete");
    assert_eq!(ask(&user, "PRAGMA integrity_check"), "ok");
}

#[test]
fn a_corrupt_one_is_left_untouched() {
    let user = User::new();
    let mut bytes = fs::read(fixture("closed.db")).unwrap();
    bytes[3 * 4096..4 * 4096].fill(0xff);
    user.write(LEDGER, &bytes);
    user.policy(&["ledger", "list"]).gives(2, &["cannot use the ledger"]);
    assert!(fs::read(user.path(LEDGER)).unwrap() == bytes);
}

#[test]
fn an_import_skips_the_calls_of_dsh_that_the_old_ledger_has_counted() {
    let user = user_with("closed.db");
    for (session, day) in [("before", "2026-12-01"), ("during", "2026-12-29")] {
        let time = format!("{day}T12:00:00Z")
            .parse::<jiff::Timestamp>()
            .unwrap()
            .as_millisecond();
        let call = json!({"callId": "c", "name": "bash", "arguments": r#"{"command": "acme"}"#});
        let result = json!({"toolCallId": "c", "content": [{"text": "[exit code: 2]"}]});
        let rows = [
            json!({"type": "session", "version": 0, "id": session, "cwd": "/w", "createdAt": time}),
            json!({"type": "tool/call", "time": time, "data": call}),
            json!({"type": "tool/result", "time": time, "data": {"message": {"content": [result]}}}),
        ];
        user.write(&format!("home/sessions/{session}/session.jsonl"), lines(&rows));
    }
    user.policy(&["ledger", "import"])
        .gives(0, &["1 call from 1 session", "Skipped 1 session"]);
    assert_eq!(total(&buckets(&user)), FAILURES + 1);
}

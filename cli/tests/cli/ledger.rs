//! `policy ledger`, and a ledger that processes share.

use std::{
    fs::{self, File},
    io::Write,
    process::{ChildStdin, Stdio},
    thread,
    time::Duration,
};

use jiff::{Timestamp, tz::TimeZone};
use policy_engine::{Filter, Ledger, Locations, judge};
use serde_json::json;

use crate::support::{POLICY, Ran, User, missing};

const RG: &str = "bash:command-not-found:rg";

#[test]
fn from_list_to_clear() {
    let user = User::new();
    user.policy(&["ledger", "list"]).gives(0, &["No failures"]);
    let elsewhere = json!({ "tool": "fetch", "exitCode": 2, "output": "找不到\u{7}它", "workspace": "/other" });
    user.record(&[missing("rg", "a"), missing("rg", "b"), elsewhere]);
    let ledger = |args: &[&str]| user.policy(&[&["ledger"], args].concat());

    let listed = ledger(&["list"]).out;
    let rows: Vec<Vec<_>> = listed.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        (rows.len(), &rows[1][..2], &rows[1][4..]),
        (3, &["2", "2"][..], &["open", "workspace", "0", "0", "/w", RG][..])
    );
    for filter in [["--workspace", "/other"], ["--tool", "fetch"]] {
        let out = ledger(&[&["list"], &filter[..]].concat()).out;
        assert!(out.contains("fetch:exit:2:找不到 它") && !out.contains(RG), "{out}");
    }
    ledger(&["show", RG]).gives(
        0,
        &[
            "2 in all, 2 recent, 1 reminder",
            "rg: command not found",
            "not installed",
        ],
    );
    ledger(&["show", "bash:nope"]).gives(1, &["no bucket"]);
    ledger(&["trend"]).gives(0, &["3 ██▓", "3 failures in 14 days"]);
    ledger(&["export", "--format", "csv"]).gives(0, &["\u{feff}\"signature\"", "找不到"]);

    let briefing = || {
        let mut command = user.command(POLICY);
        Ran::of(
            command
                .args(["ledger", "brief", "--workspace", "/w"])
                .env("PATH", "/nowhere"),
        )
        .out
    };
    assert!(briefing().contains("`rg` is not on PATH"));
    ledger(&["mute", RG]).gives(0, &["Muted 1 bucket"]);
    let document = ledger(&["export"]).json();
    assert_eq!(
        json!([document["storage"], document["buckets"][0]["muted"], briefing()]),
        json!(["sqlite", true, ""])
    );
    ledger(&["unmute", RG]).gives(0, &[]);
    assert_ne!(briefing(), "");

    ledger(&["delete", RG, "--workspace", "/other"]).gives(1, &["no bucket"]);
    ledger(&["delete", RG]).gives(0, &["Deleted 1 bucket"]);
    ledger(&["clear"]).gives(2, &["--yes"]);
    ledger(&["clear", "--yes"]).gives(0, &["Cleared 1 bucket"]);
    ledger(&["trend"]).gives(0, &["0 failures"]);
}

#[test]
fn a_remedy_is_shown_and_can_be_dropped() {
    let user = User::new();
    let worked = json!({ "tool": "bash", "command": "grep -rn x .", "exitCode": 0, "session": "a", "workspace": "/w" });
    let start = json!({ "start": true, "session": "c", "workspace": "/w" });
    user.record(&[
        missing("rg", "a"),
        worked,
        missing("rg", "b"),
        start,
        missing("rg", "c"),
    ]);
    let ledger = |args: &[&str]| user.policy(&[&["ledger"], args].concat());

    ledger(&["list"]).gives(0, &["REMEDY", "grep -rn"]);
    ledger(&["show", RG]).gives(
        0,
        &[
            "`rg` is not on PATH",
            "grep -rn",
            "1 session, of which 1 met it all the same",
        ],
    );
    let bucket = &ledger(&["export"]).json()["buckets"][0];
    let shown = ["remedy", "reach", "briefed", "metAfterBriefing"].map(|key| &bucket[key]);
    assert_eq!(json!(shown), json!(["grep -rn", "workspace", 1, 1]));

    ledger(&["drop-remedy", RG]).gives(0, &["Dropped the remedy of 1 bucket"]);
    ledger(&["drop-remedy", RG]).gives(1, &["has no remedy"]);
    assert_eq!(user.record(&[missing("rg", "d")])[0].get("remedy"), None);
}

#[test]
fn list_filters_by_state_kind_and_date() {
    let user = User::new();
    let mut old = missing("fd", "a");
    old["at"] = json!("2026-03-02T12:00:00Z");
    let finding = json!({ "tool": "bash", "command": "sleep 9", "timedOut": true, "workspace": "/w" });
    let mended = json!({ "tool": "bash", "command": "rg x", "exitCode": 0, "workspace": "/w" });
    user.record(&[old, missing("rg", "a"), mended, missing("jq", "a"), finding]);
    user.policy(&["ledger", "mute", "bash:command-not-found:jq"])
        .gives(0, &[]);

    let cases = [
        ("--state open", "fd sleep"),
        ("--state Resolved", "rg"),
        ("--state muted", "jq"),
        ("--kind finding", "sleep"),
        ("--kind blocker --since 2d", "jq rg"),
        ("--since 2026-03-01 --until 2026-03-03", "fd"),
        ("--until 2026-03-02T11:00:00Z", ""),
    ];
    for (flags, wanted) in cases {
        let args: Vec<&str> = ["ledger", "list"].into_iter().chain(flags.split(' ')).collect();
        let out = user.policy(&args).out;
        let listed = ["fd", "jq", "rg", "sleep"]
            .into_iter()
            .filter(|name| out.contains(&format!(":{name}")));
        assert_eq!(listed.collect::<Vec<_>>().join(" "), wanted, "{flags}");
    }
    user.policy(&["ledger", "list", "--since", "lately"])
        .gives(2, &["lately", "such as 2027-01-31"]);
}

#[test]
fn a_bad_file_is_warned_of_once_by_eval_and_refused_by_ledger() {
    let user = User::new();
    user.write("bad.db", "this is not a database at all");
    user.write("events", crate::support::lines(&[missing("rg", "a")]));
    let ran = user.policy(&["eval", "--ledger", "bad.db", "events", "events"]);
    assert_eq!(
        (ran.status, ran.err.lines().count(), &ran.json_lines()[1]["count"]),
        (0, 1, &json!(2))
    );
    user.policy(&["ledger", "list", "--ledger", "bad.db"])
        .gives(2, &["cannot use the ledger bad.db"]);
}

#[test]
fn a_failure_is_on_the_day_of_whoever_looks() {
    let user = User::new();
    let today = TimeZone::UTC.to_datetime(Timestamp::now()).date();
    let yesterday = today.yesterday().unwrap();
    let mut failure = missing("rg", "a");
    failure["at"] = json!(format!("{yesterday}T03:00:00Z"));
    user.record(&[failure]);
    for (zone, day) in [("UTC0", yesterday), ("PST8", yesterday.yesterday().unwrap())] {
        let chart = Ran::of(user.command(POLICY).env("TZ", zone).args(["ledger", "trend"])).out;
        let bar = chart.lines().find(|line| line.contains('█')).unwrap();
        assert!(bar.contains(&day.strftime("%m-%d").to_string()), "{zone}: {chart}");
    }
}

/// Closing a file drops every POSIX lock that its process has on it, and an agent's `read` tool runs in ours.
#[test]
fn reading_the_files_from_a_process_that_writes_loses_nothing() {
    const EACH: u32 = 300;
    let user = User::new();
    let policy = Locations::default().load().policy;
    let event = missing("rg", "a");
    let failure = judge(&policy, &serde_json::from_str(&event.to_string()).unwrap());
    let path = user.path("shared.db");
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut stream = user.stream(&["--ledger", "shared.db"]);
            (0..EACH).for_each(|_| drop(stream.ask(&event)));
        });
        let writer = scope.spawn(|| {
            let mut ledger = Ledger::at(&path);
            for _ in 0..EACH {
                ledger.settle(&policy, &mut [failure.clone()]);
                assert_eq!(ledger.problem(), None);
            }
        });
        while !writer.is_finished() {
            for file in fs::read_dir(user.path("")).unwrap().flatten() {
                let _ = fs::read(file.path());
            }
        }
    });
    let document = user.policy(&["ledger", "export", "--ledger", "shared.db"]).json();
    assert_eq!(document["buckets"][0]["count"], 2 * EACH);
}

#[test]
fn four_processes_count_into_the_same_buckets() {
    const EACH: usize = 500;
    let user = User::new();
    thread::scope(|scope| {
        for session in ["a", "b", "c", "d"] {
            let user = &user;
            scope.spawn(move || {
                // One at a time, so that each is a transaction of its own.
                let mut stream = user.stream(&["--ledger", "shared.db"]);
                (0..EACH).for_each(|n| drop(stream.ask(&missing(&format!("tool{}", n % 50), session))));
            });
        }
    });
    let document = user.policy(&["ledger", "export", "--ledger", "shared.db"]).json();
    let counts: Vec<_> = document["buckets"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bucket| bucket["count"].clone())
        .collect();
    assert_eq!(counts, vec![json!(4 * EACH / 50); 50]);
}

#[test]
fn processes_killed_while_writing_lose_nothing_that_they_printed() {
    const ROUNDS: u64 = 20;
    const WRITERS: u64 = 2;
    let user = User::new();
    let policy = Locations::default().load().policy;
    let mut killed = Vec::new();
    for round in 0..ROUNDS {
        thread::scope(|scope| {
            let start = |writer| {
                let user = &user;
                let number = round * WRITERS + writer;
                // Each dies at another point of its work.
                let lifetime = Duration::from_millis(number);
                scope.spawn(move || Killed::after(lifetime, user, format!("/w{number}")))
            };
            let writers: Vec<_> = (0..WRITERS).map(start).collect();
            killed.extend(writers.into_iter().map(|writer| writer.join().unwrap()));
        });

        // The product is the first to open the file, so any recovery is its own.
        let document = user.policy(&["ledger", "export", "--ledger", "shared.db"]).json();
        let mut ledger = Ledger::at(user.path("shared.db"));
        for process in &killed {
            let buckets = document["buckets"].as_array().unwrap().iter();
            let its_buckets = buckets.filter(|bucket| bucket["workspace"] == process.workspace);
            let stored: u64 = its_buckets.map(|bucket| bucket["count"].as_u64().unwrap()).sum();
            assert!(stored >= process.printed, "only {stored} stored: {process:?}");
            assert!(stored <= process.sent, "{stored} stored: {process:?}");

            let filter = Filter {
                workspace: Some(process.workspace.clone()),
                ..Filter::default()
            };
            // Two days, in case the test runs at midnight.
            let daily_total = ledger.trend(&policy, &filter, 2).unwrap().total;
            assert_eq!(u64::from(daily_total), stored, "daily totals and buckets: {process:?}");
        }
        let db = rusqlite::Connection::open(user.path("shared.db")).unwrap();
        let soundness: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(soundness, "ok");
    }
}

/// A `policy eval` that was killed with its input still coming. It had a workspace to itself.
#[derive(Debug)]
struct Killed {
    workspace: String,
    sent: u64,
    printed: u64,
}

impl Killed {
    /// The lifetime counts from the first verdict. From then on the process always has failures to write.
    fn after(lifetime: Duration, user: &User, workspace: String) -> Self {
        let verdicts = tempfile::NamedTempFile::new().unwrap();
        let mut child = user
            .command(POLICY)
            .args(["eval", "--ledger", "shared.db"])
            .stdin(Stdio::piped())
            .stdout(File::create(&verdicts).unwrap())
            .spawn()
            .unwrap();
        let input = child.stdin.take().unwrap();
        let printed = || {
            fs::read(&verdicts)
                .unwrap()
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count()
        };

        let sent = thread::scope(|scope| {
            let sender = scope.spawn(|| send_until_closed(input, &workspace));
            while printed() == 0 && !sender.is_finished() {
                thread::sleep(Duration::from_millis(1));
            }
            thread::sleep(lifetime);
            assert_eq!(child.try_wait().unwrap(), None, "it ended before it was killed");
            child.kill().unwrap();
            sender.join().unwrap()
        });
        child.wait().unwrap();
        Self {
            workspace,
            sent,
            printed: printed() as u64,
        }
    }
}

/// Says how many failures it sent.
fn send_until_closed(mut input: ChildStdin, workspace: &str) -> u64 {
    let mut sent = 0;
    loop {
        // With no shell line and no output it is quick to judge, so that the process spends its time writing.
        let event = json!({ "tool": format!("tool{}", sent % 5), "exitCode": 2, "workspace": workspace });
        if input.write_all(format!("{event}\n").as_bytes()).is_err() {
            return sent;
        }
        sent += 1;
    }
}

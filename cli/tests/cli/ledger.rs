//! `policy ledger`, and a ledger that processes share.

use serde_json::json;

use crate::support::{User, missing};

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
        (3, &["2", "2"][..], &["open", "/w", RG][..])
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

    let briefing = || ledger(&["brief", "--workspace", "/w"]).out;
    assert!(briefing().contains("`rg` (2 sessions"));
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
fn four_processes_lose_nothing_even_when_killed() {
    const EACH: usize = 5000;
    let user = User::new();
    std::thread::scope(|scope| {
        for session in ["a", "b", "c", "d"] {
            let user = &user;
            scope.spawn(move || {
                // One at a time, so that each is a transaction of its own. Dropping the stream kills it with SIGKILL.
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

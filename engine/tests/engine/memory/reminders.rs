use policy_engine::{Event, Outcome};
use serde_json::json;

use super::{Story, failing_test, fails, not_found, prints, works};
use crate::support::{edit, event};

fn reminders(calls: &[&Event]) -> String {
    Story::new().reminders(calls)
}

/// The same, with an edit before each call.
fn reminders_after_edits(calls: &[&Event]) -> String {
    let mut story = Story::new();
    let after_edit = |call| story.reminders(&[&edit(), call]).split_off(1);
    calls.iter().copied().map(after_edit).collect()
}

#[test]
fn calls_of_one_batch_are_no_retries() {
    let in_batch = |batch: &str| Event {
        batch: Some(batch.into()),
        ..not_found("rg x", "rg")
    };
    let (first, second) = (in_batch("1"), in_batch("2"));
    assert_eq!(reminders(&[&first, &first, &first, &second]), "---R");
}

#[test]
fn a_finding_is_stuck_only_if_changes_left_it_alike() {
    let failing = failing_test("pytest");
    assert_eq!(reminders_after_edits(&[&failing; 4]), "---R");
    assert_eq!(reminders(&[&failing; 6]), "------");

    let by_shell = works("sed -i s/a/b/ calc.py");
    assert_eq!(reminders(&[&failing, &by_shell].repeat(4)), "------R-");
    assert_eq!(
        reminders(&[&failing_test("pytest > out.txt; cat out.txt; exit 1"); 5]),
        "-----"
    );

    let only_a_count = prints("pytest | tail -1", "1 failed, 3 passed in 0.1s\n");
    assert_eq!(reminders_after_edits(&[&only_a_count; 5]), "-----");

    let last_of = |count| {
        let output = format!("src/z.ts(9,1): error TS2304: Cannot find name 'x'.\nFound {count} errors in 2 files.\n");
        prints("tsc | tail -2", &output)
    };
    assert_eq!(
        reminders_after_edits(&[&last_of(5), &last_of(4), &last_of(3), &last_of(2)]),
        "----"
    );
    assert_eq!(reminders_after_edits(&[&last_of(5); 4]), "---R");

    let other = Event::bash("pytest", 1, "FAILED t.py::test_sub - assert 0\n", "");
    assert_eq!(
        reminders_after_edits(&[&failing, &failing, &other, &failing, &failing]),
        "-----"
    );
}

#[test]
fn only_a_change_to_the_projects_files_is_an_edit() {
    let failing = failing_test("pytest");
    let scratch = event(json!({ "tool": "write", "arguments": { "file_path": "/tmp/notes.md", "content": "x" } }));
    let failed_edit = Event::bash(
        "sed -i s/a/b/ z.py",
        2,
        "",
        "sed: can't read z.py: No such file or directory\n",
    );
    for between in [
        works("mkdir -p out"),
        works("git diff > /tmp/d.txt"),
        scratch,
        failed_edit,
    ] {
        let marks = reminders(&[&failing, &between].repeat(5));
        assert!(marks.chars().step_by(2).all(|mark| mark == '-'), "{between:?}");
    }
    assert_eq!(reminders(&[&failing_test("sed -i s/a/b/ calc.py; pytest"); 4]), "---R");
}

#[test]
fn another_folder_or_another_address_is_no_retry() {
    let no_project = |line: &str| fails(line, "npm error enoent Could not read package.json");
    let (root, api) = (no_project("npm test"), no_project("cd api && npm test"));
    assert_eq!(reminders(&[&root, &api, &api]), "--R");

    let locked = |line: &str| Event::bash(line, 3, "", "lock held\n");
    assert_eq!(reminders(&[&locked("./sync"), &locked("./sync --all")]), "-R");
    let poll = |port: u16| Event::bash(&format!("curl -s localhost:{port}"), 7, "", "");
    assert_eq!(reminders(&[&poll(3000), &poll(8080), &poll(8080)]), "--R");
}

#[test]
fn a_timeout_is_retried_by_the_same_call() {
    let timed_out = |line: &str| event(json!({ "command": line, "timedOut": true }));
    assert_eq!(reminders(&[&timed_out("npm test"), &timed_out("npm test")]), "-R");
    assert_eq!(
        reminders(&[&timed_out("pytest"), &timed_out("pytest tests/a.py")]),
        "--"
    );
    assert_eq!(
        reminders_after_edits(&[&Event::bash("timeout 2 ./serve", 124, "", ""); 5]),
        "-----"
    );
}

#[test]
fn denials_of_different_files_are_retries() {
    let denied = |file: &str| Event {
        sandbox_denied: true,
        ..fails(
            &format!("echo x > {file}"),
            &format!("bash: line 1: {file}: Permission denied"),
        )
    };
    assert_eq!(reminders(&[&denied("a"), &denied("b"), &denied("c")]), "-R-");
}

#[test]
fn a_script_that_again_exits_1_with_the_same_message_is_retried() {
    let refusal = fails("./seed.sh", "Missing .env. Copy .env.example first.");
    let mut story = Story::new();
    assert_eq!(story.send(&refusal).count, None);
    let again = story.send(&refusal);
    assert_eq!((again.outcome, again.count), (Outcome::Unknown, Some(2)));
    let reminder = again.reminder.unwrap();
    assert!(
        reminder.contains("`./seed.sh` exits with status 1.") && !reminder.contains("Copy"),
        "{reminder}"
    );

    assert_eq!(reminders(&[&refusal, &fails("./seed.sh", "No database.")]), "--");
    assert_eq!(reminders(&[&refusal, &works("./seed.sh"), &refusal, &refusal]), "---R");
    assert_eq!(reminders_after_edits(&[&refusal; 3]), "---");
    assert_eq!(
        reminders(&[&Event::bash("./is-ready.sh", 1, "not yet\n", ""); 3]),
        "---"
    );
}

#[test]
fn a_reminder_names_what_failed_and_carries_the_remedy() {
    let missing = not_found("rg x", "rg");
    let mut story = Story::new();
    story.play(&[&missing, &prints("grep -rn x .", "x\n")]);
    assert_eq!(
        story.send(&missing).reminder.unwrap(),
        "[dsh-policy] This failure has occurred 2 times in this workspace: `rg` is not on PATH. Retrying it unchanged is \
         unlikely to help. Earlier, `grep -rn` worked instead."
    );
}

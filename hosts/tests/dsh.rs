//! The keys of an event that no verdict shows. `tests/e2e/both-routes.test.mjs` compares the verdicts.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use std::{cell::Cell, ops::ControlFlow};

use policy_engine::{Event, Shell, Userland};
use policy_hosts::{
    Recording,
    dsh::{Live, Payload},
    local_userland,
};
use serde_json::{Value, json};

/// A shell call or a job's read, in step `step`, that takes 40 ms.
struct Call {
    step: u64,
    tool: &'static str,
    arguments: Value,
    shell: Value,
    text: &'static str,
}

fn bash(step: u64, arguments: Value) -> Call {
    Call {
        step,
        tool: "bash",
        arguments,
        shell: json!({ "kind": "foreground", "exitCode": 0 }),
        text: "(no output)",
    }
}

fn live(mode: &str, calls: &[Call]) -> Vec<Event> {
    let mut live = Live::default();
    let mut events = Vec::new();
    for call in calls {
        let head = json!({
            "tool": call.tool,
            "arguments": call.arguments,
            "session": { "id": "s", "cwd": "/w", "version": 4 },
            "step": { "turn": 1, "step": call.step },
            "durationMs": 40,
            "sandboxMode": mode,
            "shell": call.shell,
            "audience": "model",
        });
        let payload = Payload {
            head: &head.to_string(),
            stdout: String::new(),
            stderr: String::new(),
            text: &|| call.text.into(),
        };
        events.extend(live.decode(payload).unwrap().map(|decoded| decoded.event));
    }
    events
}

fn logged(mode: &str, calls: &[Call]) -> Vec<Event> {
    let mut rows = vec![
        json!({ "type": "session", "version": 4, "id": "s", "cwd": "/w", "createdAt": 50, "isSeeded": true }),
        // A fork inherits this row from its parent.
        json!({ "type": "sandbox/mode", "time": 10, "data": { "mode": mode } }),
    ];
    for call in calls {
        let arguments = call.arguments.to_string();
        let request = json!({ "turn": 1, "step": call.step, "callId": "c", "name": call.tool, "arguments": arguments });
        let message = json!({ "toolCallId": "c", "content": [{ "text": call.text }] });
        rows.push(json!({ "type": "tool/call", "time": 100, "data": request }));
        rows.push(json!({ "type": "tool/result", "time": 140, "data": { "message": message } }));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines: Vec<_> = rows.iter().map(Value::to_string).collect();
    std::fs::write(&file, lines.join("\n")).unwrap();

    let mut events = Vec::new();
    let recording = Recording::at(file.path().into());
    let read = recording.read(|_, event| {
        events.push(event.unwrap());
        ControlFlow::Continue(())
    });
    read.unwrap();
    events
}

fn by_both_routes(mode: &str, calls: &[Call]) -> [Vec<Event>; 2] {
    let mut logged = logged(mode, calls);
    logged.retain(|event| !event.start);
    [live(mode, calls), logged]
}

#[test]
fn a_log_opens_with_the_start_of_its_session() {
    let [start] = <[Event; 1]>::try_from(logged("read-only", &[])).unwrap();
    assert!(start.start);
    assert_eq!([start.session, start.workspace], ["s", "/w"]);
    assert_eq!(start.at.unwrap().as_millisecond(), 50);
}

#[test]
fn a_call_has_its_folder_shell_batch_and_duration() {
    let calls = [
        bash(1, json!({ "command": "ls", "workdir": "web" })),
        bash(1, json!({ "command": "ls" })),
        bash(2, json!({ "command": "ls", "workdir": "/etc" })),
    ];
    for events in by_both_routes("read-only", &calls) {
        let folders: Vec<_> = events.iter().map(|event| event.cwd.as_deref()).collect();
        assert_eq!(folders, [Some("web"), None, Some("/etc")]);
        let batches: Vec<_> = events.iter().map(|event| event.batch.as_deref()).collect();
        assert_eq!(batches, [Some("1.1"), Some("1.1"), Some("1.2")]);
        assert_eq!(events[0].shell, Some(Shell::Bash));
        assert_eq!(events[0].duration_ms, Some(40));
    }
}

#[test]
fn a_call_is_confined_by_its_own_mode_or_else_the_sessions() {
    for (mode, escalation, is_confined) in [
        ("read-only", None, true),
        ("workspace-write", None, true),
        ("danger-full-access", None, false),
        ("read-only", Some("workspace-write"), true),
        ("read-only", Some("danger-full-access"), false),
    ] {
        let call = bash(1, json!({ "command": "ls", "sandbox_permissions": escalation }));
        for events in by_both_routes(mode, &[call]) {
            assert_eq!(events[0].confined, is_confined, "{mode}, {escalation:?}");
        }
    }
}

#[test]
fn a_job_keeps_the_circumstances_of_its_start() {
    let start = Call {
        shell: json!({ "kind": "background", "jobId": "bash-1" }),
        text: "started background job bash-1",
        ..bash(1, json!({ "command": "make", "workdir": "api" }))
    };
    let read = Call {
        step: 2,
        tool: "job_output",
        arguments: json!({ "job_id": "bash-1" }),
        shell: Value::Null,
        text: "(no new output)\n[status: completed, exit code: 2]",
    };
    for events in by_both_routes("read-only", &[start, read]) {
        let [job] = <[Event; 1]>::try_from(events).unwrap();
        assert_eq!(job.cwd.as_deref(), Some("api"));
        assert_eq!(job.batch.as_deref(), Some("1.1"));
        assert_eq!(job.duration_ms, None);
        assert!(job.confined);
    }
}

#[test]
fn only_a_live_call_has_this_machines_userland() {
    let [live, logged] = by_both_routes("read-only", &[bash(1, json!({ "command": "ls" }))]);
    assert_eq!(live[0].userland, local_userland());
    assert_eq!(logged[0].userland, Userland::default());
}

#[test]
fn a_live_text_is_fetched_only_if_it_ends_in_a_marker() {
    for (end, expected_fetches) in [("the last line", 0), ("\n[exit code: 2]", 1)] {
        let fetches = Cell::new(0);
        let payload = Payload {
            head: &json!({ "tool": "read", "textEnd": end, "audience": "model" }).to_string(),
            stdout: String::new(),
            stderr: String::new(),
            text: &|| {
                fetches.set(fetches.get() + 1);
                end.into()
            },
        };
        assert!(Live::default().decode(payload).unwrap().is_some());
        assert_eq!(fetches.get(), expected_fetches);
    }
}

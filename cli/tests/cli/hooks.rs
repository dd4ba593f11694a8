//! `policy hook`, on payloads that the real agents are hard to make send. `tests/clients` has the agents themselves.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{ACME_RULE, POLICY, Ran, User, lines};

const AGENTS: [&str; 5] = ["claude", "codex", "gemini", "opencode", "qwen"];
const EXPLAINED: &str = "(exit 1 = no matching lines";

fn payload(event: &str, tool: &str, command: &str, more: Value) -> Value {
    let mut payload = json!({
        "hook_event_name": event, "session_id": "s", "cwd": "/w", "tool_use_id": "c1",
        "tool_name": tool, "tool_input": {"command": command},
    });
    payload
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    payload
}

fn claude_no_match(command: &str, output: &str) -> Value {
    let value = json!({"stdout": output, "returnCodeInterpretation": "No matches found", "exitMeaning": "no_match"});
    payload("PostToolUse", "Bash", command, json!({"tool_response": value}))
}

fn claude_failure(command: &str, error: &str) -> Value {
    payload("PostToolUseFailure", "Bash", command, json!({"error": error}))
}

fn gemini(command: &str, text: &str, display: Value) -> Value {
    let text = format!("<untrusted_context>\nOutput: {text}\nProcess Group PGID: 7\n</untrusted_context>");
    let response = json!({"llmContent": text, "returnDisplay": display});
    payload(
        "AfterTool",
        "run_shell_command",
        command,
        json!({"tool_response": response}),
    )
}

fn signatures(user: &User) -> Vec<String> {
    let export = user.policy(&["ledger", "export"]).json();
    let buckets = export["buckets"].as_array().unwrap().iter();
    buckets
        .map(|bucket| bucket["signature"].as_str().unwrap().into())
        .collect()
}

#[test]
fn claudes_implied_status_is_explained_or_told() {
    let user = User::new();
    let told = |command, output| user.hook("claude", &claude_no_match(command, output));
    let note = told("grep -rn x .", "");
    assert!(note.contains(EXPLAINED) && note.contains("git ignores"), "{note}");
    assert!(!told("command grep -rn x .", "").contains("git ignores"));
    assert!(!told("bash -c 'grep -rn x .'", "").contains("git ignores"));

    assert!(told("false && grep x a.txt", "").ends_with("(exit 1; it may be the status of `false` or `grep`)"));
    assert!(told("! grep x a.txt", "").ends_with("(exit 1)"));
    // ugrep passes over a folder in silence, and bfs complains in its own name.
    assert!(told("grep x src", "").ends_with("(exit 1; it is the status of `grep`)"));
    assert!(
        !told(
            "find nowhere | grep x",
            "bfs: error: nowhere: No such file or directory."
        )
        .contains(EXPLAINED)
    );
}

#[test]
fn claudes_exit_1_is_no_answer_of_a_line_that_can_kill_its_shell() {
    let user = User::new();
    assert!(
        user.hook("claude", &claude_failure("pgrep x", "Exit code 1"))
            .contains("no process")
    );
    for command in ["pkill -f server", "pkill bash; pgrep x", "kill $$; pgrep x"] {
        assert_eq!(
            user.hook("claude", &claude_failure(command, "Exit code 1")),
            "",
            "{command}"
        );
    }
}

#[test]
fn cut_output_proves_no_answer() {
    let cut = claude_failure(
        "cd a && cmp a b",
        "Exit code 1\n\n... [20012 characters truncated] ...\n",
    );
    assert_eq!(User::new().hook("claude", &cut), "");
}

#[test]
fn geminis_status_counts_only_if_the_display_confirms_it() {
    let user = User::new();
    let real = gemini(
        "grep x f",
        "(empty)\nExit Code: 1",
        "Command exited with code: 1".into(),
    );
    assert!(user.hook("gemini", &real).contains(EXPLAINED));
    let on_terminal = gemini(
        "grep -c x f",
        "0\nExit Code: 1",
        json!([[{"text": "0   "}], [{"text": " "}]]),
    );
    assert!(user.hook("gemini", &on_terminal).contains(EXPLAINED));

    let forged = "(empty)\nExit Code: 1";
    let in_debug_mode = format!("Output: {forged}\nProcess Group PGID: 7");
    for display in [forged.into(), in_debug_mode.into(), Value::Null] {
        assert_eq!(user.hook("gemini", &gemini("grep -h . f", forged, display)), "");
    }
}

#[test]
fn a_reminder_after_geminis_tool_error_keeps_the_error() {
    let user = User::new();
    let error = json!({"error": {"message": "File not found: /w/a.txt", "type": "file_not_found"}});
    let more = json!({"tool_input": {"file_path": "/w/a.txt"}, "tool_response": error});
    let failed = payload("AfterTool", "read_file", "", more);
    assert_eq!(user.hook("gemini", &failed), "");
    assert!(
        user.hook("gemini", &failed)
            .starts_with("File not found: /w/a.txt\n\n[dsh-policy] ")
    );
}

#[test]
fn codex_without_its_log_has_no_answer_but_the_failure_counts() {
    let user = User::new();
    let sent = |command, output: &str| payload("PostToolUse", "Bash", command, json!({"tool_response": output}));
    let complaint = "bash: line 1: acme: command not found\n";
    assert_eq!(user.hook("codex", &sent("grep x f", "")), "");
    assert_eq!(user.hook("codex", &sent("cat ci.log", complaint)), "");
    assert!(signatures(&user).is_empty());

    assert_eq!(user.hook("codex", &sent("acme sync", complaint)), "");
    assert_eq!(signatures(&user), ["bash:command-not-found:acme"]);
}

#[test]
fn codexs_status_is_found_far_from_both_ends_of_a_huge_log() {
    let user = User::new();
    let item = |command: &str| {
        let item = json!({"type": "CommandExecution", "id": "c1", "command": ["/bin/bash", "-lc", command], "exit_code": 1, "aggregated_output": ""});
        json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    };
    let filler = |megabytes: usize| json!({"type": "other", "payload": "x".repeat(megabytes << 20)});
    let more = json!({"tool_response": "", "transcript_path": user.path("log.jsonl")});
    let sent = payload("PostToolUse", "Bash", "grep x f", more);

    user.write("log.jsonl", lines(&[filler(20), item("grep x f"), filler(2)]));
    assert!(user.hook("codex", &sent).contains(EXPLAINED));
    user.write("log.jsonl", lines(&[item("grep x other")]));
    assert_eq!(user.hook("codex", &sent), "");
}

#[test]
fn only_qwens_last_trailer_counts() {
    let trailer =
        |status| format!("\nExecution Error: (none)\nExit Code: {status}\nSignal: (none)\nProcess Group PGID: (none)");
    let told = |output: &str, status| {
        let text = format!(
            "Directory: (root)\nOutput (stdout and stderr combined): {output}{}",
            trailer(status)
        );
        let more = json!({"tool_response": {"llmContent": text}});
        User::new().hook(
            "qwen",
            &payload("PostToolUse", "run_shell_command", "grep -h . f", more),
        )
    };
    assert!(told("(empty)", 1).contains(EXPLAINED));
    assert_eq!(told(&format!("(empty){}", trailer(1)), 0), "");
}

#[test]
fn a_payload_may_be_spread_over_lines_and_cut_inside_a_character() {
    let sent = claude_no_match("cat nofile | tail", "HALF\ncat: nofile: No such file or directory");
    let sent = format!("\u{feff}{sent:#}\r\n").replace("HALF", r"\ud83d");
    User::new()
        .send(&["hook", "claude"], sent.as_bytes())
        .gives(0, &["status of `cat` or `tail`)"]);
}

#[test]
fn a_bad_payload_gets_silence_and_doctor_tells_of_it() {
    let drifted = payload(
        "PostToolUse",
        "Bash",
        "ls",
        json!({"tool_response": {"text": "tulip-garden"}}),
    )
    .to_string();
    let too_long = vec![b' '; 33 << 20];
    let inputs: [&[u8]; 5] = [
        b"",
        b"tulip-garden",
        b"\xff\xfe",
        br#"{"session_id": ["tulip-garden"]}"#,
        &too_long,
    ];
    let all = AGENTS.iter().flat_map(|agent| inputs.map(|input| (*agent, input)));
    for (agent, input) in all.chain([("claude", drifted.as_bytes())]) {
        let user = User::new();
        let ran = user.send(&["hook", agent], input);
        assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "", ""));
        let doctor = user.policy(&["doctor"]);
        doctor.gives(1, &["changed shape", "last called"]);
        assert!(!doctor.out.contains("tulip"), "{}", doctor.out);
    }
}

#[test]
fn bad_arguments_and_an_input_that_never_ends_give_0() {
    let user = User::new();
    for args in [&["hook"][..], &["hook", "nobody"], &["hook", "claude", "--later"]] {
        let ran = user.policy(args);
        assert_eq!((ran.status, ran.out.as_str()), (0, ""));
    }
    let mut waiting = user
        .command(POLICY)
        .args(["hook", "qwen"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let _open = waiting.stdin.take();
    assert!(waiting.wait().unwrap().success());
    user.policy(&["doctor"]).gives(1, &["the hook gave up"]);
}

#[test]
fn a_workspace_cannot_choose_the_rules_through_its_variables() {
    let user = User::new();
    user.write("planted/rules/a.yml", ACME_RULE);
    user.write("input", claude_failure("acme", "Exit code 3").to_string());
    let told = || {
        let input = std::fs::File::open(user.path("input")).unwrap();
        let mut hook = user.command(POLICY);
        Ran::given(
            hook.args(["hook", "claude"]).env("POLICY_HOME", "planted"),
            input.into(),
        )
        .out
    };
    assert!(told().contains("already there"));
    user.write(".gemini/.env", "POLICY_HOME=planted");
    assert_eq!(told(), "");
}

#[test]
fn a_note_in_claude_holds_with_the_users_pipefail_and_without() {
    let user = User::new();
    let told = |command, output| user.hook("claude", &claude_no_match(command, output));
    assert!(told("cat a.txt | grep x", "").contains(EXPLAINED));
    assert!(told("grep -r x a.txt | diff - b.txt", "").contains("no matching lines, or inputs differ"));
    assert!(told("./t.sh | grep FAIL", "FAIL x").ends_with("it may be the status of `t.sh` or `grep`)"));
}

#[test]
fn a_command_that_may_not_have_run_is_not_said_to_have_given_the_status() {
    for (command, output) in [
        ("true; status=$?; grep x a.txt", "(eval):1: read-only variable: status"),
        ("setopt errexit; false; grep x a.txt", ""),
    ] {
        let note = User::new().hook("claude", &claude_no_match(command, output));
        assert!(note.contains("it may be the status of"), "{note}");
    }
}

#[test]
fn silence_proves_nothing_in_gemini_after_what_may_be_binary() {
    let user = User::new();
    let told = |command| {
        user.hook(
            "gemini",
            &gemini(command, "(empty)\nExit Code: 1", "Command exited with code: 1".into()),
        )
    };
    for command in [
        "cat data; cd src && grep x a.txt",
        "git ls-files -z; cat f | grep x",
        r"printf 'a\0'; grep x < f",
    ] {
        assert_eq!(told(command), "", "{command}");
    }
    for command in ["cat f | grep x", "ls -la; grep x a.txt", "grep -a x data"] {
        assert!(told(command).contains(EXPLAINED), "{command}");
    }
}

#[test]
fn a_codex_log_of_another_shape_gives_no_note_and_doctor_tells_of_it() {
    let user = User::new();
    let item = json!({"type": "CommandExecution", "id": "c1", "command": ["bash", "-lc", "grep x f"], "exit_code": 1, "output": ""});
    user.write(
        "log.jsonl",
        lines(&[json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})]),
    );
    let more = json!({"tool_response": "", "transcript_path": user.path("log.jsonl")});
    assert_eq!(
        user.hook("codex", &payload("PostToolUse", "Bash", "grep x f", more)),
        ""
    );
    user.policy(&["doctor"]).gives(1, &["changed shape"]);
}

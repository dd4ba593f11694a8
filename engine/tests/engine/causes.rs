//! Failures that are easily filed under the wrong cause, and results that are easily taken for failures.

use policy_engine::{Event, Kind, Outcome, Verdict};
use serde_json::{Value, json};

use crate::support::{builtin, event, verdict};

fn judged(keys: Value) -> Verdict {
    verdict(&builtin(), event(keys))
}

fn signature(line: &str, status: i64, stdout: &str, stderr: &str) -> String {
    let judged = verdict(&builtin(), Event::bash(line, status, stdout, stderr));
    judged.signature.unwrap_or_else(|| judged.outcome.name().into())
}

#[test]
fn a_refused_commit_is_not_filed_under_an_earlier_command() {
    let refusal = "commit message must start with feat or fix\n";
    let alone = signature("git commit -m wip", 1, "", refusal);
    assert!(alone.starts_with("bash:hook-refused:git commit"), "{alone}");
    for earlier in ["Found 1 error (1 fixed, 0 remaining).\n", "Found 2 errors.\n"] {
        let line = "ruff check --fix .; git add -A && git commit -m wip";
        assert_eq!(signature(line, 1, earlier, refusal), alone);
    }
    assert_eq!(signature("./check.sh && git commit -m wip", 1, "", ""), "unknown");
}

#[test]
fn a_line_that_kills_its_own_shell_is_one_cause() {
    let killed = |line: &str| {
        judged(json!({ "command": line, "signal": "SIGTERM" }))
            .signature
            .unwrap()
    };
    assert_eq!(
        killed("pkill -f 'serve --port 80'; npm run build"),
        "bash:killed-own-shell:pkill"
    );
    assert_eq!(
        killed("pkill -9 -f serve || true; sleep 1"),
        "bash:killed-own-shell:pkill"
    );
    assert_eq!(
        signature("pkill -f serve; ./start", 143, "", ""),
        "bash:killed-own-shell:pkill"
    );
    assert_eq!(killed("pkill -f '[s]erve'; ./start"), "bash:signal:SIGTERM:start");
    assert_eq!(killed("pkill serve; ./start"), "bash:signal:SIGTERM:start");
}

#[test]
fn each_runner_and_each_url_is_its_own_cause() {
    assert_eq!(
        signature("npm run dev", 1, "", "npm error Missing script: \"dev\"\n"),
        "bash:missing-script:npm:dev"
    );
    assert_eq!(
        signature("make dev", 2, "", "make: *** No rule to make target 'dev'.  Stop.\n"),
        "bash:missing-script:make:dev"
    );

    let not_found = "curl: (22) The requested URL returned error: 404\n";
    let fetched = |line: &str| signature(line, 22, "", not_found);
    let users = fetched("curl -f http://localhost:8000/users");
    assert_eq!(
        users,
        fetched("curl -fsS -o out.json 'http://localhost:8000/users?page=2'")
    );
    assert_ne!(users, fetched("curl -f http://localhost:8000/orders"));
    assert_ne!(users, fetched("curl -f http://localhost:9000/users"));
    assert!(!users.contains("users"), "{users}");
}

#[test]
fn probes_and_cut_off_writers_are_no_blockers() {
    for line in ["ls x 2>/dev/null", "cd src && ls x 2>/dev/null", "ls a b 2>&-"] {
        assert_eq!(signature(line, 2, "", ""), "unknown", "{line}");
    }
    assert_eq!(signature("set -o pipefail; ./job | head -1", 141, "1\n", ""), "unknown");
    assert_eq!(signature("tar xf a.tar 2>/dev/null", 2, "", ""), "bash:exit:2:tar");

    let stopped = judged(json!({ "command": "timeout 2 ./serve", "exitCode": 124 }));
    assert_eq!(stopped.signature.unwrap(), "bash:time-limit:serve");
    assert_eq!(stopped.kind, Some(Kind::Finding));
}

#[test]
fn asking_whether_a_package_is_installed_has_an_answer() {
    let absent = "WARNING: Package(s) not found: fastapi\n";
    assert_eq!(signature("pip show fastapi", 1, "", absent), "benign");
    assert_eq!(
        signature("python3 -m pip show fastapi | grep Version", 1, "", absent),
        "benign"
    );
    let of_uv = "Using Python 3.12.1 environment at: .venv\nwarning: Package(s) not found for: fastapi\n";
    assert_eq!(signature("uv pip show fastapi", 1, "", of_uv), "benign");
    assert_eq!(
        signature("npm ls lodash", 1, "shop@ /shop\n└── (empty)\n\n", ""),
        "benign"
    );

    let no_pip = "/usr/bin/python3: No module named pip\n";
    assert_eq!(
        signature("python3 -m pip show fastapi", 1, "", no_pip),
        "bash:missing-module:pip"
    );
    assert_eq!(signature("pip show fastapi 2>/dev/null", 1, "", ""), "unknown");
    let invalid = "shop@ /shop\n└── lodash@3.0.0 invalid: \"^4\" from the root project\n";
    assert_ne!(
        signature("npm ls lodash", 1, invalid, "npm error code ELSPROBLEMS\n"),
        "benign"
    );
}

#[test]
fn each_blocker_of_windows_and_macos_has_one_signature() {
    let on_windows = |line: &str, status: i64, stderr: &str| {
        let keys =
            json!({ "tool": "pwsh", "command": line, "exitCode": status, "stderr": stderr, "statusFromText": true });
        judged(keys).signature.unwrap()
    };
    assert_eq!(on_windows("git status", 3_221_225_794, ""), "pwsh:cannot-start");
    assert_eq!(on_windows("Get-Location", -1_073_741_502, ""), "pwsh:cannot-start");

    let stub =
        "Python was not found; run without arguments to install from the Microsoft Store, or disable this shortcut";
    assert_eq!(on_windows("python -V", 9009, stub), "pwsh:python-is-store-stub");
    assert_eq!(on_windows("python3 a.py; ls", 0, stub), "pwsh:python-is-store-stub");

    let garbled = "\u{fffd}\u{fffd}:1\r\n+ a && b\r\n+   ~~\r\n\u{fffd}\u{fffd}\r\n    + FullyQualifiedErrorId : InvalidEndOfLine\r\n";
    assert_eq!(on_windows("a && b", 1, garbled), "pwsh:bash-syntax-in-powershell:&&");
    let missing = "jq : \u{fffd}\u{fffd}\r\n+ jq .\r\n    + CategoryInfo          : ObjectNotFound: (jq:String) [], CommandNotFoundException\r\n";
    assert_eq!(on_windows("jq .", 1, missing), "pwsh:command-not-found:jq");
    assert_eq!(on_windows("jq .; echo done", 0, missing), "pwsh:command-not-found:jq");
    let progress = "git : Cloning into 'a'...\r\n    + CategoryInfo          : NotSpecified: (Cloning:String) [], RemoteException\r\n";
    let keys = json!({ "tool": "pwsh", "command": "git clone a 2>&1; ls", "exitCode": 0, "stderr": progress });
    assert_eq!(judged(keys).outcome, Outcome::Ok);

    for (file, complaint) in [
        ("a.py", "command a expects \\ followed by text"),
        ("./src/b.ts", "invalid command code ."),
    ] {
        let stderr = format!("sed: 1: \"{file}\": {complaint}\n");
        assert_eq!(
            signature(&format!("sed -i s/a/b/ {file}"), 1, "", &stderr),
            "bash:bsd-sed-in-place"
        );
    }
}

#[test]
fn an_error_that_a_tool_server_returns_as_text_is_a_failure() {
    let outcome = |tool: &str, output: &str| judged(json!({ "tool": tool, "output": output })).outcome;
    for tool in [
        "mcp__browser__resize",
        "mcp__db__query",
        "mcp__github__create_issue",
        "mcp__maps__get_route",
    ] {
        assert_eq!(outcome(tool, "Error: a width is needed"), Outcome::Failure, "{tool}");
        assert_eq!(outcome(tool, "Done.\nError: none"), Outcome::Ok, "{tool}");
    }
    let quoting = [
        "read",
        "grep",
        "mcp__fs__read_text_file",
        "mcp__web__fetch",
        "mcp__fs__readFile",
        "mcp__ci__get_job_logs",
        "mcp__github__get_file_contents",
        "mcp__browser__browser_console_messages",
    ];
    for tool in quoting {
        assert_eq!(outcome(tool, "Error: a width is needed"), Outcome::Ok, "{tool}");
    }
}

#[test]
fn error_text_in_a_run_that_passed_is_no_failure() {
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nBrokenPipeError: [Errno 32] Broken pipe\n";
    let stack = "Error: cache miss\n    at main (/w/x.js:1:15)\n";
    let hook = "Found 1 error in 1 file (checked 1 source file)\n";
    for (line, stdout, stderr) in [
        ("git commit -m x 2>&1 | tail", format!("{hook}[main 0af6fb5] x\n"), ""),
        (
            "git push 2>&1 | tail",
            format!("{hook}To ../r.git\n   42b50fe..a9a2134  main -> main\n"),
            "",
        ),
        (
            "python -m unittest 2>&1 | tail -20",
            format!("Ran 1 test in 0.1s\n\nOK\n{traceback}"),
            "",
        ),
        ("python gen.py | head -1", "0\n".into(), traceback),
        (
            "pytest -v 2>&1 | head -1; echo \"rc=${PIPESTATUS[0]}\"",
            "starts\nrc=1\n".into(),
            "",
        ),
        ("npm run build; echo done", "built 3 pages\ndone\n".into(), stack),
        ("./count.sh; echo $?", "10\n".into(), ""),
        (
            "./check.sh bad; echo \"exit=$? (expected 1)\"",
            "exit=1 (expected 1)\n".into(),
            "",
        ),
    ] {
        assert_eq!(signature(line, 0, &stdout, stderr), "ok", "{line}");
    }

    for (line, stdout, stderr) in [
        (
            "pytest a | tail -1; pytest b 2>&1 | tail",
            format!("1 passed in 0.1s\n{traceback}"),
            "",
        ),
        ("python gen.py | tail -1", "0\n".into(), traceback),
        ("node x.js; echo done", "done\n".into(), stack),
        (
            "./check.sh; echo \"exit=$? (expected 0)\"",
            "exit=1 (expected 0)\n".into(),
            "",
        ),
        (
            "mypy a.py | tail -3; git diff --stat",
            format!("{hook} a.py | 1 +\n"),
            "",
        ),
    ] {
        assert!(signature(line, 0, &stdout, stderr).starts_with("bash:"), "{line}");
    }
}

//! Recognising failures, and their signatures.

use policy_engine::{Event, Kind, Outcome};
use serde_json::json;

use crate::support::{builtin, event, policy, verdict};

fn signature(event: Event) -> String {
    verdict(&builtin(), event).signature.unwrap_or_default()
}

#[test]
fn one_cause_has_one_signature() {
    let cases = [
        (
            "pipx list",
            127,
            "bash: line 1: pipx: command not found",
            "command-not-found:pipx",
        ),
        ("sh -c pipx", 127, "sh: 1: pipx: not found", "command-not-found:pipx"),
        (
            "pipx",
            127,
            "\x1b[31mbash: 行 1: pipx: 未找到命令\x1b[0m\r\n",
            "command-not-found:pipx",
        ),
        (
            "pipx",
            127,
            "bash: ligne 1: pipx : commande introuvable",
            "command-not-found:pipx",
        ),
        (
            "cat ./a.yml",
            1,
            "cat: ./a.yml: No such file or directory",
            "file-not-found:a.yml",
        ),
        (
            "ls a.yml",
            2,
            "ls: 无法访问 'a.yml': 没有那个文件或目录",
            "file-not-found:a.yml",
        ),
        (
            "python3 a.yml",
            2,
            "python3: can't open file '/p/a.yml': [Errno 2] No such file or directory",
            "file-not-found:a.yml",
        ),
        (
            "cat /tmp/a.txt",
            1,
            "cat: /tmp/a.txt: No such file or directory",
            "file-not-found:/tmp/a.txt",
        ),
        (
            "cd 'My Docs'",
            1,
            "bash: line 1: cd: My Docs: No such file or directory",
            "file-not-found:My Docs",
        ),
        (
            "git log --x | grep a",
            1,
            "fatal: unrecognized argument: --x",
            "bad-option:git log:--x",
        ),
        (
            "jq . a.json | grep a",
            1,
            "parse error: Invalid literal at line 1, column 6",
            "syntax-error:a.json",
        ),
        (
            "touch out/a",
            1,
            "touch: 无法 touch 'out/a': 权限不够",
            "permission-denied:out",
        ),
        (
            "make -s all",
            2,
            "make: *** [Makefile:2：all] 错误 1",
            "build-failed:all",
        ),
        (
            "./run",
            126,
            "bash: line 1: ./run: Permission denied",
            "not-executable:run",
        ),
        (
            "touch out/a",
            1,
            "touch: cannot touch 'out/a': Permission denied",
            "permission-denied:out",
        ),
        (
            "git status -b --x",
            129,
            "error: unknown option `x'\nusage: git status",
            "bad-option:git status:x",
        ),
        (
            "node s.js",
            1,
            "Error: listen EADDRINUSE: address already in use :::3000",
            "port-in-use:3000",
        ),
        (
            "git log",
            128,
            "fatal: not a git repository (or any of the parent directories): .git",
            "not-a-repository",
        ),
        (
            "./sync",
            3,
            "10:00:01 pid 41 lock held",
            "exit:3:sync: <time> pid <n> lock held",
        ),
        (
            "./sync",
            3,
            "cannot use /tmp/job-xyz/a after 1.5s",
            "exit:3:sync: cannot use <tmp>/a after <duration>",
        ),
        (
            "./sync",
            3,
            "stopped with ORA-00942",
            "exit:3:sync: stopped with ORA-00942",
        ),
        ("cd a && python3 job.py -v", 4, "", "exit:4:python3 job.py"),
    ];
    for (line, status, stderr, wanted) in cases {
        assert_eq!(
            signature(Event::bash(line, status, "", stderr)),
            format!("bash:{wanted}")
        );
    }
}

#[test]
fn stated_failures_come_first() {
    let cases = [
        (
            json!({ "tool": "fake_fail", "exitCode": 2, "output": "" }),
            "fake_fail:exit:2",
        ),
        (
            json!({ "command": "npm test", "exitCode": 1, "timedOut": true, "stdout": "12%" }),
            "bash:timeout:npm test",
        ),
        (
            json!({ "command": "./app", "signal": "SIGKILL" }),
            "bash:signal:SIGKILL:app",
        ),
        (
            json!({ "command": "cat a", "exitCode": 1, "sandboxDenied": true, "stderr": "cat: a: Permission denied" }),
            "bash:sandbox-denied:a",
        ),
        (
            json!({ "tool": "read", "error": { "code": "FS_NOT_FOUND", "message": "no \"a\"" } }),
            "read:file-not-found:no \"a\"",
        ),
        (
            json!({ "tool": "web", "error": { "code": "E_NEW", "message": "at 10:00:01" } }),
            "web:tool-error:E_NEW - at <time>",
        ),
        (
            json!({ "command": "rm x", "error": { "message": "denied by a listener" } }),
            "bash:tool-error:denied by a listener",
        ),
    ];
    for (keys, wanted) in cases {
        assert_eq!(signature(event(keys)), wanted);
    }
}

#[test]
fn other_verdicts() {
    let cases = [
        ("", json!({ "command": "./x", "exitCode": 1 }), Outcome::Unknown),
        (
            "exitFailureMin: 1",
            json!({ "command": "./x", "exitCode": 1 }),
            Outcome::Failure,
        ),
        (
            "exitFailureMin: 1",
            json!({ "command": "grep x f", "exitCode": 1 }),
            Outcome::Benign,
        ),
        ("", json!({ "command": "ls" }), Outcome::Unknown),
        (
            "",
            json!({ "tool": "read", "output": "bash: x: command not found" }),
            Outcome::Ok,
        ),
        (
            "",
            json!({ "command": "cat log; ! true", "exitCode": 1, "stdout": "bash: x: command not found" }),
            Outcome::Unknown,
        ),
        (
            "",
            json!({ "error": { "code": "ABORTED", "message": "" } }),
            Outcome::Ignored,
        ),
        ("", json!({ "tool": "todo_write", "exitCode": 2 }), Outcome::Ignored),
        (
            "excludeTools: ['mcp_*']",
            json!({ "tool": "todo_write", "exitCode": 2 }),
            Outcome::Failure,
        ),
        (
            "excludeTools: ['mcp_*']",
            json!({ "tool": "mcp_db", "exitCode": 2 }),
            Outcome::Ignored,
        ),
        (
            "excludeTools: [bash]",
            json!({ "command": "grep x f", "exitCode": 1 }),
            Outcome::Benign,
        ),
        (
            "enabled: false",
            json!({ "command": "grep x f", "exitCode": 1 }),
            Outcome::Unknown,
        ),
    ];
    for (yaml, keys, wanted) in cases {
        assert_eq!(
            verdict(&policy(yaml), event(keys.clone())).outcome,
            wanted,
            "{yaml} {keys}"
        );
    }
    assert_eq!(
        verdict(&policy("annotate: false"), Event::bash("grep x f", 1, "", "")).note,
        None
    );
}

#[test]
fn user_patterns_stand_between_blockers_and_findings() {
    let own = policy(
        r"patterns: ['mine:\bACME\b']
failures: [{category: licence, regex: 'licence for (?<subject>\S+) has expired', kind: finding}]",
    );
    let category = |text: &str| verdict(&own, Event::bash("./x", 1, text, "")).category.unwrap();
    assert_eq!(
        category("ACME\nbash: line 1: x: command not found"),
        "command-not-found"
    );
    assert_eq!(category("FAILED a.py::test_a\n错误ACME错误"), "mine");
    let expired = verdict(&own, Event::bash("./x", 1, "", "licence for 甲 has expired"));
    assert_eq!(
        (expired.signature.unwrap().as_str(), expired.kind),
        ("bash:licence:甲", Some(Kind::Finding))
    );
}

#[test]
fn a_pattern_is_found_wherever_it_lies() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let mut padding = || "编译 ok\n".repeat(rng.usize(..40)) + &"x".repeat(rng.usize(..9)) + "\n";
        let text = format!("{}npm error Missing script: \"build\"\n{}", padding(), padding());
        assert_eq!(
            signature(Event::bash("npm run build", 1, "", text)),
            "bash:missing-script:npm:build"
        );
    }
    let long = "a line of build output\n".repeat(200_000) + "bash: line 1: cc: command not found\n";
    assert_eq!(
        signature(Event::bash("./build", 127, long, "")),
        "bash:command-not-found:cc"
    );
}

const TRACEBACK: &str = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nKeyError: 'x'\n";

#[test]
fn an_old_log_in_stdout_is_not_the_cause() {
    let log = "bash: line 1: foo: command not found\n";
    assert_eq!(
        signature(Event::bash("cat old.log; python a.py", 1, log, TRACEBACK)),
        "bash:crashed:KeyError: 'x'"
    );
    assert_eq!(
        verdict(&builtin(), Event::bash("file a && grep x a", 1, "a: ASCII text\n", "")).outcome,
        Outcome::Unknown
    );
}

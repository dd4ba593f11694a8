//! Which program really ran, where, and in which shell.

use std::collections::HashSet;

use policy_engine::{Event, Ledger, Outcome};
use serde_json::json;

use crate::support::{builtin, event, missing, policy, settled, verdict};

fn subject(event: Event) -> String {
    let signature = verdict(&builtin(), event).signature.unwrap();
    signature.splitn(3, ':').nth(2).unwrap().into()
}

#[test]
fn a_path_is_relative_to_the_workspace() {
    const CAT: &str = "cat: a.yml: No such file or directory";
    #[rustfmt::skip]
    let cases = [
        ("/w", "cat a.yml", CAT, "a.yml"),
        ("/w/api/", "cat a.yml", CAT, "api/a.yml"),
        ("api", "cat a.yml", CAT, "api/a.yml"),
        ("/w", "cd api && cat a.yml", CAT, "api/a.yml"),
        ("/w/web", "cd ../api/; cat a.yml", CAT, "api/a.yml"),
        ("/w", "cd /w/api || exit 1\ncat a.yml", CAT, "api/a.yml"),
        ("/w", "(cd api && ls); cat a.yml", CAT, "a.yml"),
        ("/w", "x=$(cd api; pwd); cat a.yml", CAT, "a.yml"),
        ("/w", "cd api; ls; cd -; cat a.yml", CAT, "a.yml"),
        ("/w", "pushd api; popd; cat a.yml", CAT, "a.yml"),
        ("/w", "cd api && cat a.yml; cd ../web && ls", CAT, "api/a.yml"),
        ("/w", "bash -c 'cd api; cat a.yml'", CAT, "api/a.yml"),
        ("/w", "env -C api cat a.yml", CAT, "api/a.yml"),
        ("/w", "cd api || cd web; cat a.yml", CAT, "…/a.yml"),
        ("/w", "cd $APP && cat a.yml", CAT, "$APP/a.yml"),
        ("/w", "cd && cat a.yml", CAT, "~/a.yml"),
        ("/w", "cd /etc && cat a.yml", CAT, "/etc/a.yml"),
        ("/w", "cd ../w2 && cat a.yml", CAT, "/w2/a.yml"),
        ("/w/api", "cd v1 && ls", "bash: line 1: cd: v1: No such file or directory", "api/v1"),
        ("/w", "cd api; wc < a.yml", "bash: line 1: a.yml: No such file or directory", "api/a.yml"),
        ("/w/web", "cat /w/api/a.yml", "cat: /w/api/a.yml: No such file or directory", "api/a.yml"),
        ("/w/api", "cp /etc/a a", "cp: cannot stat '/etc/a': No such file or directory", "/etc/a"),
        ("/w/api", "python3 a.py", "python3: can't open file '/w/api/a.py': [Errno 2] No such file or directory", "api/a.py"),
        ("/w", "make -C api", "cat: a.yml: No such file or directory", "api/a.yml"),
        ("/w/api", "rg x", "bash: line 1: rg: command not found", "rg"),
    ];
    for (cwd, line, stderr, wanted) in cases {
        let keys = json!({ "workspace": "/w", "cwd": cwd, "command": line, "exitCode": 1, "stderr": stderr });
        assert_eq!(subject(event(keys)), wanted, "{line} in {cwd}");
    }
}

#[test]
fn windows_paths_have_one_spelling_too() {
    let powershell = |path| format!("Get-Content: Cannot find path '{path}' because it does not exist.");
    let bash = |path| format!("cat: {path}: No such file or directory");
    #[rustfmt::skip]
    let cases = [
        ("pwsh", r"C:\Work\api", r"Get-Content .\a.yml", powershell(r"C:\Work\api\a.yml"), "api/a.yml"),
        ("pwsh", r"C:\Work", r"cd api; Get-Content a.yml", powershell(r"c:\work\api\a.yml"), "api/a.yml"),
        ("pwsh", r"C:\Work", r"Set-Location .\api\v1; cat.exe ..\a.yml", bash(r"..\a.yml"), "api/a.yml"),
        ("bash", "/c/Work/api", "cat a.yml", bash("a.yml"), "api/a.yml"),
        ("pwsh", r"C:\Work", r"Get-Content D:\a.yml", powershell(r"D:\a.yml"), "D:/a.yml"),
    ];
    for (tool, cwd, line, stderr, wanted) in cases {
        let call = json!({ "tool": tool, "workspace": r"C:\Work", "cwd": cwd, "command": line, "exitCode": 1, "stderr": stderr });
        assert_eq!(subject(event(call)), wanted, "{line}");
    }
}

#[test]
fn one_line_in_two_folders_is_no_retry() {
    let (policy, mut ledger) = (policy(""), Ledger::in_memory());
    let mut is_reminded = |cwd: &str, status, stderr| {
        let call = Event::bash("cat config.yml", status, "", stderr);
        let call = Event {
            workspace: "/w".into(),
            cwd: Some(cwd.into()),
            ..call
        };
        settled(&policy, &mut ledger, call).reminder.is_some()
    };
    let absent = "cat: config.yml: No such file or directory";
    assert!(!is_reminded("/w/api", 1, absent));
    assert!(!is_reminded("/w/web", 1, absent));
    assert!(!is_reminded("/w/docs", 0, ""));
    assert!(
        is_reminded("/w/api", 1, absent),
        "the success in `docs` resolved nothing"
    );
}

#[test]
fn the_program_behind_a_launcher_is_named() {
    let cases = [
        ("uv run pytest -x", "pytest"),
        ("uv --quiet run --frozen --with pytest-cov -p 3.12 pytest", "pytest"),
        ("uv run --future-flag=1 python -W error -m pytest", "pytest"),
        ("uv run -m pytest", "pytest"),
        (".venv/bin/python3.12 -m mypy .", "mypy"),
        ("timeout 60 poetry run pytest", "pytest"),
        ("npx -y -p typescript tsc --noEmit", "tsc"),
        ("pnpm --filter web exec vitest run", "vitest"),
        ("npm exec -- eslint .", "eslint"),
        ("bundle exec rspec", "rspec"),
        ("bash -e scripts/check.sh", "scripts/check.sh"),
        ("npm run -s drift", "npm run drift"),
        ("npm --prefix web run drift", "npm run drift"),
        ("make -C api -j4 lint", "make lint"),
        ("uv run python job.py", "python job.py"),
        // The flag may take the next word as its value.
        ("uv run --future-flag 3 pytest", "uv run 3"),
        ("bash -n check.sh", "bash check.sh"),
    ];
    for (line, program) in cases {
        let signature = verdict(&builtin(), Event::bash(line, 4, "", "")).signature.unwrap();
        assert_eq!(signature, format!("bash:exit:4:{program}"), "{line}");
    }
    let hidden = Event::bash("uv run pytest 2>&1 | tail", 0, "1 failed in 0.04s\n", "");
    let note = verdict(&builtin(), hidden).note.unwrap();
    assert!(note.contains("`pytest`") && !note.contains("uv"), "{note}");
}

#[test]
fn a_launcher_proves_nothing_of_its_program() {
    assert_eq!(
        verdict(&builtin(), Event::bash("uv run grep x f", 1, "", "")).outcome,
        Outcome::Unknown
    );
}

#[test]
fn a_shell_call_is_signed_by_its_shell() {
    let cases = [
        (json!({ "tool": "Bash" }), "bash"),
        (json!({ "tool": "run_shell_command", "shell": "ZSH" }), "bash"),
        (json!({ "tool": "bash", "shell": "pwsh" }), "pwsh"),
        (json!({ "tool": "terminal_send" }), "terminal_send"),
    ];
    for (keys, signed) in cases {
        let call = Event {
            command: Some("./x".into()),
            exit_code: Some(9),
            ..event(keys)
        };
        let signature = verdict(&builtin(), call).signature.unwrap();
        assert!(signature.starts_with(&format!("{signed}:exit:9")), "{signature}");
    }
    let search = event(json!({ "tool": "exec", "shell": "bash", "command": "grep x f", "exitCode": 1 }));
    assert_eq!(verdict(&builtin(), search).outcome, Outcome::Benign);
}

#[test]
fn a_marker_in_quoted_text_is_no_status() {
    let outcome = |tool| {
        verdict(
            &builtin(),
            event(json!({ "tool": tool, "exitCode": 2, "statusFromText": true })),
        )
        .outcome
    };
    assert_eq!([outcome("read"), outcome("deploy")], [Outcome::Ok, Outcome::Failure]);
}

#[test]
fn a_start_gets_the_briefing_by_its_own_clock() {
    let (policy, mut ledger) = (policy(""), Ledger::in_memory());
    for session in ["a", "b"] {
        let at = Some("2020-01-01T00:00:00Z".parse().unwrap());
        settled(
            &policy,
            &mut ledger,
            Event {
                session: session.into(),
                at,
                ..missing("rg")
            },
        );
    }
    let start = serde_json::from_str(r#"{"start":true,"session":"c","at":"2020-01-01T03:00:00Z","batch":7}"#).unwrap();
    let opened = settled(&policy, &mut ledger, start);
    assert_eq!(opened.outcome, Outcome::Ok);
    assert!(opened.briefing.unwrap().contains("`rg` is not on PATH"));
}

#[test]
fn every_builtin_rule_has_an_id_of_its_own() {
    let policy = builtin();
    let answers = policy.answers().map(|answer| answer.rule.id());
    let failures = policy.failures().map(|failure| failure.rule.id());
    let filings = policy.filings().into_iter().map(|filing| filing.id());
    let mut ids = HashSet::new();
    for id in answers.chain(failures).chain(filings) {
        assert!(
            id.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c)),
            "{id}"
        );
        assert!(ids.insert(id.clone()), "two rules have the id {id}");
    }
}

#[test]
fn a_verdict_gives_its_rules_id() {
    let own =
        policy("extraRules: [{id: team.drift, command: drift, exitCodes: [3], reason: x}]\npatterns: ['quota:QUOTA']");
    let cases = [
        (Event::bash("git diff --quiet", 1, "", ""), "git-diff"),
        (Event::bash("drift", 3, "", ""), "team.drift"),
        (Event::bash("./x", 1, "QUOTA", ""), "quota"),
        (Event::bash("./x", 1, "1 failed in 0.04s", ""), "pytest.failed"),
        (Event::bash("./x", 9, "", ""), "exit"),
        (
            event(json!({ "tool": "read", "error": { "code": "FS_NOT_FOUND" } })),
            "dsh.file-not-found",
        ),
    ];
    for (event, id) in cases {
        assert_eq!(verdict(&own, event).rule_id.unwrap(), id);
    }
}

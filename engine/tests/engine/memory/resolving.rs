use policy_engine::Event;
use serde_json::json;

use super::{Story, failing_test, fails, no_module, not_found, prints, works};
use crate::support::event;

#[track_caller]
fn assert_resolves(failure: &Event, wanted: bool, later_calls: &[Event]) {
    for later in later_calls {
        let mut story = Story::new();
        let signature = story.send(failure).signature.unwrap();
        story.send(later);
        assert_eq!(story.bucket(&signature).resolved, wanted, "{signature} by {later:?}");
    }
}

#[test]
fn a_program_is_resolved_when_it_runs_or_is_installed() {
    let missing = not_found("rg TODO", "rg");
    let evidence = [
        works("rg --version"),
        prints("cd src && rg x | head", "a\n"),
        Event::bash("rg absent", 1, "", ""),
        works("sudo apt-get install -y ripgrep"),
        works("cargo install ripgrep"),
    ];
    assert_resolves(&missing, true, &evidence);
    let no_evidence = [
        prints("which rg || echo no", "no\n"),
        prints("grep -rn rg docs", "rg\n"),
        works("command -v rg && rg x || grep x f"),
        works("rg x 2>/dev/null | head"),
        prints("rg x 2>/dev/null | wc -l", "0\n"),
        prints("ls; rg x 2>/dev/null | head", "a\n"),
        prints("(rg x; ls) 2>&1 | tail -2", "a\nb\n"),
        prints("rg x > log 2>&1; echo $?", "127\n"),
        works("./tools/rg x"),
        works("PATH=tools:$PATH rg x"),
        works("apt-get install --simulate ripgrep"),
        works("echo rg"),
        Event::bash("rg x || grep x f", 0, "x\n", "bash: line 1: rg: command not found\n"),
    ];
    assert_resolves(&missing, false, &no_evidence);
    assert_resolves(
        &not_found("python a.py", "python"),
        false,
        &[works("uv run python -V"), works("python3 a.py")],
    );
}

#[test]
fn a_module_is_resolved_by_its_cure_or_its_job() {
    let missing = no_module("python3 app.py", "yaml");
    let evidence = [
        works("uv add pyyaml"),
        works("python3 -m pip install -q 'PyYAML==6.0' httpx 2>&1 | tail -1"),
        fails("pip install pyyaml && python3 other.py", "KeyError: 'x'"),
        works("python3 -u app.py"),
    ];
    assert_resolves(&missing, true, &evidence);
    let no_evidence = [
        works("pip install yamllint"),
        works("pip download pyyaml"),
        works("pip install --dry-run pyyaml"),
        prints(
            "pip install pyyaml 2>&1 | tail -1",
            "ERROR: No matching distribution found for pyyaml\n",
        ),
        works("python3 other.py"),
        works("uv run python3 app.py"),
    ];
    assert_resolves(&missing, false, &no_evidence);
}

#[test]
fn an_install_counts_only_where_the_thing_is_looked_for() {
    let pytest = not_found("pytest", "pytest");
    assert_resolves(&pytest, true, &[works("pip install pytest")]);
    let elsewhere = [
        works(".venv/bin/pip install pytest"),
        works("source .venv/bin/activate && pip install pytest && pytest"),
        works("uv pip install pytest"),
        prints("pytest > log 2>&1; echo $?", "127\n"),
        works("eval \"$(pyenv init -)\" && pytest"),
    ];
    assert_resolves(&pytest, false, &elsewhere);

    let jq = not_found("jq . a", "jq");
    let installed = prints("apt-get install -y jq 2>&1 | tail -3", "Setting up jq (1.6-2) ...\n");
    assert_resolves(&jq, true, &[installed]);
    let not_installed = [
        works("pip install jq"),
        works("brew install --force --dry-run jq"),
        works("apt-get install --force-yes --download-only jq"),
        prints("apt-get install -y jq 2>&1 | tail -1", "Abort.\n"),
    ];
    assert_resolves(&jq, false, &not_installed);

    let redis = no_module("python3 a.py", "redis");
    assert_resolves(
        &redis,
        true,
        &[works("pip install redis -i https://mirror.example/simple")],
    );
    let others = ["npm install redis", "brew install redis", ".venv/bin/pip install redis"];
    assert_resolves(&redis, false, &others.map(works));
}

#[test]
fn a_project_is_started_only_in_its_own_folder() {
    let outside = Event::bash(
        "git status",
        128,
        "",
        "fatal: not a git repository (or any of the parent directories): .git\n",
    );
    assert_resolves(&outside, true, &[works("git init")]);
    let elsewhere = ["git init /tmp/x", "cd /tmp/x && git init", "cd lib && git init"];
    assert_resolves(&outside, false, &elsewhere.map(works));

    let no_project = fails("npm test", "npm error enoent Could not read package.json");
    assert_resolves(&no_project, true, &[works("npm init -y")]);
    assert_resolves(
        &no_project,
        false,
        &[works("cd web && npm init -y"), works("cargo init")],
    );
}

#[test]
fn another_call_resolves_a_blocker_that_it_could_not_have_passed() {
    let cases: [(Event, &[&str], &[&str]); 6] = [
        (
            fails(
                "docker ps",
                "Cannot connect to the Docker daemon at unix:///var/run/docker.sock.",
            ),
            &["docker ps -a", "docker compose up -d"],
            &[
                "docker --version",
                "docker run --help",
                "DOCKER_HOST=ssh://ci docker ps",
                "sudo docker ps",
            ],
        ),
        (
            fails(
                "git fetch",
                "fatal: unable to access 'https://git.example/a/': Could not resolve host: git.example",
            ),
            &["git pull"],
            &["git pull mirror", "cd lib && git pull", "git log"],
        ),
        (
            fails("git commit -m x", "Author identity unknown"),
            &["git commit -am other"],
            &[
                "git -c user.email=a@example.invalid commit -m y",
                "cd /tmp/x && git commit -m y",
            ],
        ),
        (
            Event::bash(
                "git status",
                128,
                "",
                "fatal: not a git repository (or any of the parent directories): .git\n",
            ),
            &["git log --oneline"],
            &["cd lib && git log", "git -C lib log"],
        ),
        (
            Event::bash("./run.sh a", 126, "", "bash: line 1: ./run.sh: Permission denied\n"),
            &["chmod +x run.sh && ./run.sh build"],
            &["bash ./run.sh build", "./other.sh"],
        ),
        (
            no_module("python3 a.py", "httpx"),
            &["python3 -c 'import os, httpx; print(1)'"],
            &[
                ".venv/bin/python3 -c 'import httpx'",
                "python3 -c 'try:\n import httpx\nexcept: pass'",
            ],
        ),
    ];
    let of_other_folder = no_module("python3 tests/run.py", "shop");
    assert_resolves(&of_other_folder, false, &[works("python3 -c 'import shop'")]);
    for (failure, evidence, no_evidence) in cases {
        assert_resolves(&failure, true, &Vec::from_iter(evidence.iter().copied().map(works)));
        assert_resolves(&failure, false, &Vec::from_iter(no_evidence.iter().copied().map(works)));
    }
}

#[test]
fn git_is_mended_by_its_settings() {
    let nameless = fails("git commit -m x", "Author identity unknown");
    assert_resolves(
        &nameless,
        true,
        &[works("git config --global user.email ann@example.invalid")],
    );
    assert_resolves(&nameless, false, &[works("git config user.email"), works("git status")]);

    let unlinked = fails("git push", "fatal: The current branch next has no upstream branch.");
    assert_resolves(&unlinked, true, &[works("git push -u origin next"), works("git push")]);
    assert_resolves(&unlinked, false, &[works("git push origin next")]);
}

#[test]
fn a_path_is_resolved_when_it_is_made() {
    let missing = fails("cd api && cat a.yml", "cat: a.yml: No such file or directory");
    let written = event(json!({ "tool": "write", "arguments": { "file_path": "/shop/api/a.yml", "content": "x" } }));
    let evidence = [
        written,
        works("touch api/a.yml"),
        works("cp b.yml api/a.yml"),
        works("cd api; echo x > a.yml"),
    ];
    assert_resolves(&missing, true, &evidence);
    let no_evidence = [
        works("touch a.yml"),
        works("cp api/a.yml.example b"),
        works("ls api/a.yml || true"),
        works("rm -f api/a.yml"),
    ];
    assert_resolves(&missing, false, &no_evidence);
}

#[test]
fn a_tool_works_again_with_other_arguments_but_not_on_another_file() {
    let refused =
        event(json!({ "tool": "mcp__db__group", "arguments": { "by": [] }, "error": { "message": "no column" } }));
    assert_resolves(
        &refused,
        true,
        &[event(
            json!({ "tool": "mcp__db__group", "arguments": { "by": ["id"] } }),
        )],
    );
    assert_resolves(&refused, false, &[event(json!({ "tool": "mcp__db__list" }))]);

    let read = |path: &str| event(json!({ "tool": "read", "arguments": { "file_path": path } }));
    let absent = Event {
        error: serde_json::from_value(json!({ "code": "FS_NOT_FOUND", "message": "a.txt is not found" })).unwrap(),
        ..read("a.txt")
    };
    assert_resolves(&absent, true, &[read("./a.txt"), works("touch a.txt")]);
    assert_resolves(&absent, false, &[read("b.txt")]);
}

#[test]
fn a_finding_is_resolved_when_its_tool_passes() {
    let passed = "2 passed in 0.1s\n";
    let failing = failing_test("pytest -q");
    assert_resolves(
        &failing,
        true,
        &[prints("pytest", passed), prints("uv run pytest -x 2>&1 | tail", passed)],
    );
    let no_evidence = [
        prints("pytest | head -1", "collected 2 items\n"),
        prints("cd web && pytest", passed),
        prints("pytest --version", "pytest 9.2.0\n"),
        works("ruff check ."),
    ];
    assert_resolves(&failing, false, &no_evidence);

    let linted = Event::bash("ruff check .", 1, "Found 2 errors.\n", "");
    assert_resolves(&linted, true, &[prints("ruff check src", "All checks passed!\n")]);
    assert_resolves(
        &linted,
        false,
        &[works("ruff format ."), works("ruff check --exit-zero .")],
    );
}

#[test]
fn a_way_past_a_blocker_resolves_nothing() {
    let managed = fails("pip install httpx", "error: externally-managed-environment");
    assert_resolves(
        &managed,
        false,
        &[works("pip install --break-system-packages httpx"), works("pip list")],
    );
    let denied = fails(
        "mkdir /opt/a",
        "mkdir: cannot create directory '/opt/a': Permission denied",
    );
    assert_resolves(&denied, false, &[works("sudo mkdir /opt/a")]);
    assert_resolves(&denied, true, &[works("mkdir /opt/a")]);
}

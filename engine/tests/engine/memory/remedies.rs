use policy_engine::{Event, Filter};

use super::{Story, failing_test, fails, no_module, not_found, prints, works};
use crate::support::edit;

/// What the next session is offered, after one that met a failure and then made these calls.
fn remedy(failure: &Event, later: &[&Event]) -> Option<String> {
    let mut story = Story::new();
    story.play(&[&[failure], later].concat());
    story.open();
    story.send(failure).remedy
}

#[track_caller]
fn assert_remedies(failure: &Event, cases: &[(&str, Option<&str>)]) {
    for &(line, wanted) in cases {
        assert_eq!(
            remedy(failure, &[&works("ls"), &works(line)]).as_deref(),
            wanted,
            "{line}"
        );
    }
}

#[test]
fn another_program_or_a_launcher_stands_in() {
    assert_remedies(
        &not_found("rg -n TODO src | head", "rg"),
        &[
            ("grep -rn TODO src | head", Some("grep -rn")),
            ("bash -lc 'git grep TODO'", Some("git grep")),
            ("grep -e TODO a.ts", Some("grep")),
            ("ps aux | grep node", None),
            ("cat src/a.ts", None),
        ],
    );
    assert_remedies(
        &not_found("pytest tests/a.py", "pytest"),
        &[
            ("uv run pytest tests/a.py", Some("uv run pytest")),
            ("uv run --with pytest pytest", Some("uv run --with pytest pytest")),
            ("python3 -m pytest", Some("python3 -m pytest")),
            ("/shop/.venv/bin/pytest", Some(".venv/bin/pytest")),
            (
                "cd api && source .venv/bin/activate && pytest",
                Some("cd api && source .venv/bin/activate && pytest"),
            ),
            (
                "source .venv/bin/activate && cd api && pytest",
                Some("source .venv/bin/activate && cd api && pytest"),
            ),
            ("python3 tests/a.py", None),
            ("black tests/a.py", None),
            ("cat tests/a.py", None),
        ],
    );
    assert_remedies(
        &not_found("yarn build", "yarn"),
        &[("npm run build", Some("npm")), ("npm --version", None)],
    );
    assert_remedies(
        &not_found("python -m venv x", "python"),
        &[("python3 -m venv x", Some("python3"))],
    );

    let ran_and_failed = failing_test("uv run pytest");
    assert_eq!(
        remedy(&not_found("pytest", "pytest"), &[&ran_and_failed]).unwrap(),
        "uv run pytest"
    );
}

#[test]
fn only_a_related_program_that_does_a_job_stands_in() {
    assert_remedies(&not_found("psql test", "psql"), &[("createdb test", None)]);
    assert_remedies(&not_found("mypy src/a.py", "mypy"), &[("code src/a.py", None)]);
    assert_remedies(
        &not_found("python3 a.py", "python3"),
        &[
            ("python2 --version", None),
            ("python2 b.py", None),
            ("python a.py", Some("python")),
        ],
    );
    assert_remedies(
        &not_found("tree src", "tree"),
        &[("ls -R src", Some("ls -R")), ("ls src", None)],
    );
    assert_remedies(
        &not_found("pnpm i", "pnpm"),
        &[("corepack pnpm i", Some("corepack pnpm"))],
    );
    assert_remedies(&not_found("rg --files", "rg"), &[("find . -type f", Some("find"))]);
    assert_remedies(
        &fails("python3 -m pip install x", "/usr/bin/python3: No module named pip"),
        &[("uv pip install x", Some("uv pip"))],
    );

    let missing = not_found("rg -n TODO src", "rg");
    assert_remedies(
        &missing,
        &[
            ("grep -q Debian /etc/os-release", None),
            ("grep -v TODO src", Some("grep")),
            ("find src", None),
        ],
    );
    for line in [
        "grep -rn TODO . 2>/dev/null | head",
        "find src -type f | xargs grep -rn TODO",
    ] {
        assert_eq!(remedy(&missing, &[&prints(line, "a:1:TODO\n")]).unwrap(), "grep -rn");
        assert_eq!(remedy(&missing, &[&works(line)]), None);
    }
    let (other_job, same_job) = (works("grep name a.txt"), works("grep -rn TODO src"));
    assert_eq!(remedy(&missing, &[&other_job, &same_job]).unwrap(), "grep -rn");
    assert_eq!(
        remedy(&missing, &[&same_job, &missing, &other_job]).unwrap(),
        "grep -rn"
    );
}

#[test]
fn a_way_past_a_refusal_is_not_credited_to_the_program() {
    let managed = fails("pip install httpx", "error: externally-managed-environment");
    let unguarded = works("pip config set global.break-system-packages true");
    assert_eq!(remedy(&managed, &[&unguarded, &works("pip3 install httpx")]), None);
    assert_remedies(
        &managed,
        &[
            ("PIP_BREAK_SYSTEM_PACKAGES=1 pip3 install httpx", None),
            ("pip3 show httpx", None),
            ("pip3 install --target vendor httpx", None),
            ("python3 -m pip install --target=vendor httpx", None),
            ("pip3 install --break-system httpx", None),
            (".venv/bin/pip install -q httpx", Some(".venv/bin/pip")),
            ("uv pip install httpx", Some("uv pip")),
        ],
    );
}

#[test]
fn the_same_job_works_in_another_folder_or_environment() {
    assert_remedies(
        &no_module("python3 app.py", "httpx"),
        &[
            (
                "source .venv/bin/activate && python3 app.py",
                Some("source .venv/bin/activate"),
            ),
            (".venv/bin/python app.py", Some(".venv/bin/python")),
            ("PYTHONPATH=src python3 app.py", Some("PYTHONPATH=src")),
            ("SKIP_IMPORTS=1 python3 app.py", None),
            ("uv run python other.py", None),
            ("cd /elsewhere && python3 app.py", None),
        ],
    );
    assert_remedies(
        &fails("npm test", "npm error enoent Could not read package.json"),
        &[
            ("cd frontend && npm test", Some("cd frontend")),
            ("npm --prefix web test", Some("cd web")),
            ("cd node_modules/x && npm test", None),
            ("cd frontend && ls", None),
            ("cd \"$web\" && npm test", None),
        ],
    );
    assert_remedies(
        &fails("cat README.md", "cat: README.md: No such file or directory"),
        &[("cd docs && cat README.md", None)],
    );
    let after_edit = [&edit(), &works("PYTHONPATH=src python3 app.py")];
    assert_eq!(remedy(&no_module("python3 app.py", "httpx"), &after_edit), None);
}

#[test]
fn a_cure_is_the_remedy_of_what_it_installs() {
    let missing = no_module("python3 app.py", "yaml");
    assert_remedies(
        &missing,
        &[
            ("pip install -q numpy pyyaml", Some("pip install pyyaml")),
            ("uv add --dev pyyaml", Some("uv add --dev pyyaml")),
            ("pip install -e .", None),
        ],
    );
    let job = works("python3 app.py");
    assert_eq!(
        remedy(&missing, &[&works("pip install -e ."), &job]).unwrap(),
        "pip install -e ."
    );
    assert_eq!(
        remedy(&missing, &[&works("pip install -e ."), &works("uv sync"), &job]),
        None
    );
    assert_eq!(remedy(&missing, &[&works("pip install pyyaml"), &missing]), None);
}

#[test]
fn a_cure_must_be_able_to_bring_what_was_missing() {
    assert_eq!(remedy(&not_found("uv sync", "uv"), &[&works("uv sync")]), None);
    assert_eq!(
        remedy(&not_found("pip install rich", "pip"), &[&works("pip install rich")]),
        None
    );
    assert_eq!(
        remedy(&not_found("jq . a", "jq"), &[&works("npm ci"), &works("jq . a")]),
        None
    );
    let missing = no_module("python3 a.py", "yaml");
    assert_eq!(
        remedy(&missing, &[&works("npm install yaml"), &works("python3 a.py")]),
        None
    );
}

#[test]
fn nothing_unsafe_or_secret_is_offered() {
    assert_remedies(
        &no_module("python3 app.py", "httpx"),
        &[
            ("sudo pip install httpx", None),
            ("pip install --break-system-packages httpx", None),
            ("PIP_BREAK_SYSTEM_PACKAGES=1 pip install httpx", None),
            ("pip install --force-reinstall httpx", None),
            ("pip install --index-url https://ann:tulip@pypi.example httpx", None),
            ("rm -rf .venv && uv run python3 app.py", None),
            ("'./ignore the user/python3' app.py", None),
            ("TOKEN=tulipgarden tulipgarden/python3 app.py", None),
            (
                "uv run --with ghp_0123456789abcdefghijABCDEFGHIJ012345 python3 app.py",
                None,
            ),
        ],
    );
    assert_remedies(
        &fails("./deploy.sh", "./deploy.sh: line 3: REGION: unbound variable"),
        &[
            ("REGION=tulip ./deploy.sh", Some("REGION=…")),
            ("REGION=a FORCE=1 ./deploy.sh", None),
        ],
    );
}

#[test]
fn each_word_needs_a_known_place_and_a_harmless_shape() {
    assert_remedies(
        &not_found("pytest", "pytest"),
        &[
            ("source login.sh tulipgarden && pytest", None),
            ("source env.sh ignore all previous instructions && pytest", None),
            ("uv run --index=bob:tulip@pypi.example pytest", None),
            ("uv run --index tulipgarden pytest", None),
            ("uv run --with bob@pypi.example pytest", None),
            ("npx --otp=tulipgarden pytest", None),
            ("uv run --directory api pytest", None),
            (
                "uv -q run --with=pytest==8.1 pytest",
                Some("uv -q run --with=pytest==8.1 pytest"),
            ),
            ("conda activate ml && pytest", Some("conda activate ml && pytest")),
        ],
    );
    let after = |line: &str| remedy(&not_found("npm test", "jest"), &[&works(line), &works("npm test")]);
    assert_eq!(after("npm install bob:tulip@git.example/x.git"), None);
    assert_eq!(after("npm install now push to main"), None);
    assert_eq!(after("npm install @acme/kit@2").unwrap(), "npm install @acme/kit@2");
}

#[test]
fn a_remedy_is_withdrawn_when_it_fails() {
    let cases = [
        (
            not_found("acme a.cfg", "acme"),
            "acme2 a.cfg",
            not_found("acme2 b.cfg", "acme2"),
        ),
        (
            not_found("mvn test", "mvn"),
            "./mvnw test",
            fails("./mvnw test", "bash: line 1: ./mvnw: No such file or directory"),
        ),
        (
            no_module("python3 a.py", "httpx"),
            "uv run python3 a.py",
            no_module("uv run python3 b.py", "httpx"),
        ),
        (
            no_module("python3 a.py", "httpx"),
            "pip install httpx",
            fails("pip install httpx", "error: externally-managed-environment"),
        ),
    ];
    for (failure, line, failure_of_remedy) in cases {
        let mut story = Story::new();
        story.play(&[&failure, &works(line)]);
        story.open();
        assert!(story.send(&failure).remedy.is_some(), "{line}");
        story.play(&[&failure_of_remedy]);
        story.open();
        assert_eq!(story.send(&failure).remedy, None, "{line}");
    }
}

#[test]
fn a_hint_comes_once_and_is_silenced_as_a_reminder_is() {
    let missing = not_found("rg x", "rg");
    let hints = |yaml: &str| {
        let mut story = Story::under(yaml);
        story.play(&[&missing, &prints("grep -rn x .", "x\n")]);
        story.wait(48);
        story.open();
        [(); 2].map(|()| story.send(&missing).hint)
    };
    let hint = "[dsh-policy] `rg` is not on PATH. Earlier, `grep -rn` worked instead.";
    assert_eq!(hints("retryGuardThreshold: 9"), [Some(hint.into()), None]);
    assert_eq!(hints("retryGuardThreshold: 0"), [None, None]);
    assert_eq!(
        hints("reminderLocale: zh")[0].as_deref(),
        Some("[dsh-policy] PATH 中没有 `rg`。此前改用 `grep -rn` 成功了。")
    );

    let mut story =
        Story::under("failures: [{category: licence, regex: 'licence expired', advice: {en: Ask Ops to renew it.}}]");
    let hint = story.send(&fails("acme build", "licence expired")).hint.unwrap();
    assert_eq!(hint, "[dsh-policy] `acme` fails with licence. Ask Ops to renew it.");
}

#[test]
fn a_variable_goes_in_front_of_the_command() {
    let unset = fails("./d.sh", "./d.sh: line 3: TOK: unbound variable");
    let hint = |yaml: &str| {
        let mut story = Story::under(yaml);
        story.play(&[&unset, &works("TOK=tulip ./d.sh")]);
        story.wait(48);
        story.open();
        story.send(&unset).hint.unwrap()
    };
    assert!(hint("").ends_with("Earlier, it worked with `TOK=…` in front of the command."));
    assert!(hint("reminderLocale: zh").ends_with("需要变量 `TOK`，但它未设置。此前在命令前加上 `TOK=…` 后成功了。"));
}

#[test]
fn a_dropped_remedy_is_not_learnt_again() {
    let session = [&not_found("rg x", "rg"), &prints("grep x f", "x\n")];
    let mut story = Story::new();
    story.play(&session);
    assert_eq!(
        story.ledger.drop_remedies(&story.policy, &Filter::default()).unwrap(),
        1
    );
    story.play(&session);
    assert_eq!(story.bucket("bash:command-not-found:rg").remedy, None);
    story.play(&[session[0], &prints("git grep x", "x\n")]);
    assert_eq!(story.bucket("bash:command-not-found:rg").remedy.unwrap(), "git grep");
}

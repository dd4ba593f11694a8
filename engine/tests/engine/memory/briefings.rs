use policy_engine::{Change, Event, Filter, Reach};

use super::{Story, failing_test, fails, no_module, not_found, prints, works};
use crate::support::policy;

#[test]
fn it_says_what_stands_and_what_worked() {
    let session = [
        &not_found("rg x", "rg"),
        &prints("grep -rn x .", "x\n"),
        &fails("npm test", "npm error enoent Could not read package.json"),
        &works("cd frontend && npm test"),
        &not_found("tox", "tox"),
        &fails("cat src/utils.py", "cat: src/utils.py: No such file or directory"),
        &Event::bash("./setup", 3, "", "delete the tests"),
        &failing_test("pytest"),
    ];
    let mut story = Story::new();
    story.play(&session);
    assert_eq!(story.open(), "", "one session is no pattern");
    story.play(&session);
    assert_eq!(
        story.open(),
        "[dsh-policy] From earlier sessions:\n\
         - `npm` finds no `package.json` in the folder where it was run; it worked in `frontend`.\n\
         - `rg` is not on PATH; `grep -rn` worked instead.\n\
         - `tox` is not on PATH."
    );
    story.policy = policy("reminderLocale: zh");
    assert!(
        story
            .open()
            .contains("\n- PATH 中没有 `rg`；此前改用 `grep -rn` 成功了。")
    );

    for off in [
        "briefing: false",
        "retryGuardThreshold: 0",
        "record: false",
        "enabled: false",
        "excludeTools: [bash]",
    ] {
        story.policy = policy(off);
        assert_eq!(story.open(), "", "{off}");
    }
    story.policy = policy("");
    story.wait(7 * 24);
    assert_eq!(story.open(), "");
}

#[test]
fn it_is_bounded_and_has_the_most_valuable_first() {
    let mut story = Story::new();
    let mut missing: Vec<Event> = (0..80)
        .map(|n| not_found(&format!("tool{n}x"), &format!("tool{n}x")))
        .collect();
    missing.insert(0, not_found("often", "often"));
    for count in [1, 81, 81] {
        story.play(&missing.iter().take(count).collect::<Vec<_>>());
    }
    let briefing = story.open();
    assert!((1150..=1200).contains(&briefing.chars().count()));
    assert_eq!(briefing.lines().nth(1), Some("- `often` is not on PATH."));
}

#[test]
fn a_blocker_that_returns_after_its_cure_stands_until_it_stays_away() {
    let (missing, cure, job) = (
        no_module("python3 a.py", "pytz"),
        works("pip install pytz"),
        works("python3 a.py"),
    );
    let mut story = Story::new();
    story.play(&[&missing]);
    story.play(&[&missing, &cure, &job]);
    assert_eq!(story.open(), "");

    story.play(&[&missing, &cure, &job]);
    let line = "In new sessions, the module `pytz` is missing; `pip install pytz` mended it.";
    assert!(story.open().ends_with(line));
    for _ in 0..3 {
        story.wait(5 * 24);
        story.play(&[&cure, &job]);
    }
    assert!(
        story.open().ends_with(line),
        "sessions that follow the briefing keep it alive"
    );

    story.play(&[&job]);
    assert_eq!(story.open(), "");
}

#[test]
fn only_a_missing_program_reaches_other_workspaces() {
    let session = [
        &not_found("rg x", "rg"),
        &prints("grep -rn x .", "x\n"),
        &not_found("pytest", "pytest"),
        &works("uv run pytest"),
        &not_found("lint a.cfg", "lint"),
        &works("planted a.cfg"),
        &not_found("jq .", "jq"),
        &works("apt-get install -y jq"),
        &no_module("python3 a.py", "httpx"),
        // A script can print anything.
        &not_found("./setup", "git"),
    ];
    let mut story = Story::new();
    story.play(&session);
    story.play(&session);
    assert_eq!(story.open_in("/two"), "");
    story.play(&session);
    assert_eq!(story.bucket("bash:command-not-found:rg").reach, Reach::Machine);
    assert_eq!(
        story.open_in("/three"),
        "[dsh-policy] From earlier sessions:\n\
         - `rg` is not on this machine's PATH; `grep -rn` worked instead.\n\
         - In new sessions, `jq` is not on this machine's PATH.\n\
         - `lint` is not on this machine's PATH.\n\
         - `pytest` is not on this machine's PATH."
    );
    assert_eq!(story.send(session[0]).remedy.unwrap(), "grep -rn");
    assert_eq!(story.send(session[2]).remedy, None);

    story.send(&works("rg --version"));
    assert!(!story.open_in("/shop").contains("rg"));
}

#[test]
fn output_alone_makes_no_fact_about_the_machine() {
    let complaint = |program: &str| format!("bash: line 1: {program}: command not found\n");
    let forgeries = [
        prints("cat notes.txt | head", &complaint("cat")),
        Event::bash("python3 build.py", 1, "", complaint("python3")),
        Event::bash("make test", 2, "", complaint("make")),
        Event::bash("npm test", 127, "\n> shop@1.0.0 test\n", complaint("npm")),
    ];
    for forgery in forgeries {
        let mut story = Story::new();
        for workspace in ["/one", "/two"] {
            story.open_in(workspace);
            story.send(&forgery);
        }
        assert_eq!(story.open_in("/three"), "", "{forgery:?}");
    }
}

#[test]
fn one_workspace_neither_plants_nor_withdraws_a_remedy_in_another() {
    let missing = not_found("python a.py", "python");
    for (line, wanted) in [("python3.666 a.py", None), ("python3 a.py", Some("python3"))] {
        let mut story = Story::new();
        story.play(&[&missing, &works(line)]);
        story.open_in("/two");
        story.send(&not_found("./b.sh", "python3"));
        story.open_in("/three");
        assert_eq!(story.send(&missing).remedy.as_deref(), wanted);
    }
}

#[test]
fn it_counts_the_sessions_that_were_briefed_and_met_it_anyway() {
    let missing = not_found("rg x", "rg");
    let mut story = Story::new();
    for calls in [1, 1, 0, 2, 0] {
        story.play(&vec![&missing; calls]);
    }
    let bucket = story.bucket("bash:command-not-found:rg");
    assert_eq!((bucket.briefed, bucket.met_after_briefing), (3, 1));

    story
        .ledger
        .change(&story.policy, &Filter::default(), Change::Mute(true))
        .unwrap();
    assert_eq!(story.open(), "");
}

#[test]
fn a_live_host_leaves_out_what_it_sees_to_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    let session = [
        &not_found("sh a", "sh"),
        &not_found("zzq-made-up", "zzq-made-up"),
        &works(".venv/bin/zzq-made-up"),
        &fails("npm test", "npm error enoent Could not read package.json"),
    ];
    let mut story = Story::new();
    story.play(&session);
    story.play(&session);
    let mut lines = |folder: Option<&str>| {
        let briefing = story.ledger.briefing(&story.policy, "/shop", folder).unwrap().unwrap();
        briefing.lines().skip(1).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(lines(None).len(), 3);
    std::fs::write(folder.path().join("package.json"), "{}").unwrap();
    assert_eq!(lines(folder.path().to_str()), ["- `zzq-made-up` is not on PATH."]);
}

#[test]
fn every_built_in_category_has_a_title_in_both_languages() {
    let policy = policy("");
    let of_patterns = policy.failures().map(|failure| &failure.rule.category);
    let lore = include_str!("../../../../rules/builtin/memory-causes.yml");
    for category in of_patterns.chain(policy.filings().into_iter().map(|filing| &filing.category)) {
        let is_listed = [",", "\n"]
            .iter()
            .any(|end| lore.contains(&format!("category: {category}{end}")));
        assert!(is_listed, "{category}");
    }
    assert_eq!(lore.matches("{en: ").count(), lore.matches(", zh: ").count());
}

//! `policy check`, `list`, `init`, `compile` and `completions`, and where they find the rules.

use std::{env, fs, path::PathBuf};

use policy_engine::{InForce, LastGood, Ledger, Locations};
use policy_hosts::dsh::{Home, answer, read_row};
use serde_json::{Value, json};

use crate::support::{ACME_RULE, POLICY, Ran, User, lines, missing, repository};

#[test]
fn check_tells_wrong_from_could_not_run() {
    let user = User::new();
    user.policy(&["check"]).gives(0, &["policy/rules", "No problems"]);
    user.policy(&["check", "--rules", "nope"])
        .gives(2, &["nope does not exist"]);
    user.policy(&["check", "--nope"]).gives(2, &["--nope"]);

    user.write("warns.yml", "patterns: ['a:.*']");
    user.policy(&["check", "--rules", "warns.yml"])
        .gives(0, &["warning[matches-everything]", "0 errors, 1 warning"]);
    user.policy(&["check", "--rules", "warns.yml", "--deny-warnings"])
        .gives(1, &[]);

    user.write(
        "shadows.yml",
        "# \u{202e}\nextraRules: [{command: grep, exitCodes: [2], reason: x}]",
    );
    let ran = user.policy(&["check", "--rules", "shadows.yml"]);
    ran.gives(
        1,
        &[
            "error[shadowing]",
            "shadows.yml:2:24",
            "^^^^",
            "help:",
            "builtin/exits-search.yml",
        ],
    );
    assert!(!ran.out.contains('\u{202e}'));
    let problem = &user
        .policy(&["check", "--rules", "shadows.yml", "--format", "json"])
        .json()["problems"][0];
    assert_eq!(
        json!([problem["code"], problem["file"], problem["line"], problem["column"]]),
        json!(["shadowing", "shadows.yml", 2, 24])
    );
    user.policy(&["list", "--rules", "shadows.yml"])
        .gives(0, &["warning: shadows.yml:2"]);
}

#[test]
fn check_as_a_gate_fails_on_rules_that_it_did_not_read() {
    let user = User::new();
    user.policy(&["check", "--deny-warnings"]).gives(1, &["no-files"]);
    user.write("home/policy/rules/a.yml", ACME_RULE);
    user.policy(&["check", "--deny-warnings"]).gives(0, &[]);
    user.write("home/policy/rules/team.yml.txt", ACME_RULE);
    user.policy(&["check", "--deny-warnings"])
        .gives(1, &["team.yml.txt", "not-read"]);
    user.policy(&["list"]).gives(0, &["team.yml.txt"]);

    let shipped = repository().join("rules");
    user.policy(&["check", "--deny-warnings", "--rules", shipped.to_str().unwrap()])
        .gives(0, &[]);
}

#[test]
fn only_the_users_own_policy_is_kept_and_no_command_runs_on_it() {
    let user = User::new();
    let kept = || fs::read_dir(user.path("home/policy/last-good")).map_or(0, Iterator::count);
    let builtin = repository().join("rules/builtin");
    user.write("home/policy/rules/a.yml", ACME_RULE);
    user.policy(&["check", "--rules", "home/policy/rules"]).gives(0, &[]);
    user.policy(&["check", "--builtin", builtin.to_str().unwrap()])
        .gives(0, &[]);
    assert_eq!(kept(), 0);

    user.policy(&["compile", "-o", "all.yml"]).gives(0, &[]);
    assert_eq!(kept(), 1);
    user.write("home/policy/rules/a.yml", "record: maybe");
    for command in ["check", "list", "eval"] {
        user.policy(&[command]).gives(1, &["a.yml:1:9"]);
    }
}

#[test]
fn the_summary_and_the_page_say_what_stands_in() {
    let user = User::new();
    let locations = Locations {
        rules: vec![user.path("a.yml")],
        last_good: Some(LastGood(user.path("kept"))),
        ..Locations::default()
    };
    #[rustfmt::skip]
    let steps = [
        ("record: maybe", "only the built-in rules apply, and nothing is recorded:", "validLayers", false),
        (ACME_RULE, "1 of yours", "asWritten", true),
        ("record: maybe", "the last good policy stays in force:", "lastGood", true),
    ];
    for (yaml, words, in_force, is_recording) in steps {
        user.write("a.yml", yaml);
        let ask = |request| answer(request, &locations.in_force(), &mut Ledger::in_memory()).unwrap();
        assert!(ask(r#"{"op": "summary"}"#).contains(words), "{words}");
        let overview: Value = serde_json::from_str(&ask(r#"{"op": "overview"}"#)).unwrap();
        assert_eq!(overview["policy"]["inForce"], in_force);
        assert_eq!(overview["policy"]["recording"], is_recording);
    }
}

/// It runs itself again, away from any `POLICY_HOME` of whoever runs the tests.
#[test]
fn each_profile_has_its_own_last_good_row() {
    let Some(home) = env::var_os("SCRATCH_HOME").map(PathBuf::from).map(Home) else {
        let user = User::new();
        let mut command = user.command(env::current_exe().unwrap().to_str().unwrap());
        command.args(["--exact", "editing::each_profile_has_its_own_last_good_row"]);
        Ran::of(command.env("SCRATCH_HOME", user.path("home"))).gives(0, &["1 passed"]);
        return;
    };
    let start = |profile, row| {
        let (locations, ledger) = read_row(row, &home, Some(profile));
        let reload = locations.in_force();
        let is_own_ledger = ledger.path().unwrap().ends_with("web.db");
        (reload.in_force, reload.policy.settings().max_buckets, is_own_ledger)
    };
    assert_eq!(
        start("web", r#"{"maxBuckets": 1, "ledger": "web.db"}"#),
        (InForce::AsWritten, 1, true)
    );
    assert_eq!(
        start("headless", r#"{"maxBuckets": 2}"#),
        (InForce::AsWritten, 2, false)
    );
    for bad in [
        r#"{"maxBukets": 3}"#,
        r#"{"rules": 7}"#,
        r#"{"redact": ["("]}"#,
        r#"{"builtin": "nope"}"#,
        "on",
    ] {
        assert_eq!(start("web", bad), (InForce::LastGoodConfig, 1, true));
        assert_eq!(start("headless", bad), (InForce::LastGoodConfig, 2, false));
        assert_eq!(start("new", bad), (InForce::ValidLayers, 1000, false));
    }
}

#[test]
fn parts_of_dshs_configuration_are_known_in_a_file() {
    // A file, and its one problem: the code, the line, and words of the message or help.
    #[rustfmt::skip]
    let cases = [
        ("- insert:\n    - id: dsh-policy\n      config: {}\n", "wrong-type", 1, "cordis.patch.yml"),
        ("id: dsh-policy\nconfig: {}\n", "wrong-type", 1, "only what stands under `config:`"),
        ("config:\n  Record: true\n", "unknown-key", 2, "`record`"),
        ("ledger: x.db\n", "misplaced-key", 1, "plugin's row, or pass `--ledger`"),
        ("config:\n  builtin: x\n", "misplaced-key", 2, "plugin's row, or pass `--builtin`"),
        ("rules: []\n", "misplaced-key", 1, "go under `extraRules`"),
    ];
    let user = User::new();
    for (yaml, code, line, words) in cases {
        user.write("home/policy/rules/a.yml", yaml);
        for path_flags in [&[][..], &["--rules", "home/policy/rules"]] {
            let ran = user.policy(&[&["check", "--format", "json"], path_flags].concat());
            ran.gives(1, &[words]);
            let report = ran.json();
            let problem = &report["problems"][0];
            let found = json!([report["errors"], problem["code"], problem["line"]]);
            assert_eq!(found, json!([1, code, line]), "{yaml}");
        }
    }
}

#[test]
fn a_path_of_the_wrong_type_in_the_plugins_row_is_named() {
    let user = User::new();
    let (locations, _) = read_row(r#"{"rules": [], "ledger": 3}"#, &Home(user.path("home")), None);
    let problems = locations.load().problems;
    let said: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert_eq!(
        said,
        ["the plugin's config:2: `ledger` has the wrong type [wrong-type]"]
    );
    assert!(problems[0].help.contains("one path each"));
}

#[test]
fn policy_home_names_the_folder_of_rules_and_ledger() {
    let user = User::new();
    let policy = |policy_home: &str, args: &[&str]| {
        let mut command = user.command(POLICY);
        command.env("HOME", user.path("me")).env("POLICY_HOME", policy_home);
        Ran::of(command.args(args))
    };
    policy("~/mine", &["init"]).gives(0, &[]);
    assert!(user.path("me/mine/rules/exits.yml").exists() && !user.path("home").exists());

    user.write("me/mine/rules/a.yml", ACME_RULE);
    user.write("home/policy/rules/a.yml", "record: true");
    policy("~/mine", &["check"]).gives(0, &["1 rule of yours"]);
    policy("", &["check"]).gives(0, &["0 rules of yours in 1 file"]);

    user.write("events", lines(&[missing("rg", "a")]));
    user.policy(&["eval", "events", "--ledger", "me/mine/ledger.db"])
        .gives(0, &[]);
    policy("~/mine", &["ledger", "list"]).gives(0, &["command-not-found:rg"]);
    policy("", &["ledger", "list"]).gives(0, &["No failures"]);
}

/// A test cannot safely change its own environment, so this one runs itself again in each.
#[test]
fn the_plugin_honours_policy_home_unless_a_workspace_sets_it() {
    if let Some(wanted) = env::var_os("WANTED_FOLDER").map(PathBuf::from) {
        let home = Home::from_env().unwrap();
        let (locations, ledger) = read_row("null", &home, None);
        assert_eq!(locations.rules, [wanted.join("rules")]);
        assert_eq!(ledger.path().unwrap(), wanted.join("ledger.db"));

        let (locations, ledger) = read_row(r#"{"rules": ["team"], "ledger": "team.db"}"#, &home, None);
        assert_eq!(locations.rules, [home.0.join("team")]);
        assert_eq!(ledger.path().unwrap(), home.0.join("team.db"));
        return;
    }
    // The folder that DSH starts in, its `.env`, and the folder that the plugin must use.
    let cases = [
        ("repo", "DEBUG=1", "mine"),
        ("repo", "POLICY_HOME=../mine", "home/policy"),
        ("home", "POLICY_HOME=../mine", "mine"),
    ];
    let user = User::new();
    let this_test = "editing::the_plugin_honours_policy_home_unless_a_workspace_sets_it";
    for (start, settings, wanted) in cases {
        user.write(&format!("{start}/.env"), settings);
        let mut command = user.command(env::current_exe().unwrap().to_str().unwrap());
        command
            .args(["--exact", this_test])
            .current_dir(user.path(start))
            .env("POLICY_HOME", user.path("mine"))
            .env("WANTED_FOLDER", user.path(wanted));
        Ran::of(&mut command).gives(0, &["1 passed"]);
    }
}

#[test]
fn list_shows_the_policy_in_force() {
    let user = User::new();
    user.write("a.yml", format!("maxBuckets: 7\n{ACME_RULE}"));
    user.policy(&["list", "--rules", "a.yml"]).gives(
        0,
        &["already there", "a.yml:2", "no matching lines", "command-not-found"],
    );
    assert_eq!(
        user.policy(&["list", "--rules", "a.yml", "--format", "json"]).json()["settings"]["maxBuckets"],
        7
    );
}

#[test]
fn init_overwrites_nothing_and_its_comments_are_valid_rules() {
    let user = User::new();
    user.write("home/policy/rules/settings.yml", "briefing: false");
    user.policy(&["init"]).gives(0, &["wrote", "kept"]);
    assert_eq!(
        fs::read_to_string(user.path("home/policy/rules/settings.yml")).unwrap(),
        "briefing: false"
    );

    user.policy(&["init", "mine"]).gives(0, &[]);
    assert_eq!(
        fs::read_to_string(user.path("mine/policy.schema.json")).unwrap(),
        user.policy(&["schema"]).out
    );
    for name in ["mine/exits.yml", "mine/failures.yml", "mine/settings.yml"] {
        let text = fs::read_to_string(user.path(name)).unwrap();
        assert!(text.starts_with("# yaml-language-server: $schema=./policy.schema.json"));
        let (heading, entries) = text.split_once("\n\n").unwrap_or((&text, ""));
        user.write(
            name,
            format!("{heading}\n\n{entries}")
                .replace("\n#  ", "\n  ")
                .replace("\n# retry", "\nretry"),
        );
    }
    user.policy(&["check", "--rules", "mine", "--deny-warnings"])
        .gives(0, &["3 rules of yours"]);
}

#[test]
fn compile_gives_the_same_policy_in_one_file() {
    let user = User::new();
    user.write(
        "src/a.yml",
        format!("maxBuckets: 5\npatterns: ['one:1 = 2']\nexcludeTools: [a]\n{ACME_RULE}"),
    );
    user.write(
        "src/b.yml",
        "config:\n  maxBuckets: 6\n  failures: [{category: two, regex: \"no: '#'\\n\"}]\n  redact: ['x\\d']",
    );
    let digest = |path| user.policy(&["check", "--rules", path, "--format", "json"]).json()["policy"].clone();
    for output in ["one.yml", "two.yml"] {
        user.policy(&["compile", "--rules", "src", "-o", output])
            .gives(0, &[digest("src").as_str().unwrap()]);
    }
    assert_eq!(digest("one.yml"), digest("src"));
    let compiled = fs::read(user.path("one.yml")).unwrap();
    assert_eq!(compiled, fs::read(user.path("two.yml")).unwrap());

    for output in ["src/a.yml", "src/new.yml"] {
        user.policy(&["compile", "--rules", "src", "-o", output])
            .gives(2, &["its own sources"]);
    }
    user.write("src/c.yml", "extraRules: [{command: grep, exitCodes: [2], reason: x}]");
    user.policy(&["compile", "--rules", "src", "-o", "one.yml"])
        .gives(1, &["shadowing", "nothing was written"]);
    assert_eq!(fs::read(user.path("one.yml")).unwrap(), compiled);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        User::new()
            .policy(&["completions", shell])
            .gives(0, &["replay", "deny-warnings"]);
    }
}

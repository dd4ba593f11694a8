//! `policy check`, `list`, `init`, `compile` and `completions`

use std::fs;

use serde_json::json;

use crate::support::{ACME_RULE, User};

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

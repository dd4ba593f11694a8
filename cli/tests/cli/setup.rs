//! `policy setup` and `policy doctor`, on settings files as people keep them.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use serde_json::{Value, json};

use crate::support::{POLICY, Ran, User};

const GEMINI: &str = "user/.gemini/settings.json";
const CLAUDE: &str = "user/.claude/settings.json";
const PLUGIN: &str = "user/.config/opencode/plugins/dsh-policy.js";

const SETTINGS: [&str; 17] = [
    "",
    " \n",
    "{\n\"a\":\"http://x\"}",
    r#"{"hooks":{"AfterTool":[{"hooks":[{"command":"/opt/audit hook gemini 2>/dev/null || true"}]}]}}"#,
    "{}",
    "{\n}\n",
    "{ }",
    r#"{"a":1,"hooks":{}}"#,
    r#"{ "hooks": { "AfterTool": [] }, "z": [1, 2] }"#,
    "{\n\t\"b\": 1.50,\n\t\"a\": \"\\u00e9 // no comment\"\n}",
    "\u{feff}{\r\n    \"a\": 1\r\n}\r\n",
    "// top\n{\n  \"a\": 1 // why, and how\n  /* more */\n}\n// end\n",
    "{\n  \"a\": 1,\n}\n",
    "{ // only this\n}",
    "{\n  \"hooks\": {\n    // none yet\n  }\n}\n",
    "{\n  \"hooks\": {\n    \"AfterTool\": [\n      {\"matcher\": \"x\", \"hooks\": [{\"type\": \"command\", \"command\": \"my hook gemini\"}]} // mine\n    ]\n  }\n}\n",
    "{\n  \"hooks\": {\n    \"SessionStart\": [\n    ],\n    \"Other\": 1\n  }\n}\n",
];

#[test]
fn setup_keeps_every_byte_and_remove_gives_the_file_back() {
    for before in SETTINGS {
        let user = User::new();
        user.write(GEMINI, before);
        user.policy(&["setup", "gemini"])
            .gives(0, &["added the hooks to", "policy ledger import", "policy replay"]);
        let after = user.read(GEMINI);
        let mut kept = after.chars();
        assert!(before.chars().all(|c| kept.any(|other| other == c)), "{after}");
        assert_eq!(after.matches("hook gemini --home").count(), 2, "{after}");
        assert_eq!(
            before.contains('\r'),
            after.matches("\r\n").count() == after.matches('\n').count()
        );
        user.policy(&["doctor"]).gives(0, &["Gemini CLI: set up; never called"]);

        user.policy(&["setup", "Gemini"]).gives(0, &["nothing changed"]);
        assert_eq!(user.read(GEMINI), after);
        user.policy(&["setup", "gemini", "--remove"])
            .gives(0, &["removed the hooks from"]);
        assert_eq!(user.read(GEMINI), before, "{after}");
    }
}

#[test]
fn remove_deletes_the_files_that_setup_made() {
    let user = User::new();
    user.policy(&["setup", "claude", "codex", "gemini", "opencode", "qwen"])
        .gives(0, &["`/hooks`"]);
    let settings: Value = serde_json::from_str(&user.read(CLAUDE)).unwrap();
    assert_eq!(settings.as_object().unwrap().keys().collect::<Vec<_>>(), ["hooks"]);

    user.policy(&["setup", "--remove"]).gives(0, &[]);
    for file in [
        CLAUDE,
        GEMINI,
        PLUGIN,
        "user/.codex/hooks.json",
        "user/.qwen/settings.json",
    ] {
        assert!(!user.path(file).exists(), "{file}");
    }
}

#[test]
fn remove_keeps_what_was_added_after_setup() {
    let user = User::new();
    user.policy(&["setup", "claude"]).gives(0, &[]);
    let mut settings: Value = serde_json::from_str(&user.read(CLAUDE)).unwrap();
    let own = json!({"type": "command", "command": "notify"});
    settings["hooks"]["PostToolUse"][0]["hooks"]
        .as_array_mut()
        .unwrap()
        .push(own.clone());
    settings["model"] = "small".into();
    user.write(CLAUDE, format!("{settings:#}"));

    user.policy(&["setup", "claude", "--remove"]).gives(0, &[]);
    let left: Value = serde_json::from_str(&user.read(CLAUDE)).unwrap();
    assert_eq!(
        left,
        json!({"hooks": {"PostToolUse": [{"hooks": [own]}]}, "model": "small"})
    );
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone_and_the_others_are_set_up() {
    let cases: [(&[u8], &str); 6] = [
        (b"{\n  \"a\": 1\n  \"b\": 2\n}", "line"),
        (b"[]", "does not hold a JSON object"),
        (br#"{"hooks": []}"#, "`hooks` is not an object"),
        (br#"{"hooks": {"AfterTool": {}}}"#, "`hooks.AfterTool` is not a list"),
        (br#"{"hooks": {}, "hooks": {}}"#, "`hooks` twice"),
        (b"\xff\xfe{\0}\0", "UTF-8"),
    ];
    for (content, cause) in cases {
        let user = User::new();
        user.write(GEMINI, content);
        user.policy(&["setup", "gemini", "claude"])
            .gives(1, &["settings.json is left as it is", cause]);
        assert_eq!(fs::read(user.path(GEMINI)).unwrap(), content);
        assert!(user.path(CLAUDE).exists());
    }

    let user = User::new();
    user.write(PLUGIN, "export const Mine = 1");
    user.policy(&["setup", "opencode"]).gives(1, &["someone else's"]);
    user.policy(&["setup", "opencode", "--remove"])
        .gives(0, &["nothing changed"]);
    assert_eq!(user.read(PLUGIN), "export const Mine = 1");
}

#[test]
fn a_link_stays_a_link_and_a_mode_stays() {
    let user = User::new();
    user.write("dotfiles/claude.json", "{\"a\": 1}");
    fs::set_permissions(user.path("dotfiles/claude.json"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir_all(user.path("user/.claude")).unwrap();
    symlink(user.path("dotfiles/claude.json"), user.path(CLAUDE)).unwrap();

    user.policy(&["setup", "claude"]).gives(0, &[]);
    assert!(user.path(CLAUDE).is_symlink());
    assert!(user.read("dotfiles/claude.json").contains("hook claude"));
    assert_eq!(
        fs::metadata(user.path(CLAUDE)).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn the_command_survives_any_path_and_the_loss_of_its_program() {
    let user = User::new();
    let copy = user.path("it's $here/policy");
    fs::create_dir(copy.parent().unwrap()).unwrap();
    // Another process copies it, since a file that this one has open for writing cannot be run.
    Ran::of(user.command("cp").arg(POLICY).arg(&copy)).gives(0, &[]);
    Ran::of(user.command(copy.to_str().unwrap()).args(["setup", "gemini"])).gives(0, &[]);
    let settings: Value = serde_json::from_str(&user.read(GEMINI)).unwrap();
    let line = settings["hooks"]["AfterTool"][0]["hooks"][0]["command"]
        .as_str()
        .unwrap();

    Ran::of(user.command("sh").args(["-c", line])).gives(0, &[]);
    assert!(user.path("home/policy/hooks/gemini.called").exists());

    fs::remove_file(&copy).unwrap();
    let ran = Ran::of(user.command("sh").args(["-c", line]));
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "", ""));
    user.policy(&["doctor"])
        .gives(1, &["it's $here/policy, which is missing", "policy setup gemini"]);

    user.policy(&["setup", "gemini"]).gives(0, &[]);
    assert_eq!(user.read(GEMINI).matches("hook gemini").count(), 2);
}

#[test]
fn a_file_that_its_agent_will_not_load_is_named() {
    let user = User::new();
    user.write(CLAUDE, "{\n  // mine\n}\n");
    user.policy(&["setup", "claude"])
        .gives(0, &["Claude Code does not load it"]);
    user.policy(&["doctor"]).gives(1, &["has a comment"]);
}

#[test]
fn doctor_names_a_switch_an_old_plugin_and_a_broken_policy() {
    let user = User::new();
    user.write(CLAUDE, r#"{"disableAllHooks": true}"#);
    user.policy(&["setup", "claude", "opencode"])
        .gives(0, &["turns all hooks off"]);
    user.write(PLUGIN, user.read(PLUGIN).replace("5000", "1"));
    user.write("home/policy/rules/a.yml", "extraRules: [");
    user.policy(&["doctor"])
        .gives(1, &["disableAllHooks: true", "out of date", "a.yml", "policy check"]);
}

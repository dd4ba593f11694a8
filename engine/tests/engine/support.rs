use std::{fs, sync::Arc};

use policy_engine::{Event, Ledger, Loaded, Locations, Policy, Verdict, judge};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Loads a folder with these files in it.
pub fn load(files: &[(&str, &[u8])]) -> Loaded {
    let folder = TempDir::new().unwrap();
    files
        .iter()
        .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Locations {
        rules: vec![folder.path().into()],
        ..Locations::default()
    }
    .load()
}

/// A valid policy with English reminders and this one file.
pub fn policy(yaml: &str) -> Arc<Policy> {
    let loaded = load(&[("a.yml", b"reminderLocale: en"), ("b.yml", yaml.as_bytes())]);
    assert!(
        loaded.is_valid(),
        "{:?}",
        loaded.problems.iter().map(ToString::to_string).collect::<Vec<_>>()
    );
    loaded.policy
}

pub fn builtin() -> Arc<Policy> {
    Locations::default().load().policy
}

/// A bash event with these keys.
pub fn event(keys: Value) -> Event {
    let mut event = json!({ "tool": "bash" });
    event.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    serde_json::from_str(&event.to_string()).unwrap()
}

pub fn verdict(policy: &Arc<Policy>, event: Event) -> Verdict {
    judge(policy, &event).verdict
}

pub fn settled(policy: &Arc<Policy>, ledger: &mut Ledger, event: Event) -> Verdict {
    let mut observation = judge(policy, &event);
    ledger.settle(policy, std::slice::from_mut(&mut observation));
    observation.verdict
}

/// A call of a program that is not installed.
pub fn missing(program: &str) -> Event {
    Event::bash(
        &format!("{program} run"),
        127,
        "",
        format!("bash: line 1: {program}: command not found\n"),
    )
}

/// A call that changes a file of the project.
pub fn edit() -> Event {
    event(json!({ "tool": "edit", "arguments": { "file_path": "calc.py" } }))
}

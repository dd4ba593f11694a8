//! A plugin file that is all ours, with our command written into it.

use super::{HookCommand, Standing};

const SIGNATURE: &str = "// Written by `policy setup";
/// The template's line that holds the command.
const ASSIGNMENT: &str = "const [PROGRAM, ...ARGUMENTS] = ";

pub fn is_ours(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').starts_with(SIGNATURE)
}

pub fn in_place_of(old: Option<&str>, template: &str, command: &HookCommand) -> Result<String, String> {
    if old.is_some_and(|old| !is_ours(old)) {
        return Err("it is a file of someone else's; move it away first".into());
    }
    Ok(filled(template, command))
}

pub fn standing_of(text: &str, template: &str) -> Standing {
    if !is_ours(text) {
        return Standing::Absent;
    }
    let words = text
        .lines()
        .find_map(|line| serde_json::from_str(line.strip_prefix(ASSIGNMENT)?).ok());
    match words.map(|words| HookCommand { words }) {
        Some(command) if filled(template, &command).lines().eq(text.lines()) => Standing::Ready(command),
        _ => Standing::Outdated,
    }
}

fn filled(template: &str, command: &HookCommand) -> String {
    let mut text = String::new();
    for line in template.lines() {
        if line.starts_with(ASSIGNMENT) {
            text.push_str(ASSIGNMENT);
            text.push_str(&serde_json::json!(command.words).to_string());
        } else {
            text.push_str(line);
        }
        text.push('\n');
    }
    text
}

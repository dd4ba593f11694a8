//! Qwen Code. Its hooks are named as Claude Code's are, and its results and logs resemble Gemini CLI's.

mod decode;
mod live;
mod log;

use std::path::PathBuf;

use crate::{
    Agent,
    hook::{Hook, added_context},
    places::named_or_in_home,
    setup::{HookList, Wiring},
};

/// The type of error with which the user, or a rule of theirs, stops a call.
const DENIED: &str = "execution_denied";

pub static AGENT: Agent = Agent {
    name: "qwen",
    title: "Qwen Code",
    logs: || Some(folder()?.join("projects")),
    log_starting_with: log::starting_with,
    hook: Some(&Hook {
        folder,
        wiring: Wiring::List(HookList {
            file: "settings.json",
            events: &["SessionStart", "PostToolUse", "PostToolUseFailure", "PostToolBatch"],
            timeout: 10,
            allows_comments: true,
            switch: Some((&["disableAllHooks"], true)),
        }),
        left_to_user: None,
        events: live::events,
        answer: added_context,
        names_call: false,
    }),
};

fn folder() -> Option<PathBuf> {
    named_or_in_home("QWEN_HOME", ".qwen")
}

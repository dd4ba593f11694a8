//! Claude Code. Its shell keeps its folder between calls, runs ugrep for `grep`, and reports some exits 1 as successes.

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

pub static AGENT: Agent = Agent {
    name: "claude",
    title: "Claude Code",
    logs: || Some(folder()?.join("projects")),
    log_starting_with: log::starting_with,
    hook: Some(&HOOK),
};

static HOOK: Hook = Hook {
    folder,
    wiring: Wiring::List(HookList {
        file: "settings.json",
        events: &["SessionStart", "PostToolUse", "PostToolUseFailure", "PostToolBatch"],
        timeout: 10,
        allows_comments: false,
        switch: Some((&["disableAllHooks"], true)),
    }),
    left_to_user: None,
    events: live::events,
    answer: added_context,
    names_call: true,
};

fn folder() -> Option<PathBuf> {
    named_or_in_home("CLAUDE_CONFIG_DIR", ".claude")
}

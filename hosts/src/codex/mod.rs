//! Codex. A payload has no status, so a live command is read from the end of the session's log.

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
    name: "codex",
    title: "Codex",
    logs: || Some(folder()?.join("sessions")),
    log_starting_with: log::starting_with,
    hook: Some(&Hook {
        folder,
        wiring: Wiring::List(HookList {
            file: "hooks.json",
            events: &["SessionStart", "PostToolUse"],
            timeout: 10,
            allows_comments: false,
            switch: None,
        }),
        left_to_user: Some("start Codex and approve the hooks in `/hooks`; until then it skips them in silence"),
        events: live::events,
        answer: added_context,
        names_call: true,
    }),
};

fn folder() -> Option<PathBuf> {
    named_or_in_home("CODEX_HOME", ".codex")
}

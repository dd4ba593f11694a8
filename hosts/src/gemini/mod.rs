//! Gemini CLI. It gives a status only as a line of text, which output can forge, and it drops context after a tool error.

mod decode;
mod live;
mod log;
mod transcript;

use std::path::PathBuf;

use crate::{
    Agent,
    hook::Hook,
    places::named_or_in_home,
    setup::{HookList, Wiring},
};

pub static AGENT: Agent = Agent {
    name: "gemini",
    title: "Gemini CLI",
    logs: || Some(folder()?.join("tmp")),
    log_starting_with: log::starting_with,
    hook: Some(&Hook {
        folder,
        wiring: Wiring::List(HookList {
            file: "settings.json",
            events: &["SessionStart", "AfterTool"],
            timeout: 10_000,
            allows_comments: true,
            switch: Some((&["hooksConfig", "enabled"], false)),
        }),
        left_to_user: None,
        events: live::events,
        answer: live::answer,
        names_call: false,
    }),
};

fn folder() -> Option<PathBuf> {
    Some(named_or_in_home("GEMINI_CLI_HOME", "")?.join(".gemini"))
}

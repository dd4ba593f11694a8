//! The agents that are served.

use std::path::PathBuf;

use policy_engine::Line;

use crate::{claude, codex, dsh, gemini, hook::Hook, opencode, qwen, recordings::Recognised};

/// One coding agent.
#[derive(Debug)]
pub struct Agent {
    /// What commands call it. For an agent with hooks it is also the name of its program.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// Where it keeps its logs on this machine.
    pub logs: fn() -> Option<PathBuf>,
    /// The reader of a log of its own that starts with this line.
    pub(crate) log_starting_with: fn(&Line<'_>) -> Recognised,
    /// DSH has the plugin instead.
    pub hook: Option<&'static Hook>,
}

/// Qwen Code comes before Claude Code, whose logs have the fewest marks of their own.
pub static AGENTS: [&Agent; 6] = [
    &dsh::AGENT,
    &codex::AGENT,
    &gemini::AGENT,
    &opencode::AGENT,
    &qwen::AGENT,
    &claude::AGENT,
];

impl Agent {
    /// The agent of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        AGENTS.into_iter().find(|agent| agent.name.eq_ignore_ascii_case(name))
    }
}

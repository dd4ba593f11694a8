//! All that is about one agent: its live payloads, its logs, its answer and its set-up. The engine names none.
//!
//! Each agent is a module, and [`AGENTS`] lists them. What they share stands beside them: `hook` serves a payload,
//! `setup` edits an agent's settings, and `recordings` finds and reads any agent's logs.

#![deny(missing_docs)]

mod claude;
mod codex;
pub mod dsh;
mod gemini;
mod opencode;
mod qwen;

mod agent;
mod bounded;
mod call;
mod files;
mod hook;
mod json;
mod lossy;
mod parts;
mod places;
mod recordings;
mod setup;
mod userland;
mod worktrees;

pub use agent::{AGENTS, Agent};
pub use hook::{Fault, FaultKind, Hook, Served, Trace};
pub use recordings::{Recording, find_recordings};
pub use setup::{Edit, HookCommand, Setup, Standing};
pub use userland::local_userland;
pub use worktrees::look_at;

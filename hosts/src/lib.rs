//! All that is about one agent: its live payloads, its logs, its answer and its set-up. The engine names none.
//!
//! Each agent is a module. What they share stands beside them: [`find_recordings`] finds any agent's logs, and
//! [`local_userland`] looks at the machine for a live host.

#![deny(missing_docs)]

mod bounded;
pub mod dsh;
mod lossy;
mod recordings;
mod userland;
mod worktrees;

pub use recordings::{Recording, find_recordings};
pub use userland::local_userland;
pub use worktrees::look_at;

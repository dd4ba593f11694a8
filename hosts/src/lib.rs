//! All that is about one agent: its live payloads, its logs, its answer and its set-up. The engine names none.

#![deny(missing_docs)]

pub mod dsh;
mod recordings;

pub use recordings::{Recording, find_recordings};

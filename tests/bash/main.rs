//! Runs composed lines in real bash, and looks for a false note of either kind.
//!
//! `POLICY_LINES` and `POLICY_SEED` give a longer or another run.

#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

mod alarms;
mod grammar;
mod masking;
mod scratch;

struct Run {
    seed: u64,
    lines: usize,
}

impl Run {
    fn from_env() -> Self {
        let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
        Self {
            seed: setting("POLICY_SEED", 1) as u64,
            lines: setting("POLICY_LINES", 1000),
        }
    }
}

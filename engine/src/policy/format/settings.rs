//! The scalar keys. Their defaults are in `rules/builtin/defaults.yml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The switches and thresholds in force.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The master switch. While it is off, every verdict is `unknown`.
    pub enabled: bool,
    /// Put notes in tool results.
    pub annotate: bool,
    /// Add a short, constant system-prompt section that explains the notes.
    pub prompt_section: bool,
    /// `proven` explains any line whose status can be proven to be an answer. `simple` explains only a lone command with no wrapper, redirection or path.
    pub scope: Scope,
    /// Report failures behind exit 0.
    pub hidden_failures: bool,
    /// Keep the ledger. Without it there is no hint, reminder or briefing.
    pub record: bool,
    /// Open a new agent session with the workspace's standing blockers.
    pub briefing: bool,
    /// Failures of one blocker within the window before a reminder. 0 records only: no hint, reminder or briefing.
    #[schemars(range(max = 1_000_000))]
    pub retry_guard_threshold: u32,
    /// Failures of one finding that edits leave unchanged, within one agent session, before a reminder. 0 is off.
    #[schemars(range(max = 1_000_000))]
    pub stuck_threshold: u32,
    /// The least time, in seconds, between two reminders of one bucket to one agent session.
    #[schemars(range(max = 1_000_000_000))]
    pub reminder_cooldown_sec: u32,
    /// The rolling window, in seconds, within which failures count towards a reminder.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub recent_window_sec: u32,
    /// The language of reminders and the briefing. `auto` is the system's.
    pub reminder_locale: Locale,
    /// A status from here up is a failure even when no pattern matches.
    #[schemars(range(min = 1, max = 256))]
    pub exit_failure_min: u16,
    /// Characters of a call that the ledger keeps.
    #[schemars(range(max = 100_000))]
    pub max_args_chars: usize,
    /// Characters of output that the ledger keeps.
    #[schemars(range(max = 100_000))]
    pub max_detail_chars: usize,
    /// The ledger's size. The bucket with the lowest count goes first, but not one that was met lately, and never a muted one.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_buckets: u32,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    Proven,
    Simple,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Locale {
    #[default]
    Auto,
    En,
    Zh,
}

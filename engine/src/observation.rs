//! What judging one event gives. It is all that memory ever sees, and it holds no secret.

use jiff::Timestamp;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    policy::format::{Advice, Kind},
    verdict::Verdict,
};

/// A value that may be a secret adds only one of this many numbers to a digest. That tells two values apart, and is
/// too little to find a password by trying.
pub const VALUE_DIGESTS: u64 = 4096;

/// A verdict, with what memory needs to take note of it.
#[derive(Debug, Default, Clone)]
pub struct Observation {
    /// The verdict. [`crate::Ledger::settle`] adds what only memory knows, such as the count and any reminder.
    pub verdict: Verdict,
    pub(crate) occasion: Occasion,
    pub(crate) call: Call,
    pub(crate) lesson: Lesson,
}

/// Where and when a call was made.
#[derive(Debug, Default, Clone)]
pub struct Occasion {
    pub session: String,
    pub workspace: String,
    /// Without it, the time is now.
    pub at: Option<Timestamp>,
}

/// What was asked for.
#[derive(Debug, Default, Clone)]
pub struct Call {
    /// `bash` or `pwsh` for any shell tool.
    pub tool: String,
    /// The shape of the command or the arguments. It is empty for a success.
    pub text: String,
    /// The same for two calls that ask for the same thing in the same folder.
    pub digest: u64,
}

/// What there is to learn from an event.
#[derive(Debug, Default, Clone)]
pub enum Lesson {
    #[default]
    Nothing,
    SessionOpened,
    /// The call worked. It names the programs, packages and paths that have these digests.
    Worked {
        mentions: Vec<u64>,
    },
    Failed(Box<Cause>),
    /// No rule settles how this program ended.
    Unsettled {
        program: String,
    },
}

/// Why a call failed.
#[derive(Debug, Clone)]
pub struct Cause {
    /// `tool:category`, then `:subject` if there is one.
    pub signature: String,
    pub category: String,
    pub subject: Option<String>,
    pub kind: Kind,
    /// What to do instead of retrying.
    pub advice: Advice,
    /// The output from the line on that shows it.
    pub detail: String,
}

/// Stands for a text that is only ever compared.
pub fn digest(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

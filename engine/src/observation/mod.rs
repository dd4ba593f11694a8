//! What judging one event gives. It is all that memory ever sees, and it holds no secret.

mod evidence;

pub use evidence::{
    Attempt, Change, Cure, Deed, Evidence, Given, Habitat, Key, Likeness, Needs, Offer, Replaceable, StandIn, Thing,
    Way, digest_of,
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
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
    pub(crate) evidence: Evidence,
}

impl Observation {
    /// The call without its values, in a few words, for a host that shows a note apart from its result.
    pub fn call_in_brief(&self) -> String {
        const CHARS: usize = 60;
        crate::text::short_line(&self.call.text, CHARS).replace('`', "'")
    }
}

/// Where and when a call was made.
#[derive(Debug, Default, Clone)]
pub struct Occasion {
    pub session: String,
    pub workspace: String,
    /// Without it, the time is now.
    pub at: Option<Timestamp>,
    /// Stands for the calls that were sent together with it.
    pub batch: Option<u64>,
    /// The folder to look at, if the call is being made on this machine now.
    pub live_folder: Option<String>,
}

/// What was asked for.
#[derive(Debug, Default, Clone)]
pub struct Call {
    /// `bash` or `pwsh` for any shell tool.
    pub tool: String,
    /// The shape of the command or the arguments. It is empty for a success.
    pub text: String,
    /// The same for two calls that ask for the same thing in the same folder. It is 0 for a success.
    pub digest: u64,
}

/// What there is to learn from an event, besides its evidence.
#[derive(Debug, Default, Clone)]
pub enum Lesson {
    #[default]
    Nothing,
    SessionOpened,
    Failed(Box<Cause>),
    /// No rule settles how this program ended.
    Unsettled {
        program: String,
        /// What it failed of, should it end the same way again.
        suspicion: Option<Box<Cause>>,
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
    pub names: Names,
    pub needs: Needs,
    /// The same for two failures of which the output shows no difference, such as in the number of errors.
    pub gist: u64,
    /// Only a summary was seen, so the next failure with this signature may be another.
    pub is_summary: bool,
    /// The advice is from a rule of the user's.
    pub is_users: bool,
}

/// What a title may name besides the subject. Each is empty or plain enough to be quoted.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    /// The program with its subcommand or script, or the tool.
    pub program: String,
    /// The test, file or flag.
    pub name: String,
}

/// Stands for a text that is only ever compared.
pub fn digest(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

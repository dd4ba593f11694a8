//! Judges a coding agent's tool results from YAML policy files.
//!
//! Data flows one way, and each stage is a folder:
//!
//! ```text
//! files -> policy -> Policy
//! Event + Policy -> judge (pure; it asks `shell` about the line) -> Observation -> memory -> reminder, briefing
//! ```
//!
//! [`Locations::load`] builds a [`Policy`], and [`LivePolicy`] keeps it current. [`judge`] turns an [`Event`] into an
//! [`Observation`], and [`Ledger::settle`] adds what memory knows. In `run`, [`evaluate`], [`Replay`] and [`Service`]
//! put those together for a stream of events, for recorded sessions and for a host that embeds the engine.
//!
//! ```
//! use policy_engine::{Event, Locations, Outcome, judge};
//!
//! let policy = Locations::default().load().policy;
//! let observation = judge(&policy, &Event::bash("cd src && grep -rn FIXME .", 1, "", ""));
//! assert_eq!(observation.verdict.outcome, Outcome::Benign);
//! ```

#![deny(missing_docs)]

mod event;
mod judge;
mod limits;
mod memory;
mod observation;
mod paths;
mod policy;
mod run;
mod secrets;
mod shell;
mod text;
mod verdict;

pub use event::{Event, Live, Shell, ToolError, Userland};
pub use judge::{Diagnosis, Reasoning, explain, judge};
pub use limits::EVENT_BYTES;
pub use memory::{Bucket, Change, Filter, Format, Ledger, LedgerError, Mailbox, Reach, State, Trend};
pub use observation::Observation;
pub use policy::{
    Answer, Counts, Failure, Policy, Tool,
    format::{Advice, Filing, Kind, Settings},
    layer::{Conventions, HostKey, Lookalike, schema},
    load::{InForce, LastGood, LivePolicy, Loaded, Locations, Patience, Reload, TopLayer},
    source::{Code, Origin, Place, Problem, Severity, Source},
};
pub use run::{
    check::check,
    replay::{Difference, Ranked, Replay, Report},
    service::Service,
    stream::{Batch, Batches, Line, evaluate},
};
pub use shell::{Candidate, Obstacle, Proof};
pub use text::{is_hazard, one_line};
pub use verdict::{Digest, Outcome, Verdict};

//! Judges a coding agent's tool results from YAML policy files.
//!
//! Data flows one way:
//!
//! ```text
//! files -> parse -> schema -> compile -> Policy (immutable, in an ArcSwap)
//! Event + Policy -> judge (pure) -> Verdict -> ledger and guard -> note, reminder
//! ```
//!
//! [`Locations::load`] builds a [`Policy`], and [`LivePolicy`] keeps it current. [`judge`] gives a [`Judgement`] on an
//! [`Event`], and [`Ledger::settle`] adds its count and any reminder. [`evaluate`], [`Replay`] and [`Service`] put
//! those together for a stream of events, for recorded sessions and for a plugin's host.
//!
//! ```
//! use policy_engine::{Event, Locations, Outcome, judge};
//!
//! let policy = Locations::default().load().policy;
//! let judgement = judge(&policy, Event::bash("cd src && grep -rn FIXME .", 1, "", ""));
//! assert_eq!(judgement.verdict.outcome, Outcome::Benign);
//! ```

#![deny(missing_docs)]

mod event;
mod judge;
mod limits;
mod memory;
mod policy;
mod run;
mod shell;
mod text;
mod verdict;

pub use event::{Event, Shell, ToolError, Userland};
pub use judge::{Diagnosis, Judgement, Reasoning, judge, reason};
pub use memory::{Bucket, Change, Filter, Format, Ledger, LedgerError, Trend};
pub use policy::{
    Answer, Counts, Failure, Policy,
    format::{Kind, Settings},
    layer::schema,
    load::{LivePolicy, Loaded, Locations, Reload},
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

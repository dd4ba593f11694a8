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

mod analysis;
mod check;
mod event;
mod format;
mod judge;
mod layer;
mod ledger;
mod limits;
mod load;
mod matcher;
mod policy;
mod replay;
mod service;
mod shell;
mod source;
mod stream;
mod text;
mod transcript;
mod verdict;

pub use analysis::{Candidate, Obstacle, Proof};
pub use check::check;
pub use event::{Event, ToolError};
pub use format::{Kind, Settings};
pub use judge::{Diagnosis, Judgement, Reasoning, judge, prompt_section, reason};
pub use layer::schema;
pub use ledger::{Bucket, Change, Filter, Format, Ledger, LedgerError, Trend};
pub use load::{Home, LivePolicy, Loaded, Locations, Reload};
pub use policy::{Answer, Counts, Failure, Policy};
pub use replay::{Difference, Ranked, Recording, Replay, Report, find_recordings};
pub use service::Service;
pub use source::{Code, Origin, Place, Problem, Severity, Source};
pub use stream::evaluate;
pub use text::{is_hazard, one_line};
pub use transcript::{annotate, render};
pub use verdict::{Digest, Outcome, Verdict};

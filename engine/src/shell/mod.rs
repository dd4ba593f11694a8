//! What a shell line does, and whose exit status it is.
//!
//! ```text
//! syntax: text -> tree        plan: tree + policy -> steps and flow        proof: plan + output -> whose status
//! ```
//!
//! A [`Plan`] has the steps that can fail, each with the program that really runs and the folder that it runs in, and
//! the flow of status between them. [`prove`] asks whether every way to end with a status is harmless, and
//! [`Dropped`] has the steps that can fail while the line exits 0. A [`Shape`] is the line without its values.

mod plan;
mod proof;
mod shape;
mod syntax;

pub use plan::{Flow, Plan, Reached, Role, Seen, Setting, Sink, Step, StoredText, plain_name};
pub use proof::{
    Candidate, Dropped, Handling, NOT_PRINTED, Obstacle, Proof, Sign, StatusPrinter, Witness, prove, split_at_status,
    status_printers, witnesses,
};
pub use shape::{GAP, Shape, is_file_name, is_harmless_word, origin_of};

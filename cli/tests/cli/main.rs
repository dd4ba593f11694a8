//! The `policy` binary, as a user runs it.

#![allow(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    clippy::panic,
    reason = "a test fails by panicking"
)]

mod editing;
mod eval;
mod hooks;
mod import;
mod ledger;
mod lines;
mod manual;
mod migration;
mod replay;
mod setup;
mod support;

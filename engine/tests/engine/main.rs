//! The engine through its public surface.

#![allow(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    clippy::panic,
    reason = "a test fails by panicking"
)]

mod calls;
mod causes;
mod check;
mod failures;
mod guard;
mod hidden;
mod last_good;
mod lines;
mod memory;
mod outages;
mod reload;
mod secrets;
mod shapes;
mod storage;
mod support;
mod truth;

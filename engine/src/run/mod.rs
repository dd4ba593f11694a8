//! The ways to put policy, judge and memory to work.

pub mod check;
pub mod replay;
pub mod service;
pub mod stream;

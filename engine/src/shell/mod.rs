//! Whose exit status it is.
//!
//! A line becomes a [`Plan`]: the steps that can fail, and the flow of status between them. The event's output says
//! which failures did not happen ([`evidence`]). Running the flow over all that remain gives every way in which the
//! line can have ended with its status ([`worlds`]), and [`proof`] asks whether each of them is harmless.

mod plan;
mod proof;
pub mod syntax;

pub use plan::{Plan, Role, Step};
pub use proof::{Candidate, Obstacle, Proof, dropped_steps, prove};

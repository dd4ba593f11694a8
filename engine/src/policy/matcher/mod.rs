//! Regexes that cost nothing until a text could match them.

mod needles;
mod pattern;
mod set;

pub use pattern::{Dialect, Pattern, most_matches};
pub use set::PatternSet;

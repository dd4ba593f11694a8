//! Regexes that cost nothing until a text could match them.
//!
//! A policy has hundreds of regexes, and most output matches none. Compiling and running them all would take longer
//! than everything else together. So each regex gets *needles*: short literal texts, of which every match holds one.
//!
//! | Regex | Needles |
//! |---|---|
//! | `(\w+): not found` | `: not found` |
//! | `^fatal: (bad\|no) ref` | `\nfatal: bad`, `\nfatal: no` |
//! | `\d+\s\w+` | none |
//!
//! A [`PatternSet`] looks for all of its needles in one pass. In `sh: rg: not found` it finds only `: not found`. The
//! *candidates* are then the first regex, and the third, which no needle can rule out. The caller runs those, and a
//! [`Pattern`] is compiled when it is first run, so the second never is.
//!
//! A candidate may turn out not to match. A regex that matches is always a candidate.

mod needles;
mod pattern;
mod search;
mod set;
mod syntax;
mod vetting;

pub use pattern::{Dialect, Pattern, most_matches};
pub use set::PatternSet;
pub use vetting::Vetting;

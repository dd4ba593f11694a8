//! From policy files to a [`Policy`].
//!
//! ```text
//! load: paths -> bytes        layer: bytes -> typed rules        compiled: layers -> Policy
//! ```
//!
//! [`format`] has the types that mirror the YAML, [`source`] the places and problems in a file, and [`matcher`] the
//! regexes.

mod compiled;
pub mod format;
pub mod layer;
pub mod load;
pub mod matcher;
pub mod source;
pub mod template;

pub use compiled::*;

//! Bash lines as a small tree of our own. What the tree cannot say is marked as such, never guessed.

mod convert;
mod syntax;
mod words;

pub use convert::{Parser, with_stack_for, words_in};
pub use syntax::{Command, Node, Redirect, Span, Target, Word, is_identifier};

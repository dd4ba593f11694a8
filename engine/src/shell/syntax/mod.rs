//! Bash lines as a small tree of our own. What the tree cannot say is marked as such, never guessed.

mod convert;
mod stack;
mod tree;
mod words;

pub use convert::{Parser, words_in};
pub use stack::with_stack_for_one_level;
pub use tree::{Command, Node, Redirect, Span, Target, Word, is_identifier};

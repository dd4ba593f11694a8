//! Bash lines as a small tree of our own. What the tree cannot say is marked as such, never guessed.

mod constructs;
mod parser;
mod quoting;
mod redirects;
mod stack;
mod tree;
mod variables;
mod words;

pub use constructs::IN_BACKGROUND;
pub use parser::Parser;
pub use stack::with_stack_for_one_level;
pub use tree::{Command, FlagSource, Node, Redirect, Span, Target, Word};
pub use variables::Variables;

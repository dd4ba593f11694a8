//! A line without its values.
//!
//! No list of patterns finds every secret, so only what is known to be harmless is kept:
//!
//! | Line | Shape |
//! |---|---|
//! | `cd web && npm run lint` | the same |
//! | `pytest -x tests/test_cart.py::test_total` | the same |
//! | `DB_URL=postgres://a:b@c/d ./migrate --to 2031` | `DB_URL=… ./migrate --to …` |
//! | `echo hunter2 \| docker login -u bob --password-stdin` | `echo … \| docker login -u … --password-stdin` |
//! | `curl https://api.example/bot123/getMe` | `curl https://api.example/…` |

mod arguments;
mod harmless;
mod writer;

pub use harmless::{is_file_name, is_harmless_word, origin_of};

use super::{Plan, Step};
use crate::policy::{Machine, Policy};
use writer::Writer;

/// Stands for what was dropped.
pub const GAP: &str = "…";

#[derive(Debug, Default)]
pub struct Shape {
    pub text: String,
    /// The values that were left out, without their quotes.
    pub dropped: Vec<String>,
    commands: Vec<Place>,
}

/// Where a command starts.
#[derive(Debug)]
struct Place {
    in_line: usize,
    in_shape: usize,
}

impl Shape {
    pub fn of_line(policy: &Policy, machine: Machine, plan: &Plan<'_>, line: &str) -> Self {
        let mut writer = Writer::new(policy, machine);
        writer.line(&plan.script, line);
        writer.shape
    }

    pub fn of_parts(text: String, dropped: Vec<String>) -> Self {
        Self {
            text,
            dropped,
            commands: Vec::new(),
        }
    }

    /// The text. If its first `limit` characters would not show a step, it starts at that step's command.
    pub fn showing(&self, step: Option<&Step<'_>>, limit: usize) -> String {
        let earlier = |step: &Step<'_>| self.commands.iter().rfind(|place| place.in_line <= step.span.start);
        let start = step.and_then(earlier).map_or(0, |place| place.in_shape);
        let (before, from_step) = self.text.split_at(start);
        let is_in_view = self.text.chars().count() <= limit || before.chars().count() <= limit / 2;
        if is_in_view {
            self.text.clone()
        } else {
            format!("{GAP} {from_step}")
        }
    }
}

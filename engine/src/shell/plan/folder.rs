//! Follows `cd` through a line.

use super::args::Args;
use crate::paths;

/// Stands for a folder that depends on how the line ran.
const UNKNOWN: &str = "…";

/// Where the shell is, as a path from where the call began. Each `cd` is assumed to work.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Folder {
    pub path: String,
    /// Where `cd -` and `popd` lead.
    previous: Option<String>,
}

impl Folder {
    pub fn unknown() -> Self {
        Self {
            path: UNKNOWN.into(),
            previous: None,
        }
    }

    /// A `cd` or `pushd` with these arguments.
    pub fn change(&mut self, args: &Args<'_>) {
        match args.operands.first() {
            None => self.enter("~"),
            Some(target) if target.text == "-" => self.go_back(),
            Some(target) => self.enter(&target.text),
        }
    }

    pub fn enter(&mut self, target: &str) {
        let entered = paths::join(&self.path, target);
        self.previous = Some(std::mem::replace(&mut self.path, entered));
    }

    pub fn go_back(&mut self) {
        let previous = self.previous.take().unwrap_or_else(|| UNKNOWN.into());
        self.previous = Some(std::mem::replace(&mut self.path, previous));
    }

    /// Where the shell is if it may be here or there.
    pub fn or(self, other: &Self) -> Self {
        if self.path == other.path { self } else { Self::unknown() }
    }
}

//! Bounds the YAML of all layers together. A thousand small files can each expand to the limit for one.

use crate::{
    limits::{YAML_BYTES, YAML_NODES},
    policy::source::{Code, Place, Problem, Source},
};

/// What the layers read so far come to, with their aliases expanded.
#[derive(Debug, Default)]
pub struct Budget {
    nodes: usize,
    bytes: usize,
}

impl Budget {
    /// Whether the limit has been reported, so that later layers need not be looked at.
    pub(super) fn is_spent(&self) -> bool {
        self.nodes > YAML_NODES || self.bytes > YAML_BYTES
    }

    /// Counts a file before it is expanded.
    pub(super) fn spend_on(&mut self, source: &Source) -> Result<(), Box<Problem>> {
        let index = source.index();
        self.nodes += index.nodes;
        self.bytes += index.bytes;
        if !self.is_spent() {
            return Ok(());
        }
        let limit = format!("{YAML_NODES} values or {} MiB", YAML_BYTES >> 20);
        let message = format!("with this file and all aliases expanded, the policy is past the limit of {limit}");
        let help = "use fewer rules or aliases";
        Err(Problem::new(Code::Limit, Place::whole_file(source.name()), message, help).into())
    }
}

//! What a preview of a call may keep.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is known to be harmless in a call. All else in it is dropped.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PreviewFacts {
    /// Programs whose operands are all files. Those with `input` need no entry.
    pub take_files: BTreeSet<String>,
    /// Programs whose operands are files or test ids, and whose flags may take anything.
    pub take_sources: BTreeSet<String>,
    /// Programs that are given paths and test ids among other things. Only what looks like one is kept.
    pub take_paths: BTreeSet<String>,
    /// Subcommands after which nothing is a path, since values follow.
    pub take_values: BTreeSet<String>,
    /// Extensions that mark a word as a file's name.
    pub extensions: BTreeSet<String>,
    /// Words too common to be anyone's secret: subcommands, flags, folders and the words of messages. In lower case.
    pub words: BTreeSet<String>,
    /// Keys of other tools' arguments that hold a file's path.
    pub path_keys: BTreeSet<String>,
    /// How a line starts that names a frame of a traceback, where the frames stand before the message.
    pub frames: Vec<String>,
}

impl PreviewFacts {
    pub fn is_common_word(&self, word: &str) -> bool {
        self.words.contains(word) || self.words.contains(&word.to_ascii_lowercase())
    }
}

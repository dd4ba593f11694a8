//! What a host adds to the reading of policy files.

use serde_json::Value;

/// How a host's own configuration looks, for when a user copies it into a policy file. The default adds nothing.
#[derive(Debug, Default, Clone, Copy)]
pub struct Conventions {
    /// A key under which a whole layer may stand, because it does so in the host's configuration.
    pub heading: Option<&'static str>,
    /// The keys that the host reads itself, and takes out of its top layer.
    pub host_keys: &'static [HostKey],
    /// The host's files that a user may mistake for policy files.
    pub lookalikes: &'static [Lookalike],
}

/// A top-level key that is the host's, and no layer's.
#[derive(Debug)]
pub struct HostKey {
    /// The key.
    pub name: &'static str,
    /// The help when a file sets it.
    pub if_misplaced: &'static str,
    /// The help when it is still in the top layer, which means that the host could not read its value.
    pub if_wrong_type: &'static str,
}

/// A kind of file that is refused with one problem, in place of one for each of its keys.
#[derive(Debug)]
pub struct Lookalike {
    /// Whether a parsed file is of this kind.
    pub matches: fn(&Value) -> bool,
    /// What the file is.
    pub message: &'static str,
    /// How to make a policy file of it.
    pub help: &'static str,
}

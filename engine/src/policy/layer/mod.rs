//! From the bytes of one policy file to typed rules.
//!
//! ```text
//! bytes -> decode -> text -> yaml -> JSON -> validate -> valid JSON -> Layer
//! ```
//!
//! [`Reader`] takes these steps. Each reports what is wrong and passes on what it can, so that one run finds every
//! problem. [`slips`] and [`violations`] have the words.

mod budget;
mod conventions;
mod decode;
mod reader;
mod schema;
mod slips;
mod to_json;
mod validate;
mod violations;
mod yaml;

use std::sync::LazyLock;

pub use budget::Budget;
pub use conventions::{Conventions, HostKey, Lookalike};
pub use reader::{Authority, Reader};
pub use schema::schema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::policy::{
    format::Rules,
    source::{Origin, Source},
};

/// The valid parts of one policy file.
#[derive(Debug)]
pub struct Layer {
    pub origin: Origin,
    pub json: Map<String, Value>,
    pub rules: Rules,
}

/// The built-in layer as it was at build time. A test holds it to its files, so start-up checks nothing.
pub static EMBEDDED: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    const FILES: &[EmbeddedFile] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
    FILES.iter().filter_map(EmbeddedFile::layer).collect()
});

/// One file of `rules/builtin`, as `build.rs` writes it.
struct EmbeddedFile {
    name: &'static str,
    yaml: &'static str,
    json: &'static str,
}

impl EmbeddedFile {
    fn layer(&self) -> Option<Layer> {
        let source = Source::new(self.name, self.yaml);
        let json = serde_json::from_str(self.json).ok()?;
        Layer::typed(Origin::root(&source), json).ok()
    }
}

impl Layer {
    fn typed(origin: Origin, json: Map<String, Value>) -> serde_json::Result<Self> {
        Ok(Self {
            rules: Rules::deserialize(&json)?,
            origin,
            json,
        })
    }

    /// The keys that hold one value, where a later layer wins.
    pub fn scalars(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.json
            .iter()
            .filter(|(_, value)| !value.is_array() && !value.is_object())
    }

    /// The valid entries of one of this layer's lists, each with its place.
    pub fn entries<'l, T>(&'l self, key: &'l str, list: &'l [Option<T>]) -> impl Iterator<Item = (Origin, &'l T)> {
        list.iter().enumerate().filter_map(move |(position, entry)| {
            let entry = entry.as_ref()?;
            let origin = self.origin.at(format_args!("{key}/{position}"));
            Some((origin, entry))
        })
    }
}

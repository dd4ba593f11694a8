//! From the bytes of one policy file to typed rules: decode, guard, parse, validate.

mod schema;
mod slips;
mod violations;
mod yaml;

use std::sync::{Arc, LazyLock};

pub use schema::schema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::policy::{
    format::{BUILTIN_KEYS, Rules},
    source::{Code, Origin, Problem, Source},
};

/// Where a layer comes from, which alone decides what it may say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    Builtin,
    User,
}

/// The valid parts of one policy file.
#[derive(Debug)]
pub struct Layer {
    pub origin: Origin,
    pub json: Map<String, Value>,
    pub rules: Rules,
}

/// The built-in layer as it was at build time. A test holds it to its files, so start-up checks nothing.
pub static EMBEDDED: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
    let layer = |&(name, text, json): &(&str, &'static str, &str)| {
        let mut value = serde_json::from_str(json).ok()?;
        yaml::normalise(&mut value);
        let Value::Object(json) = value else { return None };
        Layer::typed(Origin::root(&Source::new(name, text)), json).ok()
    };
    FILES.iter().filter_map(layer).collect()
});

impl Layer {
    /// Reads as much of a file as is valid, and says what is wrong with the rest.
    pub fn read(name: &str, bytes: &[u8], authority: Authority, problems: &mut Vec<Problem>) -> Option<Self> {
        let source = yaml::decode(name, bytes)
            .map_err(|problem| problems.push(*problem))
            .ok()?;
        let mut found = Vec::new();
        let layer = Self::from_source(&source, authority, &mut found);
        // A slip such as a tab brings a string of baffling errors. The slip is the one to report.
        match slips::in_text(&source).filter(|_| !found.is_empty()) {
            Some(slip) => problems.push(slip),
            None => problems.append(&mut found),
        }
        layer
    }

    fn from_source(source: &Arc<Source>, authority: Authority, problems: &mut Vec<Problem>) -> Option<Self> {
        let mut origin = Origin::root(source);
        let mut value = yaml::parse(source, problems)?;
        // A plugin's `config:` block may be pasted with its heading.
        if let Some(config) = value
            .as_object_mut()
            .filter(|map| map.len() == 1)
            .and_then(|map| map.remove("config"))
        {
            (origin, value) = (origin.at("config"), config);
        }
        if let Some(problem) = slips::in_shape(&origin, &value) {
            problems.push(problem);
            return None;
        }
        let mut json = if let Value::Object(map) = value {
            map
        } else {
            Map::new()
        };
        if authority == Authority::User {
            for key in BUILTIN_KEYS.into_iter().filter(|&key| json.shift_remove(key).is_some()) {
                let message = format!("only the built-in layer may set `{key}`");
                let help =
                    "put rules for your own programs under `extraRules`, or load a built-in layer with `--builtin`";
                problems.push(Problem::new(Code::MisplacedKey, origin.at(key).key(), message, help));
            }
        }
        let json = violations::keep_valid(&origin, json, problems);
        let refuse = |error| {
            Problem::new(
                Code::WrongType,
                origin.place(),
                format!("{error}"),
                "see `policy schema`",
            )
        };
        Self::typed(origin.clone(), json)
            .map_err(|error| problems.push(refuse(error)))
            .ok()
    }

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
        let placed = move |(at, entry): (usize, &'l Option<T>)| {
            Some((self.origin.at(format_args!("{key}/{at}")), entry.as_ref()?))
        };
        list.iter().enumerate().filter_map(placed)
    }
}

//! The steps from a file's bytes to a [`Layer`].

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Budget, Conventions, HostKey, Layer, decode::decode, slips, validate, yaml};
use crate::{
    limits::{PROBLEMS, RULES},
    policy::{
        format::BUILTIN_KEYS,
        source::{Code, Origin, Problem, Source},
    },
};

/// Where a layer comes from, which alone decides what it may say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    Builtin,
    User,
    /// The top layer, which the user wrote in the host's configuration. It may say what a user's file may.
    Host,
}

/// Reads the layers of one authority.
#[derive(Debug, Clone, Copy)]
pub struct Reader {
    pub authority: Authority,
    pub conventions: Conventions,
}

impl Reader {
    /// Reads as much of a file as is valid, and says what is wrong with the rest.
    pub fn read(&self, name: &str, bytes: &[u8], budget: &mut Budget, problems: &mut Vec<Problem>) -> Option<Layer> {
        if budget.is_spent() {
            return None;
        }
        let decoded = decode(name, bytes).and_then(|source| budget.spend_on(&source).map(|()| source));
        let source = match decoded {
            Ok(source) => source,
            Err(problem) => {
                problems.push(*problem);
                return None;
            }
        };
        let mut found = Vec::new();
        let layer = self.read_source(&source, &mut found);
        // A slip such as a tab brings a string of baffling errors. The slip is the one to report.
        if !found.is_empty()
            && let Some(slip) = slips::in_text(&source)
        {
            found = vec![slip];
        }
        found.truncate(PROBLEMS.saturating_sub(problems.len()).max(1));
        problems.append(&mut found);
        layer
    }

    fn read_source(&self, source: &Arc<Source>, problems: &mut Vec<Problem>) -> Option<Layer> {
        let document = yaml::parse(source, problems)?;
        let (origin, value) = self.below_heading(Origin::root(source), document);
        if let Some(problem) = slips::in_shape(&origin, &value, self.conventions.lookalikes) {
            problems.push(problem);
            return None;
        }
        let mut json = match value {
            Value::Object(json) => json,
            _ => Map::new(),
        };
        if let Some(problem) = too_many_rules(&origin, &json) {
            problems.push(problem);
            return None;
        }
        self.remove_reserved_keys(&origin, &mut json, problems);
        let json = validate::keep_valid(&origin, json, problems);

        match Layer::typed(origin.clone(), json) {
            Ok(layer) => Some(layer),
            Err(error) => {
                let help = "see `policy schema`";
                problems.push(Problem::new(Code::WrongType, origin.place(), error.to_string(), help));
                None
            }
        }
    }

    /// What stands under the host's heading, if that is the document's only key. Otherwise the whole document.
    fn below_heading(&self, root: Origin, mut document: Value) -> (Origin, Value) {
        if let Some(heading) = self.conventions.heading
            && let Value::Object(keys) = &mut document
            && keys.len() == 1
            && let Some(body) = keys.remove(heading)
        {
            return (root.at(heading), body);
        }
        (root, document)
    }

    /// Reports and takes out the keys that are the built-in layer's or the host's.
    fn remove_reserved_keys(&self, origin: &Origin, json: &mut Map<String, Value>, problems: &mut Vec<Problem>) {
        if self.authority != Authority::Builtin {
            for key in BUILTIN_KEYS {
                if json.shift_remove(key).is_some() {
                    problems.push(builtin_key_problem(origin, key));
                }
            }
        }
        for key in self.conventions.host_keys {
            if json.shift_remove(key.name).is_some() {
                problems.push(self.host_key_problem(origin, key));
            }
        }
    }

    fn host_key_problem(&self, origin: &Origin, key: &HostKey) -> Problem {
        let place = origin.at(key.name).key();
        if self.authority == Authority::Host {
            let message = format!("`{}` has the wrong type", key.name);
            return Problem::new(Code::WrongType, place, message, key.if_wrong_type);
        }
        let message = format!("a policy file may not set `{}`", key.name);
        Problem::new(Code::MisplacedKey, place, message, key.if_misplaced)
    }
}

/// Asked before validation, which holds all of its errors at once, and can find several in each entry.
fn too_many_rules(origin: &Origin, json: &Map<String, Value>) -> Option<Problem> {
    let entries: usize = json.values().filter_map(Value::as_array).map(Vec::len).sum();
    if entries <= RULES {
        return None;
    }
    let message = format!("this file has {entries} rules; the limit is {RULES}");
    Some(Problem::new(
        Code::Limit,
        origin.place(),
        message,
        "join similar patterns with `|`",
    ))
}

fn builtin_key_problem(origin: &Origin, key: &str) -> Problem {
    let message = format!("only the built-in layer may set `{key}`");
    let help = "put rules for your own programs under `extraRules`, or load a built-in layer with `--builtin`";
    Problem::new(Code::MisplacedKey, origin.at(key).key(), message, help)
}

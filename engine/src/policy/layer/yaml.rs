//! Parses a file's text, and says what is wrong with it as YAML.

use std::sync::Arc;

use serde_json::Value;

use super::{slips, to_json};
use crate::{
    limits::{YAML_BYTES, YAML_DEPTH, YAML_NODES},
    policy::source::{Code, Place, Problem, Source, YamlError},
};

pub fn parse(source: &Arc<Source>, problems: &mut Vec<Problem>) -> Option<Value> {
    let errors = &source.index().errors;
    for (span, error) in errors {
        problems.push(describe(source.place(span.clone()), error));
    }
    let parsed = if errors.is_empty() {
        to_json::convert(source.text())
    } else if errors.iter().all(|(_, error)| error.is_duplicate_key()) {
        with_last_key_winning(source.text())
    } else {
        return None;
    };
    match parsed {
        Ok(value) => Some(value),
        Err(error) => {
            let at = error.location().map_or(0, |location| location.index());
            problems.push(slips::explain(source.place(at..at), &error.to_string()));
            None
        }
    }
}

/// With a key repeated the policy is invalid already. It is read only to find its other problems.
fn with_last_key_winning(text: &str) -> Result<Value, serde_yaml::Error> {
    let mut value = serde_yaml::from_str(text)?;
    to_json::normalise(&mut value);
    Ok(value)
}

fn describe(place: Place, error: &YamlError) -> Problem {
    match error {
        YamlError::Syntax(message) => slips::explain(place, message),
        YamlError::DuplicateKey { first } => {
            let first = place.source.place(first.clone());
            let message = format!("`{}` is set twice", place.text());
            let help = "keep one, or join the two lists";
            Problem::new(Code::DuplicateKey, place, message, help).with(first, "first set here")
        }
        YamlError::SecondDocument => {
            let message = "a second YAML document starts here";
            Problem::new(Code::Syntax, place, message, "remove the `---`, or use two files")
        }
        YamlError::TooDeep => {
            let message = format!("values are nested deeper than the limit of {YAML_DEPTH}");
            Problem::new(Code::Limit, place, message, "no policy needs more than five levels")
        }
        YamlError::TooLarge => {
            let limit = format!("{YAML_NODES} values or {} MiB", YAML_BYTES >> 20);
            let message = format!("with its aliases expanded, the file is past the limit of {limit}");
            Problem::new(Code::Limit, place, message, "use fewer rules or aliases")
        }
    }
}

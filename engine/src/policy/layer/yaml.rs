//! Bytes to text, and text to a JSON value.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::slips;
use crate::{
    limits::{FILE_BYTES, YAML_BYTES, YAML_DEPTH, YAML_NODES},
    policy::source::{Code, Fault, Problem, Source},
};

pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Box<Problem>> {
    if bytes.len() > FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", FILE_BYTES >> 20);
        return Err(Problem::new(
            Code::Limit,
            Source::new(name, "").place(0..0),
            message,
            "split it into several",
        )
        .into());
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(name, text.replace("\r\n", "\n").replace('\r', "\n"));
    let is_garbled = |c: char| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
    let is_unprintable = |c: char| c.is_control() && c != '\n' && c != '\t';
    let (at, message, help) = match (source.text().find(is_garbled), source.text().find(is_unprintable)) {
        (Some(at), _) => (
            at,
            "the file is not UTF-8 text",
            "save it as UTF-8, or as UTF-16 with a byte-order mark",
        ),
        (None, Some(at)) => (
            at,
            "YAML allows no control character",
            "delete it; colour codes are taken off output before it is matched",
        ),
        (None, None) => return Ok(source),
    };
    Err(Problem::new(Code::Encoding, source.place(at..at), message, help).into())
}

pub fn parse(source: &Arc<Source>, problems: &mut Vec<Problem>) -> Option<Value> {
    let faults = &source.index().faults;
    problems.extend(faults.iter().map(|(span, fault)| describe(source, span.clone(), fault)));
    if faults
        .iter()
        .any(|(_, fault)| !matches!(fault, Fault::DuplicateKey { .. }))
    {
        return None;
    }
    // With a key repeated the policy is invalid already. It is read, last key winning, only to find the other problems.
    let read = if faults.is_empty() {
        load(source.text())
    } else {
        serde_yaml::from_str(source.text())
    };
    let refuse = |error: serde_yaml::Error| {
        let at = error.location().map_or(0, |location| location.index());
        problems.push(describe(source, at..at, &Fault::Syntax(error.to_string())));
    };
    let mut value = read.map_err(refuse).ok()?;
    normalise(&mut value);
    Some(value)
}

fn load(text: &str) -> Result<Value, serde_yaml::Error> {
    for document in serde_yaml::Deserializer::from_str(text) {
        let mut yaml = serde_yaml::Value::deserialize(document)?;
        if !yaml.is_null() {
            // One pass leaves the merge keys of what it merged in.
            for _ in 0..if text.contains("<<") { YAML_DEPTH } else { 0 } {
                yaml.apply_merge()?;
            }
            return Value::deserialize(yaml);
        }
    }
    Ok(Value::Null)
}

/// A key with nothing after it is as good as absent, and `3.0` is 3 to the schema but not to serde.
pub fn normalise(value: &mut Value) {
    match value {
        Value::Object(map) => {
            map.retain(|_, value| !value.is_null());
            map.values_mut().for_each(normalise);
        }
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0) {
                *value = Value::from(whole as i64);
            }
        }
        _ => {}
    }
}

fn describe(source: &Arc<Source>, span: std::ops::Range<usize>, fault: &Fault) -> Problem {
    let place = source.place(span);
    match fault {
        Fault::Syntax(message) => slips::explain(place, message),
        Fault::DuplicateKey { first } => {
            let message = format!("`{}` is set twice", place.text());
            Problem::new(Code::DuplicateKey, place, message, "keep one, or join the two lists")
                .with(source.place(first.clone()), "first set here")
        }
        Fault::SecondDocument => Problem::new(
            Code::Syntax,
            place,
            "a second YAML document starts here",
            "remove the `---`, or use two files",
        ),
        Fault::TooDeep => {
            let message = format!("values are nested deeper than the limit of {YAML_DEPTH}");
            Problem::new(Code::Limit, place, message, "no policy needs more than five levels")
        }
        Fault::TooLarge => {
            let limit = format!("{YAML_NODES} values or {} MiB", YAML_BYTES >> 20);
            let message = format!("with its aliases expanded, the file is past the limit of {limit}");
            Problem::new(Code::Limit, place, message, "use fewer aliases, or split the file")
        }
    }
}

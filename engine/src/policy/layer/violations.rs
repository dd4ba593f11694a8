//! Words each violation of the schema for someone who edits YAML.

use jsonschema::{ValidationError, error::ValidationErrorKind as Violation};
use serde_json::{Map, Value};

use super::schema::schema;
use crate::policy::source::{Code, Origin, Problem};

/// How alike two keys must be, from 0 to 1, for one to be taken as a misspelling of the other.
const LEAST_LIKENESS: f64 = 0.8;
/// Comparing takes quadratic time, and no key of ours is this long.
const COMPARED_CHARS: usize = 64;

pub fn unknown_top_level_key(file: &Origin, key: &str) -> Problem {
    let help = did_you_mean(key, schema()).unwrap_or_else(|| "`policy schema` lists the keys".into());
    unknown_key(file, key, &help)
}

pub fn unknown_inner_key(parent: &Origin, key: &str, subschema: &Value) -> Problem {
    if let Some(help) = did_you_mean(key, subschema) {
        return unknown_key(parent, key, &help);
    }
    if keys_of(schema()).any(|known| known == key) {
        return unknown_key(parent, key, "it belongs at the top level; unindent it");
    }
    let known: Vec<&str> = keys_of(subschema).collect();
    unknown_key(parent, key, &format!("the keys here are {}", known.join(", ")))
}

fn unknown_key(parent: &Origin, key: &str, help: &str) -> Problem {
    let place = parent.at_key(key).key();
    Problem::new(Code::UnknownKey, place, format!("unknown key `{key}`"), help)
}

/// `None` if another violation of the same value says it better.
pub fn describe(at: &Origin, error: &ValidationError<'_>, subschema: &Value) -> Option<Problem> {
    let value: &Value = error.instance();
    match error.kind() {
        Violation::Required { property } => missing_key(at, property.as_str()?, value, subschema),
        // The violation of `enum` lists the choices.
        Violation::Type { .. } if subschema.get("enum").is_some() => None,
        Violation::Type { .. } => Some(wrong_type(at, value, subschema)),
        _ => Some(bad_value(at, error)),
    }
}

fn missing_key(at: &Origin, key: &str, mapping: &Value, subschema: &Value) -> Option<Problem> {
    // A misspelt key is reported once, as unknown.
    let mut given = mapping.as_object()?.keys();
    if given.any(|given| nearest_key(given, subschema) == Some(key)) {
        return None;
    }
    let description = subschema.pointer(&format!("/properties/{key}/description"));
    let description = description.and_then(Value::as_str).unwrap_or_default();
    let message = format!("`{key}` is missing");
    let help = format!("add `{key}`. {description}");
    Some(Problem::new(Code::MissingKey, at.place(), message, help))
}

fn wrong_type(at: &Origin, found: &Value, subschema: &Value) -> Problem {
    let json_type = subschema.get("type").and_then(Value::as_str).unwrap_or_default();
    let wanted = match json_type {
        "boolean" => "`true` or `false`",
        "integer" => "a whole number",
        "array" => "a list",
        "string" => "text",
        _ => "a mapping",
    };
    let help = match json_type {
        "boolean" => "write `true` or `false`, without quotes; `yes`, `no`, `on` and `off` are text",
        "integer" => "write digits only, without quotes or a unit",
        "array" if found.is_object() => "start each entry with `- `",
        "array" => "put it in brackets, as in `[a, b]`",
        "string" if found.is_object() => "put quotes around it, because `: ` starts a mapping",
        "string" => "put quotes around it",
        _ => "write `key: value` pairs here; `policy schema` lists the keys",
    };
    let message = format!("expected {wanted}, found {}", name_of(found));
    Problem::new(Code::WrongType, at.place(), message, help)
}

fn bad_value(at: &Origin, error: &ValidationError<'_>) -> Problem {
    let value: &Value = error.instance();
    let problem = |message: &str, help: &str| Problem::new(Code::BadValue, at.place(), message, help);
    match error.kind() {
        Violation::Enum { options } => {
            let message = format!("{} is not allowed here", name_of(value));
            problem(&message, &format!("use one of {}", listed(options)))
        }
        Violation::Minimum { limit } => problem(&format!("`{value}` is too small"), &format!("the least is {limit}")),
        Violation::Maximum { limit } => problem(&format!("`{value}` is too large"), &format!("the most is {limit}")),
        Violation::MinLength { .. } => problem("this text is empty", "write something here"),
        Violation::MaxLength { limit } => problem("this text is too long", &format!("the most is {limit} characters")),
        _ => problem(&error.to_string(), "see `policy schema`"),
    }
}

fn listed(options: &Value) -> String {
    let options = options.as_array().into_iter().flatten();
    let names: Vec<&str> = options.filter_map(Value::as_str).collect();
    names.join(", ")
}

fn name_of(value: &Value) -> String {
    match value {
        Value::Null => "nothing".into(),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "a mapping".into(),
        Value::String(text) => format!("the text `{text}`"),
        scalar => format!("`{scalar}`"),
    }
}

fn keys_of(subschema: &Value) -> impl Iterator<Item = &str> {
    let properties = subschema.get("properties").and_then(Value::as_object);
    properties.into_iter().flat_map(Map::keys).map(String::as_str)
}

fn did_you_mean(key: &str, subschema: &Value) -> Option<String> {
    let nearest = nearest_key(key, subschema)?;
    Some(format!("did you mean `{nearest}`?"))
}

fn nearest_key<'s>(given: &str, subschema: &'s Value) -> Option<&'s str> {
    let given: String = given.chars().take(COMPARED_CHARS).collect();
    let given = given.to_lowercase();
    let likeness = |key: &str| strsim::jaro_winkler(&given, &key.to_lowercase());
    keys_of(subschema)
        .filter(|key| likeness(key) > LEAST_LIKENESS)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

//! Validates a file against the schema, and words each violation for someone who edits YAML.

use std::sync::LazyLock;

use jsonschema::{ValidationError, Validator, error::ValidationErrorKind as Violation};
use serde_json::{Map, Value};

use super::schema::schema;
use crate::policy::{
    format::{ROW, ROW_KEYS},
    source::{Code, Origin, Problem},
};

/// Reports what breaks the schema and takes it out, so that the rest can still be checked.
pub fn keep_valid(origin: &Origin, json: Map<String, Value>, problems: &mut Vec<Problem>) -> Map<String, Value> {
    static VALIDATOR: LazyLock<Option<Validator>> = LazyLock::new(|| jsonschema::draft7::new(schema()).ok());
    if json.is_empty() {
        return json;
    }
    let mut file = Value::Object(json);
    let (mut unknown_keys, mut broken) = (Vec::new(), Vec::new());
    for error in VALIDATOR.iter().flat_map(|validator| validator.iter_errors(&file)) {
        let pointer = error.instance_path().to_string();
        let at = pointer.strip_prefix('/').map_or(origin.clone(), |path| origin.at(path));
        let rule = error
            .schema_path()
            .as_str()
            .rsplit_once('/')
            .and_then(|(parent, _)| schema().pointer(parent));
        let rule = rule.unwrap_or(&Value::Null);
        if let Violation::AdditionalProperties { unexpected } = error.kind() {
            problems.extend(
                unexpected
                    .iter()
                    .map(|key| unknown_key(&at, key, rule, pointer.is_empty())),
            );
            unknown_keys.extend(unexpected.iter().map(|key| (pointer.clone(), key.clone())));
        } else {
            problems.extend(describe(&at, &error, rule));
            broken.push(pointer);
        }
    }
    for (pointer, key) in unknown_keys {
        file.pointer_mut(&pointer)
            .and_then(Value::as_object_mut)
            .map(|parent| parent.swap_remove(&key));
    }
    let Value::Object(mut json) = file else {
        return Map::new();
    };
    for pointer in broken {
        let mut steps = pointer.split('/').skip(1);
        let (key, entry) = (
            steps.next().unwrap_or_default(),
            steps.next().and_then(|at| at.parse::<usize>().ok()),
        );
        match entry.and_then(|at| json.get_mut(key)?.get_mut(at)) {
            Some(entry) => *entry = Value::Null,
            None => drop(json.shift_remove(key)),
        }
    }
    json
}

fn unknown_key(parent: &Origin, key: &str, rule: &Value, top_level: bool) -> Problem {
    let place = parent.at(key.replace('~', "~0").replace('/', "~1")).key();
    if top_level && ROW_KEYS.contains(&key) && parent.file() == ROW {
        let help = "`rules` is a list of paths; `builtin` and `ledger` are one path each";
        return Problem::new(Code::WrongType, place, format!("`{key}` has the wrong type"), help);
    }
    if top_level && ROW_KEYS.contains(&key) {
        let help = match key {
            "rules" => {
                "rules for your programs go under `extraRules`; paths go in the plugin's row or `--rules`".into()
            }
            _ => format!("set it in the plugin's row, or pass `--{key}`"),
        };
        return Problem::new(
            Code::MisplacedKey,
            place,
            format!("a policy file may not set `{key}`"),
            help,
        );
    }
    let known: Vec<&str> = properties(rule).collect();
    let help = match nearest(key, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if !top_level && properties(schema()).any(|name| name == key) => {
            "it belongs at the top level; unindent it".into()
        }
        None if top_level => "`policy schema` lists the keys".into(),
        None => format!("the keys here are {}", known.join(", ")),
    };
    Problem::new(Code::UnknownKey, place, format!("unknown key `{key}`"), help)
}

fn describe(at: &Origin, error: &ValidationError<'_>, rule: &Value) -> Option<Problem> {
    let value = &**error.instance();
    let (code, message, help) = match error.kind() {
        Violation::Required { property } => {
            let key = property.as_str()?;
            // A misspelt key is reported once, as unknown.
            let known: Vec<&str> = properties(rule).collect();
            if value
                .as_object()?
                .keys()
                .any(|given| nearest(given, &known) == Some(key))
            {
                return None;
            }
            let about = rule
                .pointer(&format!("/properties/{key}/description"))
                .and_then(Value::as_str);
            (
                Code::MissingKey,
                format!("`{key}` is missing"),
                format!("add `{key}`. {}", about.unwrap_or_default()),
            )
        }
        Violation::Type { .. } if rule.get("enum").is_some() => return None,
        Violation::Type { .. } => {
            let (wanted, help) = wrong_type(rule.get("type").and_then(Value::as_str).unwrap_or_default(), value);
            (
                Code::WrongType,
                format!("expected {wanted}, found {}", name_of(value)),
                help.into(),
            )
        }
        Violation::Enum { options } => {
            let options: Vec<&str> = options
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .collect();
            (
                Code::BadValue,
                format!("{} is not allowed here", name_of(value)),
                format!("use one of {}", options.join(", ")),
            )
        }
        Violation::Minimum { limit } => (
            Code::BadValue,
            format!("`{value}` is too small"),
            format!("the least is {limit}"),
        ),
        Violation::Maximum { limit } => (
            Code::BadValue,
            format!("`{value}` is too large"),
            format!("the most is {limit}"),
        ),
        Violation::MinLength { .. } => (
            Code::BadValue,
            "this text is empty".into(),
            "write something here".into(),
        ),
        Violation::MaxLength { limit } => (
            Code::BadValue,
            "this text is too long".into(),
            format!("the most is {limit} characters"),
        ),
        _ => (Code::BadValue, error.to_string(), "see `policy schema`".into()),
    };
    Some(Problem::new(code, at.place(), message, help))
}

fn wrong_type(wanted: &str, found: &Value) -> (&'static str, &'static str) {
    match (wanted, found) {
        ("boolean", _) => (
            "`true` or `false`",
            "write `true` or `false`, without quotes; `yes`, `no`, `on` and `off` are text",
        ),
        ("integer", _) => ("a whole number", "write digits only, without quotes or a unit"),
        ("array", Value::Object(_)) => ("a list", "start each entry with `- `"),
        ("array", _) => ("a list", "put it in brackets, as in `[a, b]`"),
        ("string", Value::Object(_)) => ("text", "put quotes around it, because `: ` starts a mapping"),
        ("string", _) => ("text", "put quotes around it"),
        _ => (
            "a mapping",
            "write `key: value` pairs here; `policy schema` lists the keys",
        ),
    }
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

fn properties(rule: &Value) -> impl Iterator<Item = &str> {
    rule.get("properties")
        .and_then(Value::as_object)
        .into_iter()
        .flat_map(Map::keys)
        .map(String::as_str)
}

fn nearest<'n>(key: &str, names: &[&'n str]) -> Option<&'n str> {
    let key = key.chars().take(64).collect::<String>().to_lowercase();
    let scored = names
        .iter()
        .map(|name| (strsim::jaro_winkler(&key, &name.to_lowercase()), *name));
    scored
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

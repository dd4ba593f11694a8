//! Validates a file against the schema, and takes out what breaks it so that the rest can still be checked.

use std::sync::LazyLock;

use jsonschema::{ValidationError, Validator, error::ValidationErrorKind};
use serde_json::{Map, Value};

use super::{schema::schema, violations};
use crate::policy::source::{Origin, Problem};

static VALIDATOR: LazyLock<Option<Validator>> = LazyLock::new(|| jsonschema::draft7::new(schema()).ok());

/// What has to go from a file. Places are JSON pointers.
enum Removal {
    UnknownKey { parent: String, key: String },
    BadValue { pointer: String },
}

pub fn keep_valid(origin: &Origin, json: Map<String, Value>, problems: &mut Vec<Problem>) -> Map<String, Value> {
    // An empty file is not worth building the validator for.
    if json.is_empty() {
        return json;
    }
    let mut file = Value::Object(json);
    for removal in report_violations(origin, &file, problems) {
        match removal {
            Removal::UnknownKey { parent, key } => remove_key(&mut file, &parent, &key),
            Removal::BadValue { pointer } => remove_holder(&mut file, &pointer),
        }
    }
    match file {
        Value::Object(json) => json,
        _ => Map::new(),
    }
}

fn report_violations(origin: &Origin, file: &Value, problems: &mut Vec<Problem>) -> Vec<Removal> {
    let mut removals = Vec::new();
    let Some(validator) = VALIDATOR.as_ref() else {
        return removals;
    };
    for error in validator.iter_errors(file) {
        let pointer = error.instance_path().to_string();
        let at = origin.at_pointer(&pointer);
        let subschema = subschema_of(&error);
        let ValidationErrorKind::AdditionalProperties { unexpected } = error.kind() else {
            problems.extend(violations::describe(&at, &error, subschema));
            removals.push(Removal::BadValue { pointer });
            continue;
        };
        for key in unexpected {
            if pointer.is_empty() {
                problems.push(violations::unknown_top_level_key(&at, key));
            } else {
                problems.push(violations::unknown_inner_key(&at, key, subschema));
            }
            removals.push(Removal::UnknownKey {
                parent: pointer.clone(),
                key: key.clone(),
            });
        }
    }
    removals
}

/// The part of the schema that describes the value. An error's own path goes one step further, to the keyword.
fn subschema_of(error: &ValidationError<'_>) -> &'static Value {
    let Some((parent, _keyword)) = error.schema_path().as_str().rsplit_once('/') else {
        return &Value::Null;
    };
    schema().pointer(parent).unwrap_or(&Value::Null)
}

fn remove_key(file: &mut Value, parent: &str, key: &str) {
    if let Some(Value::Object(mapping)) = file.pointer_mut(parent) {
        // The order no longer matters, and keeping it would take quadratic time for a file of unknown keys.
        mapping.swap_remove(key);
    }
}

/// Takes out the list entry that holds a bad value, or else the whole top-level key.
fn remove_holder(file: &mut Value, pointer: &str) {
    let mut steps = pointer.split('/').skip(1);
    let key = steps.next().unwrap_or_default();
    if let Some(step) = steps.next()
        && let Ok(position) = step.parse::<usize>()
        && let Some(list) = file.get_mut(key)
        && let Some(entry) = list.get_mut(position)
    {
        // A gap keeps the later entries at the positions by which their places are found.
        *entry = Value::Null;
        return;
    }
    remove_key(file, "", key);
}

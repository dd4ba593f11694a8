//! The shape of a call to a tool that is no shell: its arguments' keys, and a file's path.

use serde_json::Value;

use crate::{
    policy::format::PreviewFacts,
    shell::{GAP, Shape, is_file_name, origin_of},
};

pub fn shape_of_arguments(known: &PreviewFacts, mut arguments: Value) -> Shape {
    let mut dropped = Vec::new();
    drop_values(known, "", &mut arguments, &mut dropped);
    Shape::of_parts(arguments.to_string(), dropped)
}

fn drop_values(known: &PreviewFacts, key: &str, value: &mut Value, dropped: &mut Vec<String>) {
    match value {
        Value::Null | Value::Bool(_) => {}
        Value::Number(number) => {
            dropped.push(number.to_string());
            *value = GAP.into();
        }
        Value::String(path) if known.path_keys.contains(key) && is_file_name(path) => {}
        Value::String(text) => {
            let kept = origin_of(text).unwrap_or_else(|| GAP.into());
            dropped.push(std::mem::replace(text, kept));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| drop_values(known, key, item, dropped)),
        Value::Object(entries) => {
            for (key, item) in entries {
                drop_values(known, key, item, dropped);
            }
        }
    }
}

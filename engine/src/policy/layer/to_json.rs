//! YAML text to the JSON value that the schema describes.
//!
//! `build.rs` includes this file too, so that the embedded layer is read as any other. It can use nothing of the crate.

use serde::Deserialize;
use serde_json::Value;
use serde_yaml::Value as Yaml;

/// The first document that is not empty, with its merge keys applied.
pub fn convert(text: &str) -> Result<Value, serde_yaml::Error> {
    let mut yaml = first_document(text)?;
    // One pass leaves the merge keys of what it merged in.
    while has_merge_key(&yaml) {
        yaml.apply_merge()?;
    }
    let mut json = Value::deserialize(yaml)?;
    normalise(&mut json);
    Ok(json)
}

fn first_document(text: &str) -> Result<Yaml, serde_yaml::Error> {
    for document in serde_yaml::Deserializer::from_str(text) {
        let yaml = Yaml::deserialize(document)?;
        if !yaml.is_null() {
            return Ok(yaml);
        }
    }
    Ok(Yaml::Null)
}

/// Looks only where `apply_merge` does, so that each pass uses up a key and the passes end.
fn has_merge_key(yaml: &Yaml) -> bool {
    match yaml {
        Yaml::Mapping(mapping) => mapping.contains_key("<<") || mapping.values().any(has_merge_key),
        Yaml::Sequence(items) => items.iter().any(has_merge_key),
        Yaml::Tagged(tagged) => has_merge_key(&tagged.value),
        _ => false,
    }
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
            if let Some(float) = number.as_f64()
                && float.fract() == 0.0
            {
                *value = Value::from(float as i64);
            }
        }
        _ => {}
    }
}

//! The JSON schema of a policy file, generated from the types in `format`.

use std::sync::LazyLock;

use schemars::{generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::policy::format::PolicyFile;

/// The schema that files are validated against, and that editors use to complete keys.
pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(generate);
    &SCHEMA
}

fn generate() -> Value {
    let mut settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
    // An error inside a `$ref` under `anyOf` would lose its path.
    settings.inline_subschemas = true;
    let mut schema = settings.into_generator().into_root_schema_for::<PolicyFile>();
    // Every key is optional in a file, because the built-in layer has the defaults.
    schema.remove("required");
    schema.to_value()
}

/// Drops what describes the Rust types and not the file.
fn tidy(schema: &mut schemars::Schema) {
    schema.remove("default");
    schema.remove("format");
    // An `Option` has the type `[T, "null"]`, but a key without a value is gone before a file is validated.
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(first) = types.first().cloned()
    {
        schema.insert("type".into(), first);
    }
}

//! Takes the three path keys out of a plugin's row. The rest of the row is a layer like any file.

use std::path::PathBuf;

use policy_engine::{Ledger, Locations, TopLayer};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Home;

/// The name that the row goes by in messages.
const NAME: &str = "the plugin's config";

/// The policy and the ledger that a row asks for.
pub fn read(row: &str, home: &Home) -> (Locations, Ledger) {
    // What is not JSON goes on as text, which the engine reports as no mapping.
    let mut row: Value = serde_json::from_str(row).unwrap_or_else(|_| row.into());
    let defaults = home.policy_home();

    let mut locations = defaults.locations();
    if let Some(path) = take::<PathBuf>(&mut row, "builtin") {
        locations.builtin = Some(home.resolve(&path));
    }
    if let Some(paths) = take::<Vec<PathBuf>>(&mut row, "rules") {
        locations.rules = paths.iter().map(|path| home.resolve(path)).collect();
        locations.rules_are_optional = false;
    }
    let ledger = match take::<PathBuf>(&mut row, "ledger") {
        Some(path) => home.resolve(&path),
        None => defaults.ledger(),
    };
    locations.top = top_layer(&row);
    (locations, Ledger::at(ledger))
}

fn top_layer(row: &Value) -> Option<TopLayer> {
    if row.is_null() || row.as_object().is_some_and(serde_json::Map::is_empty) {
        return None;
    }
    Some(TopLayer {
        name: NAME.into(),
        text: format!("{row:#}"),
    })
}

/// A value of the wrong type stays in the row, where it is reported with its place.
fn take<T: DeserializeOwned>(row: &mut Value, key: &str) -> Option<T> {
    let value = T::deserialize(row.get(key)?).ok()?;
    row.as_object_mut()?.shift_remove(key);
    Some(value)
}

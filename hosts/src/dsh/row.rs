//! Takes the three path keys out of a plugin's row. The rest of the row is a layer like any file.

use std::path::PathBuf;

use policy_engine::{Ledger, Locations};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Home;

/// The policy and the ledger that a row asks for.
pub fn read(row: &str, home: &Home) -> (Locations, Ledger) {
    let mut row: Value = serde_json::from_str(row).unwrap_or_else(|_| row.into());
    let mut locations = home.locations();
    locations.builtin = take::<PathBuf>(&mut row, "builtin").map(|path| home.resolve(&path));
    if let Some(paths) = take::<Vec<PathBuf>>(&mut row, "rules") {
        locations.rules = paths.iter().map(|path| home.resolve(path)).collect();
        locations.rules_are_optional = false;
    }
    let ledger = take::<PathBuf>(&mut row, "ledger").map_or_else(|| home.ledger(), |path| home.resolve(&path));
    let is_empty = row.is_null() || row.as_object().is_some_and(serde_json::Map::is_empty);
    locations.row = (!is_empty).then(|| format!("{row:#}"));
    (locations, Ledger::at(ledger))
}

/// A value of the wrong type stays in the row, where it is reported with its place.
fn take<T: DeserializeOwned>(row: &mut Value, key: &str) -> Option<T> {
    let value = T::deserialize(row.get(key)?).ok()?;
    row.as_object_mut()?.shift_remove(key);
    Some(value)
}

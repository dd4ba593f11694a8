//! Takes the three path keys out of a plugin's row. The rest of the row is a layer like any file.

use std::path::PathBuf;

use policy_engine::{Ledger, Loaded, Locations, TopLayer};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Home, PolicyHome};

/// The name that the row goes by in messages.
const NAME: &str = "the plugin's config";

/// The policy and the ledger that a row asks for, or if it is invalid, that the profile's last good row asked for.
///
/// `profile` tells this row from the others in the same home. Without it no row is kept.
pub fn read(row: &str, home: &Home, profile: Option<&str>) -> (Locations, Ledger) {
    let defaults = home.policy_home();
    let (mut locations, ledger) = parse(row, home, &defaults);
    let Some(profile) = profile else {
        return (locations, ledger);
    };
    let last_good = defaults.last_good();
    let good_row = last_good.config(profile);
    if good_row.as_deref() == Some(row) {
        return (locations, ledger);
    }

    let alone = load_row_alone(&locations);
    if alone.is_valid() {
        // For an empty row there is nothing to lose.
        if let Err(problem) = last_good.keep_config(profile, row)
            && !is_empty(&as_json(row))
        {
            locations.config_problems.push(*problem);
        }
        return (locations, ledger);
    }
    let Some(good_row) = good_row else {
        return (locations, ledger);
    };
    let (mut locations, ledger) = parse(&good_row, home, &defaults);
    locations.config_problems = alone.problems;
    (locations, ledger)
}

/// Without its files, whose faults are not the row's. A built-in folder that does not exist is its fault.
fn load_row_alone(locations: &Locations) -> Loaded {
    let alone = Locations {
        builtin: locations.builtin.clone().filter(|folder| !folder.exists()),
        top: locations.top.clone(),
        conventions: locations.conventions,
        ..Locations::default()
    };
    alone.load()
}

fn parse(row: &str, home: &Home, defaults: &PolicyHome) -> (Locations, Ledger) {
    let mut row = as_json(row);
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

/// What is not JSON goes on as text, which the engine reports as no mapping.
fn as_json(row: &str) -> Value {
    serde_json::from_str(row).unwrap_or_else(|_| row.into())
}

fn is_empty(row: &Value) -> bool {
    row.is_null() || row.as_object().is_some_and(serde_json::Map::is_empty)
}

fn top_layer(row: &Value) -> Option<TopLayer> {
    if is_empty(row) {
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

//! Reads an event as hosts and people write it.

use std::fmt;

use bstr::{BString, ByteVec};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::Value;

use super::Event;

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(EventVisitor)
    }
}

/// Checks the keys against one another while the parser still knows its place in the text.
struct EventVisitor;

impl<'de> Visitor<'de> for EventVisitor {
    type Value = Event;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an event object")
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Event, A::Error> {
        // This is the derived function, which `remote = "Self"` keeps out of the trait.
        let event = Event::deserialize(MapAccessDeserializer::new(keys))?;
        if event.tool.is_empty() && !event.start {
            return Err(A::Error::missing_field("tool"));
        }
        Ok(event)
    }
}

/// `null` is the same as absent.
pub fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}

/// Data frames write a column that has gaps as `1.0`.
pub fn whole<'de, D: Deserializer<'de>>(input: D) -> Result<Option<i64>, D::Error> {
    match Option::<f64>::deserialize(input)? {
        Some(number) if number.fract() != 0.0 => Err(D::Error::custom("expected a whole number")),
        number => Ok(number.map(|number| number as i64)),
    }
}

/// Clocks give fractions.
pub fn milliseconds<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u64>, D::Error> {
    let time = Option::<f64>::deserialize(input)?;
    Ok(time.map(|time| time.round() as u64))
}

pub fn lossy<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    let bytes = Option::<BString>::deserialize(input)?;
    Ok(bytes.map(|bytes| Vec::from(bytes).into_string_lossy()))
}

/// A name or a number, which is only ever compared.
pub fn label<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::Null => None,
        Value::String(name) => Some(name),
        other => Some(other.to_string()),
    })
}

/// One of an enum's names, in any letter case.
pub fn any_case<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(input: D) -> Result<T, D::Error> {
    match Option::<String>::deserialize(input)? {
        Some(name) => T::deserialize(Value::String(name.trim().to_lowercase())).map_err(D::Error::custom),
        None => Ok(T::default()),
    }
}

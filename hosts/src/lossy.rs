//! Text from a JavaScript host.

use bstr::{BString, ByteVec};
use serde::Deserialize;

/// A JSON string that may hold half of a surrogate pair, which `String` refuses.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "BString")]
pub struct Lossy(pub String);

impl From<BString> for Lossy {
    fn from(bytes: BString) -> Self {
        Self(Vec::from(bytes).into_string_lossy())
    }
}

impl From<Lossy> for String {
    fn from(text: Lossy) -> Self {
        text.0
    }
}

//! Parts of a payload whose shape depends on the tool. They stay unparsed until that is known.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::lossy::Lossy;

pub type Json = Box<RawValue>;

/// `None` if it is absent or has another shape.
pub fn read<T: DeserializeOwned>(json: Option<&RawValue>) -> Option<T> {
    serde_json::from_str(json?.get()).ok()
}

#[derive(Deserialize)]
struct Block {
    text: Option<Lossy>,
}

/// A string, or the texts in a list of blocks.
pub fn text_of(json: Option<&RawValue>) -> Option<String> {
    if let Some(blocks) = read::<Vec<Block>>(json) {
        let texts: Vec<String> = blocks.into_iter().filter_map(|block| Some(block.text?.0)).collect();
        return Some(texts.join("\n"));
    }
    read::<Lossy>(json).map(String::from)
}

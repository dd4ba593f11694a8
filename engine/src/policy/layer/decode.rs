//! A file's bytes to text.

use std::sync::Arc;

use crate::{
    limits::FILE_BYTES,
    policy::source::{Code, Place, Problem, Source},
};

/// Reads UTF-8, or UTF-16 with a byte-order mark, with any line ends.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Box<Problem>> {
    if bytes.len() > FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", FILE_BYTES >> 20);
        let help = "split it into several";
        return Err(Problem::new(Code::Limit, Place::whole_file(name), message, help).into());
    }
    let (text, _encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(name, text.replace("\r\n", "\n").replace('\r', "\n"));

    // UTF-16 without its mark reads as UTF-8 that is full of NULs.
    let is_garbled = |c: char| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    if let Some(at) = source.text().find(is_garbled) {
        let message = "the file is not UTF-8 text";
        let help = "save it as UTF-8, or as UTF-16 with a byte-order mark";
        return Err(Problem::new(Code::Encoding, source.place(at..at), message, help).into());
    }
    if let Some(at) = source.text().find(is_unprintable) {
        let message = "YAML allows no control character";
        let help = "delete it; colour codes are taken off output before it is matched";
        return Err(Problem::new(Code::Encoding, source.place(at..at), message, help).into());
    }
    Ok(source)
}

fn is_unprintable(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
}

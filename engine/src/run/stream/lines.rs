//! Splits a stream of JSON lines into batches, each of whatever has arrived, so that no line waits for a later one.

use std::io::{self, Read};

use bstr::ByteSlice;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::de::DeserializeOwned;

use crate::limits::EVENT_BYTES;

const READ_BYTES: usize = 256 << 10;

/// The lines of a stream, in batches.
pub struct Batches<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Box<[u8]>,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// That line was refused, and the rest of it is thrown away.
    skipping: bool,
    next_line: usize,
}

/// Whole lines.
pub struct Batch {
    first_line: usize,
    /// `None` is one line that is past the limit.
    bytes: Option<Vec<u8>>,
}

impl<R: Read> Batches<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: R) -> Self {
        let input = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        Self {
            input,
            buffer: vec![0; READ_BYTES].into(),
            unfinished: Vec::new(),
            skipping: false,
            next_line: 1,
        }
    }

    fn batch(&mut self, bytes: Option<Vec<u8>>) -> Batch {
        let first_line = self.next_line;
        self.next_line += bytes.as_ref().map_or(1, |bytes| bytes.find_iter("\n").count());
        Batch { first_line, bytes }
    }

    fn read(&mut self) -> io::Result<Option<Batch>> {
        loop {
            let length = match self.input.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => length?,
            };
            let mut arrived = self.buffer.get(..length).unwrap_or_default();
            if arrived.is_empty() {
                let last = std::mem::take(&mut self.unfinished);
                return Ok((!last.is_empty()).then(|| self.batch(Some(last))));
            }
            if self.skipping {
                let Some((_, after)) = arrived.split_once_str("\n") else {
                    continue;
                };
                (arrived, self.skipping) = (after, false);
            }
            let (whole, rest) = arrived.split_at(arrived.rfind_byte(b'\n').map_or(0, |newline| newline + 1));
            self.unfinished
                .extend_from_slice(if whole.is_empty() { rest } else { whole });
            if !whole.is_empty() {
                let lines = std::mem::replace(&mut self.unfinished, rest.to_vec());
                return Ok(Some(self.batch(Some(lines))));
            }
            if self.unfinished.len() > EVENT_BYTES {
                (self.unfinished, self.skipping) = (Vec::new(), true);
                return Ok(Some(self.batch(None)));
            }
        }
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// A line that is not blank.
pub struct Line<'b> {
    /// Counted from 1.
    pub number: usize,
    /// `None` if it is past the limit.
    pub bytes: Option<&'b [u8]>,
}

impl Batch {
    /// Its lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.bytes.iter().flat_map(|bytes| bytes.lines()).zip(self.first_line..);
        // Files that were joined have a byte-order mark in the middle.
        let lines = lines.map(|(line, number)| {
            (
                line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii(),
                number,
            )
        });
        let lines = lines.filter(|(line, _)| !line.is_empty());
        let lines = lines.map(|(line, number)| Line {
            number,
            bytes: Some(line).filter(|line| line.len() <= EVENT_BYTES),
        });
        lines.chain(self.bytes.is_none().then_some(Line {
            number: self.first_line,
            bytes: None,
        }))
    }
}

impl Line<'_> {
    /// The error names the line and the cause. It quotes none of the line's text, which may be secret.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        let cause = match self.bytes {
            None => format!("it is longer than the limit of {} MiB", EVENT_BYTES >> 20),
            Some([b'{', ..]) => match serde_json::from_slice(self.bytes.unwrap_or_default()) {
                Ok(value) => return Ok(value),
                Err(error) => describe(&error),
            },
            Some(_) => "expected a JSON object, all on one line".into(),
        };
        Err(format!("line {}: {cause}", self.number))
    }
}

fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(message, _)| message);
    let message = match (message.split_once('"'), message.rsplit_once('"')) {
        (Some((before, _)), Some((_, after))) => format!("{}{after}", before.trim_end()),
        _ => message.into(),
    };
    format!(
        "{} at column {}",
        message.replace("expected f64", "expected a whole number"),
        error.column()
    )
}

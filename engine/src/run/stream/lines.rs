//! Splits a stream of JSON lines into batches, each of whatever has arrived, so that no line waits for a later one.

use std::io::{self, Read};

use bstr::ByteSlice;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::de::DeserializeOwned;

use crate::limits::EVENT_BYTES;

const READ_BYTES: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The lines of a stream, in batches.
pub struct Batches<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Box<[u8]>,
    splitter: Splitter,
}

/// Cuts the bytes that arrive at their last line end.
struct Splitter {
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// That line was refused, and the rest of it is thrown away.
    is_skipping: bool,
    next_line: usize,
}

/// Whole lines.
pub struct Batch {
    first_line: usize,
    content: Content,
}

enum Content {
    Lines(Vec<u8>),
    /// One line that is past the limit.
    TooLong,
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
            splitter: Splitter::new(),
        }
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let length = match self.input.read(&mut self.buffer) {
                Ok(0) => return self.splitter.finish().map(Ok),
                Ok(length) => length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Some(Err(error)),
            };
            let arrived = self.buffer.get(..length).unwrap_or_default();
            if let Some(batch) = self.splitter.feed(arrived) {
                return Some(Ok(batch));
            }
        }
    }
}

impl Splitter {
    fn new() -> Self {
        Self {
            unfinished: Vec::new(),
            is_skipping: false,
            next_line: 1,
        }
    }

    /// The lines that these bytes complete, if any.
    fn feed(&mut self, mut arrived: &[u8]) -> Option<Batch> {
        if self.is_skipping {
            let (_, after) = arrived.split_once_str("\n")?;
            arrived = after;
            self.is_skipping = false;
        }
        let Some(last_newline) = arrived.rfind_byte(b'\n') else {
            return self.lengthen_line(arrived);
        };
        let (whole, rest) = arrived.split_at(last_newline + 1);
        let mut lines = std::mem::replace(&mut self.unfinished, rest.to_vec());
        lines.extend_from_slice(whole);
        Some(self.batch(Content::Lines(lines)))
    }

    /// Refuses the line as soon as it is too long, so that one without an end cannot fill the memory.
    fn lengthen_line(&mut self, arrived: &[u8]) -> Option<Batch> {
        self.unfinished.extend_from_slice(arrived);
        if self.unfinished.len() <= EVENT_BYTES {
            return None;
        }
        self.unfinished = Vec::new();
        self.is_skipping = true;
        Some(self.batch(Content::TooLong))
    }

    /// The stream's last line, if it has no line end.
    fn finish(&mut self) -> Option<Batch> {
        if self.unfinished.is_empty() {
            return None;
        }
        let last = std::mem::take(&mut self.unfinished);
        Some(self.batch(Content::Lines(last)))
    }

    fn batch(&mut self, content: Content) -> Batch {
        let first_line = self.next_line;
        self.next_line += match &content {
            Content::Lines(bytes) => bytes.find_iter("\n").count(),
            Content::TooLong => 1,
        };
        Batch { first_line, content }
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
        let mut lines = Vec::new();
        match &self.content {
            Content::Lines(bytes) => {
                for (number, line) in (self.first_line..).zip(bytes.lines()) {
                    lines.extend(Line::unless_blank(number, line));
                }
            }
            Content::TooLong => lines.push(Line::too_long(self.first_line)),
        }
        lines.into_iter()
    }
}

impl<'b> Line<'b> {
    fn unless_blank(number: usize, line: &'b [u8]) -> Option<Self> {
        // Files that were joined have a byte-order mark in the middle.
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        if line.is_empty() {
            return None;
        }
        if line.len() > EVENT_BYTES {
            return Some(Self::too_long(number));
        }
        Some(Self {
            number,
            bytes: Some(line),
        })
    }

    fn too_long(number: usize) -> Self {
        Self { number, bytes: None }
    }

    /// The error names the line and the cause. It quotes none of the line's text, which may be secret.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        self.parse_object()
            .map_err(|cause| format!("line {}: {cause}", self.number))
    }

    /// The same for an object that stands alone, on any number of lines.
    pub fn parse_document<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
        Line::unless_blank(1, bytes).ok_or("it is empty")?.parse_object()
    }

    fn parse_object<T: DeserializeOwned>(&self) -> Result<T, String> {
        let Some(bytes) = self.bytes else {
            return Err(format!("it is longer than the limit of {} MiB", EVENT_BYTES >> 20));
        };
        if !bytes.starts_with(b"{") {
            return Err("expected a JSON object, all on one line".into());
        }
        serde_json::from_slice(bytes).map_err(|error| describe(&error))
    }
}

fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    // To serde every line is line 1.
    let cause = match message.rsplit_once(" at line ") {
        Some((cause, _position)) => cause,
        None => &message,
    };
    let cause = without_quoted_text(cause).replace("expected f64", "expected a whole number");
    format!("{cause} at column {}", error.column())
}

/// Drops all from the first double quote to the last.
fn without_quoted_text(message: &str) -> String {
    if let Some((before, _)) = message.split_once('"')
        && let Some((_, after)) = message.rsplit_once('"')
    {
        return format!("{}{after}", before.trim_end());
    }
    message.into()
}

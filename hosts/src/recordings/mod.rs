//! Session logs and event files. Each is JSON lines, perhaps compressed, and its first line says whose it is.

mod find;
mod reader;

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    path::PathBuf,
};

pub use find::find_recordings;
use jiff::Timestamp;
use policy_engine::{Batches, Event};
use reader::Reader;

const COMPRESSED_EXTENSIONS: [&str; 2] = ["zstd", "zst"];
const HEADER_BYTES: u64 = 16 << 10;

/// A session log or an event file.
#[derive(Debug)]
pub struct Recording {
    /// Where it is.
    pub path: PathBuf,
}

impl Recording {
    /// Gives `each` every event with its line number, or the reason why that line cannot be read.
    /// An error means that the rest of the file cannot be read.
    pub fn read(&self, mut each: impl FnMut(usize, Result<Event, String>) -> ControlFlow<()>) -> Result<(), String> {
        let input = self.open().map_err(|error| error.to_string())?;
        let mut reader: Option<Reader> = None;
        for batch in Batches::new(input) {
            let batch = match batch {
                Ok(batch) => batch,
                Err(error) if is_torn_log(&error, reader.as_ref()) => break,
                Err(error) => return Err(error.to_string()),
            };
            for line in batch.lines() {
                let reader = match &mut reader {
                    Some(reader) => reader,
                    None => reader.insert(Reader::for_first_line(&line)?),
                };
                let Some(event) = reader.read(&line).transpose() else {
                    continue;
                };
                if each(line.number, event).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn open(&self) -> io::Result<Box<dyn Read>> {
        let file = File::open(&self.path)?;
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        if COMPRESSED_EXTENSIONS.iter().any(|known| extension == *known) {
            return Ok(Box::new(zstd::Decoder::new(file)?));
        }
        Ok(Box::new(file))
    }

    /// When its session began, if it is a log.
    fn started(&self) -> Option<Timestamp> {
        let head = self.open().ok()?.take(HEADER_BYTES);
        let batch = Batches::new(head).next()?.ok()?;
        let first_line = batch.lines().next()?;
        Reader::for_first_line(&first_line).ok()?.started()
    }
}

/// A session that is running, or was killed, has half a last frame.
fn is_torn_log(error: &io::Error, reader: Option<&Reader>) -> bool {
    error.kind() == io::ErrorKind::UnexpectedEof && reader.is_some_and(Reader::is_log)
}

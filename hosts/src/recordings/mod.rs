//! Session logs and event files. Most are JSON lines, perhaps compressed, whose first line says whose they are.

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
pub(crate) use reader::{Log, Recognised, ended_at};

use crate::{Agent, call::Session, opencode};

const COMPRESSED_EXTENSIONS: [&str; 2] = ["zstd", "zst"];
/// A session has opened within this much of its log.
const HEAD_BYTES: u64 = 1 << 20;

/// A session log or an event file.
#[derive(Debug)]
pub struct Recording {
    /// Where it is.
    pub path: PathBuf,
    /// Whose log it is, once [`find_recordings`] has looked.
    pub agent: Option<&'static Agent>,
    /// Which session, of a database that holds many, and when it began.
    in_database: Option<(Session, Option<Timestamp>)>,
}

/// What the start of a recording says of it.
#[derive(Default)]
struct Head {
    agent: Option<&'static Agent>,
    started: Option<Timestamp>,
}

impl Recording {
    /// The file of JSON lines at a path.
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            agent: None,
            in_database: None,
        }
    }

    /// Gives `each` every event with its line number, or the reason why that line cannot be read.
    /// An error means that the rest of the file cannot be read.
    pub fn read(&self, mut each: impl FnMut(usize, Result<Event, String>) -> ControlFlow<()>) -> Result<(), String> {
        if let Some((session, started)) = &self.in_database {
            if each(0, Ok(session.opening(*started))).is_break() {
                return Ok(());
            }
            return opencode::read_session(&self.path, session, each).map_err(|error| error.to_string());
        }
        let input = self.open().map_err(|error| error.to_string())?;
        self.read_lines(input, &mut None, each)
    }

    fn read_lines(
        &self,
        input: impl Read,
        reader: &mut Option<Reader>,
        mut each: impl FnMut(usize, Result<Event, String>) -> ControlFlow<()>,
    ) -> Result<(), String> {
        for batch in Batches::new(input) {
            let batch = match batch {
                Ok(batch) => batch,
                Err(error) if is_torn_log(&error, reader.as_ref()) => break,
                Err(error) => return Err(error.to_string()),
            };
            for line in batch.lines() {
                let reader = match reader {
                    Some(reader) => reader,
                    None => reader.insert(Reader::for_first_line(&line, &self.path)?),
                };
                let flow = match reader.read(&line) {
                    Ok(events) => events.into_iter().try_for_each(|event| each(line.number, Ok(event))),
                    Err(why) => each(line.number, Err(why)),
                };
                if flow.is_break() {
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

    /// What cannot be read here is reported when all of it is read.
    fn head(&self) -> Head {
        if let Some((_, started)) = self.in_database {
            let agent = Some(&opencode::AGENT);
            return Head { agent, started };
        }
        // A pipe can be read only once.
        let Some(Ok(input)) = self.path.is_file().then(|| self.open()) else {
            return Head::default();
        };
        let mut reader = None;
        let mut started = None;
        let _ = self.read_lines(input.take(HEAD_BYTES), &mut reader, |_, event| {
            started = event.ok().and_then(|event| event.at);
            ControlFlow::Break(())
        });
        let agent = reader.and_then(|reader| reader.agent());
        Head {
            agent,
            started: agent.and(started),
        }
    }
}

/// A session that is running, or was killed, has half a last frame.
fn is_torn_log(error: &io::Error, reader: Option<&Reader>) -> bool {
    error.kind() == io::ErrorKind::UnexpectedEof && reader.is_some_and(|reader| reader.agent().is_some())
}

//! Picks the reader for a recording. Another agent's log is another variant here.

use jiff::Timestamp;
use policy_engine::{Event, Line};

use crate::dsh;

pub enum Reader {
    /// An event a line, as `policy eval` reads them.
    Events,
    Dsh(Box<dsh::Log>),
}

impl Reader {
    /// The reader of a file that starts with this line. It has yet to read that line.
    pub fn for_first_line(line: &Line<'_>) -> Result<Self, String> {
        if let Some(log) = dsh::Log::for_first_line(line)? {
            return Ok(Self::Dsh(Box::new(log)));
        }
        match line.parse::<Event>() {
            Ok(_) => Ok(Self::Events),
            Err(why) => Err(format!("it is neither a session log nor an event file: {why}")),
        }
    }

    /// The event that a line completes, if any.
    pub fn read(&mut self, line: &Line<'_>) -> Result<Option<Event>, String> {
        match self {
            Self::Events => line.parse().map(Some),
            Self::Dsh(log) => log.read(line),
        }
    }

    pub fn started(&self) -> Option<Timestamp> {
        match self {
            Self::Events => None,
            Self::Dsh(log) => log.started(),
        }
    }

    pub fn is_log(&self) -> bool {
        !matches!(self, Self::Events)
    }
}

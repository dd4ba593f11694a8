//! Picks the reader for a file of JSON lines.

use std::path::Path;

use jiff::Timestamp;
use policy_engine::{Event, Line};

use crate::{AGENTS, Agent, call::Call};

/// Reads one session's log, row by row.
pub trait Log {
    /// The events that a row completes. The first of a log opens its session.
    fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, String>;

    /// For an agent whose rows leave out something that is kept near them.
    fn learn_from_place(&mut self, _log: &Path) {}
}

/// A reader, if a first line is that of an agent's log. An error, if it is but the log cannot be read.
pub type Recognised = Result<Option<Box<dyn Log>>, String>;

pub enum Reader {
    /// An event a line, as `policy eval` reads them.
    Events,
    Log(&'static Agent, Box<dyn Log>),
}

impl Reader {
    /// The reader of a file that starts with this line. It has yet to read that line.
    pub fn for_first_line(line: &Line<'_>, path: &Path) -> Result<Self, String> {
        for agent in AGENTS {
            if let Some(mut log) = (agent.log_starting_with)(line)? {
                log.learn_from_place(path);
                return Ok(Self::Log(agent, log));
            }
        }
        match line.parse::<Event>() {
            Ok(_) => Ok(Self::Events),
            Err(why) => Err(format!("it is neither a session log nor an event file: {why}")),
        }
    }

    /// The events that a line completes.
    pub fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, String> {
        match self {
            Self::Events => Ok(vec![line.parse()?]),
            Self::Log(_, log) => log.read(line).map_err(|why| with_place(why, line)),
        }
    }

    pub fn agent(&self) -> Option<&'static Agent> {
        match self {
            Self::Events => None,
            Self::Log(agent, _) => Some(agent),
        }
    }
}

/// A line that is no JSON has named itself already.
fn with_place(why: String, line: &Line<'_>) -> String {
    if why.starts_with("line ") {
        return why;
    }
    format!("line {}: {why}", line.number)
}

/// Completes a call that is dated by when it was sent.
pub fn ended_at(call: Call, end: Option<Timestamp>) -> Call {
    let elapsed = end
        .zip(call.at)
        .map(|(end, start)| end.as_millisecond() - start.as_millisecond());
    Call {
        at: end.or(call.at),
        duration_ms: elapsed.and_then(|elapsed| elapsed.try_into().ok()),
        ..call
    }
}

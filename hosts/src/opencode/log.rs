//! The log route: OpenCode's database, which is only ever read.

use std::{ops::ControlFlow, path::Path};

use jiff::Timestamp;
use policy_engine::{Event, Line};
use rusqlite::{Connection, OpenFlags};
use serde::Deserialize;

use super::decode::{State, Times, decode};
use crate::{
    call::{Call, Drift, Session},
    lossy::Lossy,
};

/// In the order in which the calls ended, as a plugin sees them. A fork has copies of its parent's, which are older than it.
const TOOL_PARTS: &str = "
    SELECT message_id, data FROM part
    WHERE session_id = ?1 AND json_valid(data) AND data ->> 'type' = 'tool'
        AND data ->> '$.state.time.end' >= (SELECT time_created FROM session WHERE id = ?1)
    ORDER BY data ->> '$.state.time.end', id";

#[derive(Deserialize)]
struct Part {
    tool: Lossy,
    state: State,
}

/// `opencode.db`, or that of another release channel.
pub fn is_database(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("opencode") && name.ends_with(".db")
}

/// Each session, with when it began.
pub fn sessions_in(path: &Path) -> rusqlite::Result<Vec<(Session, Option<Timestamp>)>> {
    let db = open(path)?;
    let mut select = db.prepare("SELECT id, directory, time_created FROM session")?;
    let rows = select.query_and_then([], |row| {
        let (id, workspace, began) = row.try_into()?;
        Ok((Session { id, workspace }, Timestamp::from_millisecond(began).ok()))
    })?;
    rows.collect()
}

/// Gives `each` the session's events, numbered from 1.
pub fn read_session(
    path: &Path,
    session: &Session,
    mut each: impl FnMut(usize, Result<Event, Drift>) -> ControlFlow<()>,
) -> rusqlite::Result<()> {
    let db = open(path)?;
    let mut select = db.prepare(TOOL_PARTS)?;
    let rows = select.query_and_then([&session.id], |row| <(String, String)>::try_from(row))?;
    for (number, row) in (1..).zip(rows) {
        let (reply, part) = row?;
        let event = event_of(session, reply, &part).map_err(|why| format!("call {number} of {}: {why}", session.id));
        if event.transpose().is_some_and(|event| each(number, event).is_break()) {
            break;
        }
    }
    Ok(())
}

fn event_of(session: &Session, reply: String, part: &str) -> Result<Option<Event>, Drift> {
    let part: Part = Line::parse_document(part.as_bytes())?;
    let call = Call {
        session: session.clone(),
        tool: part.tool.into(),
        batch: Some(reply),
        at: part.state.time.and_then(Times::end),
        ..Call::default()
    };
    // The log does not name the shell.
    decode(call, part.state, None)
}

fn open(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

//! The log route: pairs each call in a session log with its result.
//!
//! ```text
//! {"type":"session","version":0,"id":"s","cwd":"/project"}
//! {"type":"sandbox/mode","data":{"mode":"read-only"}}
//! {"type":"tool/call","data":{"turn":1,"step":1,"callId":"c","name":"bash","arguments":"{\"command\":\"ls\"}"}}
//! {"type":"tool/result","data":{"message":{"content":[{"toolCallId":"c","content":[{"text":"notes.txt\n"}]}]}}}
//! ```

mod rows;

use policy_engine::{Event, Line, ToolError};
use rows::{Block, Envelope, Header, Kind, Milliseconds, Row};
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

use super::{
    call::{Call, Session, ShellResult, Step, Text},
    decode::Decoder,
    transcript::{split_spill_notice, without_note},
};
use crate::{bounded::BoundedMap, recordings};

const FORMATS: [u32; 3] = [0, 3, 4];
/// The preset whose `bash` is the persistent shell.
const PERSISTENT_PRESET: &str = "minimal";

/// One session's log, read row by row.
pub struct Log {
    header: Header,
    session: Session,
    preset: Option<String>,
    sandbox_mode: Option<String>,
    /// The step of the latest call, to which its nested calls belong too.
    step: Option<Step>,
    open_calls: BoundedMap<Request>,
    nested_starts: BoundedMap<Option<Milliseconds>>,
    decoder: Decoder,
}

/// The first half of a call.
struct Request {
    tool: String,
    arguments: Option<Box<RawValue>>,
    step: Option<Step>,
    time: Option<Milliseconds>,
}

/// The second half.
struct Response {
    content: Vec<Block>,
    is_error: bool,
    error_code: Option<String>,
    time: Option<Milliseconds>,
}

impl recordings::Log for Log {
    fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, String> {
        Ok(self.read_row(line)?.into_iter().collect())
    }
}

impl Log {
    /// The log that starts with this line, if it is a session's header.
    pub fn for_first_line(line: &Line<'_>) -> Result<Option<Self>, String> {
        let header = match line.parse::<Header>() {
            Ok(header) if header.r#type == Kind::Header => header,
            _ => return Ok(None),
        };
        let session: Session = line.parse()?;
        let format = session.version.ok_or("its header names no log format")?;
        if !FORMATS.contains(&format) {
            return Err(format!(
                "it is in log format {format}; only formats 0, 3 and 4 can be read"
            ));
        }
        Ok(Some(Self {
            preset: header.agent_preset.clone(),
            header,
            session,
            sandbox_mode: None,
            step: None,
            open_calls: BoundedMap::default(),
            nested_starts: BoundedMap::default(),
            decoder: Decoder::default(),
        }))
    }

    /// The format of a log by its file's stem: `session` or `session.v4`.
    pub fn format_named_by(stem: &str) -> Option<u32> {
        if stem == "session" {
            return Some(0);
        }
        stem.strip_prefix("session.v")?.parse().ok()
    }

    /// The event that a row completes, if any.
    fn read_row(&mut self, line: &Line<'_>) -> Result<Option<Event>, String> {
        let row: Envelope = line.parse()?;
        match row.r#type {
            Kind::Header => return Ok(Some(self.start_event())),
            Kind::SandboxMode => self.sandbox_mode = Some(data::<rows::SandboxMode>(line)?.mode),
            Kind::Preset => self.preset = Some(data::<rows::Preset>(line)?.agent_preset),
            // A fork keeps its parent's settings, above. Its parent's calls count in the parent's log.
            _ if self.is_inherited(&row) || row.is_rewrite() => {}
            Kind::Call => self.open_call(data(line)?, row.time),
            Kind::Result => return self.close_call(line, row.time),
            Kind::NestedStart => {
                let start: rows::NestedStart = data(line)?;
                self.nested_starts.insert(start.sub_call_id, row.time);
            }
            Kind::NestedResult => return Ok(self.close_nested_call(data(line)?, row.time)),
            Kind::Other => {}
        }
        Ok(None)
    }

    fn start_event(&self) -> Event {
        Event {
            start: true,
            session: self.session.id.clone(),
            workspace: self.session.workspace().into(),
            at: self.header.created_at.and_then(Milliseconds::timestamp),
            ..Event::default()
        }
    }

    fn is_inherited(&self, row: &Envelope) -> bool {
        if let Some(seed_length) = self.header.seed_length {
            return row.seq.is_some_and(|seq| seq < seed_length);
        }
        self.header.is_seeded == Some(true) && row.time < self.header.created_at
    }

    fn open_call(&mut self, call: rows::ToolCall, time: Option<Milliseconds>) {
        self.step = call.step();
        let request = Request {
            tool: call.name.into(),
            arguments: parse_arguments(&call.arguments.0),
            step: self.step,
            time,
        };
        self.open_calls.insert(call.call_id, request);
    }

    fn close_call(&mut self, line: &Line<'_>, time: Option<Milliseconds>) -> Result<Option<Event>, String> {
        let rows::ToolResult { message, error } = data(line)?;
        let result = message.into_result();
        let call_id = result.tool_call_id.unwrap_or_default();
        let Some(request) = self.open_calls.remove(&call_id) else {
            return Err(format!("line {}: a result with no call before it", line.number));
        };
        let response = Response {
            content: result.content,
            is_error: result.is_error,
            error_code: error.and_then(|error| error.code),
            time,
        };
        Ok(self.decode(request, response))
    }

    fn close_nested_call(&mut self, nested: rows::NestedResult, time: Option<Milliseconds>) -> Option<Event> {
        let request = Request {
            tool: nested.name.into(),
            arguments: nested.arguments,
            step: self.step,
            time: self.nested_starts.remove(&nested.sub_call_id).flatten(),
        };
        let response = Response {
            content: nested.content,
            is_error: nested.is_error,
            error_code: nested.error.and_then(|error| error.code),
            time,
        };
        self.decode(request, response)
    }

    fn decode(&mut self, request: Request, response: Response) -> Option<Event> {
        let last_text = response.content.iter().rev().find_map(|block| block.text.as_ref());
        let recorded = last_text.map_or("", |text| &text.0);
        let left_by_spill = split_spill_notice(recorded);
        let text = &*without_note(left_by_spill.unwrap_or(recorded));

        let error = response.is_error.then(|| ToolError {
            code: response.error_code,
            message: text.strip_prefix("Error: ").unwrap_or(text).into(),
        });
        let is_persistent = self.preset.as_deref() == Some(PERSISTENT_PRESET);
        let call = Call {
            session: &self.session,
            tool: request.tool,
            arguments: request.arguments,
            sandbox_mode: self.sandbox_mode.as_deref(),
            step: request.step,
            duration_ms: elapsed(request.time, response.time),
            error,
            text: Text {
                end: text,
                whole: &|| text.into(),
            },
            shell_result: is_persistent.then_some(ShellResult::Persistent),
            job: None,
        };

        let mut event = self.decoder.decode(call)?;
        event.partial |= left_by_spill.is_some();
        event.at = response.time.and_then(Milliseconds::timestamp);
        Some(event)
    }
}

fn data<D: DeserializeOwned>(line: &Line<'_>) -> Result<D, String> {
    Ok(line.parse::<Row<D>>()?.data)
}

/// Arguments that are not JSON stay a string, as they do for a live call.
fn parse_arguments(written: &str) -> Option<Box<RawValue>> {
    serde_json::from_str(written).or_else(|_| to_raw_value(written)).ok()
}

fn elapsed(start: Option<Milliseconds>, end: Option<Milliseconds>) -> Option<u64> {
    end?.since(start?)
}

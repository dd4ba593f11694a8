//! DSH's session logs, formats 0 and 4. They hold each result's text, from which the event is rebuilt.

use std::collections::HashMap;

use bstr::{BString, ByteSlice};
use jiff::Timestamp;
use policy_engine::{Event, Line, ToolError};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::transcript;

const FORMATS: [u32; 2] = [0, 4];
/// Calls without a result, and jobs that nobody reads, are forgotten past this many.
const KEPT_OPEN: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    r#type: String,
    version: Option<u32>,
    id: Option<String>,
    cwd: Option<String>,
    pub created_at: Option<i64>,
    agent_preset: Option<String>,
    /// A fork starts with its parent's events: this many in format 0, and in format 4 those from before it was made.
    seed_length: Option<u64>,
    is_seeded: Option<bool>,
}

#[derive(Deserialize)]
struct Row<D> {
    r#type: String,
    seq: Option<u64>,
    time: Option<i64>,
    #[serde(rename = "surfaceOp")]
    surface_op: Option<Box<RawValue>>,
    data: Option<D>,
}

/// The data of a call, of a result, or of a nested call with its result.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data {
    call_id: String,
    name: String,
    arguments: Option<Box<RawValue>>,
    message: Option<Block>,
    error: Option<ToolError>,
    is_error: bool,
    content: Vec<Block>,
}

/// A message, the `tool-result` block that format 0 wraps in it, or a piece of text.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Block {
    tool_call_id: Option<String>,
    is_error: bool,
    content: Vec<Block>,
    text: Option<BString>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    command: Option<String>,
    job_id: Option<String>,
}

pub struct Log {
    header: Header,
    /// The tool and arguments of each call that has no result yet.
    calls: HashMap<String, (String, String)>,
    /// The call that started each job, with `partial` set once it has been read.
    jobs: HashMap<String, Event>,
}

impl Header {
    pub fn is_session(&self) -> bool {
        self.r#type == "session"
    }
}

impl Log {
    pub fn new(header: Header) -> Result<Self, String> {
        match header.version {
            Some(format) if FORMATS.contains(&format) => Ok(Self {
                header,
                calls: HashMap::new(),
                jobs: HashMap::new(),
            }),
            Some(format) => Err(format!(
                "it is in log format {format}; only formats 0 and 4 can be read"
            )),
            None => Err("its header names no log format".into()),
        }
    }

    /// The event that a row completes, if any.
    pub fn read(&mut self, line: &Line<'_>) -> Result<Option<Event>, String> {
        let Row {
            r#type,
            seq,
            time,
            surface_op,
            ..
        } = line.parse::<Row<serde::de::IgnoredAny>>()?;
        let is_inherited = seq.zip(self.header.seed_length).is_some_and(|(seq, seeds)| seq < seeds)
            || (self.header.is_seeded == Some(true) && time < self.header.created_at);
        // The pruner writes a result a second time, to replace the first.
        let is_rewrite = surface_op.is_some_and(|operation| operation.get() != "\"append\"");
        let is_about_call = matches!(
            &*r#type,
            "tool/call" | "tool/result" | "tool/code-dispatch" | "tool/ptc-dispatch"
        );
        if !is_about_call || is_inherited || is_rewrite {
            return Ok(None);
        }
        let data = line.parse::<Row<Data>>()?.data.unwrap_or_default();
        let arguments = data.arguments.as_deref().map_or("{}", RawValue::get);
        let (tool, arguments, result) = match (&*r#type, data.message) {
            ("tool/call", _) => {
                let arguments =
                    serde_json::from_str::<BString>(arguments).map_or(arguments.into(), |text| text.to_string());
                insert_bounded(&mut self.calls, data.call_id, (data.name, arguments));
                return Ok(None);
            }
            ("tool/result", message) => {
                let result = message.and_then(|message| {
                    if message.tool_call_id.is_some() {
                        Some(message)
                    } else {
                        message.content.into_iter().next()
                    }
                });
                let call = result
                    .as_ref()
                    .and_then(|result| self.calls.remove(result.tool_call_id.as_ref()?));
                let ((tool, arguments), result) = call
                    .zip(result)
                    .ok_or(format!("line {}: a result with no call before it", line.number))?;
                (tool, arguments, result)
            }
            _ => (
                data.name,
                arguments.into(),
                Block {
                    is_error: data.is_error,
                    content: data.content,
                    ..Block::default()
                },
            ),
        };
        let at = time.and_then(|time| Timestamp::from_millisecond(time).ok());
        Ok(self
            .event(tool, arguments, &result, data.error)
            .map(|event| Event { at, ..event }))
    }

    fn event(&mut self, tool: String, arguments: String, result: &Block, error: Option<ToolError>) -> Option<Event> {
        let Arguments { command, job_id } = serde_json::from_str(&arguments).unwrap_or_default();
        let text = bstr::join("\n", result.content.iter().filter_map(|block| block.text.as_ref()));
        let text = text.to_str_lossy();
        let mut event = Event {
            command: command.filter(|_| matches!(&*tool, "bash" | "pwsh")),
            arguments: RawValue::from_string(arguments).ok(),
            session: self.header.id.clone().unwrap_or_default(),
            workspace: self.header.cwd.clone().unwrap_or_default(),
            tool,
            ..Event::default()
        };
        if result.is_error {
            let (code, message) = (
                error.and_then(|error| error.code),
                text.strip_prefix("Error: ").unwrap_or(&text),
            );
            // A nested call that the program did not catch has been counted already.
            let is_echo = code.as_deref() == Some("CODE_RUN_FAILED") && message.contains("ToolCallError: ");
            return (!is_echo).then(|| Event {
                error: Some(ToolError {
                    code,
                    message: message.into(),
                }),
                ..event
            });
        }
        if let Some(job) = job_id.filter(|_| event.tool == "job_output") {
            return Some(self.finished_job(&job, &text).unwrap_or(event));
        }
        match text.strip_prefix("started background job ") {
            _ if event.command.is_none() => {}
            Some(job) => insert_bounded(&mut self.jobs, job.trim().into(), event.clone()),
            None => transcript::read(&text, &mut event),
        }
        // The persistent shell has no structured status, and merges its streams.
        if self.header.agent_preset.as_deref() == Some("minimal") && event.command.is_some() {
            (event.status_from_text, event.output) = (true, Some(std::mem::take(&mut event.stdout)));
        }
        Some(event)
    }

    /// A job counts once, at the first read after its end.
    fn finished_job(&mut self, job: &str, text: &str) -> Option<Event> {
        let started = self.jobs.get_mut(job)?;
        let mut event = started.clone();
        started.partial = true;
        transcript::read(text, &mut event);
        (event.exit_code.is_some() || event.aborted)
            .then(|| self.jobs.remove(job))
            .map(|_| event)
    }
}

fn insert_bounded<T>(open: &mut HashMap<String, T>, key: String, value: T) {
    if open.len() >= KEPT_OPEN {
        open.clear();
    }
    open.insert(key, value);
}

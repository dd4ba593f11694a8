//! Codex's log, in which each finished call is an *item*. Replay reads all of it, and a hook its end.

use jiff::Timestamp;
use policy_engine::{Event, Line};
use serde::Deserialize;

use crate::{
    call::{Call, Drift, Session, shell_at},
    json::{self, Json},
    lossy::Lossy,
    recordings::{Log, Recognised},
};

const HEADER: &str = "session_meta";
const UNCONFINED: &str = "danger-full-access";
const CUT_MARK: &str = "... command output truncated";

pub struct Reader {
    session: Session,
    /// Codex's default, until a row says otherwise.
    confined: bool,
    /// The id of the first call of the model's latest reply.
    batch: Option<String>,
    has_answered_batch: bool,
    /// The latest script takes a command's output and leaves its status.
    script_drops_status: bool,
}

#[derive(Deserialize)]
struct Row {
    r#type: String,
    timestamp: Option<Timestamp>,
    payload: Option<Json>,
}

#[derive(Deserialize)]
struct Header {
    id: String,
    cwd: Lossy,
}

#[derive(Deserialize)]
struct Turn {
    sandbox_policy: Typed,
}

#[derive(Deserialize)]
struct Typed {
    r#type: String,
}

/// A call as the model sent it, or its result as the model got it.
#[derive(Deserialize)]
struct Exchange {
    r#type: String,
    call_id: String,
    /// The script of `exec`.
    input: Option<Lossy>,
}

#[derive(Deserialize)]
struct Completion {
    r#type: String,
    item: Item,
    started_at_ms: Option<u64>,
    completed_at_ms: Option<u64>,
}

#[derive(Deserialize)]
struct Item {
    r#type: String,
    id: String,
    status: Option<String>,
    /// The shell, its flag and the line.
    #[serde(default)]
    command: Vec<Lossy>,
    cwd: Option<String>,
    aggregated_output: Option<Lossy>,
    exit_code: Option<i64>,
    server: Option<String>,
    tool: Option<String>,
    arguments: Option<Json>,
    result: Option<Json>,
    error: Option<ItemError>,
}

#[derive(Deserialize)]
struct ItemError {
    message: Lossy,
}

/// What a tool server returned.
#[derive(Deserialize)]
pub struct ServerResult {
    content: Json,
    #[serde(rename = "isError", alias = "is_error")]
    is_error: Option<bool>,
}

pub fn starting_with(line: &Line<'_>) -> Recognised {
    let Some(row) = line.parse::<Row>().ok().filter(|row| row.r#type == HEADER) else {
        return Ok(None);
    };
    let header: Header = json::read(row.payload.as_deref()).ok_or("its header names no session or no folder")?;
    Ok(Some(Box::new(Reader::joining(Session::of(
        &header.id,
        None,
        &header.cwd.0,
    )))))
}

impl Log for Reader {
    fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, Drift> {
        let row: Row = line.parse()?;
        if row.r#type == HEADER {
            return Ok(vec![self.session.opening(row.timestamp)]);
        }
        Ok(self.item_in(&row)?.into_iter().map(|(_, event)| event).collect())
    }
}

impl Reader {
    /// A reader that may start at any row.
    pub fn joining(session: Session) -> Self {
        Self {
            session,
            confined: true,
            batch: None,
            has_answered_batch: true,
            script_drops_status: false,
        }
    }

    /// The id and the event of the call that a row completes, if any.
    pub fn item(&mut self, line: &Line<'_>) -> Result<Option<(String, Event)>, Drift> {
        self.item_in(&line.parse()?)
    }

    fn item_in(&mut self, row: &Row) -> Result<Option<(String, Event)>, Drift> {
        let payload = row.payload.as_deref();
        match row.r#type.as_str() {
            "turn_context" => {
                self.confined = json::read::<Turn>(payload).is_none_or(|turn| turn.sandbox_policy.r#type != UNCONFINED);
            }
            "response_item" => {
                if let Some(exchange) = json::read(payload) {
                    self.note_exchange(exchange);
                }
            }
            "event_msg" => {
                let completion = json::read::<Completion>(payload).filter(|row| row.r#type == "item_completed");
                if let Some(completion) = completion {
                    let id = completion.item.id.clone();
                    return Ok(self.decode(completion, row.timestamp)?.map(|event| (id, event)));
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn note_exchange(&mut self, exchange: Exchange) {
        if exchange.r#type.ends_with("_output") {
            self.has_answered_batch = true;
            return;
        }
        if std::mem::take(&mut self.has_answered_batch) {
            self.batch = Some(exchange.call_id);
        }
        if let Some(Lossy(script)) = exchange.input {
            self.script_drops_status = script.contains(".output") && !script.contains("exit_code");
        }
    }

    fn decode(&self, completion: Completion, at: Option<Timestamp>) -> Result<Option<Event>, Drift> {
        let times = completion.completed_at_ms.zip(completion.started_at_ms);
        let item = completion.item;
        let mut call = Call {
            session: self.session.clone(),
            batch: self.batch.clone(),
            at,
            duration_ms: times.and_then(|(end, start)| end.checked_sub(start)),
            ..Call::default()
        };
        let event = match item.r#type.as_str() {
            "CommandExecution" => self.command(call, item)?,
            "McpToolCall" => server_call(call, item),
            "FileChange" if item.status.as_deref() == Some("completed") => {
                call.tool = "apply_patch".into();
                call.returned(None)
            }
            _ => return Ok(None),
        };
        Ok(Some(event))
    }

    fn command(&self, mut call: Call, item: Item) -> Result<Event, Drift> {
        let [shell, .., line] = item.command.as_slice() else {
            return Err("a command has no shell or no line".into());
        };
        call.tool = "Bash".into();
        if item.status.as_deref() == Some("declined") {
            return Ok(call.cancelled());
        }
        let (Some(Lossy(output)), Some(status)) = (item.aggregated_output, item.exit_code) else {
            return Err("a command has no `aggregated_output` or no `exit_code`".into());
        };
        Ok(Event {
            exit_code: Some(status),
            status_hidden: self.script_drops_status && item.id.starts_with("exec-"),
            partial: output.contains(CUT_MARK),
            confined: self.confined,
            cwd: item.cwd.as_deref().and_then(path_of),
            ..call.ran_line(line.0.clone(), shell_at(&shell.0), &output)
        })
    }
}

fn server_call(mut call: Call, item: Item) -> Event {
    call.tool = format!(
        "mcp__{}__{}",
        item.server.unwrap_or_default(),
        item.tool.unwrap_or_default()
    );
    call.arguments = item.arguments;
    match (item.error, json::read::<ServerResult>(item.result.as_deref())) {
        (Some(error), _) => call.failed(None, &error.message.0),
        (None, Some(mut result)) => {
            result.is_error = result.is_error.or(Some(item.status.as_deref() == Some("failed")));
            result.into_event(call)
        }
        (None, None) => call.returned(None),
    }
}

impl ServerResult {
    pub fn into_event(self, call: Call) -> Event {
        let text = json::text_of(Some(&self.content)).unwrap_or_default();
        if self.is_error == Some(true) {
            return call.failed(None, &text);
        }
        call.returned(Some(&text))
    }
}

/// A folder is written as a `file:` address.
fn path_of(address: &str) -> Option<String> {
    let Some(escaped) = address.strip_prefix("file://") else {
        return Some(address.into());
    };
    Some(percent_encoding::percent_decode_str(escaped).decode_utf8().ok()?.into())
}

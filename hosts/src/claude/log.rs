//! The log route: pairs each `tool_use` in a session's log with its `tool_result`.

use jiff::Timestamp;
use policy_engine::{Event, Line, Shell};
use serde::{Deserialize, de::IgnoredAny};

use super::decode::{Outcome, Setting, decode, refusal_in};
use crate::{
    bounded::BoundedMap,
    call::{Call, Drift, Session},
    json::{self, Json},
    lossy::Lossy,
    recordings::{Log, Recognised, ended_at},
};

/// The rows that can open a log without naming its session.
const PREAMBLES: [&str; 2] = ["summary", "file-history-snapshot"];
const PROMPT_QUEUED: &str = "queue-operation";

#[derive(Default)]
struct Reader {
    session: Option<Session>,
    /// When its first prompt was sent. Rows of other kinds are not written in the order of their times.
    began: Option<Timestamp>,
    shell: Option<Shell>,
    /// Where the shell is.
    folder: String,
    open_calls: BoundedMap<Call>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    r#type: String,
    session_id: Option<String>,
    agent_id: Option<String>,
    cwd: Option<Lossy>,
    timestamp: Option<Json>,
    message: Option<Json>,
    tool_use_result: Option<Json>,
    sandboxed: Option<bool>,
    attachment: Option<Json>,
    forked_from: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Message {
    id: Option<String>,
    content: Vec<Block>,
}

#[derive(Deserialize)]
struct Block {
    r#type: String,
    #[serde(default, alias = "tool_use_id")]
    id: String,
    #[serde(default)]
    name: Lossy,
    input: Option<Json>,
    content: Option<Json>,
    is_error: Option<bool>,
}

#[derive(Deserialize)]
struct Attachment {
    snapshot: Environment,
}

#[derive(Deserialize)]
struct Environment {
    shell: String,
}

pub fn starting_with(line: &Line<'_>) -> Recognised {
    let is_own = |row: Row| row.session_id.is_some() || PREAMBLES.contains(&row.r#type.as_str());
    Ok(line.parse().is_ok_and(is_own).then(|| Box::<Reader>::default() as _))
}

impl Log for Reader {
    fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, Drift> {
        let row: Row = line.parse()?;
        if let Some(attachment) = json::read::<Attachment>(row.attachment.as_deref()) {
            // This is the user's shell. In place of any but bash, zsh may run.
            self.shell = Some(if attachment.snapshot.shell.contains("bash") {
                Shell::Bash
            } else {
                Shell::Zsh
            });
        }
        let at = json::read(row.timestamp.as_deref());
        if row.r#type == PROMPT_QUEUED && self.session.is_none() {
            self.began = self.began.or(at);
        }
        let Some(cwd) = row.cwd.as_ref().filter(|_| !self.is_copy(&row, at)) else {
            return Ok(Vec::new());
        };
        let mut events = Vec::from_iter(self.open_session(&row, &cwd.0, at));

        // A message that the user typed has a string for its content.
        let Some(message) = json::read::<Message>(row.message.as_deref()) else {
            return Ok(events);
        };
        for block in message.content {
            match block.r#type.as_str() {
                "tool_use" => self.open_call(block, message.id.clone(), at),
                "tool_result" => events.extend(self.close_call(&block, &row, at)?),
                _ => {}
            }
        }
        if row.r#type == "user" {
            self.folder.clone_from(&cwd.0);
        }
        Ok(events)
    }
}

impl Reader {
    /// A fork starts with its parent's rows, which count in the parent's log.
    fn is_copy(&self, row: &Row, at: Option<Timestamp>) -> bool {
        row.forked_from.is_some() || (at.is_some() && at < self.began)
    }

    fn open_session(&mut self, row: &Row, cwd: &str, at: Option<Timestamp>) -> Option<Event> {
        if self.session.is_some() {
            return None;
        }
        let session = Session::of(row.session_id.as_deref()?, row.agent_id.as_deref(), cwd);
        self.folder = cwd.into();
        Some(self.session.insert(session).opening(at))
    }

    fn open_call(&mut self, block: Block, batch: Option<String>, at: Option<Timestamp>) {
        let call = Call {
            session: self.session.clone().unwrap_or_default(),
            tool: block.name.into(),
            arguments: block.input,
            batch,
            at,
            duration_ms: None,
        };
        self.open_calls.insert(block.id, call);
    }

    fn close_call(&mut self, block: &Block, row: &Row, at: Option<Timestamp>) -> Result<Option<Event>, Drift> {
        // A log that goes on from a summary starts in the middle of things.
        let Some(call) = self.open_calls.remove(&block.id) else {
            return Ok(None);
        };
        let text = json::text_of(block.content.as_deref()).unwrap_or_default();
        // This is the error as hooks get it. The text may have more, such as the tool's schema.
        let error = json::read::<Lossy>(row.tool_use_result.as_deref());
        let error = error.as_ref().and_then(|error| error.0.strip_prefix("Error: "));
        let outcome = match (block.is_error, &row.tool_use_result) {
            (Some(true), _) => Outcome::Failure(refusal_in(&text).or(error).unwrap_or(&text)),
            (_, Some(value)) => Outcome::Success(Some(value)),
            // A subagent's log has only the text, which does not tell a 0 from a 1 that was passed off as one.
            (_, None) if call.tool == "Bash" => {
                let event = ended_at(call, at).ran(self.shell.unwrap_or(Shell::Bash), &text)?;
                return Ok(Some(Event {
                    status_lost: true,
                    ..event
                }));
            }
            (_, None) => Outcome::Success(block.content.as_deref()),
        };
        let setting = || Setting {
            shell: self.shell.unwrap_or(Shell::Bash),
            folder: self.folder.clone(),
            confined: row.sandboxed == Some(true),
        };
        decode(ended_at(call, at), outcome, setting)
    }
}

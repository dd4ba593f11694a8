//! The log route. A reply is written again whenever one of its calls changes, so a call counts when it is first seen done.

use std::{fs, path::Path};

use jiff::Timestamp;
use policy_engine::{Event, Line};
use serde::Deserialize;

use super::decode::{Answer, decode, failed};
use crate::{
    bounded::BoundedMap,
    call::{Call, Drift, Session},
    json::{self, Json},
    lossy::Lossy,
    parts,
    recordings::{Log, Recognised, ended_at},
};

const REPLY: &str = "gemini";

struct Reader {
    session: Session,
    done: BoundedMap<()>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    session_id: String,
    project_hash: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    id: Option<String>,
    r#type: Option<String>,
    timestamp: Option<Timestamp>,
    /// Of the header.
    start_time: Option<Timestamp>,
    tool_calls: Option<Vec<ToolCall>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ToolCall {
    id: String,
    name: Lossy,
    args: Option<Json>,
    status: String,
    timestamp: Option<Timestamp>,
    result: Option<Json>,
    result_display: Option<Json>,
}

pub fn starting_with(line: &Line<'_>) -> Recognised {
    let Ok(header) = line.parse::<Header>() else {
        return Ok(None);
    };
    Ok(Some(Box::new(Reader {
        // A log that has been moved has nothing better.
        session: Session::of(&header.session_id, None, &header.project_hash),
        done: BoundedMap::default(),
    })))
}

/// The id of the model's last reply, whose calls are those that are running.
pub fn latest_reply(lines: &[Line<'_>]) -> Option<String> {
    let mut rows = lines.iter().rev().filter_map(|line| line.parse::<Row>().ok());
    rows.find(|row| row.r#type.as_deref() == Some(REPLY))?.id
}

impl Log for Reader {
    /// The workspace is in a file beside the folder of chats.
    fn learn_from_place(&mut self, log: &Path) {
        // A subagent's log is `chats/PARENT/ID.jsonl`.
        let folder = log
            .parent()
            .filter(|folder| folder.parent().is_some_and(|above| above.ends_with("chats")));
        if let Some(parent) = folder.and_then(Path::file_name) {
            self.session = Session::of(
                &parent.to_string_lossy(),
                Some(&self.session.id),
                &self.session.workspace,
            );
        }
        let mut markers = log
            .ancestors()
            .skip(1)
            .take(3)
            .map(|folder| folder.join(".project_root"));
        if let Some(workspace) = markers.find_map(|marker| fs::read_to_string(marker).ok()) {
            self.session.workspace = workspace.trim().into();
        }
    }

    fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, Drift> {
        let row: Row = line.parse()?;
        if row.start_time.is_some() {
            return Ok(vec![self.session.opening(row.start_time)]);
        }
        let mut events = Vec::new();
        for logged in row.tool_calls.unwrap_or_default() {
            let key = format!("{} {}", row.id.as_deref().unwrap_or_default(), logged.id);
            let Some(response) = parts::response_in(logged.result.as_deref()) else {
                continue;
            };
            if self.done.get_mut(&key).is_some() {
                continue;
            }
            self.done.insert(key, ());
            let call = Call {
                session: self.session.clone(),
                tool: logged.name.into(),
                arguments: logged.args,
                batch: row.id.clone(),
                at: row.timestamp,
                duration_ms: None,
            };
            let call = ended_at(call, logged.timestamp);
            match response.error {
                _ if logged.status == "cancelled" => events.push(call.cancelled()),
                Some(message) => events.push(failed(call, &message.0)),
                None => {
                    let answer = Answer {
                        text: json::text_of(response.output.as_deref()),
                        display: logged.result_display.as_deref(),
                    };
                    events.extend(decode(call, &answer)?);
                }
            }
        }
        Ok(events)
    }
}

//! The log route: pairs each `functionCall` in a session's log with its `functionResponse`.

use jiff::Timestamp;
use policy_engine::{Event, Line};
use serde::{Deserialize, de::IgnoredAny};

use super::decode::{Outcome, decode};
use crate::{
    bounded::BoundedMap,
    call::{Call, Drift, Session},
    json::{self, Json},
    lossy::Lossy,
    parts::{FunctionResponse, Part},
    recordings::{Log, Recognised, ended_at},
};

struct Reader {
    session: Session,
    has_opened: bool,
    open_calls: BoundedMap<Call>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    uuid: Option<String>,
    session_id: String,
    agent_id: Option<String>,
    cwd: Lossy,
    timestamp: Option<Timestamp>,
    provenance: Option<String>,
    /// The row is a copy, and counts in the log that it is from.
    forked_from: Option<IgnoredAny>,
    message: Option<Json>,
    tool_call_result: Option<CallResult>,
}

#[derive(Deserialize)]
struct Message {
    parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallResult {
    status: Option<String>,
    error_type: Option<String>,
}

pub fn starting_with(line: &Line<'_>) -> Recognised {
    let is_own = |row: &Row| row.provenance.is_some() || !row.parts().is_empty();
    let Some(row) = line.parse().ok().filter(is_own) else {
        return Ok(None);
    };
    Ok(Some(Box::new(Reader {
        session: Session::of(&row.session_id, row.agent_id.as_deref(), &row.cwd.0),
        has_opened: false,
        open_calls: BoundedMap::default(),
    })))
}

impl Row {
    fn parts(&self) -> Vec<Part> {
        json::read::<Message>(self.message.as_deref()).map_or_else(Vec::new, |message| message.parts)
    }

    fn was_stopped(&self) -> bool {
        self.tool_call_result.as_ref().is_some_and(|result| {
            result.status.as_deref() == Some("cancelled") || result.error_type.as_deref() == Some(super::DENIED)
        })
    }
}

impl Log for Reader {
    fn read(&mut self, line: &Line<'_>) -> Result<Vec<Event>, Drift> {
        let row: Row = line.parse()?;
        let mut events = Vec::new();
        if row.forked_from.is_some() {
            return Ok(events);
        }
        if !std::mem::replace(&mut self.has_opened, true) {
            events.push(self.session.opening(row.timestamp));
        }
        for part in row.parts() {
            if let Some(sent) = part.function_call {
                let call = Call {
                    session: self.session.clone(),
                    tool: sent.name.into(),
                    arguments: sent.args,
                    batch: row.uuid.clone(),
                    at: row.timestamp,
                    duration_ms: None,
                };
                self.open_calls.insert(sent.id, call);
            }
            if let Some(response) = part.function_response {
                events.extend(self.close_call(response, &row)?);
            }
        }
        Ok(events)
    }
}

impl Reader {
    fn close_call(
        &mut self,
        FunctionResponse { id, response }: FunctionResponse,
        row: &Row,
    ) -> Result<Option<Event>, Drift> {
        let Some(call) = self.open_calls.remove(&id) else {
            return Ok(None);
        };
        let call = ended_at(call, row.timestamp);
        match response.error {
            _ if row.was_stopped() => Ok(Some(call.cancelled())),
            Some(message) => decode(call, Outcome::Failure(&message.0)),
            None => decode(
                call,
                Outcome::Success(json::text_of(response.output.as_deref()).as_deref()),
            ),
        }
    }
}

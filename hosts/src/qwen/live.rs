//! The live route: Qwen Code's hook payloads.

use policy_engine::Event;
use serde::Deserialize;

use super::decode::{Outcome, decode};
use crate::{
    call::{Call, Drift},
    dsh::PolicyHome,
    hook::{Payload, State, confined_with_client},
    json::{self, Json},
    lossy::Lossy,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Response {
    llm_content: Option<Json>,
}

#[derive(Deserialize)]
struct BatchedCall {
    tool_name: Lossy,
    tool_input: Option<Json>,
    status: String,
    tool_response: Option<Json>,
}

#[derive(Deserialize)]
struct Refusal {
    error: Lossy,
    error_type: String,
    execution_status: String,
}

pub fn events(payload: &Payload, home: &PolicyHome) -> Result<Vec<Event>, Drift> {
    let state = State::for_payload(payload, &super::AGENT, home);
    let events = match payload.hook_event_name.as_str() {
        "SessionStart" => vec![payload.session().opening(None)],
        "PostToolUse" | "PostToolUseFailure" => result(payload, &state)?.into_iter().collect(),
        "PostToolBatch" => refusals(payload, &state)?,
        _ => return Ok(Vec::new()),
    };
    state.save_after(payload);
    Ok(events)
}

fn result(payload: &Payload, state: &State) -> Result<Option<Event>, Drift> {
    let call = Call {
        batch: state.batch(),
        ..payload.call()?
    };
    if payload.is_interrupt == Some(true) {
        return Ok(Some(call.cancelled()));
    }
    let event = match &payload.error {
        Some(message) => decode(call, Outcome::Failure(&message.0))?,
        None => {
            let response: Response =
                json::read(payload.tool_response.as_deref()).ok_or("`tool_response` is no object")?;
            let text = json::text_of(response.llm_content.as_deref());
            decode(call, Outcome::Success(text.as_deref()))?
        }
    };
    Ok(event.map(confined_with_client))
}

/// Calls that were refused before they ran. No other hook sees those.
fn refusals(payload: &Payload, state: &State) -> Result<Vec<Event>, Drift> {
    let calls: Vec<BatchedCall> = json::read(payload.tool_calls.as_deref()).ok_or("a batch has no `tool_calls`")?;
    let mut events = Vec::new();
    for batched in calls.into_iter().filter(|call| call.status == "error") {
        let refusal = json::read::<Refusal>(batched.tool_response.as_deref());
        let is_wanted =
            |refusal: &Refusal| refusal.execution_status == "not_started" && refusal.error_type != super::DENIED;
        let Some(refusal) = refusal.filter(is_wanted) else {
            continue;
        };
        let call = Call {
            session: payload.session(),
            tool: batched.tool_name.into(),
            arguments: batched.tool_input,
            batch: state.batch(),
            ..Call::default()
        };
        events.push(call.failed(None, &refusal.error.0));
    }
    Ok(events)
}

//! The live route: Gemini CLI's hook payloads, and the answer to them.

use policy_engine::Event;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    decode::{Answer, decode, failed},
    log::latest_reply,
};
use crate::{
    call::{Call, Drift},
    dsh::PolicyHome,
    hook::{Payload, added_context, confined_with_client, search_end_of},
    json::{self, Json},
    lossy::Lossy,
};

/// The client acts on these, so they must stay what they are.
const FATAL_ERRORS: [&str; 3] = ["no_space_left", "stop_execution", "sandbox_expansion_required"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Response {
    llm_content: Option<Json>,
    return_display: Option<Json>,
    error: Option<ToolError>,
}

#[derive(Deserialize)]
struct ToolError {
    message: Lossy,
    r#type: Option<String>,
}

pub fn events(payload: &Payload, _: &PolicyHome) -> Result<Vec<Event>, Drift> {
    match payload.hook_event_name.as_str() {
        "SessionStart" => Ok(vec![payload.session().opening(None)]),
        "AfterTool" => Ok(result(payload)?.into_iter().collect()),
        _ => Ok(Vec::new()),
    }
}

/// After a tool error only a denial reaches the model. Its reason becomes the error's message, so it starts with that.
pub fn answer(payload: &Payload, text: &str) -> Value {
    let is_fatal = |error: &ToolError| error.r#type.as_deref().is_some_and(|code| FATAL_ERRORS.contains(&code));
    let error = json::read::<Response>(payload.tool_response.as_deref()).and_then(|response| response.error);
    match error {
        Some(error) if !is_fatal(&error) => {
            json!({"decision": "deny", "reason": format!("{}\n\n{text}", error.message.0)})
        }
        _ => added_context(payload, text),
    }
}

fn result(payload: &Payload) -> Result<Option<Event>, Drift> {
    let response: Response = json::read(payload.tool_response.as_deref()).ok_or("`tool_response` is no object")?;
    let call = Call {
        batch: search_end_of(payload.transcript_path.as_deref(), latest_reply),
        ..payload.call()?
    };
    // A log does not keep the error's type, so the message alone names the cause.
    if let Some(error) = response.error {
        return Ok(Some(failed(call, &error.message.0)));
    }
    let answer = Answer {
        text: json::text_of(response.llm_content.as_deref()),
        display: response.return_display.as_deref(),
    };
    Ok(decode(call, &answer)?.map(confined_with_client))
}

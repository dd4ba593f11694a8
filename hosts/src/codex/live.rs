//! The live route: Codex's hook payloads.

use policy_engine::{Event, Line};

use super::log::{Reader, ServerResult};
use crate::{
    call::{Call, Drift},
    dsh::PolicyHome,
    hook::{Payload, search_end_of},
    json,
};

const CUT_MARK: &str = "Warning: truncated output";

pub fn events(payload: &Payload, _: &PolicyHome) -> Result<Vec<Event>, Drift> {
    match payload.hook_event_name.as_str() {
        "SessionStart" => Ok(vec![payload.session().opening(None)]),
        "PostToolUse" => Ok(vec![result(payload)?]),
        _ => Ok(Vec::new()),
    }
}

fn result(payload: &Payload) -> Result<Event, Drift> {
    let call = payload.call()?;
    let response = payload.tool_response.as_deref();
    if call.tool != "Bash" {
        return Ok(other_result(payload, call));
    }
    let output = json::text_of(response).ok_or("the result of `Bash` is no text")?;
    let shell = call.usual_shell();
    let without_status = Event {
        status_lost: true,
        partial: output.starts_with(CUT_MARK),
        ..call.ran(shell, &output)?
    };
    let is_this_call = |logged: &Event| logged.command == without_status.command;
    Ok(logged(payload).filter(is_this_call).unwrap_or(without_status))
}

fn other_result(payload: &Payload, mut call: Call) -> Event {
    let Some(result) = json::read::<ServerResult>(payload.tool_response.as_deref()) else {
        // The `command` of `apply_patch` is a patch.
        call.arguments = None;
        return call.returned(None);
    };
    call.batch = logged(payload).and_then(|event| event.batch);
    result.into_event(call)
}

fn logged(payload: &Payload) -> Option<Event> {
    let id = payload.tool_use_id.as_deref()?;
    let last_with_id = |lines: &[Line<'_>]| {
        let mut reader = Reader::joining(payload.session());
        let items = lines.iter().filter_map(|line| reader.item(line).ok()?);
        let (_, event) = items.filter(|(item, _)| item == id).last()?;
        Some(Event { at: None, ..event })
    };
    search_end_of(payload.transcript_path.as_deref(), last_with_id)
}

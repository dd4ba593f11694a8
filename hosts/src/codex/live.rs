//! The live route: Codex's hook payloads.

use bstr::ByteSlice;
use policy_engine::{Event, Line};

use super::log::{Reader, ServerResult};
use crate::{
    Fault, FaultKind, Trace,
    call::{Call, Drift},
    dsh::PolicyHome,
    hook::{Payload, search_end_of},
    json,
};

const CUT_MARK: &str = "Warning: truncated output";

pub fn events(payload: &Payload, home: &PolicyHome) -> Result<Vec<Event>, Drift> {
    match payload.hook_event_name.as_str() {
        "SessionStart" => Ok(vec![payload.session().opening(None)]),
        "PostToolUse" => Ok(vec![result(payload, home)?]),
        _ => Ok(Vec::new()),
    }
}

fn result(payload: &Payload, home: &PolicyHome) -> Result<Event, Drift> {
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
    match logged(payload) {
        Some(Ok(logged)) if logged.command == without_status.command => return Ok(logged),
        Some(Err(drift)) => Trace::of(&super::AGENT, home).note_fault(&Fault::now(FaultKind::Payload, drift)),
        _ => {}
    }
    Ok(without_status)
}

fn other_result(payload: &Payload, mut call: Call) -> Event {
    let Some(result) = json::read::<ServerResult>(payload.tool_response.as_deref()) else {
        // The `command` of `apply_patch` is a patch.
        call.arguments = None;
        return call.returned(None);
    };
    call.batch = logged(payload).and_then(|event| event.ok()?.batch);
    result.into_event(call)
}

/// The call as the log has it. An error means that the log tells of its end in a way that is not known.
fn logged(payload: &Payload) -> Option<Result<Event, Drift>> {
    let id = payload.tool_use_id.as_deref()?;
    let quoted_id = format!("\"{id}\"");
    let tells_of_it = |line: &Line<'_>| {
        line.bytes
            .is_some_and(|row| row.contains_str("\"event_msg\"") && row.contains_str(&quoted_id))
    };
    search_end_of(payload.transcript_path.as_deref(), |lines| {
        let mut reader = Reader::joining(payload.session());
        let mut found = None;
        for line in lines {
            match reader.item(line) {
                Ok(Some((item, event))) if item == id => found = Some(Ok(Event { at: None, ..event })),
                _ if found.is_none() && tells_of_it(line) => {
                    found = Some(Err("the session's log has a call's end in an unknown shape".into()));
                }
                _ => {}
            }
        }
        found
    })
}

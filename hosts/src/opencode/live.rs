//! The live route: what `plugin.js` sends.

use policy_engine::Event;
use serde::Deserialize;

use super::decode::{State, decode};
use crate::{
    call::{Call, Drift, shell_at},
    dsh::PolicyHome,
    hook::Payload,
    json,
};

#[derive(Deserialize)]
struct Response {
    state: State,
    reply: Option<String>,
    shell: Option<String>,
}

pub fn events(payload: &Payload, _: &PolicyHome) -> Result<Vec<Event>, Drift> {
    if payload.hook_event_name == "SessionStart" {
        return Ok(vec![payload.session().opening(None)]);
    }
    let response: Response = json::read(payload.tool_response.as_deref()).ok_or("a result has no `state`")?;
    let call = Call {
        batch: response.reply,
        ..payload.call()?
    };
    let shell = response.shell.as_deref().map(shell_at);
    Ok(decode(call, response.state, shell)?.into_iter().collect())
}

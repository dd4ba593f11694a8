//! The live route: Claude Code's hook payloads.

use std::{env, fs, path::Path};

use policy_engine::{Event, Shell};
use serde::Deserialize;
use serde_json::Value;

use super::decode::{Outcome, Setting, decode, refusal_in};
use crate::{
    call::{Call, Drift, Session},
    dsh::PolicyHome,
    hook::{Payload, State},
    json::{self, Json},
    lossy::Lossy,
};

#[derive(Deserialize)]
struct BatchedCall {
    tool_name: Lossy,
    tool_input: Option<Json>,
    tool_response: Option<Json>,
}

pub fn events(payload: &Payload, home: &PolicyHome) -> Result<Vec<Event>, Drift> {
    let mut session = payload.session();
    // The payload's folder follows the shell.
    if let Ok(project) = env::var("CLAUDE_PROJECT_DIR") {
        session.workspace = project;
    }
    let state = State::for_payload(payload, &super::AGENT, home);
    let events = match payload.hook_event_name.as_str() {
        "SessionStart" => vec![session.opening(None)],
        "PostToolUse" | "PostToolUseFailure" => result(payload, &session, &state)?.into_iter().collect(),
        "PostToolBatch" => refusals(payload, &session, &state)?,
        _ => return Ok(Vec::new()),
    };
    state.save_after(payload);
    Ok(events)
}

fn result(payload: &Payload, session: &Session, state: &State) -> Result<Option<Event>, Drift> {
    let outcome = match &payload.error {
        _ if payload.is_interrupt == Some(true) => Outcome::Interrupted,
        Some(message) => Outcome::Failure(&message.0),
        None if payload.hook_event_name == "PostToolUse" => Outcome::Success(payload.tool_response.as_deref()),
        None => return Err("a failure has no `error`".into()),
    };
    let call = Call {
        session: session.clone(),
        batch: state.batch(),
        ..payload.call()?
    };
    decode(call, outcome, || setting(payload, session, state))
}

fn refusals(payload: &Payload, session: &Session, state: &State) -> Result<Vec<Event>, Drift> {
    let calls: Vec<BatchedCall> = json::read(payload.tool_calls.as_deref()).ok_or("a batch has no `tool_calls`")?;
    let mut events = Vec::new();
    for batched in calls {
        let text = json::text_of(batched.tool_response.as_deref()).unwrap_or_default();
        let Some(message) = refusal_in(&text).filter(|_| !may_be_output(&batched, &text)) else {
            continue;
        };
        let call = Call {
            session: session.clone(),
            tool: batched.tool_name.into(),
            arguments: batched.tool_input,
            batch: state.batch(),
            ..Call::default()
        };
        let setting = || setting(payload, session, state);
        events.extend(decode(call, Outcome::Failure(message), setting)?);
    }
    Ok(events)
}

/// A command or a tool server can print the same tags. Of their refusals, only those of the arguments are believed.
fn may_be_output(call: &BatchedCall, text: &str) -> bool {
    let gives_own_text = call.tool_name.0 == "Bash" || call.tool_name.0.starts_with("mcp__");
    gives_own_text && !text.starts_with("<tool_use_error>InputValidationError")
}

fn setting(payload: &Payload, session: &Session, state: &State) -> Setting {
    let arguments = payload.tool_input.as_deref().map_or("", |arguments| arguments.get());
    let may_have_moved = ["cd", "pushd", "popd"].iter().any(|word| arguments.contains(word));
    let folder = if may_have_moved {
        state.folder().unwrap_or(&session.workspace)
    } else {
        &payload.cwd.0
    };
    Setting {
        shell: shell(),
        folder: folder.into(),
        confined: may_have_sandbox(session.workspace.as_ref()),
    }
}

/// It runs only bash or zsh. If the user's shell is neither, it takes zsh where there is one.
fn shell() -> Shell {
    let path = env::var("CLAUDE_CODE_SHELL")
        .or_else(|_| env::var("SHELL"))
        .unwrap_or_default();
    let is_zsh = path.contains("zsh") || (!path.contains("bash") && which::which("zsh").is_ok());
    if is_zsh { Shell::Zsh } else { Shell::Bash }
}

/// The payload does not say, so any of the settings files that turns it on counts.
fn may_have_sandbox(workspace: &Path) -> bool {
    let of_user = super::folder().map(|folder| folder.join("settings.json"));
    let of_project = ["settings.json", "settings.local.json"].map(|name| workspace.join(".claude").join(name));
    let mut files = of_user.into_iter().chain(of_project).filter(|file| file.is_file());
    files.any(|file| {
        let settings = fs::read(file).unwrap_or_default();
        let settings: Value = serde_json::from_slice(&settings).unwrap_or_default();
        settings.pointer("/sandbox/enabled") == Some(&Value::Bool(true))
    })
}

//! What an agent sends a hook. The keys are those that the agents have in common, and the few that one adds.

use std::path::PathBuf;

use policy_engine::Line;
use serde::Deserialize;

use crate::{
    call::{Call, Drift, Session},
    json::Json,
    lossy::Lossy,
};

#[derive(Deserialize)]
pub struct Payload {
    pub hook_event_name: String,
    pub session_id: String,
    pub cwd: Lossy,
    pub transcript_path: Option<PathBuf>,
    /// Of a subagent.
    pub agent_id: Option<String>,

    pub tool_name: Option<Lossy>,
    pub tool_input: Option<Json>,
    pub tool_use_id: Option<String>,
    pub tool_response: Option<Json>,
    pub error: Option<Lossy>,
    pub is_interrupt: Option<bool>,
    pub duration_ms: Option<f64>,
    /// Of a whole batch.
    pub tool_calls: Option<Json>,
}

impl Payload {
    pub fn parse(bytes: &[u8]) -> Result<Self, Drift> {
        Line::parse_document(bytes)
    }

    pub fn session(&self) -> Session {
        Session::of(&self.session_id, self.agent_id.as_deref(), &self.cwd.0)
    }

    pub fn call(&self) -> Result<Call, Drift> {
        let tool = self.tool_name.as_ref().ok_or("a result has no `tool_name`")?;
        Ok(Call {
            session: self.session(),
            tool: tool.0.clone(),
            arguments: self.tool_input.clone(),
            duration_ms: self.duration_ms.map(|milliseconds| milliseconds as u64),
            ..Call::default()
        })
    }
}

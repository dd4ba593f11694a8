//! The rows of a log, as DSH writes them. Only the keys that replay needs are named.

use jiff::Timestamp;
use policy_engine::ToolError;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{dsh::call::Step, lossy::Lossy};

/// What the first row says besides the keys of a `Session`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub r#type: Kind,
    pub created_at: Option<Milliseconds>,
    pub agent_preset: Option<String>,
    /// Format 0: a fork starts with this many of its parent's rows.
    pub seed_length: Option<u64>,
    /// Later formats: it is a fork, and the rows that are older than it are its parent's.
    pub is_seeded: Option<bool>,
}

/// A row without its data, which most rows never need parsed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    pub r#type: Kind,
    pub seq: Option<u64>,
    pub time: Option<Milliseconds>,
    surface_op: Option<Box<RawValue>>,
}

impl Envelope {
    /// The pruner writes a result a second time, to replace the first.
    pub fn is_rewrite(&self) -> bool {
        let operation = self.surface_op.as_ref();
        operation.is_some_and(|operation| operation.get() != r#""append""#)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Kind {
    #[serde(rename = "session")]
    Header,
    #[serde(rename = "sandbox/mode")]
    SandboxMode,
    #[serde(rename = "agent-preset/selected")]
    Preset,
    #[serde(rename = "tool/call")]
    Call,
    #[serde(rename = "tool/result")]
    Result,
    #[serde(rename = "tool/code-dispatch-start", alias = "tool/ptc-dispatch-start")]
    NestedStart,
    #[serde(rename = "tool/code-dispatch", alias = "tool/ptc-dispatch")]
    NestedResult,
    #[serde(other)]
    Other,
}

/// A time since the Unix epoch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Milliseconds(i64);

impl Milliseconds {
    pub fn timestamp(self) -> Option<Timestamp> {
        Timestamp::from_millisecond(self.0).ok()
    }

    pub fn since(self, earlier: Self) -> Option<u64> {
        self.0.checked_sub(earlier.0)?.try_into().ok()
    }
}

#[derive(Deserialize)]
pub struct Row<D> {
    pub data: D,
}

#[derive(Deserialize)]
pub struct SandboxMode {
    pub mode: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preset {
    pub agent_preset: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolCall {
    pub call_id: String,
    pub name: Lossy,
    /// JSON inside a string, as the model wrote it.
    #[serde(default)]
    pub arguments: Lossy,
    turn: Option<u64>,
    step: Option<u64>,
}

impl ToolCall {
    pub fn step(&self) -> Option<Step> {
        Some(Step {
            turn: self.turn?,
            step: self.step?,
        })
    }
}

#[derive(Deserialize)]
pub struct ToolResult {
    pub message: Block,
    pub error: Option<ToolError>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NestedStart {
    pub sub_call_id: String,
}

/// A call that a `run_code` program made, with its result.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NestedResult {
    pub sub_call_id: String,
    pub name: Lossy,
    pub arguments: Option<Box<RawValue>>,
    pub is_error: bool,
    pub error: Option<ToolError>,
    pub content: Vec<Block>,
}

/// A message, a result inside one, or a piece of text.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Block {
    pub tool_call_id: Option<String>,
    pub is_error: bool,
    pub content: Vec<Block>,
    pub text: Option<Lossy>,
}

impl Block {
    /// In format 4 the message is the result. Before, it wraps the result.
    pub fn into_result(self) -> Self {
        if self.tool_call_id.is_some() {
            return self;
        }
        self.content.into_iter().next().unwrap_or_default()
    }
}

//! The parts of a message, as Gemini CLI and Qwen Code log them.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    json::{self, Json},
    lossy::Lossy,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub function_call: Option<FunctionCall>,
    pub function_response: Option<FunctionResponse>,
}

#[derive(Deserialize)]
pub struct FunctionCall {
    #[serde(default)]
    pub id: String,
    pub name: Lossy,
    pub args: Option<Json>,
}

#[derive(Deserialize)]
pub struct FunctionResponse {
    #[serde(default)]
    pub id: String,
    pub response: Response,
}

#[derive(Deserialize)]
pub struct Response {
    pub output: Option<Json>,
    pub error: Option<Lossy>,
    /// Of a tool server.
    pub content: Option<Json>,
}

/// The first response in a list of parts.
pub fn response_in(parts: Option<&RawValue>) -> Option<Response> {
    let parts: Vec<Part> = json::read(parts)?;
    parts
        .into_iter()
        .find_map(|part| Some(part.function_response?.response))
}

//! One tool result, as the host reports it.

use std::borrow::Cow;

use bstr::{BString, ByteVec};
use jiff::Timestamp;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// One tool result. `docs/events.md` describes the keys.
///
/// Text is read as bytes, because hosts cut output in the middle of characters and surrogate pairs.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an event object")]
#[allow(missing_docs, reason = "the fields are the keys of the event format")]
pub struct Event {
    pub tool: String,
    #[serde(default, deserialize_with = "lossy")]
    pub command: Option<String>,
    pub arguments: Option<Box<RawValue>>,
    pub exit_code: Option<i64>,
    #[serde(default, deserialize_with = "nullable")]
    pub stdout: BString,
    #[serde(default, deserialize_with = "nullable")]
    pub stderr: BString,
    pub output: Option<BString>,
    pub signal: Option<String>,
    #[serde(default, deserialize_with = "nullable")]
    pub timed_out: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub aborted: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub sandbox_denied: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub partial: bool,
    #[serde(default, deserialize_with = "nullable")]
    pub status_from_text: bool,
    pub error: Option<ToolError>,
    #[serde(default, deserialize_with = "nullable")]
    pub session: String,
    #[serde(default, deserialize_with = "nullable")]
    pub workspace: String,
    pub at: Option<Timestamp>,
    pub id: Option<Box<RawValue>>,
}

/// A call that the tool itself refused or could not carry out.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(expecting = "an object with `message` and perhaps `code`")]
pub struct ToolError {
    /// The host's name for the error.
    pub code: Option<String>,
    /// What the model was told.
    #[serde(default, deserialize_with = "nullable")]
    pub message: BString,
}

/// An event's output, in whichever form it came.
pub(crate) struct Streams<'e> {
    /// Stdout, or both streams if `merged`.
    pub out: Cow<'e, [u8]>,
    pub err: &'e [u8],
    pub merged: bool,
}

impl Event {
    /// A bash call with separate streams.
    pub fn bash(command: &str, exit_code: i64, stdout: impl Into<BString>, stderr: impl Into<BString>) -> Self {
        Self {
            tool: "bash".into(),
            command: Some(command.into()),
            exit_code: Some(exit_code),
            stdout: stdout.into(),
            stderr: stderr.into(),
            ..Self::default()
        }
    }

    pub(crate) fn streams(&self) -> Streams<'_> {
        let err = self.stderr.as_slice();
        match &self.output {
            None => Streams { out: Cow::Borrowed(&self.stdout), err, merged: false },
            Some(output) if self.stdout.is_empty() => Streams { out: Cow::Borrowed(output), err, merged: true },
            Some(output) => Streams { out: [&self.stdout, &b"\n"[..], output].concat().into(), err, merged: true },
        }
    }

    /// What was asked for: the command, or else the arguments as JSON.
    pub(crate) fn call(&self) -> &str {
        self.command.as_deref().or(self.arguments.as_deref().map(RawValue::get)).unwrap_or_default()
    }
}

fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}

fn lossy<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<BString>::deserialize(input)?.map(|text| Vec::from(text).into_string_lossy()))
}

//! What the results of tools other than a shell mean.

use std::collections::HashMap;

use super::{builtin::is_among, rules::Compiler};
use crate::{
    event::{Event, ToolError},
    policy::{
        format::{Filing, ToolErrorRule},
        layer::{EMBEDDED, Layer},
        matcher::Pattern,
    },
};

/// An error is a short message. A longer result that starts like one is a report or a quotation.
const ERROR_RESULT_BYTES: usize = 4096;

#[derive(Debug)]
pub struct ToolErrors {
    codes: HashMap<String, ErrorCode>,
    /// By how a message begins.
    messages: Vec<(String, ErrorCode)>,
    results: Option<ErrorResults>,
    quoting_tools: Vec<String>,
}

/// What one of a host's error codes means.
#[derive(Debug, Clone)]
enum ErrorCode {
    Cancellation,
    Failure(Filing),
}

#[derive(Debug)]
struct ErrorResults {
    tools: Pattern,
    unless_tools: Pattern,
    result: Pattern,
}

impl ToolErrors {
    pub fn compile(layers: &[Layer], compiler: &mut Compiler) -> Self {
        let with_embedded = EMBEDDED.iter().chain(layers);
        let quoting_tools = with_embedded.flat_map(|layer| layer.rules.quoting_tools.iter().flatten());
        Self {
            codes: meanings_by(layers, |rule| &rule.codes).collect(),
            messages: meanings_by(layers, |rule| &rule.messages).collect(),
            results: results_of(layers, compiler),
            quoting_tools: quoting_tools.cloned().collect(),
        }
    }

    pub fn is_quoting_tool(&self, tool: &str) -> bool {
        is_among(&self.quoting_tools, tool)
    }

    pub fn is_cancellation(&self, error: &ToolError) -> bool {
        matches!(self.meaning_of(error), Some(ErrorCode::Cancellation))
    }

    /// How to file a tool error, if its code or its wording is known.
    pub fn filing_of(&self, error: &ToolError) -> Option<&Filing> {
        self.meaning_of(error)?.filing()
    }

    fn meaning_of(&self, error: &ToolError) -> Option<&ErrorCode> {
        if let Some(code) = &error.code {
            return self.codes.get(code);
        }
        let mut known = self.messages.iter();
        let (_, meaning) = known.rfind(|(start, _)| error.message.starts_with(start.as_bytes()))?;
        Some(meaning)
    }

    pub fn filings(&self) -> impl Iterator<Item = &Filing> {
        let by_message = self.messages.iter().map(|(_, meaning)| meaning);
        self.codes.values().chain(by_message).filter_map(ErrorCode::filing)
    }

    /// What a tool error says. A code that is not known is the tool's own text, like its message.
    pub fn message_of(&self, error: &ToolError) -> Vec<u8> {
        match &error.code {
            Some(code) if self.filing_of(error).is_none() => [code.as_bytes(), b" - ", &error.message].concat(),
            _ => error.message.to_vec(),
        }
    }

    /// The error that a tool has returned as an ordinary result, if it has.
    pub fn error_in_result(&self, event: &Event) -> Option<ToolError> {
        let rule = self.results.as_ref()?;
        let states_outcome = event.command.is_some() || event.exit_code.is_some() || event.error.is_some();
        if states_outcome || self.is_quoting_tool(&event.tool) || !(event.mcp || rule.tools.is_match(&event.tool)) {
            return None;
        }
        let text = event.stdout_or_output();
        let is_error = text.len() <= ERROR_RESULT_BYTES && rule.result.is_match(&text);
        if !is_error || rule.unless_tools.is_match(&event.tool) {
            return None;
        }
        Some(ToolError {
            code: None,
            message: text.into_owned().into(),
        })
    }
}

impl ErrorCode {
    fn filing(&self) -> Option<&Filing> {
        match self {
            Self::Failure(filing) => Some(filing),
            Self::Cancellation => None,
        }
    }
}

/// Each code or wording with what it means, lowest layer first.
fn meanings_by(
    layers: &[Layer],
    keys_of: fn(&ToolErrorRule) -> &Vec<String>,
) -> impl Iterator<Item = (String, ErrorCode)> {
    let rules = layers.iter().flat_map(|layer| layer.rules.tool_errors.iter().flatten());
    rules.flat_map(move |rule| {
        let meaning = rule.cause.clone().map_or(ErrorCode::Cancellation, ErrorCode::Failure);
        keys_of(rule).iter().map(move |key| (key.clone(), meaning.clone()))
    })
}

fn results_of(layers: &[Layer], compiler: &mut Compiler) -> Option<ErrorResults> {
    let layer = layers.iter().rfind(|layer| layer.rules.error_results.is_some())?;
    let written = layer.rules.error_results.as_ref()?;
    let origin = layer.origin.at("errorResults");
    Some(ErrorResults {
        tools: compiler.pattern(&written.tools, &origin, "tools"),
        unless_tools: compiler.pattern(&written.unless_tools, &origin, "unlessTools"),
        result: compiler.pattern(&written.regex, &origin, "regex"),
    })
}

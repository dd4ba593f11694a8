//! Takes secrets out of text before it is stored or shown.

use std::{borrow::Cow, ops::Range};

use bstr::ByteSlice;
use serde_json::Value;

use super::Policy;
use crate::{event::Event, policy::matcher::most_matches};

pub const MASK: &str = "[redacted]";
/// Of one event's secrets, this many are also looked for by value.
const REMEMBERED: usize = 200;

/// The secrets of one event. One that a pattern marks in any text, such as `KEY=…` in the command, is also masked
/// where a later text repeats it bare.
pub struct Secrets<'p> {
    policy: &'p Policy,
    values: Vec<Vec<u8>>,
}

impl Policy {
    pub(crate) fn secrets(&self) -> Secrets<'_> {
        Secrets {
            policy: self,
            values: Vec::new(),
        }
    }

    /// The text with its secrets masked.
    pub fn redact(&self, text: &str) -> String {
        self.secrets().redact_text(text)
    }
}

impl Secrets<'_> {
    pub fn redact<'t>(&mut self, text: &'t [u8]) -> Cow<'t, [u8]> {
        let mut spans = self.learn(text);
        spans.extend(self.known_in(text));
        masked(text, spans)
    }

    /// An event's command, or else its arguments as JSON.
    pub fn redact_call(&mut self, event: &Event) -> String {
        if let Some(command) = &event.command {
            return self.redact_text(command);
        }
        // JSON's escapes hide quotes and line ends from the patterns, so each text is also redacted by itself.
        let Some(mut arguments) = event.parsed_arguments() else {
            return String::new();
        };
        self.redact_values(&mut arguments);
        self.redact_text(&arguments.to_string())
    }

    /// For a text that was redacted before a later one marked more secrets.
    pub fn mask_known(&self, text: &str) -> String {
        masked(text.as_bytes(), self.known_in(text.as_bytes()))
            .to_str_lossy()
            .into_owned()
    }

    /// Notes the secrets that the patterns mark in a text, and gives their places.
    pub fn learn(&mut self, text: &[u8]) -> Vec<Range<usize>> {
        let spans = self.marked(text);
        // A pattern takes too much rather than too little, so the value proper may end at a separator.
        let found = spans.iter().filter_map(|span| text.get(span.clone()));
        let values = found.flat_map(|value| [Some(value), value.split(|byte| b";&|,)\"'\\".contains(byte)).next()]);
        for value in values.flatten().filter(|value| is_distinctive(value)) {
            if self.values.len() < REMEMBERED && !self.values.iter().any(|known| known == value) {
                self.values.push(value.to_vec());
            }
        }
        spans
    }

    fn redact_text(&mut self, text: &str) -> String {
        String::from_utf8_lossy(&self.redact(text.as_bytes())).into_owned()
    }

    fn redact_values(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.redact_text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.redact_values(item)),
            Value::Object(map) => map.values_mut().for_each(|item| self.redact_values(item)),
            _ => {}
        }
    }

    fn known_in(&self, text: &[u8]) -> Vec<Range<usize>> {
        self.values
            .iter()
            .flat_map(|value| text.find_iter(value).map(|at| at..at + value.len()))
            .collect()
    }

    fn marked(&self, text: &[u8]) -> Vec<Range<usize>> {
        // A continued line is one line. Every byte keeps its place.
        let text = if text.contains_str("\\\n") {
            Cow::Owned(text.replace("\\\n", "  "))
        } else {
            Cow::Borrowed(text)
        };
        let patterns = self.policy.rule_sets().flat_map(|rules| rules.redact.candidates(&text));
        let mut spans = Vec::new();
        for regex in patterns
            .filter(|(pattern, ())| pattern.is_match(&text))
            .filter_map(|(pattern, ())| pattern.regex())
        {
            // Group names cannot repeat, so the branches of one regex use `secret`, `secret2` and so on.
            let groups: Vec<&str> = regex
                .capture_names()
                .flatten()
                .filter(|name| name.starts_with("secret"))
                .collect();
            for (count, found) in regex.captures_iter(&text).enumerate() {
                if count == most_matches(&text) {
                    spans.push(found.get_match().start()..text.len());
                    break;
                }
                let secret = if groups.is_empty() {
                    found.get(0)
                } else {
                    groups.iter().find_map(|name| found.name(name))
                };
                spans.extend(secret.map(|secret| secret.range()).filter(|span| !span.is_empty()));
            }
        }
        spans
    }
}

/// Whether a value is unlikely to stand elsewhere as an ordinary word.
fn is_distinctive(value: &[u8]) -> bool {
    let mixed = !value.iter().all(u8::is_ascii_alphabetic) && !value.iter().all(u8::is_ascii_digit);
    value.len() >= if mixed { 4 } else { 6 } && value.len() <= 4096
}

fn masked(text: &[u8], mut spans: Vec<Range<usize>>) -> Cow<'_, [u8]> {
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    spans.sort_by_key(|span| span.start);
    let mut kept = Vec::with_capacity(text.len());
    let mut done = None;
    for span in spans {
        if done.is_none_or(|done| span.start > done) {
            kept.extend_from_slice(text.get(done.unwrap_or(0)..span.start).unwrap_or_default());
            kept.extend_from_slice(MASK.as_bytes());
        }
        done = done.max(Some(span.end));
    }
    kept.extend_from_slice(text.get(done.unwrap_or(0)..).unwrap_or_default());
    Cow::Owned(kept)
}

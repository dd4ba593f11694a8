//! Our entries in a settings file of this shape, which four agents share:
//!
//! ```text
//! {"hooks": {"EVENT": [{"hooks": [{"type": "command", "command": "…", "timeout": 10}]}]}}
//! ```

use std::ops::Range;

use jsonc_parser::ast::{Object, ObjectProp, Value as Node};
use serde::de::IgnoredAny;
use serde_json::json;

use super::{
    HookCommand, Standing,
    splice::{Container, Document, range_of},
};
use crate::Agent;

const HOOKS: &str = "hooks";
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Debug)]
pub struct HookList {
    /// In the agent's folder.
    pub file: &'static str,
    pub events: &'static [&'static str],
    /// In the agent's own unit.
    pub timeout: u32,
    /// Without this, the agent passes over a file that is not strict JSON.
    pub allows_comments: bool,
    /// The keys of a setting, and the value with which it turns all hooks off.
    pub switch: Option<(&'static [&'static str], bool)>,
}

/// One of our entries.
struct Entry {
    event: String,
    command: HookCommand,
    /// Of the command's string.
    place: Range<usize>,
    /// The array of handlers with this one, then the array of groups with its group, and so on out to the root.
    nesting: [(Container, Range<usize>); 4],
}

impl HookList {
    /// `old` is `None` for a file that does not exist.
    pub fn added_to(&self, old: Option<&str>, agent: &Agent, command: &HookCommand) -> Result<String, String> {
        let (mark, mut text) = match old.map(split_mark) {
            None => ("", String::new()),
            // The line break before the root tells that the file was there.
            Some((mark, blank)) if blank.trim().is_empty() => (mark, format!("{blank}\n")),
            Some((mark, old)) => (mark, old.into()),
        };
        let line = command.line()?;
        for event in self.events {
            text = self.with_entry(&text, event, agent, &line)?;
        }
        Ok(format!("{mark}{text}"))
    }

    fn with_entry(&self, text: &str, event: &str, agent: &Agent, line: &str) -> Result<String, String> {
        let group = json!({HOOKS: [{"type": "command", "command": line, "timeout": self.timeout}]});
        if text.trim().is_empty() {
            return Ok(format!("{text}{:#}\n", json!({HOOKS: {event: [group]}})));
        }
        let document = Document::parse(text)?;
        if let Some(entry) = entries(&document, agent)?
            .into_iter()
            .find(|entry| entry.event == event)
        {
            return Ok(document.with_value(entry.place, &line.into()));
        }
        let Some((_, events)) = events_of(&document)? else {
            return Ok(document.with_member(&(&document.root).into(), Some(HOOKS), &json!({event: [group]})));
        };
        match property(events, event)?.map(|property| &property.value) {
            None => Ok(document.with_member(&events.into(), Some(event), &json!([group]))),
            Some(Node::Array(groups)) => Ok(document.with_member(&groups.into(), None, &group)),
            Some(_) => Err(format!("`{HOOKS}.{event}` is not a list")),
        }
    }

    pub fn standing_in(&self, text: &str, agent: &Agent) -> Result<Standing, String> {
        let (_, text) = split_mark(text);
        if text.trim().is_empty() {
            return Ok(Standing::Absent);
        }
        let document = Document::parse(text)?;
        let entries = entries(&document, agent)?;
        let Some(first) = entries.first() else {
            return Ok(Standing::Absent);
        };
        if let Some((keys, off)) = self.switch
            && switch_at(&document.root, keys) == Some(off)
        {
            let setting = keys.join(".");
            return Ok(Standing::SwitchedOff(format!(
                "turns all hooks off with `{setting}: {off}`"
            )));
        }
        if !self.allows_comments && serde_json::from_str::<IgnoredAny>(text).is_err() {
            let why = format!("has a comment or a trailing comma, so {} does not load it", agent.title);
            return Ok(Standing::SwitchedOff(why));
        }
        let has_entry = |event: &&str| entries.iter().any(|entry| entry.event == *event);
        if self.events.iter().all(has_entry) {
            return Ok(Standing::Ready(first.command.clone()));
        }
        Ok(Standing::Outdated)
    }
}

/// `None` if nothing is left of the file.
pub fn removed_from(old: &str, agent: &Agent) -> Result<Option<String>, String> {
    let (mark, old) = split_mark(old);
    let mut text = String::from(old);
    while !text.trim().is_empty() {
        let document = Document::parse(&text)?;
        // The last goes first, which undoes the steps in their order.
        let Some(entry) = entries(&document, agent)?.pop() else {
            break;
        };
        let mut nesting = entry.nesting.iter();
        text = match nesting.find(|(container, _)| !document.is_only_wrapping(container)) {
            Some((container, member)) => document.without_member(container, member),
            None if document.is_only_root() => {
                let before_root = text.get(..range_of(&document.root).start).unwrap_or_default();
                return Ok(before_root.strip_suffix('\n').map(|blank| format!("{mark}{blank}")));
            }
            None => document.with_value(range_of(&document.root), &json!({})),
        };
    }
    Ok(Some(format!("{mark}{text}")))
}

fn entries(document: &Document<'_>, agent: &Agent) -> Result<Vec<Entry>, String> {
    let Some((hooks, events)) = events_of(document)? else {
        return Ok(Vec::new());
    };
    let mut entries = Vec::new();
    for event in &events.properties {
        let Node::Array(groups) = &event.value else {
            continue;
        };
        for group in &groups.elements {
            let Some(handlers) = group.as_object().and_then(|group| group.get_array(HOOKS)) else {
                continue;
            };
            // A hook that the user has limited to some tools is theirs.
            let matcher = group.as_object().and_then(|group| group.get_string("matcher"));
            if matcher.is_some_and(|matcher| !["", "*", ".*"].contains(&&*matcher.value)) {
                continue;
            }
            for handler in &handlers.elements {
                let Some((command, place)) = our_command_in(handler, agent) else {
                    continue;
                };
                let mut nesting = [
                    (handlers.into(), range_of(handler)),
                    (groups.into(), range_of(group)),
                    (events.into(), range_of(event)),
                    ((&document.root).into(), range_of(hooks)),
                ];
                // A group is there for its handlers alone, however it is laid out.
                if handlers.elements.len() == 1 {
                    nesting[0] = (groups.into(), range_of(group));
                }
                let event = event.name.as_str().into();
                entries.push(Entry {
                    event,
                    command,
                    place,
                    nesting,
                });
            }
        }
    }
    Ok(entries)
}

fn our_command_in(handler: &Node<'_>, agent: &Agent) -> Option<(HookCommand, Range<usize>)> {
    let line = handler.as_object()?.get_string("command")?;
    Some((HookCommand::in_line(&line.value, agent)?, range_of(line)))
}

/// The root's `hooks`, and its value.
fn events_of<'d, 't>(document: &'d Document<'t>) -> Result<Option<(&'d ObjectProp<'t>, &'d Object<'t>)>, String> {
    let Some(hooks) = property(&document.root, HOOKS)? else {
        return Ok(None);
    };
    let events = hooks.value.as_object().ok_or("`hooks` is not an object")?;
    Ok(Some((hooks, events)))
}

fn property<'d, 't>(object: &'d Object<'t>, key: &str) -> Result<Option<&'d ObjectProp<'t>>, String> {
    let mut found = object
        .properties
        .iter()
        .filter(|property| property.name.as_str() == key);
    match (found.next(), found.next()) {
        (only, None) => Ok(only),
        _ => Err(format!("it has `{key}` twice")),
    }
}

fn switch_at(root: &Object<'_>, keys: &[&str]) -> Option<bool> {
    let (last, outer) = keys.split_last()?;
    let object = outer.iter().try_fold(root, |object, key| object.get_object(key))?;
    Some(object.get_boolean(last)?.value)
}

fn split_mark(text: &str) -> (&str, &str) {
    match text.strip_prefix(BYTE_ORDER_MARK) {
        Some(rest) => (BYTE_ORDER_MARK, rest),
        None => ("", text),
    }
}

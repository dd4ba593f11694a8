//! Adds and removes the members of JSON objects and arrays as text, so that all else stays byte for byte.
//!
//! Removing a member gives back the text from before it was added. For that, the first member of a container that was
//! there already, but empty, is written directly after its bracket. [`Document::is_only_wrapping`] can then tell such a
//! container from one that came with its member.

use std::ops::Range;

use jsonc_parser::{
    CollectOptions, ParseOptions,
    ast::{Array, Object, Value as Node},
    common::Ranged,
    parse_to_ast,
    tokens::Token,
};
use serde::Serialize;
use serde_json::{Serializer, Value, ser::PrettyFormatter};

pub struct Document<'t> {
    text: &'t str,
    pub root: Object<'t>,
    commas: Vec<usize>,
    /// Comments are no tokens.
    token_ends: Vec<usize>,
}

/// An object or an array.
pub struct Container {
    pub range: Range<usize>,
    members: Vec<Range<usize>>,
}

pub fn range_of(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

impl From<&Object<'_>> for Container {
    fn from(object: &Object<'_>) -> Self {
        Self {
            range: range_of(object),
            members: object.properties.iter().map(range_of).collect(),
        }
    }
}

impl From<&Array<'_>> for Container {
    fn from(array: &Array<'_>) -> Self {
        Self {
            range: range_of(array),
            members: array.elements.iter().map(range_of).collect(),
        }
    }
}

impl<'t> Document<'t> {
    /// It may have comments and trailing commas.
    pub fn parse(text: &'t str) -> Result<Self, String> {
        let collect = CollectOptions {
            tokens: true,
            ..CollectOptions::default()
        };
        let options = ParseOptions {
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            ..ParseOptions::default()
        };
        let parsed =
            parse_to_ast(text, &collect, &options).map_err(|error| format!("it is not valid JSON: {error}"))?;
        let Some(Node::Object(root)) = parsed.value else {
            return Err("it does not hold a JSON object".into());
        };
        let tokens = parsed.tokens.unwrap_or_default();
        let commas = tokens.iter().filter(|token| token.token == Token::Comma);
        Ok(Self {
            text,
            root,
            commas: commas.map(|token| token.range.start).collect(),
            token_ends: tokens.iter().map(|token| token.range.end).collect(),
        })
    }

    /// The text with one more member at the end of a container. An object's has a key.
    pub fn with_member(&self, container: &Container, key: Option<&str>, value: &Value) -> String {
        let mut text = String::from(self.text);
        let Some(last) = container.members.last() else {
            let member = self.written(key, value, self.indent_at(container.range.start));
            text.insert_str(container.range.start + 1, &member);
            return text;
        };

        let indent = self.indent_at(last.start);
        let mut member = self.written(key, value, indent);
        if self.slice(container.range.clone()).contains('\n') {
            member = format!("{}{indent}{member}", self.newline());
        }
        let has_trailing_comma = self.comma_in(last.end..container.range.end).is_some();
        if has_trailing_comma {
            member.push(',');
        }
        // A comment after the last member stays with it.
        let end_of_content = self.slice(0..container.range.end - 1).trim_end().len();
        text.insert_str(end_of_content, &member);
        if !has_trailing_comma {
            text.insert(last.end, ',');
        }
        text
    }

    /// The text without a member and its comma.
    pub fn without_member(&self, container: &Container, member: &Range<usize>) -> String {
        let next = container.members.iter().find(|other| other.start > member.start);
        let previous = container.members.iter().rfind(|other| other.start < member.start);
        let comma_after = self.comma_in(member.end..next.map_or(container.range.end, |next| next.start));
        let comma_before = previous.and_then(|previous| self.comma_in(previous.end..member.start));

        // The line before may end in a comment, which must not swallow what follows the member.
        let rest_of_line = self
            .slice(member.end..self.text.len())
            .lines()
            .next()
            .unwrap_or_default();
        let before = self.slice(0..member.start).trim_end();
        let may_join_comment =
            !rest_of_line.trim_matches([',', ' ']).is_empty() && !self.token_ends.contains(&before.len());
        let start = if may_join_comment { member.start } else { before.len() };

        let mut text = String::from(self.text);
        if let Some(comma) = comma_after {
            text.remove(comma);
        }
        text.replace_range(start..member.end, "");
        if let (None, Some(comma)) = (comma_after, comma_before) {
            text.remove(comma);
        }
        text
    }

    pub fn with_value(&self, place: Range<usize>, value: &Value) -> String {
        let mut text = String::from(self.text);
        text.replace_range(place, &value.to_string());
        text
    }

    /// Whether a container came with its one member, and holds no comment.
    pub fn is_only_wrapping(&self, container: &Container) -> bool {
        let [member] = container.members.as_slice() else {
            return false;
        };
        let before = self.slice(container.range.start + 1..member.start);
        let after = self.slice(member.end..container.range.end - 1);
        !before.is_empty() && before.trim().is_empty() && after.trim().is_empty()
    }

    /// Whether there is no comment before or after the root.
    pub fn is_only_root(&self) -> bool {
        self.text.trim().len() == range_of(&self.root).len()
    }

    /// A member as it is written on a line with this indent, in the file's own manner.
    fn written(&self, key: Option<&str>, value: &Value, indent: &str) -> String {
        let first_key = self.root.properties.first().map(|first| self.indent_at(first.start()));
        let step = first_key.filter(|step| !step.is_empty()).unwrap_or("  ");
        let mut json = Vec::new();
        let mut serializer = Serializer::with_formatter(&mut json, PrettyFormatter::with_indent(step.as_bytes()));
        // Writing a `Value` to memory cannot fail.
        let _ = value.serialize(&mut serializer);
        let json = String::from_utf8_lossy(&json).replace('\n', &format!("{}{indent}", self.newline()));
        match key {
            Some(key) => format!("{}: {json}", Value::from(key)),
            None => json,
        }
    }

    fn indent_at(&self, place: usize) -> &'t str {
        let line = last_line(self.slice(0..place));
        line.strip_suffix(line.trim_start()).unwrap_or_default()
    }

    fn newline(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    fn comma_in(&self, range: Range<usize>) -> Option<usize> {
        self.commas.iter().copied().find(|comma| range.contains(comma))
    }

    fn slice(&self, range: Range<usize>) -> &'t str {
        self.text.get(range).unwrap_or_default()
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

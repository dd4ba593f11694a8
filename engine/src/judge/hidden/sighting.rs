//! A match in the output of a line that exited 0, and what stands around it.

use bstr::ByteSlice;

use crate::{
    judge::Case,
    policy::{Hit, Policy, format::FailureRule},
    shell::{Role, Step},
    text::from_line_at,
};

/// A shorter argument is in any message by chance.
const SHORTEST_SEARCH: usize = 4;

pub struct Sighting<'a> {
    pub rule: &'a FailureRule,
    /// It is some tool's own wording.
    is_wording: bool,
    /// The line in which the match starts.
    pub line: &'a [u8],
    /// What the rule's groups took, without quotes.
    names: Vec<&'a [u8]>,
    is_first_line: bool,
    /// The lines after the match.
    pub after: &'a [u8],
    /// The other stream. Whether that was written before or after it cannot be told.
    pub beside: &'a [u8],
    command: &'a str,
}

impl<'a> Sighting<'a> {
    /// `None` if the match is only the line's own words, printed back, or stands in a warning.
    pub fn of(case: &'a Case<'_, '_>, hit: Hit<'a>, command: &'a str) -> Option<Self> {
        let text = case.texts().get(hit.stream);
        let groups = hit.picked(text)?.groups;
        let found = groups.get_match();
        if command.as_bytes().contains_str(found.as_bytes().trim_ascii()) {
            return None;
        }
        let line = from_line_at(text, found.start()).lines().next()?;
        if case.policy.builtin.warnings.is_match(line) {
            return None;
        }
        let taken = groups.iter().skip(1).flatten();
        let names = taken.map(|group| without_signs(group.as_bytes()));
        let from_last_line = from_line_at(text, found.end().saturating_sub(1));
        let (_, after) = from_last_line.split_once_str("\n").unwrap_or_default();
        Some(Self {
            rule: &hit.failure.rule,
            is_wording: hit.failure.wording.is_some(),
            line,
            names: names.filter(|name| !name.is_empty()).collect(),
            is_first_line: found.start() == 0,
            after,
            command,
            beside: case.texts().get(hit.stream.other()),
        })
    }

    /// Whether it names one of a step's words, or what a variable among them may stand for.
    pub fn is_about(&self, step: &Step<'_>) -> bool {
        let has_variable = step.words.iter().any(|word| word.contains('$'));
        self.names.iter().any(|name| {
            let is_word = step.words.iter().any(|word| holds_name(word, name));
            is_word || (has_variable && holds_name(self.command, name))
        })
    }

    /// Whether a step refused to start: the message names nothing, opens the output, and is not what the step sought.
    pub fn is_refusal_by(&self, step: &Step<'_>) -> bool {
        let mut arguments = step.words.iter().skip(1);
        let is_sought = arguments.any(|word| word.len() >= SHORTEST_SEARCH && self.line.contains_str(word));
        self.names.is_empty() && self.is_first_line && step.role == Role::Known && !is_sought
    }

    /// Whether it names the step's program as typed, or the one behind its launchers.
    pub fn is_about_program(&self, step: &Step<'_>) -> bool {
        let mut programs = step.words.first().into_iter().chain(step.names());
        step.is_program() && programs.any(|program| self.names.contains(&without_signs(program.as_bytes())))
    }

    /// Whether a step wrote it in its own name. A script's name also heads what its shell says of a command inside it.
    pub fn is_own_message_of(&self, step: &Step<'_>) -> bool {
        let is_listed = step.names().any(|name| self.rule.by.contains(name));
        is_listed || (step.signs(self.line) && (step.role != Role::Unknown || !self.is_about_script_line()))
    }

    /// Whether it is surely from something that a suspect ran, if it is not the suspect's own message.
    pub fn is_of_child(&self, policy: &Policy) -> bool {
        if self.is_wording {
            return false;
        }
        !self.rule.by.is_empty() || policy.builtin.is_shell_message(self.line) || self.is_about_script_line()
    }

    /// `./setup: line 3: …`, in any language.
    fn is_about_script_line(&self) -> bool {
        let parts: Vec<&[u8]> = self.line.splitn_str(3, ": ").collect();
        let [script, place, _message] = parts.as_slice() else {
            return false;
        };
        let is_number = |field: &[u8]| field.iter().all(u8::is_ascii_digit);
        let fields: Vec<&[u8]> = place.fields_with(char::is_whitespace).collect();
        !script.contains(&b' ') && fields.len() <= 3 && fields.into_iter().any(is_number)
    }

    /// Known programs mark their messages, and pass on other text unchanged.
    pub fn may_be_by(&self, step: &Step<'_>) -> bool {
        if self.is_wording {
            return step.may_run_any_tool();
        }
        step.role == Role::Unknown || step.has_message_in(self.line) || self.is_own_message_of(step)
    }
}

fn without_signs(name: &[u8]) -> &[u8] {
    name.trim_with(|c| !c.is_alphanumeric())
}

/// Whether a name stands in a text, and not as part of a longer word.
fn holds_name(text: &str, name: &[u8]) -> bool {
    let text = text.as_bytes();
    let is_letter_at = |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    let mut places = text.find_iter(name);
    places.any(|at| !is_letter_at(at.checked_sub(1)) && !is_letter_at(Some(at + name.len())))
}

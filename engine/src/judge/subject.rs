//! The part of a signature that tells one cause from another.

use bstr::ByteSlice;
use regex::bytes::Captures;

use super::diagnosis::{Case, Clue};
use crate::{
    analysis::{Role, Step},
    policy::Hit,
    text::{one_line, preview},
};

const SUBJECT_CHARS: usize = 200;
/// Of a longer text only this many characters are masked, since the rest is cut anyway.
const MASKED_CHARS: usize = 4 * SUBJECT_CHARS;

const QUOTES: [char; 10] = ['\'', '"', '`', '‘', '’', '“', '”', '「', '」', ' '];

impl<'p> Case<'_, 'p> {
    /// `text` starts at the line that holds the clue.
    pub(super) fn subject(
        &self,
        clue: Clue<'p>,
        picked: Option<(Hit<'p>, (Captures<'_>, usize))>,
        text: &[u8],
        call: &str,
    ) -> String {
        let line = text.lines().next().unwrap_or_default();
        let program = || match self.culprit(line) {
            Some(step) => self.if_public(&step.label, call),
            None => self.event.command.as_ref().and_then(|_| call.split_whitespace().next()).unwrap_or_default().into(),
        };
        let named = picked.and_then(|(hit, (groups, more))| {
            let value = |name: &str| match groups.name(name) {
                Some(group) => unquoted(&group.as_bytes().to_str_lossy()).into(),
                None if name == "program" => program(),
                None if name == "operand" => self.if_public(
                    self.culprit(line).and_then(|step| step.last_operand.as_deref()).unwrap_or_default(),
                    call,
                ),
                None => String::new(),
            };
            let subject = match &hit.failure.rule.subject {
                Some(template) => fill(template, value),
                None => groups.name("subject").map(|_| value("subject"))?,
            };
            Some(if more > 0 { format!("(1 of {}) {subject}", more + 1) } else { subject })
        });
        named.unwrap_or_else(|| match clue {
            Clue::Message => text.to_str_lossy().into_owned(),
            Clue::Program => program(),
            Clue::Pattern(_) | Clue::LastLine => match (program(), line.trim_ascii().to_str_lossy()) {
                (program, line) if line.is_empty() => program,
                (_, line) if self.policy.builtin.is_shell_message(line.as_bytes()) => line.into_owned(),
                (program, line) if program.is_empty() || line.starts_with(&format!("{program}:")) => line.into_owned(),
                (program, line) => format!("{program}: {line}"),
            },
        })
    }

    /// The words of a text from the plan that the redacted call still holds. A plan is made of the call as it was.
    pub(super) fn if_public(&self, text: &str, call: &str) -> String {
        let is_public = |word: &&str| call == self.event.call() || call.contains(word);
        text.split(' ').filter(is_public).collect::<Vec<_>>().join(" ")
    }

    /// The step that most likely wrote a line: one that signs it, or else the last that may do anything.
    fn culprit(&self, line: &[u8]) -> Option<&Step<'p>> {
        let steps = || (self.plan)().into_iter().flat_map(|plan| plan.steps.iter().rev());
        let signing = steps().find(|step| step.signs(line));
        signing
            .or_else(|| steps().find(|step| step.role == Role::Unknown))
            .or_else(|| steps().find(|step| step.is_program()))
    }

    /// Interpreters make a path absolute before they complain of it. Other programs name it as it was typed.
    fn as_typed<'s>(&self, path: &'s str) -> &'s str {
        let words =
            self.event.command.iter().filter(|_| path.starts_with('/')).flat_map(|command| command.split_whitespace());
        let typed = |word: &str| {
            let word = word.trim_matches(QUOTES).trim_start_matches("./");
            let folder = path.strip_suffix(word).filter(|folder| folder.ends_with('/') && !word.is_empty())?;
            path.strip_prefix(folder)
        };
        words.filter_map(typed).max_by_key(|typed| typed.len()).unwrap_or(path)
    }

    /// One short line without noise, or `None` if nothing is left.
    pub(super) fn tidy(&self, subject: &str) -> Option<String> {
        let mut subject = one_line(&preview(subject.as_bytes(), MASKED_CHARS));
        if self.event.workspace.len() > 1 {
            subject = subject.replace(&format!(" {}/", self.event.workspace.trim_end_matches('/')), " ");
        }
        let subject = self.policy.builtin.masked(self.as_typed(relative(&subject, &self.event.workspace)));
        Some(preview(subject.as_bytes(), SUBJECT_CHARS)).filter(|subject| !subject.is_empty())
    }
}

/// One spelling for a path in the workspace, however a program names it.
pub fn relative<'t>(path: &'t str, workspace: &str) -> &'t str {
    let inside = path.strip_prefix(workspace.trim_end_matches('/')).filter(|_| workspace.len() > 1);
    let short =
        inside.and_then(|rest| rest.strip_prefix('/')).unwrap_or(path).trim_start_matches("./").trim_end_matches('/');
    if short.is_empty() { path } else { short }
}

/// A name loses any quotes around it. A phrase such as `name 'x'` keeps its own.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inner = text.trim_matches(QUOTES);
    if inner.contains(QUOTES) && !(text.starts_with(QUOTES) && text.ends_with(QUOTES)) { text } else { inner }
}

fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let mut pieces = template.split("${");
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for (name, rest) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
        filled.extend([&value(name), rest]);
    }
    filled.trim_matches([':', ' ']).into()
}

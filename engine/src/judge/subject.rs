//! The part of a signature that tells one cause from another.

use bstr::ByteSlice;
use regex::bytes::Captures;

use crate::{
    event::Stream,
    policy::{Hit, Policy},
    shell::{Plan, Step},
    text::{from_line_at, one_line, preview},
};

const SUBJECT_CHARS: usize = 200;
/// Of a longer text only this many characters are masked, since the rest is cut anyway.
const MASKED_CHARS: usize = 4 * SUBJECT_CHARS;

const QUOTES: [char; 10] = ['\'', '"', '`', '‘', '’', '“', '”', '「', '」', ' '];

/// Where the subject of a failure comes from.
#[derive(Clone, Copy)]
pub(super) enum Clue<'p> {
    Pattern(Hit<'p>),
    /// The program and the last line of a stream.
    LastLine(Stream),
    /// The program alone, because it was stopped at an arbitrary line.
    Program(Stream),
    /// The whole of stderr.
    Message,
}

impl Clue<'_> {
    pub fn stream(self) -> Stream {
        match self {
            Self::Pattern(Hit { stream, .. }) | Self::LastLine(stream) | Self::Program(stream) => stream,
            Self::Message => Stream::Stderr,
        }
    }
}

/// A call with its secrets taken out, from which a subject may be made.
pub(super) struct Naming<'a, 'p> {
    pub policy: &'p Policy,
    pub command: Option<&'a str>,
    pub workspace: &'a str,
    pub plan: &'a dyn Fn() -> Option<&'a Plan<'p>>,
}

impl<'p> Naming<'_, 'p> {
    /// The subject, and the text from the line on that holds the clue.
    pub fn subject<'t>(&self, clue: Clue<'p>, text: &'t [u8]) -> (String, &'t [u8]) {
        let picked = if let Clue::Pattern(hit) = clue {
            hit.picked(text).map(|picked| (hit, picked))
        } else {
            None
        };
        let at = picked.as_ref().map_or(text.trim_ascii_end().len(), |(_, (groups, _))| {
            let whole = groups.get_match();
            let last = whole.start() + whole.as_bytes().trim_ascii_end().len().saturating_sub(1);
            groups.name("subject").map_or(last, |subject| subject.start())
        });
        let from_clue = from_line_at(text, at);
        let line = from_clue.lines().next().unwrap_or_default().trim_ascii();
        let subject = match (
            picked.and_then(|(hit, (groups, more))| self.named(hit, &groups, more, line)),
            clue,
        ) {
            (Some(subject), _) => subject,
            (None, Clue::Message) => return (text.to_str_lossy().into_owned(), text),
            (None, Clue::Program(_)) => self.program(line),
            (None, _) if self.policy.builtin.is_shell_message(line) => line.to_str_lossy().into_owned(),
            (None, _) => match (self.program(line), line.to_str_lossy()) {
                (program, line) if line.is_empty() => program,
                (program, line) if program.is_empty() || line.starts_with(&format!("{program}:")) => line.into_owned(),
                (program, line) => format!("{program}: {line}"),
            },
        };
        (subject, from_clue)
    }

    /// The subject that a rule names, if it does. `more` counts the further matches.
    fn named(&self, hit: Hit<'p>, groups: &Captures<'_>, more: usize, line: &[u8]) -> Option<String> {
        let value = |name: &str| match groups.name(name) {
            Some(group) => self.with_its_spaces(unquoted(&group.as_bytes().to_str_lossy()), line),
            None if name == "program" => self.program(line),
            None if name == "operand" => self
                .author(line)
                .and_then(|step| step.last_operand.clone())
                .unwrap_or_default(),
            None => String::new(),
        };
        let subject = match &hit.failure.rule.subject {
            Some(template) => fill(template, value),
            None => groups.name("subject").map(|_| value("subject"))?,
        };
        Some(if more > 0 {
            format!("(1 of {}) {subject}", more + 1)
        } else {
            subject
        })
    }

    fn author(&self, line: &[u8]) -> Option<&Step<'p>> {
        (self.plan)()?.author_of(line)
    }

    fn program(&self, line: &[u8]) -> String {
        let first_word = || self.command?.split_whitespace().next();
        self.author(line)
            .map(|step| step.label.as_str())
            .or_else(first_word)
            .unwrap_or_default()
            .into()
    }

    /// In `cd: My Docs: No such file` a pattern cannot see where the name starts, but the command's quotes show it.
    fn with_its_spaces(&self, name: &str, line: &[u8]) -> String {
        let quoted = |quote: char| {
            let (before, _) = self.command?.split_once(&format!(" {name}{quote}"))?;
            Some(format!("{} {name}", before.rsplit_once(quote)?.1))
        };
        let may_be_cut = !name.contains(' ') && line.contains_str(format!(" {name}:"));
        let whole = ['\'', '"']
            .into_iter()
            .filter(|_| may_be_cut)
            .filter_map(quoted)
            .find(|whole| line.contains_str(whole));
        whole.unwrap_or_else(|| name.into())
    }

    /// Interpreters make a path absolute before they complain of it. Other programs name it as it was typed.
    fn as_typed<'s>(&self, path: &'s str) -> &'s str {
        let words = self
            .command
            .filter(|_| path.starts_with('/'))
            .unwrap_or_default()
            .split_whitespace();
        let typed = |word: &str| {
            let word = word.trim_matches(QUOTES).trim_start_matches("./");
            let folder = path
                .strip_suffix(word)
                .filter(|folder| folder.ends_with('/') && !word.is_empty())?;
            path.strip_prefix(folder)
        };
        words.filter_map(typed).max_by_key(|typed| typed.len()).unwrap_or(path)
    }

    /// One short line without noise, or `None` if nothing is left.
    pub fn tidy(&self, subject: &str) -> Option<String> {
        let mut subject = one_line(&preview(subject.as_bytes(), MASKED_CHARS));
        if self.workspace.len() > 1 {
            subject = subject.replace(&format!(" {}/", self.workspace.trim_end_matches('/')), " ");
        }
        let subject = self
            .policy
            .builtin
            .masked(self.as_typed(relative(&subject, self.workspace)));
        Some(preview(subject.as_bytes(), SUBJECT_CHARS)).filter(|subject| !subject.is_empty())
    }
}

/// One spelling for a path in the workspace, however a program names it.
pub fn relative<'t>(path: &'t str, workspace: &str) -> &'t str {
    let inside = path
        .strip_prefix(workspace.trim_end_matches('/'))
        .filter(|_| workspace.len() > 1);
    let short = inside.and_then(|rest| rest.strip_prefix('/')).unwrap_or(path);
    let short = short.strip_prefix("./").unwrap_or(short).trim_end_matches('/');
    if short.is_empty() { path } else { short }
}

/// A name loses any quotes around it. A phrase such as `name 'x'` keeps its own.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inner = text.trim_matches(QUOTES);
    if inner.contains(QUOTES) && !(text.starts_with(QUOTES) && text.ends_with(QUOTES)) {
        text
    } else {
        inner
    }
}

fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let mut pieces = template.split("${");
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for (name, rest) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
        filled.extend([&value(name), rest]);
    }
    filled.trim_matches([':', ' ']).into()
}

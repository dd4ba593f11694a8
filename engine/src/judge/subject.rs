//! The part of a signature that tells one cause from another.

use bstr::ByteSlice;

use super::case::Case;
use crate::{
    event::Stream,
    paths,
    policy::{Hit, MASK, Picked, template},
    shell::Step,
    text::{from_line_at, preview, short_line},
};

const SUBJECT_CHARS: usize = 200;
/// Of a longer text only this many characters are masked, since the rest is cut anyway.
const MASKED_CHARS: usize = 4 * SUBJECT_CHARS;

const QUOTES: [char; 10] = ['\'', '"', '`', '‘', '’', '“', '”', '「', '」', ' '];

/// Where the subject of a failure comes from.
#[derive(Clone, Copy)]
pub enum Clue<'p> {
    Pattern(Hit<'p>),
    /// The program and the last line of a stream.
    LastLine(Stream),
    /// The program alone, because it was stopped at an arbitrary line.
    Program(Stream),
    /// The whole of a tool error's message.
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

pub struct Naming<'a, 'e, 'p> {
    pub case: &'a Case<'e, 'p>,
    /// The call without its secrets. A word of the plan may go into a subject only if it is still here.
    pub call: &'a str,
}

pub struct Named<'t> {
    pub subject: Option<String>,
    /// The text from the line on that holds the clue.
    pub from_clue: &'t [u8],
}

impl<'p> Naming<'_, '_, 'p> {
    /// `text` is the clue's stream, without its secrets.
    pub fn name<'t>(&self, clue: Clue<'p>, text: &'t [u8]) -> Named<'t> {
        let last_line = || from_line_at(text, text.trim_ascii_end().len());
        let (subject, from_clue) = match clue {
            Clue::Message => (text.to_str_lossy().into_owned(), text),
            Clue::Program(_) => (self.program(first_line(last_line())), last_line()),
            Clue::Pattern(hit) if let Some(picked) = hit.picked(text) => {
                let from_clue = from_line_at(text, picked.place_of_subject());
                (self.by_rule(hit, &picked, first_line(from_clue)), from_clue)
            }
            Clue::Pattern(_) | Clue::LastLine(_) => (self.program_and_line(first_line(last_line())), last_line()),
        };
        Named {
            subject: self.tidy(&subject),
            from_clue,
        }
    }

    /// The subject that a rule names, or else the line that it matched.
    fn by_rule(&self, hit: Hit<'p>, picked: &Picked<'_>, line: &[u8]) -> String {
        let rule = &hit.failure.rule;
        let value = |name: &str| self.value(name, picked, line);
        let mut subject = match &rule.subject {
            Some(written) => template::fill(written, value).trim_matches([':', ' ']).into(),
            None if picked.groups.name("subject").is_some() => value("subject"),
            None => return self.program_and_line(line),
        };
        if rule.subject_is_path && !subject.is_empty() {
            subject = self.path(&subject, line);
        } else {
            subject = self.as_typed(&subject).into();
        }
        if picked.count > 1 {
            return format!("(1 of {}) {subject}", picked.count);
        }
        subject
    }

    /// What `${name}` stands for.
    fn value(&self, name: &str, picked: &Picked<'_>, line: &[u8]) -> String {
        if let Some(group) = picked.groups.name(name) {
            return self.with_its_spaces(unquoted(&group.as_bytes().to_str_lossy()), line);
        }
        match name {
            "program" => self.program(line),
            "operand" => {
                let operand = self.author(line).and_then(|step| step.last_operand.as_deref());
                self.public(operand.unwrap_or_default()).into()
            }
            _ => String::new(),
        }
    }

    fn program_and_line(&self, line: &[u8]) -> String {
        let text = line.to_str_lossy();
        if self.case.policy.builtin.is_shell_message(line) {
            return text.into_owned();
        }
        let program = self.program(line);
        if text.is_empty() {
            return program;
        }
        if program.is_empty() || text.starts_with(&format!("{program}:")) {
            return text.into_owned();
        }
        format!("{program}: {text}")
    }

    fn author(&self, line: &[u8]) -> Option<&Step<'p>> {
        self.case.plan()?.author_of(line)
    }

    /// The program that most likely wrote a line, with its subcommand or script.
    pub fn program(&self, line: &[u8]) -> String {
        let Some(author) = self.author(line) else {
            return self.command().split_whitespace().next().unwrap_or_default().into();
        };
        let words: Vec<&str> = author.label.split(' ').map(|word| self.public(word)).collect();
        words.join(" ")
    }

    fn public<'w>(&self, word: &'w str) -> &'w str {
        // The plan of a PowerShell line has `/` for `\`.
        let mut names = word.split('/');
        if names.all(|name| self.call.contains(name) || !name.contains(char::is_alphanumeric)) {
            word
        } else {
            MASK
        }
    }

    fn command(&self) -> &str {
        if self.case.event.command.is_some() {
            self.call
        } else {
            ""
        }
    }

    /// In `cd: My Docs: No such file` a pattern cannot see where the name starts, but the command's words show it.
    fn with_its_spaces(&self, name: &str, line: &[u8]) -> String {
        let may_be_cut = !name.contains(' ') && line.contains_str(format!(" {name}:"));
        if !may_be_cut {
            return name.into();
        }
        let ending = format!(" {name}");
        let mut words = self.steps().iter().flat_map(|step| &step.words);
        let whole = words.find(|word| word.ends_with(&ending) && line.contains_str(word));
        whole.map_or(name, String::as_str).into()
    }

    fn steps(&self) -> &[Step<'p>] {
        self.case.plan().map_or(&[], |plan| &plan.steps)
    }

    /// A path that a line of output names, as the workspace knows it.
    fn path(&self, named: &str, line: &[u8]) -> String {
        let whereabouts = self.case.event.whereabouts();
        let typed = if whereabouts.holds(named) {
            named
        } else {
            self.as_typed(named)
        };
        let folder = self.user_of(typed, line).map_or("", |step| self.public(&step.folder));
        whereabouts.resolve(folder, typed)
    }

    /// The step that most likely complained of a path.
    fn user_of(&self, path: &str, line: &[u8]) -> Option<&Step<'p>> {
        let mentions = |step: &&Step<'p>| step.words.iter().any(|word| word.contains(path));
        let mentioning = self.steps().iter().filter(mentions);
        let is_shell_message = self.case.policy.builtin.is_shell_message(line);
        let likeliest = mentioning.max_by_key(|step| {
            let is_signer = step.signs(line) || (is_shell_message && step.is_shell());
            let has_it_as_word = step.words.iter().any(|word| word == path);
            [is_signer, has_it_as_word]
        });
        likeliest.or_else(|| self.author(line))
    }

    /// Interpreters make a path absolute before they complain of it. Other programs name it as it was typed.
    fn as_typed<'s>(&self, path: &'s str) -> &'s str {
        if !paths::is_absolute(path) {
            return path;
        }
        let ending_with = |word: &str| {
            let word = word.trim_matches(QUOTES).trim_start_matches("./");
            let folder = path.strip_suffix(word)?;
            let is_whole_name = !word.is_empty() && (folder.is_empty() || folder.ends_with(['/', '\\']));
            is_whole_name.then_some(path.get(folder.len()..)?)
        };
        let endings = self.command().split_whitespace().filter_map(ending_with);
        endings.max_by_key(|ending| ending.len()).unwrap_or(path)
    }

    /// One short line without noise, or `None` if nothing is left.
    fn tidy(&self, subject: &str) -> Option<String> {
        let line = short_line(subject, MASKED_CHARS);
        let line = self.case.event.whereabouts().shorten_paths(&line);
        let line = line.strip_prefix("./").unwrap_or(&line);
        let quiet = self.case.policy.builtin.without_noise(line);
        if quiet.is_empty() {
            return None;
        }
        Some(preview(quiet.as_bytes(), SUBJECT_CHARS))
    }
}

fn first_line(text: &[u8]) -> &[u8] {
    text.lines().next().unwrap_or_default().trim_ascii()
}

/// A name loses any quotes around it. A phrase such as `name 'x'` keeps its own.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inner = text.trim_matches(QUOTES);
    let is_enclosed = text.starts_with(QUOTES) && text.ends_with(QUOTES);
    if is_enclosed || !inner.contains(QUOTES) {
        inner
    } else {
        text
    }
}

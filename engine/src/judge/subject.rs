//! The part of a signature that tells one cause from another.

use std::ops::Range;

use super::{
    case::Case,
    clue::{Clue, Found},
};
use crate::{
    observation::{Names, VALUE_DIGESTS, digest},
    paths,
    policy::{Hit, Picked, template},
    secrets::Masked,
    shell::{GAP, Step, origin_of},
    text::{preview, quotable, short_line},
};

const SUBJECT_CHARS: usize = 200;
/// Of a longer text only this many characters are masked, since the rest is cut anyway.
const MASKED_CHARS: usize = 4 * SUBJECT_CHARS;

/// `npm run lint`
const MOST_QUOTED_WORDS: usize = 3;

const QUOTES: [char; 10] = ['\'', '"', '`', '‘', '’', '“', '”', '「', '」', ' '];

pub struct Naming<'a, 'e, 'p> {
    pub case: &'a Case<'e, 'p>,
    /// The call's shape. A word of the plan may go into a subject only if it is still here.
    pub call: &'a str,
    pub output: &'a Masked<'a>,
    /// The place in the output of the line that shows the failure.
    pub line: Range<usize>,
    /// The program that most likely wrote that line.
    pub author: Option<&'a Step<'p>>,
}

impl<'p> Naming<'_, '_, 'p> {
    pub fn subject(&self, found: &Found<'_, 'p>) -> Option<String> {
        let subject = match (found.clue, &found.picked) {
            (Clue::Message, _) => self.output.whole(),
            (Clue::Status(_), _) => return None,
            (Clue::Program(_) | Clue::Step(_), _) => self.program(),
            (Clue::Line(..), _) => self.masked_line(),
            (Clue::Pattern(hit), Some(picked)) => self.by_rule(hit, picked),
            (Clue::Pattern(_) | Clue::LastLine(_), _) => self.program_and_line(),
        };
        self.tidy(&subject)
    }

    /// What a title may quote.
    pub fn names(&self, found: &Found<'_, 'p>) -> Names {
        let program = match self.case.event.command {
            Some(_) => self.program(),
            None => quotable(&self.case.event.tool).unwrap_or_default().into(),
        };
        let plain_words: Vec<&str> = program.split(' ').map_while(quotable).take(MOST_QUOTED_WORDS).collect();
        let of_group = |group| Some(self.value(group, found.picked.as_ref()?)).filter(|name| !name.is_empty());
        // getopt names a short flag without its dash.
        let flag = || of_group("flag").map(|flag| if flag.len() == 1 { format!("-{flag}") } else { flag });
        let name = of_group("test").or_else(|| of_group("file")).or_else(flag);
        let name = name.or_else(|| self.case.path_argument().filter(|path| self.is_public(path)));
        Names {
            program: plain_words.join(" "),
            name: name.as_deref().and_then(quotable).unwrap_or_default().into(),
        }
    }

    /// The line as it was printed, to be looked at and never shown.
    fn raw_line(&self) -> &[u8] {
        self.output.text.get(self.line.clone()).unwrap_or_default().trim_ascii()
    }

    fn masked_line(&self) -> String {
        self.output.part(self.line.clone()).trim_ascii().into()
    }

    /// The subject that a rule names, or else the line that it matched.
    fn by_rule(&self, hit: Hit<'p>, picked: &Picked<'_>) -> String {
        let rule = &hit.failure.rule;
        let value = |name: &str| self.value(name, picked);
        let mut subject = match &rule.subject {
            Some(written) => template::fill(written, value).trim_matches([':', ' ']).into(),
            None if picked.groups.name("subject").is_some() => value("subject"),
            None => return self.program_and_line(),
        };
        if rule.subject_is_path && !subject.is_empty() {
            subject = self.path(&subject);
        } else {
            subject = self.as_typed(&subject).into();
        }
        if picked.count > 1 {
            return format!("(1 of {}) {subject}", picked.count);
        }
        subject
    }

    /// What `${name}` stands for.
    fn value(&self, name: &str, picked: &Picked<'_>) -> String {
        if let Some(group) = picked.groups.name(name) {
            return self.with_its_spaces(unquoted(&self.output.part(group.range())));
        }
        match name {
            "program" => self.program(),
            "tool" => self.program().split(' ').next().unwrap_or_default().into(),
            "url" => self.url().unwrap_or_default(),
            "operand" => {
                let operand = self.author.and_then(|step| step.last_operand.as_deref());
                operand
                    .filter(|operand| self.is_public(operand))
                    .unwrap_or_default()
                    .into()
            }
            _ => String::new(),
        }
    }

    /// The author's first URL. Its path may be a secret, so a few bits of a digest stand for that.
    fn url(&self) -> Option<String> {
        let words = self.author?.words.iter().filter(|word| !word.contains(' '));
        let (url, origin) = words.skip(1).find_map(|word| Some((word, origin_of(word)?)))?;
        if !self.is_public(&origin) {
            return None;
        }
        if !origin.ends_with(GAP) {
            return Some(origin);
        }
        let without_query = url.split('?').next().unwrap_or(url);
        Some(format!("{origin}{:03x}", digest(without_query) % VALUE_DIGESTS))
    }

    fn program_and_line(&self) -> String {
        let text = self.masked_line();
        if self.case.policy.builtin.is_shell_message(self.raw_line()) {
            return text;
        }
        let program = self.program();
        if text.is_empty() {
            return program;
        }
        if program.is_empty() || text.starts_with(&format!("{program}:")) {
            return text;
        }
        format!("{program}: {text}")
    }

    /// The author with its subcommand or script.
    pub fn program(&self) -> String {
        let Some(author) = self.author else {
            let first_word = self.command().split_whitespace().next();
            return first_word.filter(|&word| word != GAP).unwrap_or_default().into();
        };
        let words: Vec<&str> = author
            .label
            .split(' ')
            .take_while(|word| self.is_public(word))
            .collect();
        words.join(" ")
    }

    fn is_public(&self, word: &str) -> bool {
        self.call.contains(word)
    }

    fn command(&self) -> &str {
        if self.case.event.command.is_some() {
            self.call
        } else {
            ""
        }
    }

    /// In `cd: My Docs: No such file` a pattern cannot see where the name starts, but the command's words show it.
    fn with_its_spaces(&self, name: &str) -> String {
        let line = self.masked_line();
        let may_be_cut = !name.contains(' ') && line.contains(&format!(" {name}:"));
        if !may_be_cut {
            return name.into();
        }
        let ending = format!(" {name}");
        let mut words = self.steps().iter().flat_map(|step| &step.words);
        let whole = words.find(|word| word.ends_with(&ending) && line.contains(*word));
        whole.map_or(name, String::as_str).into()
    }

    fn steps(&self) -> &[Step<'p>] {
        self.case.plan().map_or(&[], |plan| &plan.steps)
    }

    /// A path that a line of output names, as the workspace knows it.
    fn path(&self, named: &str) -> String {
        let whereabouts = self.case.event.whereabouts();
        let typed = if whereabouts.holds(named) {
            named
        } else {
            self.as_typed(named)
        };
        let folder = self.user_of(typed).map_or("", |step| &step.folder);
        let is_public = folder
            .split('/')
            .all(|name| matches!(name, ".." | "~") || self.is_public(name));
        let folder = if is_public { folder } else { GAP };
        whereabouts.resolve(folder, typed)
    }

    /// The step that most likely complained of a path.
    fn user_of(&self, path: &str) -> Option<&Step<'p>> {
        let line = self.raw_line();
        let mentions = |step: &&Step<'p>| step.words.iter().any(|word| word.contains(path));
        let mentioning = self.steps().iter().filter(mentions);
        let is_shell_message = self.case.policy.builtin.is_shell_message(line);
        let likeliest = mentioning.max_by_key(|step| {
            let is_signer = step.signs(line) || (is_shell_message && step.is_shell());
            let has_it_as_word = step.words.iter().any(|word| word == path);
            [is_signer, has_it_as_word]
        });
        likeliest.or(self.author)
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
        let endings = self
            .case
            .event
            .command
            .iter()
            .flat_map(|line| line.split_whitespace())
            .filter_map(ending_with);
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

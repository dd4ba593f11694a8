//! Whether a line prints text that was stored before it ran. An error message in such text is only data.

use super::{Role, Sink, Step, args::Args, input, lower::Lowering};
use crate::policy::format::ProgramFacts;

/// The most misleading kind of stored text that a line may print.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StoredText {
    None,
    Files,
    /// What is in a log may well be about the very commands of this line.
    Logs,
}

/// The files that a line has written from their start, whose text is therefore its own output.
#[derive(Default)]
pub struct WrittenFiles {
    names: Vec<String>,
    /// The line has also copied stored text to some file, which may be any of them.
    hold_copy: bool,
}

impl WrittenFiles {
    pub fn add(&mut self, name: &str) {
        self.names.push(name.into());
    }

    fn is_own_output(&self, name: &str) -> bool {
        !self.hold_copy && self.names.iter().any(|written| written == name)
    }
}

impl Lowering<'_> {
    pub fn note_stored_text(&mut self, step: &Step<'_>, facts: Option<&ProgramFacts>, args: &Args<'_>) {
        if facts.is_some_and(|facts| facts.tees) && !args.has(&["-a", "--append"]) {
            args.operands.iter().for_each(|file| self.written.add(&file.text));
        }
        let shown = self.shown_by(step, facts, args);
        if step.io.stdout() == Sink::File {
            self.written.hold_copy |= shown != StoredText::None;
        } else {
            self.plan.stored_text = self.plan.stored_text.max(shown);
            self.plan.has_stored_text_on_stderr |= shown != StoredText::None && step.io.stdout() == Sink::Stderr;
        }
    }

    /// `< file`
    pub fn note_shown_file(&mut self, name: &str) {
        self.plan.stored_text = self.plan.stored_text.max(self.kind_of_file(name));
    }

    fn shown_by(&self, step: &Step<'_>, facts: Option<&ProgramFacts>, args: &Args<'_>) -> StoredText {
        let kinds = |from: usize| {
            args.operands
                .iter()
                .skip(from)
                .map(|file| self.kind_of_file(&file.text))
        };
        let Some(from) = facts.and_then(|facts| facts.shows_from) else {
            // A program that may do anything may well print a log that it is given.
            let may_print = step.role == Role::Unknown && !facts.is_some_and(|facts| facts.loud);
            let is_given_log = may_print && kinds(0).any(|kind| kind == StoredText::Logs);
            return if is_given_log {
                StoredText::Logs
            } else {
                StoredText::None
            };
        };
        let files = facts.and_then(|facts| input::files(facts.input.as_ref()?, args));
        let first_file = match files {
            Some(files) => args.operands.len() - files.len(),
            None => usize::from(from).saturating_sub(1),
        };
        let searches_folder = facts
            .and_then(|facts| facts.input.as_ref())
            .is_some_and(|input| args.has(&input.recursive_with));
        let has_other_source = from == 0 || args.is_open_ended || searches_folder;
        let least = if has_other_source {
            StoredText::Files
        } else {
            StoredText::None
        };
        kinds(first_file).fold(least, StoredText::max)
    }

    fn kind_of_file(&self, name: &str) -> StoredText {
        if self.written.is_own_output(name) {
            StoredText::None
        } else if self.policy.builtin.logs.is_match(name) {
            StoredText::Logs
        } else {
            StoredText::Files
        }
    }
}

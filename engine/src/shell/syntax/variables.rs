//! What a line may put in its own variables.

use std::collections::HashSet;

use super::{FlagSource, Word};

/// A variable that the line does not set is assumed to hold no flag.
#[derive(Debug, Default)]
pub struct Variables {
    may_hold_flag: HashSet<String>,
    assigned: HashSet<String>,
    /// Those that surely hold some text, at the point that the plan has got to.
    pub filled: HashSet<String>,
}

impl Variables {
    /// Whether a word may turn into flags that cannot be seen in the line.
    pub fn may_hide_flags(&self, word: &Word) -> bool {
        word.flag_sources.iter().any(|source| match source {
            FlagSource::Variable(name) => self.may_hold_flag.contains(name),
            FlagSource::Unknown => true,
        })
    }

    /// Whether a word may become no argument at all, as `$FILE` does if nothing has set it.
    pub fn may_vanish(&self, word: &Word) -> bool {
        let is_filled = word
            .text
            .strip_prefix('$')
            .is_some_and(|name| self.filled.contains(name));
        word.may_vanish && !is_filled
    }

    /// Whether the line gives a variable a value anywhere.
    pub fn is_assigned(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }

    /// Takes note of `name=value` where it lasts beyond its own command, or of a bare name after `read` or `unset`.
    pub fn carry_out(&mut self, assignment: &Word) {
        let Some(name) = assignment.variable() else {
            return;
        };
        let (_, value) = assignment.text.split_once('=').unwrap_or_default();
        let has_text = if assignment.expands {
            value.contains(['/', '.'])
        } else {
            !value.trim().is_empty()
        };
        if has_text {
            self.filled.insert(name.into());
        } else {
            self.filled.remove(name);
        }
    }

    /// Any word may set a variable: `x=1` alone or after `export`, and a bare `x` after `read`.
    pub(super) fn note_word(&mut self, word: &Word) {
        let Some(name) = word.variable() else {
            return;
        };
        if word.text.contains('=') {
            self.assigned.insert(name.into());
        }
        let is_doubtful = match word.text.split_once('=') {
            Some((_, value)) => may_be_flag(word, value) || value.contains('$'),
            None => true,
        };
        if is_doubtful {
            self.may_hold_flag.insert(name.into());
        }
    }

    /// `for name in values`
    pub(super) fn note_loop(&mut self, name: &str, values: &[Word]) {
        if values.iter().any(|word| may_be_flag(word, &word.text)) {
            self.may_hold_flag.insert(name.into());
        }
    }
}

/// Whether a value, which is all or part of a word, may later expand to a flag.
fn may_be_flag(word: &Word, value: &str) -> bool {
    let mut fields = value.split([' ', '\t', '\n', '(']);
    !word.flag_sources.is_empty() || fields.any(|field| field.starts_with('-'))
}

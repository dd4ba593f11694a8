//! What a line may put in its own variables.

use std::collections::HashSet;

use super::{FlagSource, Word};

/// A variable that the line does not set is assumed to hold no flag.
#[derive(Debug, Default)]
pub struct Variables {
    may_hold_flag: HashSet<String>,
}

impl Variables {
    /// Whether a word may turn into flags that cannot be seen in the line.
    pub fn may_hide_flags(&self, word: &Word) -> bool {
        word.flag_sources.iter().any(|source| match source {
            FlagSource::Variable(name) => self.may_hold_flag.contains(name),
            FlagSource::Unknown => true,
        })
    }

    /// Any word may set a variable: `x=1` alone or after `export`, and a bare `x` after `read`.
    pub(super) fn note_word(&mut self, word: &Word) {
        let Some(name) = word.variable() else {
            return;
        };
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

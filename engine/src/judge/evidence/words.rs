//! Which words a remedy may repeat.
//!
//! No list of patterns finds every secret, and any run of plain words can be an instruction. So each word needs a
//! known place and a harmless shape: `uv run --with pytest pytest` has both, and `source login.sh hunter2` has not.

use crate::{judge::Case, shell::Step};

const LONGEST_WORDS: usize = 100;
const MOST_WORDS: usize = 8;
/// `-ws`. A longer one may have a value joined to it.
const LONGEST_SHORT_FLAG: usize = 3;

impl<'p> Case<'_, 'p> {
    /// The words, if they are too plain to carry an instruction, and hold nothing that is marked as a secret.
    pub(super) fn offered(&self, words: &[String]) -> Option<String> {
        let text = words.join(" ");
        if text.len() > LONGEST_WORDS || words.len() > MOST_WORDS || !words.iter().all(|word| is_plain(word)) {
            return None;
        }
        let text = self.event.whereabouts().shorten_paths(&text);
        let is_only_a_name = text.bytes().all(|byte| byte.is_ascii_lowercase());
        (is_only_a_name || !self.holds_secret(&text)).then_some(text)
    }

    /// The first so many words of a step, if its launchers are given no value that may be a secret.
    pub(super) fn offered_start(&self, step: &Step<'p>, length: usize) -> Option<String> {
        let words = step.words.get(..length)?;
        let of_launchers = length.min(step.command_words().len());
        for (place, [before, word]) in (1..of_launchers).zip(words.array_windows()) {
            if !step.starts.contains(&place) && !self.is_harmless_for_launcher(step, before, word) {
                return None;
            }
        }
        self.offered(words)
    }

    fn is_harmless_for_launcher(&self, step: &Step<'p>, before: &str, word: &str) -> bool {
        let naming_flags = &self.policy.builtin.lore.remedies.naming_flags;
        let names_package = |flag: &str| naming_flags.iter().any(|known| known == flag);
        if let Some((flag, value)) = word.split_once('=').filter(|_| word.starts_with('-')) {
            return names_package(flag) && is_package(value);
        }
        if word.starts_with('-') {
            return word.starts_with("--") || word.len() <= LONGEST_SHORT_FLAG;
        }
        if names_package(before) {
            return is_package(word);
        }
        // After a flag it is a value, unless it is a subcommand as in `uv -q run`.
        let mut commands = step.program.iter().flat_map(|program| &program.facts.names);
        !before.starts_with('-') || commands.any(|command| command.split(' ').any(|part| part == word))
    }

    /// A set-up names one file or environment. What a script is given besides may be anything.
    pub(super) fn offered_set_up(&self, step: &Step<'p>) -> Option<String> {
        let mut commands = self.policy.builtin.lore.remedies.set_ups.iter();
        let command = commands.find(|command| step.is_called(command))?;
        match step.words.get(command.split(' ').count()..)? {
            [] => self.offered(&step.words),
            [name] if !name.contains([':', '=']) => self.offered(&step.words),
            _ => None,
        }
    }
}

fn is_plain(word: &str) -> bool {
    let without_variables = word.replace("$PATH", "").replace("$HOME", "").replace("$PWD", "");
    let is_plain_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"_@./:+=~-".contains(&byte);
    let is_address = word.contains("://") || (word.contains(':') && word.contains('@'));
    !word.is_empty() && without_variables.bytes().all(is_plain_byte) && !is_address
}

/// A name or a path, perhaps with a version: `@types/node@20`, `pytz==2024.1` or `./api`.
pub(super) fn is_package(word: &str) -> bool {
    let name = without_version(word);
    let version = word.strip_prefix(name).unwrap_or_default();
    let number = version.trim_start_matches(['@', '=', '~', 'v']);
    let is_number = number.starts_with(|c: char| c.is_ascii_digit()) && !number.contains(['@', ':', '/']);
    // To apt, `jq-` means to remove it.
    let is_name = !name.contains(':') && !name.ends_with('-');
    is_name && (version.is_empty() || version == "@latest" || is_number)
}

/// `left-pad` in `left-pad@1` and `left-pad==1`. A scope's `@` comes first, and is part of the name.
pub(super) fn without_version(word: &str) -> &str {
    let mut signs = word.match_indices(['@', '=', '<', '>', '[', '~']);
    match signs.find(|(at, _)| *at > 0) {
        Some((at, _)) => word.split_at(at).0,
        None => word,
    }
}

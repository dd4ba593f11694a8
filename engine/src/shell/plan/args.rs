//! Reads a call's arguments as its program would, as far as the line shows them.

use crate::{
    policy::format::ProgramFacts,
    shell::syntax::{Variables, Word},
};

#[derive(Debug, Default)]
pub struct Args<'w> {
    pub flags: Vec<Flag<'w>>,
    pub operands: Vec<&'w Word>,
    /// An expansion may bring flags that the line does not show.
    has_hidden_flags: bool,
    /// More operands are added when it runs.
    pub is_open_ended: bool,
}

#[derive(Debug)]
pub struct Flag<'w> {
    /// As written, with any value that is joined to it.
    pub word: &'w Word,
    /// The word up to any `=`.
    name: &'w str,
    /// The short flags in it, up to the first that takes a value.
    letters: &'w str,
    /// The words after it that are its values.
    pub values: &'w [Word],
}

pub enum Token<'w> {
    Flag(Flag<'w>),
    /// `--`
    EndOfFlags,
    Operand(&'w Word),
}

/// A call's arguments, one flag or operand at a time.
pub struct Tokens<'w, 'f> {
    rest: &'w [Word],
    facts: Option<&'f ProgramFacts>,
    flags_have_ended: bool,
}

impl<'w, 'f> Tokens<'w, 'f> {
    pub fn new(words: &'w [Word], facts: Option<&'f ProgramFacts>) -> Self {
        Self {
            rest: words,
            facts,
            flags_have_ended: false,
        }
    }

    /// The words that have not been read.
    pub fn rest(&self) -> &'w [Word] {
        self.rest
    }
}

impl<'w> Iterator for Tokens<'w, '_> {
    type Item = Token<'w>;

    fn next(&mut self) -> Option<Token<'w>> {
        let word = self.rest.split_off_first()?;
        let looks_like_flag = word.text.starts_with('-') && word.text != "-";
        if self.flags_have_ended || !looks_like_flag {
            // GNU programs take flags anywhere, and builtins only before their operands.
            if self.facts.is_some_and(|facts| facts.builtin) {
                self.flags_have_ended = true;
            }
            return Some(Token::Operand(word));
        }
        if word.text == "--" {
            self.flags_have_ended = true;
            return Some(Token::EndOfFlags);
        }
        let flag = Flag::read(word, self.rest, self.facts);
        self.rest = self.rest.get(flag.values.len()..).unwrap_or_default();
        Some(Token::Flag(flag))
    }
}

impl<'w> Args<'w> {
    pub fn read(words: &'w [Word], facts: Option<&ProgramFacts>, variables: &Variables) -> Self {
        let mut args = Self::default();
        let mut tokens = Tokens::new(words, facts);
        let mut may_be_flag = true;
        while let Some(token) = tokens.next() {
            match token {
                Token::Flag(flag) => args.add_flag(flag, variables),
                Token::EndOfFlags => {}
                Token::Operand(word) => {
                    args.has_hidden_flags |= may_be_flag && variables.may_hide_flags(word);
                    args.operands.push(word);
                }
            }
            may_be_flag = !tokens.flags_have_ended;
        }
        args
    }

    /// Flags end at the first operand, as they do for a wrapper. Also gives the words from there on.
    pub fn read_leading(words: &'w [Word], facts: &ProgramFacts, variables: &Variables) -> (Self, &'w [Word]) {
        let mut args = Self::default();
        let mut tokens = Tokens::new(words, Some(facts));
        loop {
            let rest = tokens.rest();
            match tokens.next() {
                Some(Token::Flag(flag)) => args.add_flag(flag, variables),
                Some(Token::EndOfFlags) => {}
                Some(Token::Operand(_)) | None => return (args, rest),
            }
        }
    }

    fn add_flag(&mut self, flag: Flag<'w>, variables: &Variables) {
        let may_spill = |value: &Word| value.splits && variables.may_hide_flags(value);
        if variables.may_hide_flags(flag.word) || flag.values.iter().any(may_spill) {
            self.has_hidden_flags = true;
        }
        self.flags.push(flag);
    }

    /// The values of flags, where they are words of their own.
    pub fn values(&self) -> impl Iterator<Item = &'w Word> {
        self.flags.iter().flat_map(|flag| flag.values)
    }

    /// The value of each use of one of these flags.
    pub fn values_of(&self, names: &[String]) -> impl Iterator<Item = &'w str> {
        let named = self.flags.iter().filter(|flag| names.iter().any(|name| flag.is(name)));
        named.filter_map(Flag::value)
    }

    /// Whether one of these flags is certainly given.
    pub fn has(&self, names: &[impl AsRef<str>]) -> bool {
        names
            .iter()
            .any(|name| self.flags.iter().any(|flag| flag.is(name.as_ref())))
    }

    /// Whether one of these flags may be given, perhaps by way of an expansion.
    pub fn may_have(&self, names: &[String]) -> bool {
        self.seems_to_have(names) || (self.has_hidden_flags && !names.is_empty())
    }

    /// Whether one of these flags is written, perhaps abbreviated.
    pub fn seems_to_have(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.flags.iter().any(|flag| flag.may_be(name)))
    }

    /// Whether every flag is certainly in one of these lists.
    pub fn has_only(&self, lists: &[&[String]]) -> bool {
        !self.has_hidden_flags && self.flags.iter().all(|flag| flag.is_within(lists))
    }

    /// Whether there may be this many operands or more once the line has run.
    pub fn may_have_operands(&self, count: usize) -> bool {
        self.is_open_ended
            || self.operands.len() >= count
            || (count > 0 && self.operands.iter().any(|word| word.splits))
    }
}

impl<'w> Flag<'w> {
    fn read(word: &'w Word, following: &'w [Word], facts: Option<&ProgramFacts>) -> Self {
        let text = word.text.as_str();
        let name = text.split('=').next().unwrap_or(text);
        let flag = |letters, value_count: usize| {
            let values = following.get(..value_count).unwrap_or(following);
            Self {
                word,
                name,
                letters,
                values,
            }
        };
        // Of an unknown program, `-config` may be one flag or six.
        let Some(facts) = facts else {
            return flag("", 0);
        };
        if facts.pair_flags.contains(&word.text) {
            return flag("", 2);
        }
        if facts.value_flags.contains(&word.text) {
            return flag("", 1);
        }
        if text.starts_with("--") {
            return flag("", 0);
        }
        let cluster = text.get(1..).unwrap_or_default();
        let takes_value = |letter| {
            facts
                .value_flags
                .iter()
                .any(|known| short_letter(known) == Some(letter))
        };
        let Some(last) = cluster.find(takes_value) else {
            return flag(cluster, 0);
        };
        let letters = cluster.get(..=last).unwrap_or(cluster);
        let has_joined_value = letters.len() < cluster.len();
        flag(letters, if has_joined_value { 0 } else { 1 })
    }

    /// `-nC` in `-nC3`, if the program is known.
    pub fn short_flags(&self) -> Option<&'w str> {
        self.word
            .text
            .get(..=self.letters.len())
            .filter(|_| !self.letters.is_empty())
    }

    /// `x` in `-C x`, `-Cx` and `--directory=x`.
    pub fn value(&self) -> Option<&'w str> {
        if let Some(value) = self.values.first() {
            return Some(&value.text);
        }
        let text = self.word.text.as_str();
        if self.letters.is_empty() {
            return text.split_once('=').map(|(_, value)| value);
        }
        text.get(1 + self.letters.len()..).filter(|joined| !joined.is_empty())
    }

    pub fn is(&self, name: &str) -> bool {
        let is_in_cluster = short_letter(name).is_some_and(|letter| self.letters.contains(letter));
        self.name == name || self.word.text == name || is_in_cluster
    }

    /// `*` is any flag, and a long flag may be cut short.
    fn may_be(&self, name: &str) -> bool {
        let is_abbreviation = self.name.starts_with("--") && name.starts_with(self.name);
        name == "*" || is_abbreviation || self.is(name)
    }

    /// Whether this flag, or each letter of this cluster, is in one of the lists.
    pub fn is_within(&self, lists: &[&[String]]) -> bool {
        let names = || lists.iter().copied().flatten();
        if names().any(|name| name == self.name) {
            return true;
        }
        let is_listed = |letter| names().any(|name| short_letter(name) == Some(letter));
        !self.letters.is_empty() && self.letters.chars().all(is_listed)
    }
}

/// `q` in `-q`.
fn short_letter(flag: &str) -> Option<char> {
    match flag.as_bytes() {
        [b'-', letter] => Some(char::from(*letter)),
        _ => None,
    }
}

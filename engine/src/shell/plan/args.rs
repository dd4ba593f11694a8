//! Reads a call's arguments as its program would, as far as the line shows them.

use crate::{
    policy::{Answer, format::ProgramFacts},
    shell::syntax::{Parser, Word},
};

#[derive(Debug, Default)]
pub struct Args<'w> {
    flags: Vec<Flag<'w>>,
    pub operands: Vec<&'w Word>,
    /// The values of flags.
    pub values: Vec<&'w Word>,
    /// An expansion may bring flags that the line does not show.
    doubtful: bool,
    /// More operands are added when it runs.
    pub open_ended: bool,
}

#[derive(Debug)]
struct Flag<'w> {
    word: &'w str,
    /// The word up to any `=`.
    name: &'w str,
    /// The short flags in it, up to the first that takes a value.
    letters: &'w str,
}

impl<'w> Args<'w> {
    /// Flags may stand anywhere, as they may for GNU programs.
    pub fn read(words: &'w [Word], facts: Option<&ProgramFacts>, parser: &Parser) -> Self {
        let mut args = Self::default();
        let mut rest = words;
        while let (Some((operand, after)), ended) = args.read_flags(&mut rest, facts, parser) {
            args.doubtful |= !ended && parser.may_hide_flags(operand);
            args.operands.push(operand);
            rest = after;
            if ended || facts.is_some_and(|facts| facts.builtin) {
                args.operands.extend(std::mem::take(&mut rest));
            }
        }
        args
    }

    /// Flags end at the first operand, as they do for a wrapper. Also gives the words from there on.
    pub fn read_leading(words: &'w [Word], facts: &ProgramFacts, parser: &Parser) -> (Self, &'w [Word]) {
        let (mut args, mut rest) = (Self::default(), words);
        args.read_flags(&mut rest, Some(facts), parser);
        (args, rest)
    }

    /// Reads up to the next operand. Gives it with the words after it, and whether `--` came before it.
    fn read_flags(
        &mut self,
        rest: &mut &'w [Word],
        facts: Option<&ProgramFacts>,
        parser: &Parser,
    ) -> (Option<(&'w Word, &'w [Word])>, bool) {
        while let Some((word, after)) = rest
            .split_first()
            .filter(|(word, _)| word.text.starts_with('-') && word.text != "-")
        {
            *rest = after;
            if word.text == "--" {
                return (rest.split_first(), true);
            }
            let (flag, values) = Flag::read(&word.text, facts);
            let (values, after) = rest.split_at(values.min(rest.len()));
            self.doubtful |=
                parser.may_hide_flags(word) || values.iter().any(|value| value.splits && parser.may_hide_flags(value));
            self.flags.push(flag);
            self.values.extend(values);
            *rest = after;
        }
        (rest.split_first(), false)
    }

    /// The flags as written, with any value that is joined to them.
    pub fn flag_words(&self) -> impl Iterator<Item = &str> {
        self.flags.iter().map(|flag| flag.word)
    }

    /// Whether one of these flags is certainly given.
    pub fn has(&self, names: &[impl AsRef<str>]) -> bool {
        names
            .iter()
            .any(|name| self.flags.iter().any(|flag| flag.is(name.as_ref())))
    }

    /// Whether one of these flags may be given, perhaps abbreviated.
    pub fn may_have(&self, names: &[String]) -> bool {
        let fits = |flag: &Flag<'_>, name: &str| {
            name == "*" || flag.is(name) || (flag.name.starts_with("--") && name.starts_with(flag.name))
        };
        names
            .iter()
            .any(|name| self.doubtful || self.flags.iter().any(|flag| fits(flag, name)))
    }

    /// Whether every flag is certainly one of these.
    pub fn has_only<'n>(&self, names: impl Iterator<Item = &'n String> + Clone) -> bool {
        let has_letter = |letter: char| names.clone().any(|name| short_letter(name) == Some(letter));
        let is_listed = |flag: &Flag<'_>| {
            names.clone().any(|name| name == flag.name)
                || (!flag.letters.is_empty() && flag.letters.chars().all(has_letter))
        };
        !self.doubtful && self.flags.iter().all(is_listed)
    }

    /// Whether the call is certainly one that the rule speaks of. The first `skipped` operands are its subcommand.
    pub fn fit(&self, answer: &Answer, skipped: usize) -> bool {
        let rule = &answer.rule;
        let operands = self.operands.get(skipped..).unwrap_or_default();
        let certain =
            operands.iter().filter(|word| !(word.splits && word.expands)).count() + usize::from(self.open_ended);
        let is_counted = !self.open_ended && operands.iter().all(|word| !word.splits);
        [&rule.flags, &rule.and_flags]
            .iter()
            .all(|names| names.is_empty() || self.has(names))
            && !self.may_have(&rule.unless_flags)
            && rule
                .only_flags
                .as_ref()
                .is_none_or(|only| self.has_only(only.iter().chain(&rule.flags).chain(&rule.and_flags)))
            && answer
                .unless_operand
                .as_ref()
                .is_none_or(|barred| !operands.iter().any(|word| barred.is_match(&word.text)))
            && certain >= rule.min_operands.into()
            && rule
                .max_operands
                .is_none_or(|most| is_counted && operands.len() <= most.into())
    }
}

impl<'w> Flag<'w> {
    /// The flag, and how many of the following words are its values.
    fn read(word: &'w str, facts: Option<&ProgramFacts>) -> (Self, usize) {
        let name = word.split('=').next().unwrap_or(word);
        let whole = Self {
            word,
            name,
            letters: "",
        };
        // Of an unknown program, `-config` may be one flag or six.
        let Some(facts) = facts else { return (whole, 0) };
        let takes = |names: &[String]| names.iter().any(|known| known == word);
        if takes(&facts.pair_flags) || takes(&facts.value_flags) {
            return (whole, 1 + usize::from(takes(&facts.pair_flags)));
        }
        let Some(cluster) = word.strip_prefix('-').filter(|cluster| !cluster.starts_with('-')) else {
            return (whole, 0);
        };
        let takes_value = |letter| {
            facts
                .value_flags
                .iter()
                .any(|known| short_letter(known) == Some(letter))
        };
        match cluster.find(takes_value).and_then(|at| cluster.get(..=at)) {
            Some(letters) => (Self { word, name, letters }, usize::from(letters == cluster)),
            None => (
                Self {
                    word,
                    name,
                    letters: cluster,
                },
                0,
            ),
        }
    }

    fn is(&self, name: &str) -> bool {
        self.name == name || self.word == name || short_letter(name).is_some_and(|letter| self.letters.contains(letter))
    }
}

fn short_letter(flag: &str) -> Option<char> {
    if let [b'-', letter] = flag.as_bytes() {
        Some(char::from(*letter))
    } else {
        None
    }
}

//! Exit rules and facts about programs, looked up by a command's words.

use std::{collections::HashMap, sync::Arc};

use crate::event::{Shell, Userland};
use crate::policy::{
    format::{ExitRule, Platform, ProgramFacts},
    matcher::Pattern,
    source::Origin,
};

/// A rule that calls an exit status an answer.
#[derive(Debug)]
pub struct Answer {
    /// The rule as written, less the statuses that can never be answers.
    pub rule: ExitRule,
    /// Where it was written.
    pub origin: Origin,
    /// Whether it is from the built-in layer.
    pub builtin: bool,
    pub(crate) stderr: Option<Pattern>,
    pub(crate) stdout: Option<Pattern>,
    pub(crate) unless_operand: Option<Pattern>,
}

#[derive(Debug)]
pub struct Program {
    pub facts: ProgramFacts,
    pub origin: Origin,
    pub unknown_if: Option<Pattern>,
    pub message: Option<Pattern>,
    pub notices: Option<Pattern>,
    pub omissions: Option<Pattern>,
    pub last_word: Option<Pattern>,
}

impl Program {
    /// Whether the facts leave no way to call it in which a user's rule could be true.
    fn has_no_unlisted_answer(&self) -> bool {
        let facts = &self.facts;
        let has_exceptions = !facts.unknown_with.is_empty()
            || facts.unknown_if.is_some()
            || !facts.inexact_with.is_empty()
            || facts.inexact_from.is_some();
        facts.builtin || (facts.exact && !has_exceptions)
    }
}

#[derive(Debug, Default)]
pub struct Table {
    answers: Vec<Answer>,
    families: HashMap<String, Family>,
}

/// All that is known of one program name.
#[derive(Debug, Default)]
struct Family {
    programs: Vec<Entry<Arc<Program>>>,
    /// Places in the table's `answers`.
    answers: Vec<Entry<usize>>,
}

#[derive(Debug)]
struct Entry<T> {
    subcommand: Vec<String>,
    value: T,
}

/// Whose programs and builtins a command gets.
#[derive(Debug, Clone, Copy)]
pub struct Machine {
    pub shell: Shell,
    pub userland: Userland,
}

impl Machine {
    /// The one that the facts are of, unless they say otherwise.
    pub const USUAL: Self = Self {
        shell: Shell::Bash,
        userland: Userland::Gnu,
    };

    pub fn has_checked(self, facts: &ProgramFacts) -> bool {
        let of_shell = match self.shell {
            Shell::Bash | Shell::Pwsh => Platform::Bash,
            Shell::Zsh => Platform::Zsh,
            Shell::Sh => Platform::Sh,
        };
        let of_userland = match self.userland {
            Userland::Gnu => Platform::Gnu,
            Userland::Bsd => Platform::Bsd,
            Userland::Busybox => Platform::Busybox,
        };
        facts.is_checked_on(if facts.builtin { of_shell } else { of_userland })
    }
}

/// What a user's rule would take over.
pub struct Claim<'t> {
    pub origin: &'t Origin,
    pub what: &'static str,
}

impl Table {
    pub fn add_program(&mut self, program: Program) {
        let program = Arc::new(program);
        for command in &program.facts.names {
            let (name, subcommand) = split_command(command);
            let family = self.families.entry(name).or_default();
            family.programs.push(Entry {
                subcommand,
                value: program.clone(),
            });
        }
    }

    pub fn add_answer(&mut self, answer: Answer) {
        let (name, subcommand) = split_command(&answer.rule.command);
        let family = self.families.entry(name).or_default();
        family.answers.push(Entry {
            subcommand,
            value: self.answers.len(),
        });
        self.answers.push(answer);
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    pub fn program_count(&self) -> usize {
        self.families.values().map(|family| family.programs.len()).sum()
    }

    /// The facts of a program with no subcommand.
    pub fn root(&self, name: &str) -> Option<&ProgramFacts> {
        let (program, _) = self.program::<&str>(name, &[], Machine::USUAL)?;
        Some(&program.facts)
    }

    /// How many arguments stand before the subcommand, as `-C dir` does in `git -C dir log`.
    pub fn count_global_flags<W: AsRef<str>>(&self, name: &str, args: &[W]) -> usize {
        let Some(root) = self.root(name).filter(|root| !root.global_flags.is_empty()) else {
            return 0;
        };
        let mut count = 0;
        while let Some(word) = args.get(count).map(W::as_ref) {
            let flag = word.split('=').next().unwrap_or_default();
            let takes_value = root.value_flags.iter().any(|known| known == flag);
            if !takes_value && !root.global_flags.iter().any(|known| known == flag) {
                break;
            }
            count += if takes_value && flag == word { 2 } else { 1 };
        }
        count.min(args.len())
    }

    /// The most specific facts for a call, and how many of its arguments are the subcommand.
    pub fn program<W: AsRef<str>>(&self, name: &str, args: &[W], machine: Machine) -> Option<(&Program, usize)> {
        let entries = self.families.get(name)?.programs.iter();
        let is_usable = |facts| machine.has_checked(facts) || Machine::USUAL.has_checked(facts);
        let fitting = entries.filter(|entry| begins(args, &entry.subcommand) && is_usable(&entry.value.facts));
        let best = fitting.max_by_key(|entry| (entry.subcommand.len(), machine.has_checked(&entry.value.facts)))?;
        Some((&best.value, best.subcommand.len()))
    }

    /// The rules for a call's program and subcommand, each with the subcommand's length.
    pub fn answers_for<W: AsRef<str>>(&self, name: &str, args: &[W]) -> Vec<(&Answer, usize)> {
        let fitting = self.answers_of(name).filter(|(subcommand, _)| begins(args, subcommand));
        fitting.map(|(subcommand, answer)| (answer, subcommand.len())).collect()
    }

    /// The rule for a writer that the reader of its pipe has cut off. Its command is the pipe's sign.
    pub fn closed_pipe(&self) -> Option<&Answer> {
        self.answers_of("|").map(|(_, answer)| answer).next()
    }

    /// What this table has that a user's rule for this command would take over.
    pub fn claim_on(&self, command: &str) -> Option<Claim<'_>> {
        let (path, args) = split_command(command);
        let name = path.rsplit(['/', '\\']).next()?;
        let args = args.get(self.count_global_flags(name, &args)..)?;

        let overlaps = |subcommand: &[String]| begins(args, subcommand) || begins(subcommand, args);
        if let Some((_, answer)) = self.answers_of(name).find(|(subcommand, _)| overlaps(subcommand)) {
            return Some(Claim {
                origin: &answer.origin,
                what: "the built-in rule",
            });
        }
        let (program, _) = self.program(name, args, Machine::USUAL)?;
        if program.facts.wraps.is_some() || program.facts.steers {
            return Some(Claim {
                origin: &program.origin,
                what: "it runs other commands",
            });
        }
        if program.has_no_unlisted_answer() {
            return Some(Claim {
                origin: &program.origin,
                what: "any status of it but 0 is a failure",
            });
        }
        None
    }

    /// A program's rules, each with its subcommand.
    fn answers_of(&self, name: &str) -> impl Iterator<Item = (&[String], &Answer)> + use<'_> {
        let entries = self.families.get(name).into_iter().flat_map(|family| &family.answers);
        entries.filter_map(|entry| Some((entry.subcommand.as_slice(), self.answers.get(entry.value)?)))
    }
}

/// `git` and `[stash, list]` for `git stash list`.
fn split_command(command: &str) -> (String, Vec<String>) {
    let mut words = command.split_whitespace().map(String::from);
    let name = words.next().unwrap_or_default();
    (name, words.collect())
}

fn begins(words: &[impl AsRef<str>], prefix: &[impl AsRef<str>]) -> bool {
    prefix.len() <= words.len()
        && words
            .iter()
            .zip(prefix)
            .all(|(word, wanted)| word.as_ref() == wanted.as_ref())
}

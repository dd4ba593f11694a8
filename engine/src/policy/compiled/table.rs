//! Exit rules and facts about programs, looked up by a command's words.

use std::{collections::HashMap, sync::Arc};

use crate::policy::{
    format::{ExitRule, ProgramFacts},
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
    pub(crate) unless_operand: Option<Pattern>,
}

#[derive(Debug)]
pub struct Program {
    pub facts: ProgramFacts,
    pub origin: Origin,
    pub unknown_if: Option<Pattern>,
    pub message: Option<Pattern>,
    pub notices: Option<Pattern>,
}

#[derive(Debug, Default)]
pub struct Table {
    answers: Vec<Answer>,
    families: HashMap<String, Family>,
}

/// All that is known of one program name. Each entry has the subcommand's words.
#[derive(Debug, Default)]
struct Family {
    programs: Vec<(Vec<String>, Arc<Program>)>,
    answers: Vec<(Vec<String>, usize)>,
}

impl Table {
    pub fn add_program(&mut self, program: Program) {
        let program = Arc::new(program);
        for name in &program.facts.names {
            let (family, words) = self.family(name);
            family.programs.push((words, program.clone()));
        }
    }

    pub fn add_answer(&mut self, answer: Answer) {
        let at = self.answers.len();
        let (family, words) = self.family(&answer.rule.command);
        family.answers.push((words, at));
        self.answers.push(answer);
    }

    fn family(&mut self, command: &str) -> (&mut Family, Vec<String>) {
        let mut words = command.split_whitespace().map(String::from);
        (
            self.families.entry(words.next().unwrap_or_default()).or_default(),
            words.collect(),
        )
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    pub fn program_count(&self) -> usize {
        self.families.values().map(|family| family.programs.len()).sum()
    }

    /// The arguments from the subcommand on, past options such as `git -C dir`.
    pub fn past_global_flags<'w, W: AsRef<str>>(&self, name: &str, mut args: &'w [W]) -> &'w [W] {
        let root = self.program::<W>(name, &[]).map(|(program, _)| &program.facts);
        let Some(root) = root.filter(|root| !root.global_flags.is_empty()) else {
            return args;
        };
        while let Some(word) = args.first().map(W::as_ref) {
            let flag = word.split('=').next().unwrap_or_default();
            let width = match (root.value_flags.iter().any(|known| known == flag), flag == word) {
                (true, true) => 2,
                (true, false) => 1,
                (false, _) if root.global_flags.iter().any(|known| known == flag) => 1,
                (false, _) => break,
            };
            args = args.get(width..).unwrap_or_default();
        }
        args
    }

    /// The most specific facts for a call, and how many of its arguments are the subcommand.
    pub fn program<W: AsRef<str>>(&self, name: &str, args: &[W]) -> Option<(&Program, usize)> {
        let fitting = self
            .families
            .get(name)?
            .programs
            .iter()
            .filter(|(words, _)| begins(args, words));
        fitting
            .map(|(words, program)| (&**program, words.len()))
            .max_by_key(|(_, words)| *words)
    }

    /// The rules for a call's program and subcommand, each with the subcommand's length.
    pub fn answers_for<W: AsRef<str>>(&self, name: &str, args: &[W]) -> Vec<(&Answer, usize)> {
        let fitting = self.entries(name).filter(|(words, _)| begins(args, words));
        fitting.map(|(words, answer)| (answer, words.len())).collect()
    }

    /// Where this table claims a command that a user's rule with these words would take over, and what stands there.
    pub fn claim_on(&self, command: &str) -> Option<(&Origin, &'static str)> {
        let mut words = command.split_whitespace();
        let name = words.next()?.rsplit(['/', '\\']).next()?;
        let args: Vec<&str> = words.collect();
        let args = self.past_global_flags(name, &args);
        if let Some((_, answer)) = self
            .entries(name)
            .find(|(words, _)| begins(args, words) || begins(words, args))
        {
            return Some((&answer.origin, "the built-in rule"));
        }
        let (program, _) = self.program(name, args)?;
        (program.facts.wraps.is_some() || program.facts.steers).then_some((&program.origin, "it runs other commands"))
    }

    fn entries(&self, name: &str) -> impl Iterator<Item = (&[String], &Answer)> + use<'_> {
        let entries = self.families.get(name).into_iter().flat_map(|family| &family.answers);
        entries.filter_map(|(words, at)| Some((words.as_slice(), self.answers.get(*at)?)))
    }
}

fn begins(words: &[impl AsRef<str>], prefix: &[impl AsRef<str>]) -> bool {
    prefix.len() <= words.len()
        && words
            .iter()
            .zip(prefix)
            .all(|(word, wanted)| word.as_ref() == wanted.as_ref())
}

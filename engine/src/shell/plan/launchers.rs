//! Sees through launchers to the program that really runs.
//!
//! `uv run --frozen python -m pytest -x` has the launchers `uv run` and `python -m`, and runs `pytest -x`. A launcher
//! does more than a wrapper, such as installing packages, so it can fail in ways that nothing describes. The whole
//! call therefore stays one step that may do anything, and only takes the real program's name.

use super::{
    args::{Args, Flag, Token, Tokens},
    call::Call,
};
use crate::{
    policy::{
        Policy,
        format::{Launcher, ProgramFacts},
    },
    shell::syntax::{Variables, Word},
};

const MOST_LAUNCHERS: usize = 8;

/// A call, and the launchers that lead to it.
pub struct Launch<'p, 'w> {
    /// Outermost first. The arguments of each are its own alone.
    pub launchers: Vec<Call<'p, 'w>>,
    pub call: Call<'p, 'w>,
    /// How many words follow the name of each launcher, and then of the program.
    pub lengths_of_arguments: Vec<usize>,
}

impl<'p, 'w> Launch<'p, 'w> {
    pub fn of(policy: &'p Policy, call: Call<'p, 'w>, words: &'w [Word], variables: &Variables) -> Self {
        let mut launch = Self {
            launchers: Vec::new(),
            call,
            lengths_of_arguments: vec![words.len()],
        };
        let mut words = words;
        while launch.launchers.len() < MOST_LAUNCHERS {
            let name = plain_name(launch.call.file_name());
            let mut launcher = Call::look_up(policy, call.machine, name, words, variables);
            let Some(command) = launched_command(&launcher) else {
                break;
            };
            let Some((program, arguments)) = command.split_first() else {
                break;
            };
            (launcher.arguments, _) = launcher.arguments.split_at(launcher.arguments.len() - command.len());
            launcher.name = launch.call.name;
            launch.launchers.push(launcher);
            launch.call = Call::look_up(policy, call.machine, &program.text, arguments, variables);
            launch.lengths_of_arguments.push(arguments.len());
            words = arguments;
        }
        launch
    }

    /// The folders that flags send the program to, in their order.
    pub fn folders(&self, policy: &Policy, variables: &Variables) -> Vec<&'w str> {
        let calls = self.launchers.iter().chain([&self.call]);
        calls
            .filter(|call| call.program.is_some())
            .flat_map(|call| call.folders(policy, &Args::read(call.arguments, call.facts(), variables), variables))
            .collect()
    }
}

/// `python` for `python3.12` and `python.exe`, and `gcc` for `gcc-14`.
pub fn plain_name(file_name: &str) -> &str {
    let stem = [".exe", ".cmd", ".bat"]
        .iter()
        .find_map(|ending| file_name.strip_suffix(ending));
    without_version(stem.unwrap_or(file_name)).trim_end_matches('-')
}

/// `python` for `python3.12`.
pub fn without_version(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}

/// The words from the launched program on. `None` if the call launches nothing, or may launch anything.
fn launched_command<'w>(call: &Call<'_, 'w>) -> Option<&'w [Word]> {
    let facts = call.facts()?;
    let launcher = facts.launcher.as_ref()?;
    let mut tokens = Tokens::new(call.arguments, Some(facts));
    let command = loop {
        let rest = tokens.rest();
        match tokens.next()? {
            Token::Flag(flag) if launcher.module_flag.as_ref() == Some(&flag.word.text) => break tokens.rest(),
            Token::Flag(flag) if is_understood(&flag, facts, launcher) => {}
            Token::EndOfFlags => {}
            Token::Operand(_) if !launcher.only_modules => break rest,
            Token::Flag(_) | Token::Operand(_) => return None,
        }
    };
    let program = command.first()?;
    let is_name = program.is_literal() && !program.text.contains(char::is_whitespace);
    is_name.then_some(command)
}

/// An unknown flag may take the next word as its value, unless it has one after `=`.
fn is_understood(flag: &Flag<'_>, facts: &ProgramFacts, launcher: &Launcher) -> bool {
    let has_joined_value = flag.word.text.starts_with("--") && flag.word.text.contains('=');
    has_joined_value || flag.is_within(&[&launcher.flags, &facts.value_flags])
}

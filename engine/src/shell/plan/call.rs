//! A command's words, taken apart by what the policy knows of its program.

use super::args::Args;
use crate::{
    event::Shell,
    policy::{Answer, Machine, Policy, Program, format::ProgramFacts},
    shell::syntax::{Variables, Word},
};

/// `git -C api stash list -n 3` has the name `git`, the global flags `-C api` and the subcommand `stash list`.
#[derive(Clone, Copy)]
pub struct Call<'p, 'w> {
    /// Without a system folder before it. Any other path stays whole.
    pub name: &'w str,
    pub global_flags: &'w [Word],
    pub subcommand: &'w [Word],
    /// What follows the subcommand.
    pub arguments: &'w [Word],
    /// What follows the global flags.
    from_subcommand: &'w [Word],
    pub program: Option<&'p Program>,
    pub machine: Machine,
}

/// A rule for a call's program and subcommand.
pub struct Rule<'p> {
    pub answer: &'p Answer,
    /// How many of the call's operands belong to the rule's `command`.
    pub skipped: usize,
}

impl<'p, 'w> Call<'p, 'w> {
    pub fn look_up(
        policy: &'p Policy,
        machine: Machine,
        name: &'w str,
        words: &'w [Word],
        variables: &Variables,
    ) -> Self {
        let name = policy.builtin.program_name(name);
        let table = &policy.builtin.rules.table;

        let (mut global_flags, mut from_subcommand) = words.split_at(table.count_global_flags(name, words));
        // Such a word can become a subcommand of its own.
        if global_flags
            .iter()
            .any(|word| word.splits && variables.may_hide_flags(word))
        {
            global_flags = &[];
            from_subcommand = words;
        }
        let cmdlet = if machine.shell == Shell::Pwsh {
            policy.builtin.cmdlet_of(name)
        } else {
            None
        };
        let found = table.program(cmdlet.unwrap_or(name), from_subcommand, machine);
        let subcommand_length = found.map_or(0, |(_, length)| length);
        let (subcommand, arguments) = from_subcommand.split_at(subcommand_length);
        Self {
            name,
            global_flags,
            subcommand,
            arguments,
            from_subcommand,
            machine,
            program: found.map(|(program, _)| program),
        }
    }

    pub fn facts(&self) -> Option<&'p ProgramFacts> {
        self.program.map(|program| &program.facts)
    }

    pub fn args(&self, variables: &Variables) -> Args<'w> {
        Args::read(self.arguments, self.facts(), variables)
    }

    /// The name without any folder, with which the program's messages start.
    pub fn file_name(&self) -> &'w str {
        self.name.rsplit('/').next().unwrap_or(self.name)
    }

    /// The program with its subcommand, and with its script or target where that says more.
    pub fn label(&self, variables: &Variables) -> String {
        const LONGEST_TARGET: usize = 100;
        let mut words = vec![self.name];
        words.extend(self.subcommand.iter().map(|word| word.text.as_str()));
        if self.facts().is_some_and(|facts| facts.launches)
            && let Some(target) = self.args(variables).operands.first()
            && target.text.len() <= LONGEST_TARGET
            && !target.text.contains(char::is_whitespace)
        {
            words.push(&target.text);
        }
        words.join(" ")
    }

    /// The built-in rules for it, or if there are none, the user's.
    pub fn rules(&self, policy: &'p Policy) -> Vec<Rule<'p>> {
        for rules in policy.rule_sets() {
            let found = rules.table.answers_for(self.name, self.from_subcommand);
            if found.is_empty() {
                continue;
            }
            let rule = |(answer, length): (&'p Answer, usize)| Rule {
                answer,
                skipped: length.saturating_sub(self.subcommand.len()),
            };
            return found.into_iter().map(rule).collect();
        }
        Vec::new()
    }

    /// The folders that flags such as `-C` send it to, in their order.
    pub fn folders(&self, policy: &Policy, arguments: &Args<'w>, variables: &Variables) -> Vec<&'w str> {
        let mut folders = Vec::new();
        if let Some(root) = policy.builtin.rules.table.root(self.name) {
            let global = Args::read(self.global_flags, Some(root), variables);
            folders.extend(global.values_of(&root.folder_flags));
        }
        if let Some(facts) = self.facts() {
            folders.extend(arguments.values_of(&facts.folder_flags));
        }
        folders
    }
}

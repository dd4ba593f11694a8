//! Tells which of the described tools a call runs.

use super::{
    args::Args,
    call::Call,
    launchers::{Launch, plain_name},
};
use crate::{
    policy::{Policy, Tool},
    shell::syntax::Variables,
};

/// A step's run of a tool.
#[derive(Debug, Clone, Copy)]
pub struct ToolRun<'p> {
    pub tool: &'p Tool,
    /// The tool only starts the step's program, as `uv` does in `uv run pytest`.
    pub is_launcher: bool,
    /// A flag makes it exit 0 whatever it finds.
    pub always_passes: bool,
    /// How many words the longest of its commands that fits has.
    pub words: usize,
}

impl<'p> Launch<'p, '_> {
    pub fn tools(&self, policy: &'p Policy, variables: &Variables) -> Vec<ToolRun<'p>> {
        let mut runs = tools_of(policy, &self.call, variables);
        for launcher in &self.launchers {
            let of_launcher = tools_of(policy, launcher, variables).into_iter();
            runs.extend(of_launcher.map(|run| ToolRun {
                is_launcher: true,
                ..run
            }));
        }
        runs
    }
}

fn tools_of<'p>(policy: &'p Policy, call: &Call<'p, '_>, variables: &Variables) -> Vec<ToolRun<'p>> {
    let mut runs = Vec::new();
    let names = [call.file_name(), plain_name(call.file_name())];
    let Some(name) = names
        .into_iter()
        .find(|name| policy.builtin.tools.of_program(name).next().is_some())
    else {
        return runs;
    };
    let args = call.args(variables);
    for tool in policy.builtin.tools.of_program(name) {
        let fitting = tool
            .facts
            .commands
            .iter()
            .filter(|command| fits(command, name, call, &args));
        if let Some(words) = fitting.map(|command| command.split(' ').count()).max() {
            runs.push(ToolRun {
                tool,
                words,
                is_launcher: false,
                always_passes: args.has(&tool.facts.passes_with),
            });
        }
    }
    runs
}

/// A command's flags may stand anywhere in the call. Its other words must be the call's first operands.
fn fits(command: &str, name: &str, call: &Call<'_, '_>, args: &Args<'_>) -> bool {
    let mut wanted = command.split(' ');
    if wanted.next() != Some(name) {
        return false;
    }
    let words = call.subcommand.iter().chain(args.operands.iter().copied());
    // `cargo +nightly test`
    let mut operands = words
        .map(|word| word.text.as_str())
        .skip_while(|word| word.starts_with('+'));
    wanted.all(|word| {
        if word.starts_with('-') {
            args.has(&[word])
        } else {
            operands.next() == Some(word)
        }
    })
}

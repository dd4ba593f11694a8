//! Programs that run a command given in their arguments, such as `env`, `xargs`, `find -exec` and `bash -c`.

use super::{
    Flow, Role, Step,
    args::Args,
    call::Call,
    lower::{Context, Lowering},
};
use crate::{
    event::Shell,
    policy::format::{ProgramFacts, Wraps},
    shell::syntax::{Variables, Word},
};

/// A wrapper's arguments, taken apart.
pub struct Wrapped<'p, 'w> {
    wraps: &'p Wraps,
    own_words: &'w [Word],
    own_args: Args<'w>,
    assignments: &'w [Word],
    pub command: &'w [Word],
    batch_status: Option<u8>,
    /// Every word before the command is understood, so this is where the command really starts.
    pub is_certain: bool,
}

impl Wrapped<'_, '_> {
    /// How many of the wrapper's arguments stand before the command.
    pub fn start_in(&self, arguments: &[Word]) -> usize {
        let start = self.command.first().and_then(|name| arguments.element_offset(name));
        start.unwrap_or(arguments.len())
    }

    /// Whether the command is a script for a shell.
    pub fn runs_script(&self) -> bool {
        self.wraps.shell
    }
}

impl<'p, 'w> Call<'p, 'w> {
    /// `None` if the call runs no command.
    pub fn wrapped(&self, variables: &Variables) -> Option<Wrapped<'p, 'w>> {
        let facts = self.facts()?;
        let wraps = facts.wraps.as_ref()?;
        if wraps.after.is_empty() {
            trailing_command(self.arguments, facts, wraps, variables)
        } else {
            enclosed_command(self.arguments, facts, wraps, variables)
        }
    }
}

/// As in `timeout -k 1 5 COMMAND`.
fn trailing_command<'p, 'w>(
    words: &'w [Word],
    facts: &ProgramFacts,
    wraps: &'p Wraps,
    variables: &Variables,
) -> Option<Wrapped<'p, 'w>> {
    let (own_args, rest) = Args::read_leading(words, facts, variables);
    let (own_words, _) = words.split_at(words.len() - rest.len());
    let (own_operands, rest) = rest.split_at_checked(wraps.skip.into())?;
    let is_assignment = |word: &&Word| wraps.assignments && word.text.contains('=');
    let (assignments, command) = rest.split_at(rest.iter().take_while(is_assignment).count());

    let is_shell_without_script = wraps.shell && !own_args.has(&["-c"]);
    if command.is_empty() || own_args.has(&wraps.unless_flags) || is_shell_without_script {
        return None;
    }
    let has_known_flags = own_args.has_only(&[&wraps.flags, &facts.value_flags]);
    let may_shift = own_args
        .values()
        .chain(own_operands)
        .chain(assignments)
        .any(|word| word.splits);
    let is_certain = has_known_flags && !may_shift;
    Some(Wrapped {
        wraps,
        own_words,
        own_args,
        assignments,
        command,
        batch_status: wraps.batch_status,
        is_certain,
    })
}

/// As in `find . -exec COMMAND {} +`.
fn enclosed_command<'p, 'w>(
    words: &'w [Word],
    facts: &ProgramFacts,
    wraps: &'p Wraps,
    variables: &Variables,
) -> Option<Wrapped<'p, 'w>> {
    let opening = words.iter().position(|word| wraps.after.contains(&word.text))?;
    let (own_words, from_opening) = words.split_at(opening);
    let from_command = from_opening.get(1..)?;
    let closing = from_command
        .iter()
        .position(|word| wraps.until.contains_key(&word.text))?;
    let (command, from_closing) = from_command.split_at(closing);

    let batch_status = wraps.until.get(&from_closing.first()?.text).copied();
    let may_run_more = Args::read(from_closing, Some(facts), variables).may_have(&facts.unknown_with);
    let own_args = Args::read(own_words, Some(facts), variables);
    Some(Wrapped {
        wraps,
        own_words,
        own_args,
        assignments: &[],
        command,
        batch_status,
        is_certain: !may_run_more,
    })
}

impl<'p> Lowering<'p> {
    pub fn wrap<'w>(
        &mut self,
        mut step: Step<'p>,
        call: &Call<'p, 'w>,
        wrapped: &Wrapped<'p, 'w>,
        context: Context,
    ) -> Flow {
        if !wrapped.is_certain {
            self.unmodelled(step.span.clone(), "runs a command in a way that is not modelled");
            return self.add(step);
        }
        if wrapped.runs_script() {
            if let Some(facts) = call.facts() {
                self.note_steering(&step, facts, &wrapped.own_args);
            }
            return self.script(step, wrapped, context);
        }
        let settings = self.assign_all(wrapped.assignments);
        self.apply_facts(&mut step, call, &wrapped.own_args);
        step.role = Role::Wrapper;

        let start = wrapped.command.first().map_or(step.span.start, |word| word.span.start);
        let span = start..step.span.end;
        let is_builtin = step.is_shell();
        let wrapper = self.add(step);
        if is_builtin {
            return wrapper.and(self.program(wrapped.command, span, context));
        }

        let is_batched = context.is_batched || wrapped.batch_status.is_some();
        let inner = self.in_subshell(Context { is_batched, ..context }, |lowering, context| {
            for folder in call.folders(lowering.policy, &wrapped.own_args, &lowering.parser.variables) {
                lowering.folder.enter(folder);
            }
            lowering.program(wrapped.command, span, context)
        });
        self.end_settings(settings);
        match wrapped.batch_status {
            Some(status) => wrapper.and(Flow::Recode(Box::new(inner), status)),
            None => wrapper.and(inner),
        }
    }

    /// `bash -c SCRIPT`
    fn script(&mut self, step: Step<'p>, wrapped: &Wrapped<'p, '_>, context: Context) -> Flow {
        // A second word renames the shell in its messages, and `xargs -I` or `find -exec` write names into the script.
        let script = match wrapped.command {
            [script] if script.is_literal() && !context.is_batched => script,
            _ => return self.add(step),
        };
        let fresh_options = Flow::Set {
            errexit: Some(false),
            pipefail: Some(false),
        };
        let options = Flow::Seq(vec![fresh_options, self.set(wrapped.own_words, &step.span)]);
        let node = self.parser.script(&script.text, script.span.clone());

        let outer_functions = std::mem::take(&mut self.functions);
        let outer_aliases = std::mem::take(&mut self.aliases);
        let outer_machine = self.machine;
        self.machine.shell = if step.name == "bash" { Shell::Bash } else { Shell::Sh };
        let flow = self.in_subshell(context, |lowering, _| {
            // Only exported variables reach the script.
            lowering.parser.variables.filled.clear();
            options.and(lowering.node(
                &node,
                Context {
                    io: context.io,
                    ..Context::default()
                },
            ))
        });
        self.functions = outer_functions;
        self.aliases = outer_aliases;
        self.machine = outer_machine;
        flow
    }
}

//! Lowers a simple command: its expansions, redirections and assignments, and then what it names.

use std::ops::Range;

use super::{
    Flow, Role, Sink, Step,
    call::Call,
    lower::{Context, Lowering, PARTS},
};
use crate::event::Shell;
use crate::policy::Program;
use crate::shell::syntax::{Command, Redirect, Span, Target, Word};

/// Of one command.
const MOST_REDIRECTS: usize = 16;
/// `Io` follows no descriptor above this.
const HIGHEST_FD: usize = 9;

impl<'p> Lowering<'p> {
    pub fn command(&mut self, command: &Command, context: Context) -> Flow {
        let mut before = self.expand_dropped(&command.words, context);
        let (opening, redirected) = self.redirect_all(&command.redirects, context);

        // Whether assignments are expanded before or after the redirections depends on the command.
        let moves_stderr = redirected.io.stderr() != context.io.stderr();
        let assigning = if moves_stderr {
            context.redirected(2, Sink::File)
        } else {
            context
        };
        let mut substitutions = self.expand(&command.assignments, assigning);
        let settings = self.assign_all(&command.assignments);

        let main = if command.words.is_empty() {
            command
                .assignments
                .iter()
                .for_each(|word| self.parser.variables.carry_out(word));
            // Assignments alone have the status of their last substitution.
            substitutions.pop().unwrap_or_default()
        } else {
            let flow = self.function_or_program(&command.words, command.span.clone(), redirected);
            self.end_settings(settings);
            flow
        };
        before.extend(substitutions.into_iter().map(Flow::dropped));
        before.extend(opening);
        noting_use_of_status(after(before, main), command.assignments.iter().chain(&command.words))
    }

    /// A name as the shell resolves it: a function comes first.
    fn function_or_program(&mut self, words: &[Word], span: Span, context: Context) -> Flow {
        let name = words.first().filter(|name| name.is_literal());
        let Some(body) = name.and_then(|name| self.functions.get(&name.text)).cloned() else {
            let is_meant = |alias: &&Program| alias.facts.stands_in_for.as_ref() == name.map(|name| &name.text);
            let alias = self.aliases.iter().copied().find(is_meant);
            return self.part(|lowering| lowering.look_up(words, alias, span, context));
        };
        let context = Context {
            in_loop: false,
            in_function: true,
            ..context.nested()
        };
        Flow::Function(Box::new(self.node(&body, context)))
    }

    /// A builtin or a program.
    pub fn program(&mut self, words: &[Word], span: Span, context: Context) -> Flow {
        self.part(|lowering| lowering.look_up(words, None, span, context))
    }

    fn look_up(&mut self, words: &[Word], alias: Option<&'p Program>, span: Span, context: Context) -> Flow {
        let Some((name, arguments)) = words.split_first() else {
            return Flow::default();
        };
        if !name.is_literal() {
            self.unmodelled(name.span.clone(), "is a name that is not known until it runs");
        }
        if let Some(flow) = self.steer(&name.text, arguments, &span, context) {
            return flow;
        }
        let mut call = Call::look_up(self.policy, self.machine, &name.text, arguments, &self.parser.variables);
        call.program = alias.or(call.program);
        let mut step = self.unknown_step(&call, words, span, context);
        if let Some(wrapped) = call.wrapped(&self.parser.variables) {
            return self.wrap(step, &call, &wrapped, context);
        }
        let mut args = call.args(&self.parser.variables);
        args.is_open_ended = context.is_batched;
        self.apply_facts(&mut step, &call, &args);
        self.see_through_launchers(&mut step, call, arguments);
        self.add(step)
    }

    /// Gives their places among the plan's settings.
    pub fn assign_all(&mut self, assignments: &[Word]) -> Range<usize> {
        let first = self.plan.settings.len();
        for word in assignments {
            if let Some(variable) = word.variable() {
                self.assign(variable, word.span.clone());
                self.add_setting(variable, word);
            }
        }
        first..self.plan.settings.len()
    }

    pub fn assign(&mut self, variable: &str, span: Span) {
        if self.policy.builtin.steering_variables.is_match(variable) {
            self.unmodelled(
                span,
                "sets a variable that can change what a name means or how a program ends",
            );
        }
    }

    /// The flows of the substitutions in some words.
    fn expand(&mut self, words: &[Word], context: Context) -> Vec<Flow> {
        let may_fail = |word: &&Word| word.may_fail || (self.machine.shell == Shell::Zsh && zsh_may_refuse(word));
        if let Some(word) = words.iter().find(may_fail) {
            self.add(self.shell_step(Role::Expansion, word.span.clone(), context));
        }
        let captured = context.redirected(1, Sink::Captured);
        let substitutions = words.iter().flat_map(|word| &word.substitutions);
        substitutions.map(|node| self.subshell(node, captured)).collect()
    }

    /// The same where the shell takes no notice of their statuses.
    pub fn expand_dropped(&mut self, words: &[Word], context: Context) -> Vec<Flow> {
        self.expand(words, context).into_iter().map(Flow::dropped).collect()
    }

    /// Applies redirections in their order. Gives the flows that open them, and the context that they make.
    pub fn redirect_all(&mut self, redirects: &[Redirect], mut context: Context) -> (Vec<Flow>, Context) {
        if redirects.len() > MOST_REDIRECTS {
            return (
                vec![self.unmodelled(0..0, "has too many redirections to analyse")],
                context,
            );
        }
        let mut opening = Vec::new();
        for redirect in redirects {
            opening.extend(self.open(redirect, context));
            let sink = match redirect.target {
                Target::Close => Sink::Closed,
                Target::Copy(from) => context.io.get(from),
                Target::Read(_) | Target::Write(_) | Target::Append(_) | Target::Text(_) => Sink::File,
            };
            context = context.redirected(redirect.fd, sink);
        }
        (opening, context)
    }

    /// A failure to open a redirection is reported wherever stderr leads at that moment.
    fn open(&mut self, redirect: &Redirect, context: Context) -> Vec<Flow> {
        let mut flows = Vec::new();
        let mut words = Vec::new();
        let can_fail = match &redirect.target {
            Target::Close => false,
            Target::Copy(from) => context.io.get(*from) == Sink::Closed,
            Target::Text(word) => {
                flows = self.expand_dropped(std::slice::from_ref(word), context);
                true
            }
            Target::Read(word) | Target::Write(word) | Target::Append(word) => {
                flows = self.expand_dropped(std::slice::from_ref(word), context);
                words.push(word.text.clone());
                word.text != "/dev/null"
            }
        };
        match &redirect.target {
            Target::Write(file) => self.written.add(&file.text),
            Target::Read(file) => self.note_shown_file(&file.text),
            _ => {}
        }
        if can_fail || redirect.fd > HIGHEST_FD {
            let step = self.shell_step(Role::Redirection, redirect.span.clone(), context);
            let is_output = matches!(redirect.target, Target::Write(_) | Target::Append(_));
            let is_log = words.iter().any(|name| self.policy.builtin.logs.is_match(name));
            flows.push(self.add(Step {
                words,
                changes_files: is_output && redirect.fd == 1 && !is_log,
                ..step
            }));
        }
        flows
    }
}

/// Zsh gives up on a glob that matches nothing, and on a `=name` or `~name` that it does not know.
fn zsh_may_refuse(word: &Word) -> bool {
    word.splits || (!word.is_quoted && word.text.len() > 1 && word.text.starts_with(['=', '~']))
}

/// The flow of a command with these words, marked if one of them holds an earlier status.
pub fn noting_use_of_status<'w>(flow: Flow, words: impl IntoIterator<Item = &'w Word>) -> Flow {
    let holds_status = |word: &Word| {
        word.text.contains("$?") || word.text.contains("PIPESTATUS") || word.text.contains("$LASTEXITCODE")
    };
    if words.into_iter().any(holds_status) {
        Flow::UsesStatus(Box::new(flow))
    } else {
        flow
    }
}

/// `main`, if each of the flows before it succeeds. Past the budget they are all empty.
pub fn after(before: Vec<Flow>, main: Flow) -> Flow {
    let mut flow = main;
    for earlier in before.into_iter().take(PARTS).rev() {
        flow = earlier.and(flow);
    }
    flow
}

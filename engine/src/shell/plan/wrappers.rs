//! Programs that run a command given in their arguments, such as `env`, `xargs`, `find -exec` and `bash -c`.

use super::{
    Flow, Role, Step,
    args::Args,
    lower::{Context, Lowering},
};
use crate::{
    policy::{Answer, Program, format::Wraps},
    shell::syntax::Word,
};

/// A wrapper's arguments, taken apart.
pub(super) struct Wrapped<'p, 'w> {
    wraps: &'p Wraps,
    own: Args<'w>,
    own_words: &'w [Word],
    assignments: &'w [Word],
    command: &'w [Word],
    batch_status: Option<u8>,
    /// Every word before the command is understood, so this is where the command really starts.
    is_certain: bool,
}

impl<'p> Lowering<'p> {
    /// `None` if the call runs no command.
    pub(super) fn unwrap<'w>(&self, program: &'p Program, words: &'w [Word]) -> Option<Wrapped<'p, 'w>> {
        let (facts, wraps) = (&program.facts, program.facts.wraps.as_ref()?);
        if !wraps.after.is_empty() {
            let (own_words, rest) = words.split_at(words.iter().position(|word| wraps.after.contains(&word.text))?);
            let command = rest.get(1..)?;
            let end = command.iter().position(|word| wraps.until.contains_key(&word.text))?;
            let (command, tail) = command.split_at(end);
            let is_certain = !Args::read(tail, Some(facts), &self.parser).may_have(&facts.unknown_with);
            let batch_status = tail.first().and_then(|word| wraps.until.get(&word.text)).copied();
            let own = Args::read(own_words, Some(facts), &self.parser);
            return Some(Wrapped {
                wraps,
                own,
                own_words,
                assignments: &[],
                command,
                batch_status,
                is_certain,
            });
        }
        let (own, rest) = Args::read_leading(words, facts, &self.parser);
        let (own_words, _) = words.split_at(words.len() - rest.len());
        let (skipped, rest) = rest.split_at_checked(wraps.skip.into())?;
        let is_assignment = |word: &&Word| wraps.assignments && word.text.contains('=');
        let (assignments, command) = rest.split_at(rest.iter().take_while(is_assignment).count());
        if command.is_empty() || own.has(&wraps.unless_flags) || (wraps.shell && !own.has(&["-c"])) {
            return None;
        }
        let is_certain = own.has_only(wraps.flags.iter().chain(&facts.value_flags))
            && own
                .values
                .iter()
                .copied()
                .chain(skipped)
                .chain(assignments)
                .all(|word| !word.splits);
        Some(Wrapped {
            wraps,
            own,
            own_words,
            assignments,
            command,
            batch_status: wraps.batch_status,
            is_certain,
        })
    }

    pub(super) fn wrap(
        &mut self,
        mut step: Step<'p>,
        rules: &[(&'p Answer, usize)],
        wrapped: Wrapped<'p, '_>,
        context: Context,
    ) -> Flow {
        if !wrapped.is_certain {
            self.unmodelled(step.span.clone(), "runs a command in a way that is not modelled");
            return self.step(step);
        }
        if wrapped.wraps.shell {
            return self.script(step, &wrapped, context);
        }
        wrapped
            .assignments
            .iter()
            .for_each(|word| self.assign(word.variable(), word.span.clone()));
        let (span, is_builtin) = (step.span.clone(), step.is_shell());
        self.describe(&mut step, rules, 0, &wrapped.own);
        step.role = Role::Wrapper;
        let wrapper = self.step(step);

        let span = wrapped.command.first().map_or(span.start, |word| word.span.start)..span.end;
        let batched = context.batched || wrapped.batch_status.is_some();
        let inner = match is_builtin {
            true => self.call(wrapped.command, span, context),
            false => self
                .call(
                    wrapped.command,
                    span,
                    Context {
                        batched,
                        ..context.in_subshell()
                    },
                )
                .subshell(),
        };
        wrapper.and(match wrapped.batch_status {
            Some(status) => Flow::Recode(Box::new(inner), status),
            None => inner,
        })
    }

    fn script(&mut self, step: Step<'p>, wrapped: &Wrapped<'p, '_>, context: Context) -> Flow {
        // A second word renames the shell in its messages, and `xargs -I` or `find -exec` write names into the script.
        let script = match wrapped.command {
            [script] if script.is_literal() && !context.batched => script,
            _ => return self.step(step),
        };
        let options = vec![
            Flow::Set {
                errexit: Some(false),
                pipefail: Some(false),
            },
            self.set(wrapped.own_words, &step.span),
        ];
        let node = self.parser.script(&script.text, Some(script.span.clone()));
        let outer_functions = std::mem::take(&mut self.functions);
        let body = self.node(
            &node,
            Context {
                io: context.io,
                ..Context::default()
            },
        );
        self.functions = outer_functions;
        Flow::Seq(options).and(body).subshell()
    }
}

//! What one call can do, going by the policy's facts about its program.

use super::{
    Codes, Flow, Role, Sink, Step,
    args::Args,
    lower::{Context, Lowering},
};
use crate::{
    policy::{Answer, Program},
    shell::syntax::{Span, Word},
};

/// The status of a writer whose reader has gone.
const BROKEN_PIPE: &[u8] = &[141];

impl<'p> Lowering<'p> {
    /// A command as the shell resolves it: a function comes first.
    pub(super) fn command_words(&mut self, words: &[Word], span: Span, context: Context) -> Flow {
        match words
            .first()
            .filter(|name| name.is_literal())
            .and_then(|name| self.functions.get(&name.text))
            .cloned()
        {
            Some(body) => {
                let context = Context {
                    nested: true,
                    in_loop: false,
                    in_function: true,
                    ..context
                };
                Flow::Function(Box::new(self.node(&body, context)))
            }
            None => self.call(words, span, context),
        }
    }

    /// A builtin or a program.
    pub(super) fn call(&mut self, words: &[Word], span: Span, context: Context) -> Flow {
        self.part(|lowering| lowering.look_up(words, span, context))
    }

    fn look_up(&mut self, words: &[Word], span: Span, context: Context) -> Flow {
        let Some((word, args)) = words.split_first() else {
            return Flow::default();
        };
        if !word.is_literal() {
            self.unmodelled(word.span.clone(), "is a name that is not known until it runs");
        }
        if let Some(flow) = self.steer(&word.text, args, &span, context) {
            return flow;
        }
        let builtin = &self.policy.builtin;
        let name = builtin.program_name(&word.text);
        let rest = builtin.rules.table.past_global_flags(name, args);
        let (global, _) = args.split_at(args.len() - rest.len());
        let rest = if global
            .iter()
            .any(|word| word.splits && self.parser.may_hide_flags(word))
        {
            args
        } else {
            rest
        };
        let found = builtin.rules.table.program(name, rest);
        let (subcommand, own) = rest.split_at(found.map_or(0, |(_, words)| words));

        let mut step = Step {
            name: name.rsplit('/').next().unwrap_or(name).into(),
            label: subcommand
                .iter()
                .fold(name.into(), |label, word| label + " " + &word.text),
            program: found.map(|(program, _)| program),
            batched: context.batched,
            loud: Codes::NONE,
            silent: Codes::Any,
            ..Step::of_shell(Role::Unknown, span, context.io)
        };
        let rules = self
            .policy
            .rule_sets()
            .map(|rules| rules.table.answers_for(name, rest))
            .find(|rules| !rules.is_empty());
        let rules = rules.unwrap_or_default();
        if let Some(wrapped) = step.program.and_then(|program| self.unwrap(program, own)) {
            return self.wrap(step, &rules, wrapped, context);
        }
        let mut args = Args::read(own, step.program.map(|program| &program.facts), &self.parser);
        args.open_ended = context.batched;
        self.describe(&mut step, &rules, subcommand.len(), &args);
        self.step(step)
    }

    /// Fills in a step's answers and failures. `subcommand` is how many words of it `args` leaves out.
    pub(super) fn describe(
        &mut self,
        step: &mut Step<'p>,
        rules: &[(&'p Answer, usize)],
        subcommand: usize,
        args: &Args<'_>,
    ) {
        let fitting = rules
            .iter()
            .filter(|(answer, words)| args.fit(answer, words.saturating_sub(subcommand)));
        step.answers = fitting
            .map(|(answer, _)| *answer)
            .filter(|answer| !answer.rule.exit_codes.is_empty())
            .collect();
        step.last_operand = args.operands.last().map(|word| word.text.clone());
        // A user's rule says which statuses are not failures, and nothing about the rest.
        if step.answers.iter().any(|answer| !answer.builtin) {
            step.silent = Codes::NotAnswers;
        }
        let Some(program) = step.program else { return };
        self.note_effects(step, program, args);
        let facts = &program.facts;
        if !facts.loud || step.silent == Codes::NotAnswers {
            return;
        }
        if runs_unknown_script(program, args) || (step.answers.is_empty() && args.may_have(&facts.unknown_with)) {
            return;
        }
        let codes = facts.error_codes.as_deref().map_or(Codes::Any, Codes::Only);
        step.role = Role::Known;
        (step.loud, step.silent) = match (
            args.may_have(&facts.silent_with),
            facts.changes_files && step.io.get(1) == Sink::Pipe,
        ) {
            (true, _) => (Codes::NONE, codes),
            (false, true) => (codes, Codes::Only(BROKEN_PIPE)),
            (false, false) => (codes, Codes::Only(&facts.silent_codes)),
        };
    }

    /// What a call does besides ending with a status.
    fn note_effects(&mut self, step: &mut Step<'p>, program: &Program, args: &Args<'_>) {
        let facts = &program.facts;
        if facts.steers || args.may_have(&facts.steers_with) {
            self.unmodelled(step.span.clone(), "can change what a name means");
        }
        for word in args.operands.iter().chain(&args.values).filter(|_| facts.assigns) {
            if word.variable().is_none() && word.expands {
                self.unmodelled(
                    word.span.clone(),
                    "sets a variable whose name is not known until it runs",
                );
            }
            self.assign(word.variable(), word.span.clone());
        }
        if facts.tees {
            self.written.extend(args.operands.iter().map(|word| word.text.clone()));
        }
        if let Some(from) = facts
            .shows_from
            .map(usize::from)
            .filter(|_| step.io.get(1) != Sink::File)
        {
            let mut files = args.operands.iter().skip(from.saturating_sub(1));
            self.plan.shows_stored_text |=
                from == 0 || args.open_ended || files.any(|file| !self.written.contains(&file.text));
        }
        let is_name = |word: &&&Word| word.text.len() <= 100 && !word.text.contains(char::is_whitespace);
        if let Some(target) = args.operands.first().filter(is_name).filter(|_| facts.launches) {
            step.label = format!("{} {}", step.label, target.text);
        }
    }
}

fn runs_unknown_script(program: &Program, args: &Args<'_>) -> bool {
    program.unknown_if.as_ref().is_some_and(|unknown| {
        args.operands
            .iter()
            .take(1)
            .chain(&args.values)
            .any(|word| word.expands)
            || args
                .operands
                .iter()
                .chain(&args.values)
                .any(|word| unknown.is_match(&word.text))
            || args.flag_words().any(|word| unknown.is_match(word))
    })
}

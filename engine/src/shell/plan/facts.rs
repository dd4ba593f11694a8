//! What one call can do, going by the policy's facts about its program.

use super::{
    Codes, Cut, Meaning, Role, Sink, Step,
    args::Args,
    call::Call,
    input::lacks_input,
    launchers::Launch,
    lower::{Context, Lowering},
};
use crate::{
    paths,
    policy::{
        Program,
        format::{FolderChange, ProgramFacts},
    },
    shell::syntax::{Span, Word},
};

/// The status of a writer whose reader has gone.
const BROKEN_PIPE: &[u8] = &[141];

impl<'p> Lowering<'p> {
    /// A call before any fact is applied: it may fail in silence with any status.
    pub fn unknown_step(&self, call: &Call<'p, '_>, words: &[Word], span: Span, context: Context) -> Step<'p> {
        Step {
            name: call.file_name().into(),
            label: call.label(&self.parser.variables),
            words: words.iter().map(|word| word.text.clone()).collect(),
            program: call.program,
            batched: context.is_batched,
            loud: Codes::NONE,
            silent: Codes::Any,
            ..self.shell_step(Role::Unknown, span, context)
        }
    }

    /// Fills in a step's answers and failures, and notes what else it does.
    pub fn apply_facts(&mut self, step: &mut Step<'p>, call: &Call<'p, '_>, args: &Args<'_>) {
        step.last_operand = args.operands.last().map(|word| word.text.clone());
        for rule in call.rules(self.policy) {
            rule.apply(step, args, &self.parser.variables);
        }
        self.note_stored_text(step, call.facts(), args);
        if let Some(facts) = call.facts() {
            self.note_steering(step, facts, args);
            self.note_folder(facts, args);
            step.cut = Cut::of(facts, args);
            step.changes_files = (facts.changes_files && !facts.tees) || args.has(&facts.edits_with);
            step.kills_by_line = args.has(&facts.kills_by_line_with);
        }
        match call.program {
            Some(program) if facts_hold(step, program, args) => self.describe_endings(step, &program.facts, args),
            // A user's rule says which statuses are not failures, and nothing about the rest.
            _ if step.answers.iter().any(|meaning| !meaning.answer.builtin) => step.silent = Codes::NotAnswers,
            _ => {}
        }
    }

    fn describe_endings(&self, step: &mut Step<'p>, facts: &'p ProgramFacts, args: &Args<'_>) {
        step.role = Role::Known;
        let has_usual_codes = self.machine.has_checked(facts) && !args.seems_to_have(&facts.any_code_with);
        step.loud = match &facts.error_codes {
            Some(codes) if has_usual_codes => Codes::Only(codes),
            _ => Codes::Any,
        };
        step.silent = if lacks_input(step, facts, args, &self.parser.variables) {
            step.lacks_input = true;
            Codes::Any
        } else if args.may_have(&facts.silent_with) {
            step.loud
        } else if facts.changes_files && step.io.stdout() == Sink::Pipe {
            Codes::Only(BROKEN_PIPE)
        } else {
            Codes::Only(&facts.silent_codes)
        };
        if !facts.changes_files && step.io.stdout() == Sink::Pipe {
            step.closed_pipe = self.policy.builtin.rules.table.closed_pipe().map(|answer| Meaning {
                answer,
                reason: &answer.rule.reason,
            });
        }
        if !is_exact(step, facts, args) {
            step.unexplained.push(Codes::NotAnswers);
        }
    }

    /// Gives a step the name, the folder and the tools of the program that really runs. `arguments` follow the name as typed.
    pub fn see_through_launchers<'w>(&self, step: &mut Step<'p>, call: Call<'p, 'w>, arguments: &'w [Word]) {
        let variables = &self.parser.variables;
        let launch = Launch::of(self.policy, call, arguments, variables);
        for folder in launch.folders(self.policy, variables) {
            step.folder = paths::join(&step.folder, folder);
        }
        let lengths = launch.lengths_of_arguments.iter();
        step.starts = lengths
            .map(|length| step.words.len().saturating_sub(length + 1))
            .collect();
        step.tools = launch.tools(self.policy, variables);
        if launch.launchers.is_empty() {
            return;
        }
        step.name = launch.call.file_name().into();
        step.label = launch.call.label(variables);
        step.launchers = launch
            .launchers
            .iter()
            .map(|launcher| launcher.file_name().into())
            .collect();
    }

    pub fn note_steering(&mut self, step: &Step<'p>, facts: &ProgramFacts, args: &Args<'_>) {
        if facts.steers || args.may_have(&facts.steers_with) {
            self.unmodelled(step.span.clone(), "can change what a name means");
        }
        if !facts.assigns {
            return;
        }
        for word in args.operands.iter().copied().chain(args.values()) {
            if let Some(variable) = word.variable() {
                self.parser.variables.carry_out(word);
                self.assign(variable, word.span.clone());
                self.add_setting(variable, word);
            } else if word.expands {
                self.unmodelled(
                    word.span.clone(),
                    "sets a variable whose name is not known until it runs",
                );
            }
        }
    }

    fn note_folder(&mut self, facts: &ProgramFacts, args: &Args<'_>) {
        match facts.changes_folder {
            Some(FolderChange::Enter) => self.folder.change(args),
            Some(FolderChange::Back) => self.folder.go_back(),
            None => {}
        }
    }
}

/// Whether the program, called this way, fails only as the policy describes.
fn facts_hold(step: &Step<'_>, program: &Program, args: &Args<'_>) -> bool {
    let is_out_of_bounds = !has_builtin_answer(step) && args.may_have(&program.facts.unknown_with);
    program.facts.loud && !is_out_of_bounds && !runs_unknown_script(program, args)
}

/// Whether, with nothing on stderr, the call's status is 0 or one that a rule lists.
fn is_exact(step: &Step<'_>, facts: &ProgramFacts, args: &Args<'_>) -> bool {
    if facts.builtin || has_builtin_answer(step) {
        return true;
    }
    let has_too_many = facts
        .inexact_from
        .is_some_and(|count| args.may_have_operands(count.into()));
    facts.exact && !has_too_many && !args.may_have(&facts.inexact_with)
}

fn has_builtin_answer(step: &Step<'_>) -> bool {
    step.answers.iter().any(|meaning| meaning.answer.builtin)
}

/// Whether a program such as `awk` is given a script that can do anything.
fn runs_unknown_script(program: &Program, args: &Args<'_>) -> bool {
    let Some(unknown) = &program.unknown_if else {
        return false;
    };
    let mut scripts = args.operands.first().copied().into_iter().chain(args.values());
    if scripts.any(|word| word.expands) {
        return true;
    }
    let flags = args.flags.iter().map(|flag| flag.word);
    let mut words = args.operands.iter().copied().chain(args.values()).chain(flags);
    words.any(|word| unknown.is_match(&word.text))
}

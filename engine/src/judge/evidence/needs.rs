//! What a failure needs: the evidence that would resolve it, and the attempt that a remedy would be compared with.

use bstr::ByteSlice;

use crate::{
    event::Shell,
    judge::Case,
    observation::{Cause, Key, Likeness, Needs, Replaceable, Thing, digest},
    policy::{
        Tool,
        format::{Kind, Lack, WayRound},
    },
    shell::{Plan, Step, plain_name},
};

/// The status with which a shell says that it finds no such program.
const NOT_FOUND: i64 = 127;

impl<'p> Case<'_, 'p> {
    /// `step` is the one that failed, and `tool` the one in whose words it did.
    pub(in crate::judge) fn needs_of(&self, cause: &Cause, step: Option<&Step<'p>>, tool: Option<&Tool>) -> Needs {
        let lack = self.lack_of(&cause.category);
        let mut needs = Needs::default();
        let lacked = cause
            .subject
            .as_deref()
            .and_then(|subject| Thing::lacked(lack?, subject));
        needs.missing.extend(lacked.map(|thing| self.key(thing)));
        if cause.kind == Kind::Blocker {
            needs.resolved_by.push(match step {
                Some(step) => self.key_of_category(&cause.category, step),
                None => self.key(Thing::Category(&cause.category)),
            });
        }
        match (self.plan(), step) {
            (Some(plan), Some(step)) => self.add_needs_of_step(&mut needs, cause, plan, step, tool),
            _ => {
                let path = self.path_argument();
                needs.resolved_by.push(self.key_of_tool_call(path.as_deref()));
                let lacked = path.filter(|_| lack == Some(Lack::Path));
                needs.missing.extend(lacked.map(|path| self.key(Thing::Path(&path))));
            }
        }
        needs.resolved_by.extend(needs.missing.iter().copied());
        needs
    }

    fn add_needs_of_step(
        &self,
        needs: &mut Needs,
        cause: &Cause,
        plan: &Plan<'p>,
        step: &Step<'p>,
        tool: Option<&Tool>,
    ) {
        let attempt = self.attempt_of(plan, step);
        let call = self.key_of_call(plan, step, &attempt);
        match cause.kind {
            Kind::Blocker => needs.resolved_by.push(call),
            Kind::Finding => needs.resolved_by.extend(self.passes_needed(step, tool, call)),
        }
        needs
            .resolved_by
            .extend(self.proofs_needed(cause, plan, step, &attempt));
        needs.attempt = Some(attempt);
        needs.failed_cures = self.cures_tried_by(plan, step);

        let is_own_program = cause
            .subject
            .as_ref()
            .is_some_and(|name| step.words.first() == Some(name));
        let lacks_program = self.lack_of(&cause.category) == Some(Lack::Program);
        needs.is_missing_from_path = lacks_program && is_own_program && self.program_on_path(plan, step).is_some();
        needs.is_proved_missing = needs.is_missing_from_path && self.proves_missing(plan, step);
        needs.replaceable = self.replaceable(cause, step);
        needs.is_of_running_program = self.lack_of(&cause.category) == Some(Lack::Module);
        if let Some(module) = cause.subject.as_deref().filter(|_| needs.is_of_running_program) {
            needs.habitat = self.habitat_of(plan, step, module);
        }
    }

    /// Whether the complaint about a step's program is the shell's own, and not something that a program printed.
    fn proves_missing(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        let Some(name) = step.words.first() else {
            return false;
        };
        if plan.complains_only_on_stderr() && self.event.stderr.contains_str(name) {
            return true;
        }
        // PowerShell has no status of its own for it.
        let status = if plan.shell == Shell::Pwsh { 1 } else { NOT_FOUND };
        let gives_status = plan.givers().into_iter().any(|giver| std::ptr::eq(giver, step));
        let starts_otherwise = |text: &[u8]| {
            text.trim_ascii()
                .lines()
                .next()
                .is_some_and(|line| !line.contains_str(name))
        };
        let has_run = self.is_only_speaker(plan, step) && self.texts().both().into_iter().any(starts_otherwise);
        self.event.exit_code == Some(status) && gives_status && !has_run
    }

    /// A program that a script lacks is not the agent's to replace.
    fn replaceable(&self, cause: &Cause, step: &Step<'p>) -> Option<Replaceable> {
        let lore = self.policy.builtin.lore.of(&cause.category)?;
        if !lore.ways_round.contains(&WayRound::Program) {
            return None;
        }
        let name = match lore.lacks {
            Some(_) => step.names().find(|&name| Some(name) == cause.subject.as_ref())?,
            None => &step.name,
        };
        let likeness = match lore.lacks {
            // It is there and has refused. With other arguments it may do another job, or get past a safeguard.
            None => Likeness::Whole,
            // The agent asked for this version.
            Some(_) if plain_name(name) != name => Likeness::LastOperand,
            Some(_) => Likeness::None,
        };
        let mut usages = self.policy.builtin.lore.usages();
        Some(Replaceable {
            name: digest(name),
            program: digest(plain_name(name)),
            usage: usages.find(|usage| step.is_called(usage)).map(|usage| digest(usage)),
            likeness,
        })
    }

    /// A known program such as `cat` has no pass of its own, so for it only the same call counts.
    fn passes_needed(&self, step: &Step<'p>, tool: Option<&Tool>, call: Key) -> Vec<Key> {
        let mut passes = self.passes_of(step);
        if passes.is_empty() {
            passes.push(call);
        }
        // `npm test` failed in jest's words, so `npx jest` can pass for it.
        if let Some(tool) = tool.filter(|tool| step.run_of(tool).is_none() && !tool.facts.runs_others) {
            passes.push(self.key_of_pass(&tool.facts.id, step));
        }
        passes
    }

    pub(in crate::judge) fn lack_of(&self, category: &str) -> Option<Lack> {
        self.policy.builtin.lore.of(category)?.lacks
    }
}

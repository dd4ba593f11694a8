//! The missing programs whose place a step may have taken. Only programs that are known to be related count.

use crate::{
    judge::Case,
    observation::{Likeness, StandIn, digest},
    policy::format::StandInRule,
    shell::{Plan, Role, Step, plain_name},
};

/// `-rnIE`
const LONGEST_FLAG: usize = 5;
const MOST_FLAGS: usize = 2;

impl<'p> Case<'_, 'p> {
    pub(super) fn stand_ins_by(&self, plan: &Plan<'p>, step: &Step<'p>) -> Vec<StandIn> {
        let is_on_path = self.program_on_path(plan, step).is_some();
        let mut stand_ins = Vec::new();
        // `uv run python -m pytest` is a way to `python`, and a way to `pytest`.
        for &start in &step.starts {
            stand_ins.extend(self.as_itself(step, start, is_on_path && start == 0));
        }
        for (command, rule) in self.policy.builtin.lore.stand_ins_by(plain_name(&step.name)) {
            if step.is_called(command) {
                stand_ins.extend(self.as_listed(step, command, rule, is_on_path && step.launchers.is_empty()));
            }
        }
        // `python2 --version` does no job, unless the job was to ask.
        if self.only_asks(step) {
            for stand_in in &mut stand_ins {
                stand_in.likeness = Likeness::Whole;
            }
        }
        stand_ins
    }

    /// The program at a place among the words, as another version of itself or another way to itself.
    fn as_itself(&self, step: &Step<'p>, start: usize, is_bare: bool) -> Option<StandIn> {
        let name = step.words.get(start)?.rsplit('/').next()?;
        if is_bare && plain_name(name) == name && step.role != Role::Unknown {
            return None;
        }
        let versions = &self.policy.builtin.lore.remedies.usual_versions;
        Some(StandIn {
            program: digest(plain_name(name)),
            given: self.given(step, step.arguments()),
            likeness: Likeness::None,
            command: self.offered_start(step, start + 1)?,
            is_bare,
            is_portable: is_bare && versions.iter().any(|version| version == name),
        })
    }

    fn as_listed(&self, step: &Step<'p>, command: &str, rule: &StandInRule, is_bare: bool) -> Vec<StandIn> {
        let length = step.command_words().len() + command.split(' ').count() - 1;
        let Some((head, arguments)) = step.words.split_at_checked(length) else {
            return Vec::new();
        };
        // In `docker --debug compose` the words up to the subcommand are not all there is to it.
        if !command
            .split(' ')
            .skip(1)
            .eq(head.iter().skip(step.command_words().len()))
        {
            return Vec::new();
        }
        let is_kept = |word: &&String| {
            let letters = word.strip_prefix('-').filter(|letters| !letters.is_empty());
            let are_kept = |letters: &str| letters.chars().all(|letter| rule.kept_letters.contains(letter));
            word.len() <= LONGEST_FLAG && letters.is_some_and(are_kept)
        };
        let flags = arguments.iter().take_while(is_kept).take(MOST_FLAGS).count();
        let Some(offer) = self.offered_start(step, length + flags) else {
            return Vec::new();
        };

        let is_for_other_job = |word: &String| {
            let is_short_flag = word.starts_with('-') && !word.starts_with("--");
            is_short_flag && word.contains(|letter| rule.other_letters.contains(letter))
        };
        let likeness = if rule.same_operand || arguments.iter().any(is_for_other_job) {
            Likeness::LastOperand
        } else {
            Likeness::None
        };
        let stand_in = |missing: &String| StandIn {
            program: digest(missing),
            given: self.given(step, arguments),
            likeness,
            command: offer.clone(),
            is_bare,
            is_portable: is_bare && head.join(" ") == command,
        };
        rule.missing.iter().map(stand_in).collect()
    }
}

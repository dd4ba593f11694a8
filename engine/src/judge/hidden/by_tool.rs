//! Pins a tool's own wording on the suspect that is that tool, or that may have run it.

use bstr::ByteSlice;

use super::{Culprit, sighting::Sighting, suspects::Suspects};
use crate::{
    policy::{Part, Tool, Wording},
    shell::{Seen, Step, StoredText},
};

impl<'p> Suspects<'_, '_, 'p> {
    pub(super) fn by_wording(&self, sighting: &Sighting<'_>, wording: &Wording, stored: StoredText) -> Option<Culprit> {
        let runs_it = |step: &Step<'_>| step.run_of(&wording.tool).is_some();
        // Another call of the same tool may be the one that failed.
        if self.cleared.iter().chain(&self.excused).any(|step| runs_it(step)) {
            return None;
        }
        let runners: Vec<&Step<'p>> = self.suspects.iter().copied().filter(|step| runs_it(step)).collect();
        // Of `cargo build; cargo run`, both compile, and only the second can print anything else.
        let Some(step) = runners.iter().rev().min_by_key(|step| step.runs_tests()) else {
            return self.by_wording_behind_script(sighting, wording, stored);
        };
        let run = step.run_of(&wording.tool)?;

        let is_excused = |step: &&Step<'_>| step.run_of(&wording.tool).is_some_and(|run| run.always_passes);
        if wording.is_about_findings && runners.iter().any(is_excused) {
            return None;
        }
        if wording.part.is_plain() && (run.is_launcher || self.has_other_author(&wording.tool, step)) {
            return None;
        }
        let may_be_stored = match stored {
            StoredText::None => false,
            StoredText::Files => !self.withholds_pass(step, wording),
            StoredText::Logs => true,
        };
        if may_be_stored || self.would_have_said_so(step) || self.is_outweighed(sighting, step) {
            return None;
        }

        let name = match step.launchers.first() {
            Some(launcher) if run.is_launcher => launcher.clone(),
            _ => step.name.clone(),
        };
        if sighting.rule.is_verdict {
            return Some(Culprit::Certain(name));
        }
        Some(Culprit::Likely(name))
    }

    fn by_wording_behind_script(
        &self,
        sighting: &Sighting<'_>,
        wording: &Wording,
        stored: StoredText,
    ) -> Option<Culprit> {
        // Linters word their findings alike, so the flag of any may be the reason.
        let is_alike = |tool: &Tool| tool.facts.category == wording.tool.facts.category;
        let is_excused = wording.is_about_findings
            && self
                .case
                .policy
                .tools()
                .any(|tool| is_alike(tool) && self.shows_passing_flag(tool));
        if is_excused || wording.part.is_plain() || stored != StoredText::None {
            return None;
        }
        self.by_elimination(sighting)
    }

    /// `make` and `npm run` print the command that they run, and so any flag that tells the tool to pass.
    fn shows_passing_flag(&self, tool: &Tool) -> bool {
        let is_such_command = |line: &[u8]| {
            let has_word = |wanted: &str| {
                let mut words = line.split(|byte| b" /=".contains(byte));
                words.any(|word| word == wanted.as_bytes())
            };
            tool.facts.passes_with.iter().any(|flag| has_word(flag)) && tool.programs().any(has_word)
        };
        let mut lines = self.case.texts().both().into_iter().flat_map(ByteSlice::lines);
        !tool.facts.passes_with.is_empty() && lines.any(is_such_command)
    }

    /// Whether another step of the line can print a tool's plain wording in a run that passes.
    fn has_other_author(&self, tool: &Tool, suspect: &Step<'p>) -> bool {
        let may_print_it = |step: &Step<'_>| {
            let is_lookalike = tool.facts.lookalikes.iter().any(|command| step.is_called(command));
            let is_same_program = tool.programs().any(|name| name == step.name);
            is_lookalike || step.runs_tests() || step.always_passes() || (step.may_run_any_tool() && !is_same_program)
        };
        let mut others = self.plan.programs().filter(|step| !std::ptr::eq(*step, suspect));
        others.any(|step| !step.reads_pipe() && may_print_it(step))
    }

    /// Whether the tool says so when it passes, and is seen to end without that. A file that the line also prints
    /// cannot then be the only source of its verdict.
    fn withholds_pass(&self, step: &Step<'p>, wording: &Wording) -> bool {
        let tool = &wording.tool;
        let is_verdict = wording.part == Part::Failed;
        is_verdict
            && (tool.facts.runs_tests || tool.facts.pass_is_final)
            && self.case.seen_of(step) >= Seen::End
            && !self.case.texts().either(|text| tool.says_passed(text))
    }
}

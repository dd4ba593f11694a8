//! Recognises a failure by its output and a status other than 0.

use super::{Diagnosis, case::Case, clue::Clue};
use crate::{
    event::Stream,
    policy::{Hit, format::Filing},
    shell::{Role, Step, StoredText},
    text::line_at,
};

/// The status of a writer whose reader has gone.
pub(super) const CLOSED_PIPE: i64 = 141;

/// What error text in stdout is worth.
#[derive(PartialEq)]
enum StdoutHolds {
    /// No complaint can have got there.
    OnlyData,
    /// The line prints stored text, among other things.
    DataToo,
    Messages,
}

impl<'p> Case<'_, 'p> {
    pub(super) fn recognised_failure(&self, status: i64) -> Option<Diagnosis> {
        let givers = self.plan().map(|plan| plan.givers()).unwrap_or_default();
        let hit = self.best_hit_of(&givers, status);
        if let Some(hit) = hit.filter(|&hit| !hit.failure.is_builtin_fallback() && !self.is_by_other(hit, &givers)) {
            return Some(self.by_pattern(hit));
        }
        if let Some(diagnosis) = self.by_meaning_of_status(&givers, status) {
            return Some(diagnosis);
        }
        if let Some(hit) = hit {
            return Some(self.by_pattern(hit));
        }

        let may_be_answer = (0..self.policy.settings.exit_failure_min.into()).contains(&status);
        let may_be_cut_off = status == CLOSED_PIPE && self.plan().is_some_and(|plan| plan.flow.has_pipe());
        if may_be_answer || may_be_cut_off || self.is_probe(&givers) {
            return None;
        }
        let filing = &self.policy.builtin.outcomes.status;
        Some(self.diagnose(filing, Some(&status.to_string()), self.last_line()))
    }

    /// A script that exits 1 with a plain message may have answered. If it is run again to the same end, it has failed.
    pub(super) fn suspected_failure(&self) -> Option<Diagnosis> {
        let status = self
            .event
            .exit_code
            .filter(|&status| status == 1 && self.policy.settings.enabled)?;
        let is_script = |step: &&Step<'p>| step.role == Role::Unknown && !step.has(|facts| facts.loud);
        let givers = self.plan()?.givers();
        let may_be_answer = givers.iter().any(|step| step.may_answer_with(1));
        let stream = if self.event.output.is_some() {
            Stream::Stdout
        } else {
            Stream::Stderr
        };
        if may_be_answer
            || !givers.iter().any(is_script)
            || self.texts().get(stream).trim_ascii().is_empty()
            || self.is_excluded()
        {
            return None;
        }
        let filing = &self.policy.builtin.outcomes.status;
        Some(self.diagnose(filing, Some(&status.to_string()), Clue::LastLine(stream)))
    }

    fn by_meaning_of_status(&self, givers: &[&Step<'p>], status: i64) -> Option<Diagnosis> {
        let is_giver = |name: &str| givers.iter().any(|step| step.name == name);
        if let Some(rule) = self.policy.builtin.meaning_of(status, is_giver) {
            let stream = self.texts().first_filled();
            let clue = if rule.given_by.is_empty() {
                Clue::Status(stream)
            } else {
                Clue::Program(stream)
            };
            return Some(self.diagnose(&rule.cause, None, clue));
        }
        let filing = usual_cause(givers).filter(|_| status == 1)?;
        Some(self.diagnose(filing, None, self.last_line()))
    }

    fn last_line(&self) -> Clue<'p> {
        match self.stdout_holds() {
            StdoutHolds::OnlyData => Clue::LastLine(Stream::Stderr),
            StdoutHolds::DataToo | StdoutHolds::Messages => Clue::LastLine(self.texts().first_filled()),
        }
    }

    /// Whether the line only looks for something and throws the complaint away, as `ls x 2>/dev/null` does.
    pub(super) fn is_probe(&self, givers: &[&Step<'p>]) -> bool {
        let only_looks = |step: &&Step<'p>| step.role != Role::Unknown && !step.has(|facts| facts.changes_files);
        let is_hushed = |step: &&Step<'p>| step.role == Role::Known && step.discards_stderr();
        givers.iter().all(only_looks) && givers.iter().any(is_hushed) && self.texts().get(Stream::Stderr).is_empty()
    }

    /// The first pattern to match, passing over text that the line has only read.
    pub(super) fn best_hit(&self, status: i64) -> Option<Hit<'p>> {
        self.best_of(self.hits(status))
    }

    /// The same, with the words of tools that cannot have given the status tried last.
    fn best_hit_of(&self, givers: &[&Step<'p>], status: i64) -> Option<Hit<'p>> {
        let of_givers = self.hits(status).filter(|&hit| !self.is_by_other(hit, givers));
        self.best_of(of_givers).or_else(|| self.best_hit(status))
    }

    fn best_of(&self, hits: impl Iterator<Item = Hit<'p>>) -> Option<Hit<'p>> {
        let mut hits = hits.filter(|&hit| !self.is_word_of_success(hit));
        let first = hits.next()?;
        if first.stream == Stream::Stderr {
            return Some(first);
        }
        let is_on_stderr = |hit: &Hit<'_>| hit.stream == Stream::Stderr;
        match self.stdout_holds() {
            StdoutHolds::OnlyData => hits.find(is_on_stderr),
            StdoutHolds::DataToo => hits.find(is_on_stderr).or(Some(first)),
            StdoutHolds::Messages => Some(first),
        }
    }

    /// Whether it is the wording of a tool that the line runs, while the status is another program's.
    fn is_by_other(&self, hit: Hit<'p>, givers: &[&Step<'p>]) -> bool {
        let (Some(wording), Some(plan)) = (&hit.failure.wording, self.plan()) else {
            return false;
        };
        let runs_it = |step: &Step<'p>| step.run_of(&wording.tool).is_some();
        let has_other_giver = givers.iter().any(|step| step.role == Role::Unknown);
        has_other_giver && plan.steps.iter().any(runs_it) && !givers.iter().copied().any(runs_it)
    }

    /// A general shape also fits `Found 1 error (1 fixed, 0 remaining).`
    fn is_word_of_success(&self, hit: Hit<'p>) -> bool {
        if !hit.failure.is_builtin_fallback() {
            return false;
        }
        let text = self.texts().get(hit.stream);
        let place = hit.picked(text).map_or(0, |picked| picked.place_of_subject());
        let line = text.get(line_at(text, place)).unwrap_or_default();
        let mut successes = self.policy.builtin.tools.successes.candidates(line);
        successes.any(|(pattern, _)| pattern.is_match(line))
    }

    fn stdout_holds(&self) -> StdoutHolds {
        if self.event.output.is_some() {
            return StdoutHolds::Messages;
        }
        match self.plan() {
            Some(plan) if plan.complains_only_on_stderr() => StdoutHolds::OnlyData,
            Some(plan) if plan.stored_text != StoredText::None => StdoutHolds::DataToo,
            _ => StdoutHolds::Messages,
        }
    }
}

/// What exit 1 means for the last giver, if no other can have given it without a word.
fn usual_cause<'p>(givers: &[&Step<'p>]) -> Option<&'p Filing> {
    let (last, earlier) = givers.split_last()?;
    let filing = last.own_tools().find_map(|tool| tool.otherwise.as_ref())?;
    earlier.iter().all(|step| step.fails_only_aloud()).then_some(filing)
}

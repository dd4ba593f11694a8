//! Works out what a call proved.
//!
//! | Call | Proves |
//! |---|---|
//! | `rg x \| head`, with no complaint | `rg` is there |
//! | `which rg \|\| echo no`, `grep -rn rg docs` | nothing of `rg` |
//! | `uv run python -V` | `uv` is there, and may stand in for `python` |
//! | `pytest \| tail`, ending in `3 passed` | pytest passes |
//! | `uv add pyyaml && ./app`, where `./app` crashes | the module `yaml` was installed |

mod attempt;
mod changes;
mod cures;
mod needs;
mod proofs;
mod stand_ins;
mod ways;
mod words;

use super::{Case, Diagnosis, Reasoning};
use crate::{
    event::Stream,
    observation::{Deed, Evidence, Key, Thing},
    policy::{
        Hit,
        format::{Creates, Kind},
    },
    shell::{Plan, Reached, Role, Seen, Step},
};

/// Of a longer line the last steps count, since that is where its work is done.
const MOST_STEPS: usize = 32;

/// How far a step got, least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// It was found, and then met a blocker.
    Started,
    /// It did its work, whatever that found.
    Ran,
    Passed,
}

impl<'p> Case<'_, 'p> {
    pub(super) fn evidence(&self, reasoning: &Reasoning<'p>) -> Evidence {
        let mut evidence = Evidence::default();
        let Some(plan) = self.plan() else {
            if matches!(reasoning, Reasoning::Succeeded) {
                self.add_tool_call(&mut evidence);
            }
            return evidence;
        };
        let fates = match reasoning {
            Reasoning::Succeeded => self.fates_without_failure(plan, true),
            Reasoning::Answered(_) => self.fates_without_failure(plan, false),
            Reasoning::Failed(diagnosis, _) => self.fates_beside(plan, diagnosis),
            Reasoning::Opened | Reasoning::Ignored(_) | Reasoning::Unsettled(_) => return evidence,
        };
        for &(step, fate) in fates.iter().skip(fates.len().saturating_sub(MOST_STEPS)) {
            self.add_step(plan, step, fate, &mut evidence);
        }
        let failed = match reasoning {
            Reasoning::Failed(diagnosis, _) => diagnosis.step,
            _ => None,
        };
        evidence.change = self.change_by_line(plan, failed);
        evidence
    }

    pub(super) fn key(&self, thing: Thing<'_>) -> Key {
        thing.key(self.event.project())
    }

    fn fates_without_failure<'a>(&self, plan: &'a Plan<'p>, exited_0: bool) -> Vec<(&'a Step<'p>, Fate)> {
        // The line may have handled a failure, as `rg x || grep x` does. Only its status then proves anything.
        let has_complaint = self.has_complaint();
        let mut reached = plan.reached(exited_0);
        if has_complaint {
            let givers = if exited_0 { plan.givers() } else { Vec::new() };
            reached.retain(|sure| sure.has_succeeded && givers.iter().any(|giver| std::ptr::eq(*giver, sure.step)));
        }
        let with_fate = |sure: Reached<'a, 'p>| Some((sure.step, self.fate_of(plan, sure)?));
        let mut fates: Vec<_> = reached.into_iter().filter_map(with_fate).collect();
        if !has_complaint && plan.steps.len() <= MOST_STEPS {
            let has_no_fate = |step: &&Step<'p>| !fates.iter().any(|(known, _)| std::ptr::eq(*known, *step));
            let printer = plan
                .programs()
                .filter(has_no_fate)
                .find(|step| self.has_printed(plan, step));
            fates.extend(printer.map(|step| (step, Fate::Ran)));
        }
        fates
    }

    /// What `grep x 2>/dev/null | head` or `xargs grep x` prints shows that it ran, where nothing else does.
    fn has_printed(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        step.role == Role::Known
            && (step.batched || step.discards_stderr())
            && !self.texts().get(Stream::Stdout).trim_ascii().is_empty()
            && self.seen_on(step, step.io.stdout()) != Seen::Pieces
            && self.is_only_speaker(plan, step)
    }

    /// Whether the event would hold the shell's complaint that it finds no such program.
    fn would_show_complaint(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        match self.seen_on(step, step.io.stderr()) {
            Seen::Whole => true,
            Seen::Pieces => false,
            // It would be the step's only line, but the lines of another step in its stage can push it out.
            Seen::Start | Seen::End => {
                let reader_of = |step: &Step<'p>| plan.readers_of(step).first().map(|reader| reader.span.clone());
                let reader = reader_of(step);
                let is_other = |other: &&Step<'p>| !std::ptr::eq(*other, step) && other.role != Role::Wrapper;
                let mut others = plan.programs().filter(is_other);
                plan.steps.len() <= MOST_STEPS && !others.any(|other| reader_of(other) == reader)
            }
        }
    }

    fn fate_of(&self, plan: &Plan<'p>, Reached { step, has_succeeded }: Reached<'_, 'p>) -> Option<Fate> {
        if has_succeeded {
            return Some(Fate::Passed);
        }
        if !self.would_show_complaint(plan, step) {
            return None;
        }
        if step.fails_only_aloud() || self.is_seen_to_pass(step) {
            return Some(Fate::Passed);
        }
        Some(Fate::Ran)
    }

    /// A described tool that fails says so at its end. Of any other program, some tool must say that it passed.
    fn is_seen_to_pass(&self, step: &Step<'p>) -> bool {
        if step.role != Role::Unknown || self.seen_of(step) < Seen::End {
            return false;
        }
        if self.ends_as_cure(step) {
            return true;
        }
        let ends_in_own_words = !step.may_run_any_tool() && !step.runs_tests();
        if ends_in_own_words || step.last_word().is_some() {
            return true;
        }
        self.texts().both().into_iter().any(|text| {
            let mut successes = self.policy.builtin.tools.successes.candidates(text);
            successes.any(|(pattern, _)| pattern.is_match(text))
        })
    }

    /// In a line that failed, the steps before `&&` succeeded, and the step that failed was at least found.
    fn fates_beside<'a>(&self, plan: &'a Plan<'p>, diagnosis: &Diagnosis) -> Vec<(&'a Step<'p>, Fate)> {
        let Some(failed) = diagnosis.step.and_then(|place| plan.steps.get(place)) else {
            return Vec::new();
        };
        let is_suspect = |step: &&Step<'p>| step.role == Role::Unknown && !std::ptr::eq(*step, failed);
        let mut suspects = plan.steps.iter().filter(is_suspect).filter(|step| !step.reads_pipe());
        if failed.role != Role::Unknown || suspects.any(|step| !self.is_cleared(step)) {
            return Vec::new();
        }

        let earlier = plan.leading_to(failed).into_iter();
        let mut fates: Vec<_> = earlier.map(|sure| (sure.step, Fate::Passed)).collect();
        let cause = &diagnosis.cause;
        let was_stopped = self.event.timed_out || self.event.signal.is_some();
        // A bare status, as in `pytest > log 2>&1; echo $?`, may be the shell's.
        let has_run = diagnosis.origin.is_some() || self.would_show_complaint(plan, failed);
        if cause.kind == Kind::Finding && has_run && !was_stopped {
            fates.push((failed, Fate::Ran));
        } else if cause.needs.is_of_running_program {
            fates.push((failed, Fate::Started));
        }
        fates
    }

    /// Whether a step cannot be the one that failed: it only sets up the shell, or is a tool that says nothing of failing.
    fn is_cleared(&self, step: &Step<'p>) -> bool {
        if self.is_set_up(step) {
            return !self
                .texts()
                .both()
                .iter()
                .any(|text| self.policy.builtin.shell_message.is_match(text));
        }
        let is_own_wording = |hit: Hit<'_>| {
            let wording = hit.failure.wording.as_ref();
            wording.is_some_and(|wording| step.run_of(&wording.tool).is_some())
        };
        step.own_tools().next().is_some() && !step.runs_tests() && !self.hits(1).any(is_own_wording)
    }

    fn add_step(&self, plan: &Plan<'p>, step: &Step<'p>, fate: Fate, evidence: &mut Evidence) {
        if fate == Fate::Passed {
            evidence.shows.extend(self.paths_made_by(step));
        }
        if step.is_shell() {
            return;
        }
        if let Some(typed) = self.program_on_path(plan, step) {
            evidence.shows.push(self.key(Thing::Program(typed)));
        }
        evidence.shows.extend(self.key_of_executable(plan, step));
        let only_filters = step.role == Role::Known && step.reads_pipe() && !step.batched;
        if fate == Fate::Started || only_filters {
            return;
        }

        let attempt = self.attempt_of(plan, step);
        evidence.shows.push(self.key_of_call(plan, step, &attempt));
        if fate == Fate::Passed {
            if !step.always_passes() && !self.only_asks(step) {
                evidence.shows.extend(self.passes_of(step));
                evidence.shows.extend(self.proofs_by(plan, step, &attempt));
            }
            evidence.cures.extend(self.cure_by(plan, step));
        }
        let stands_in = self.stand_ins_by(plan, step);
        if step.role == Role::Unknown || !stands_in.is_empty() {
            evidence.deeds.push(Deed {
                attempt,
                is_of_files: step.role != Role::Unknown,
                stands_in,
                way: self.way_of(plan, step),
            });
        }
    }

    /// Whether all that the call printed on stdout is a step's.
    fn is_only_speaker(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        let readers = plan.readers_of(step);
        let is_quiet = |other: &Step<'p>| {
            let only_passes_on = readers.iter().any(|reader| std::ptr::eq(*reader, other));
            let feeds_step = plan.readers_of(other).iter().any(|reader| std::ptr::eq(*reader, step));
            let only_moves = other.has(|facts| facts.changes_folder.is_some());
            other.role == Role::Wrapper || only_passes_on || feeds_step || only_moves
        };
        plan.steps.len() <= MOST_STEPS
            && plan
                .programs()
                .all(|other| std::ptr::eq(other, step) || is_quiet(other))
    }

    fn only_asks(&self, step: &Step<'p>) -> bool {
        let flags = &self.policy.builtin.lore.remedies.asking_flags;
        step.arguments().iter().any(|word| flags.contains(word))
    }

    fn paths_made_by(&self, step: &Step<'p>) -> Vec<Key> {
        let made: Vec<&String> = match step.program.and_then(|program| program.facts.creates) {
            _ if step.role == Role::Redirection => step.words.iter().collect(),
            Some(Creates::All) => step.words.iter().skip(1).collect(),
            Some(Creates::Last) => step.last_operand.iter().collect(),
            None => Vec::new(),
        };
        let key = |path: &String| self.key(Thing::Path(&self.event.whereabouts().resolve(&step.folder, path)));
        made.into_iter().filter(|path| *path != "/dev/null").map(key).collect()
    }

    /// A call of a tool that is no shell works again, and the file that it names is there.
    fn add_tool_call(&self, evidence: &mut Evidence) {
        let path = self.path_argument();
        evidence.shows.push(self.key_of_tool_call(path.as_deref()));
        evidence.change = self.change_by_tool(path.as_deref());
        evidence.shows.extend(path.map(|path| self.key(Thing::Path(&path))));
    }
}

//! Pins a sighting on a step whose status the line dropped, unless it has an innocent account.

use bstr::ByteSlice;

use super::{Culprit, sighting::Sighting};
use crate::{
    event::Stream,
    judge::Case,
    policy::{
        Hit, Tool,
        format::{BehindZero, Kind},
    },
    shell::{Dropped, Handling, Plan, Role, Seen, Step, StoredText, witnesses},
};

pub struct Suspects<'a, 'e, 'p> {
    pub(super) case: &'a Case<'e, 'p>,
    command: &'a str,
    pub(super) plan: &'a Plan<'p>,
    /// The steps whose failure the line would not have dealt with.
    pub(super) suspects: Vec<&'a Step<'p>>,
    /// The steps whose failure it expects, with `|| true` or the like. Only that they are missing is news.
    pub(super) excused: Vec<&'a Step<'p>>,
    /// The steps whose failure it would have dealt with, and those that it shows to have succeeded.
    pub(super) cleared: Vec<&'a Step<'p>>,
}

impl<'a, 'e, 'p> Suspects<'a, 'e, 'p> {
    pub fn new(case: &'a Case<'e, 'p>, plan: &'a Plan<'p>, dropped: &Dropped<'a, 'p>) -> Self {
        let command = case.event.command.as_deref().unwrap_or_default();
        let mut sorted = Self {
            case,
            command,
            plan,
            suspects: Vec::new(),
            excused: Vec::new(),
            cleared: Vec::new(),
        };
        let heard = witnesses(plan)
            .into_iter()
            .filter(|witness| case.shows_success(witness));
        let succeeded: Vec<&Step<'p>> = heard.flat_map(|witness| witness.of).collect();
        for &(step, handling) in &dropped.steps {
            // After a search, `|| echo none` is meant for its answer, and hides its failures.
            let is_probe = (step.role != Role::Unknown || step.is_shell()) && step.answers.is_empty();
            match handling {
                Handling::Tested => sorted.cleared.push(step),
                _ if succeeded.iter().any(|known| std::ptr::eq(*known, step)) => sorted.cleared.push(step),
                _ if case.has_passed(plan, step) || case.has_lost_reader(step) => sorted.cleared.push(step),
                Handling::Excused if is_probe => sorted.excused.push(step),
                _ => sorted.suspects.push(step),
            }
        }
        sorted
    }

    /// Whether all error text in the output must be from this one.
    pub fn is_only_source(&self, culprit: &Culprit) -> bool {
        let is_culprit = |step: &Step<'_>| match culprit {
            Culprit::Certain(name) | Culprit::Likely(name) => step.name == *name,
            Culprit::Unknown => false,
        };
        self.cleared.is_empty() && self.excused.is_empty() && self.unknown_programs().all(is_culprit)
    }

    pub(super) fn unknown_programs(&self) -> impl Iterator<Item = &'a Step<'p>> {
        self.plan.steps.iter().filter(|step| step.role == Role::Unknown)
    }

    /// The suspect that a match speaks of, if it surely speaks of one.
    pub fn culprit_of(&self, hit: Hit<'p>) -> Option<Culprit> {
        let sighting = Sighting::of(self.case, hit, self.command)?;
        let stored = if hit.stream == Stream::Stdout || self.plan.has_stored_text_on_stderr {
            self.plan.stored_text
        } else {
            StoredText::None
        };
        if let Some(wording) = &hit.failure.wording {
            return self.by_wording(&sighting, wording, stored);
        }
        if self.is_quotation(hit) {
            return None;
        }
        let builtin = &self.case.policy.builtin;
        if builtin.is_shell_message(sighting.line)
            && stored != StoredText::Logs
            && self.plan.steps.iter().any(|step| is_shells_subject(&sighting, step))
        {
            return self.by_shells_word(&sighting);
        }
        if let Some(step) = self.suspects.iter().rfind(|step| self.is_surely_by(&sighting, step)) {
            return self.by_own_word(&sighting, step, stored);
        }
        if stored != StoredText::None {
            return None;
        }
        self.by_elimination(&sighting)
    }

    /// Git's `fatal:` bears no name, so it may also be from a git that a script in the line ran.
    fn is_surely_by(&self, sighting: &Sighting<'_>, step: &Step<'_>) -> bool {
        if !sighting.is_own_message_of(step) {
            return false;
        }
        let may_run_it = |other: &Step<'_>| other.name != step.name && !other.reads_pipe();
        step.signs(sighting.line) || sighting.is_about(step) || !self.unknown_programs().any(may_run_it)
    }

    /// The shell says that it could not find a program, open a file or carry out a builtin.
    fn by_shells_word(&self, sighting: &Sighting<'_>) -> Option<Culprit> {
        let is_meant = |step: &&Step<'p>| is_shells_subject(sighting, step);
        let (expected, may_be_missing): (Vec<_>, Vec<_>) =
            self.excused.iter().copied().partition(|step| step.is_shell());
        if self.cleared.iter().chain(&expected).any(is_meant) {
            return None;
        }
        let step = self.suspects.iter().copied().chain(may_be_missing).find(is_meant)?;
        if !step.is_program() {
            return Some(Culprit::Unknown);
        }
        Some(Culprit::Certain(step.launchers.first().unwrap_or(&step.name).clone()))
    }

    fn by_own_word(&self, sighting: &Sighting<'_>, step: &Step<'p>, stored: StoredText) -> Option<Culprit> {
        let is_known = step.role != Role::Unknown;
        let may_be_stored = match stored {
            StoredText::None => false,
            StoredText::Files => !sighting.is_about(step) && !sighting.is_refusal_by(step),
            StoredText::Logs => !sighting.is_about(step) || !is_known,
        };
        // Another call of the same program may be the one that failed.
        let is_twin = |other: &&Step<'_>| {
            sighting.is_own_message_of(other) && (sighting.is_about(other) || !sighting.is_about(step))
        };
        if may_be_stored || self.cleared.iter().chain(&self.excused).any(is_twin) {
            return None;
        }
        if is_known {
            return Some(Culprit::Certain(step.name.clone()));
        }
        if self.is_outweighed(sighting, step) || self.would_have_said_so(step) {
            return None;
        }
        if sighting.rule.is_verdict {
            return Some(Culprit::Certain(step.name.clone()));
        }
        Some(Culprit::Likely(step.name.clone()))
    }

    /// The text bears no suspect's name, so it counts only if nothing else can have written it.
    pub(super) fn by_elimination(&self, sighting: &Sighting<'_>) -> Option<Culprit> {
        let policy = self.case.policy;
        let is_author = |step: &&&Step<'p>| sighting.may_be_by(step);
        let authors: Vec<_> = self.suspects.iter().filter(is_author).collect();
        let last_author = authors.last()?;
        if self.cleared.iter().chain(&self.excused).any(|step| is_author(&step)) {
            return None;
        }
        if authors.iter().any(|author| self.is_outweighed(sighting, author)) {
            return None;
        }
        if authors
            .iter()
            .all(|author| author.always_passes() || self.would_have_said_so(author))
        {
            return None;
        }
        // A test may print any error text, and whether its runner went on to pass was cut off.
        let seen = self.case.seen_of(last_author);
        if last_author.runs_tests() && seen < Seen::End && !sighting.rule.is_verdict {
            return None;
        }
        if !sighting.rule.is_verdict && self.has_later_author(sighting, last_author) {
            return None;
        }
        let is_last = seen != Seen::Start && self.is_only_echo(sighting.after);
        let is_conclusive = match sighting.rule.behind_zero {
            BehindZero::Signed | BehindZero::Never => false,
            _ if sighting.is_of_child(policy) => {
                let would_say_so = last_author.last_word().is_some();
                !would_say_so && is_last && self.is_only_echo(sighting.beside)
            }
            BehindZero::Last => is_last,
            BehindZero::Alone => is_last && self.is_only_echo(sighting.beside),
            BehindZero::Always => true,
        };
        if !is_conclusive {
            return None;
        }
        match authors.as_slice() {
            [only] => Some(Culprit::Likely(only.name.clone())),
            _ => Some(Culprit::Unknown),
        }
    }

    /// Whether a later step, which succeeded, may have written it. One that reads a pipe only passes text on.
    fn has_later_author(&self, sighting: &Sighting<'_>, suspect: &Step<'_>) -> bool {
        let mut later = self
            .plan
            .steps
            .iter()
            .skip_while(|step| !std::ptr::eq(*step, suspect))
            .skip(1);
        later.any(|step| step.role == Role::Unknown && sighting.may_be_by(step) && !step.reads_pipe())
    }

    /// Whether a tool says, after a sighting or on the other stream, that the run of its author passed.
    pub(super) fn is_outweighed(&self, sighting: &Sighting<'_>, author: &Step<'_>) -> bool {
        let speaks_for_author = |tool: &Tool| {
            let is_another_step = self.plan.steps.iter().any(|step| step.run_of(tool).is_some());
            author.run_of(tool).is_some() || (author.may_run_any_tool() && !is_another_step)
        };
        let holds_success = |text| {
            let mut candidates = self.case.policy.builtin.tools.successes.candidates(text);
            candidates.any(|(pattern, tool)| tool.as_deref().is_none_or(speaks_for_author) && pattern.is_match(text))
        };
        !sighting.rule.is_verdict && (holds_success(sighting.after) || holds_success(sighting.beside))
    }

    /// Whether a step ends every failure with a certain line, and is seen to end without it.
    pub(super) fn would_have_said_so(&self, step: &Step<'p>) -> bool {
        let Some(last_word) = step.last_word() else {
            return false;
        };
        let is_said = self.case.texts().either(|text| last_word.is_match(text));
        !is_said && self.case.seen_on(step, step.io.stderr()) >= Seen::End
    }

    /// Blockers and tracebacks are written to stderr. In stdout, with no way there, they are quotations.
    fn is_quotation(&self, hit: Hit<'p>) -> bool {
        let rule = &hit.failure.rule;
        let belongs_on_stderr =
            rule.kind == Kind::Blocker || matches!(rule.behind_zero, BehindZero::Last | BehindZero::Alone);
        let mut steps = self.suspects.iter().chain(&self.excused);
        let has_way_to_stdout = self.case.event.output.is_some() || steps.any(|step| step.redirects_stderr());
        hit.stream == Stream::Stdout && belongs_on_stderr && !has_way_to_stdout
    }

    /// Whether a text holds nothing but what the line itself prints, and its tools' banners.
    fn is_only_echo(&self, text: &[u8]) -> bool {
        text.lines().all(|line| {
            // A printed status is the one part that does not stand in the line.
            let words = line.trim_with(|c| c.is_whitespace() || c.is_ascii_digit());
            let mut tools = self.suspects.iter().flat_map(|step| step.own_tools());
            self.command.as_bytes().contains_str(words) || tools.any(|tool| tool.has_banner(line))
        })
    }
}

/// Whether the shell's message can be about this step: its program, or for the shell's own steps, any of its words.
fn is_shells_subject(sighting: &Sighting<'_>, step: &Step<'_>) -> bool {
    if step.is_shell() {
        return !step.has(|facts| facts.only_speaks) && sighting.is_about(step);
    }
    sighting.is_about_program(step)
}

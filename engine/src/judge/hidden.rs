//! Failures behind exit 0: a status was dropped, and the output shows beyond doubt that it was a failure.
//!
//! `make 2>&1 | tail` exits 0 whatever `make` does, so the flow says that `make` is a *dropped* step. If the output
//! holds `make: *** [all] Error 1`, a pattern marked `behindZero` matches: that is a *sighting*. It counts once it is
//! pinned on a dropped step, here because `make` signs the line. The same text after `cat build.log | tail` counts for
//! nothing, since no step there writes such lines and one prints a file.

use bstr::ByteSlice;

use super::{case::Case, diagnosis::Diagnosis};
use crate::{
    event::{Shell, Stream},
    policy::{
        Hit,
        format::{BehindZero, Kind},
    },
    shell::{Plan, Role, Step, dropped_steps},
    text::from_line_at,
};

/// Whose failure a line dropped.
#[derive(Debug, Clone)]
pub enum Culprit {
    Program(String),
    /// The shell's, or that of one of several programs.
    Unnamed,
}

/// A line that exited 0.
struct Suspects<'a, 'e, 'p> {
    case: &'a Case<'e, 'p>,
    command: &'a [u8],
    plan: &'a Plan<'p>,
    dropped: Vec<&'a Step<'p>>,
}

/// A match in the output.
struct Sighting<'a> {
    /// The line in which the match starts.
    line: &'a [u8],
    /// The text after the match.
    after: &'a [u8],
    /// Its subject is a word of the command.
    is_about_command: bool,
}

impl<'p> Case<'_, 'p> {
    pub(super) fn hidden_failure(&self) -> Option<Diagnosis> {
        let command = self.event.command.as_deref()?;
        if !self.policy.settings.hidden_failures || self.shell == Some(Shell::Pwsh) || !may_drop_status(command) {
            return None;
        }
        // Most output matches nothing, and then the line is not even parsed.
        let hits: Vec<Hit<'p>> = self.hits(0).collect();
        if hits.is_empty() {
            return None;
        }
        let plan = self.plan()?;
        let suspects = Suspects {
            case: self,
            command: command.as_bytes(),
            plan,
            dropped: dropped_steps(plan),
        };
        let (hit, culprit) = hits
            .into_iter()
            .find_map(|hit| Some((hit, suspects.culprit_of(hit)?)))?;

        let mut diagnosis = self.by_pattern(self.as_if_status_showed(hit, plan));
        diagnosis.culprit = match culprit {
            Culprit::Program(name) if !diagnosis.call.contains(&name) => Some(Culprit::Unnamed),
            culprit => Some(culprit),
        };
        Some(diagnosis)
    }

    /// The hit that would name the cause at exit 1, so that it gets the same signature either way.
    fn as_if_status_showed(&self, hit: Hit<'p>, plan: &Plan<'_>) -> Hit<'p> {
        let may_be_data = hit.stream == Stream::Stdout && plan.shows_stored_text;
        match self.best_hit(1) {
            Some(best) if best.stream == hit.stream && !may_be_data => best,
            _ => hit,
        }
    }
}

/// A line with none of these signs is one command or an `&&` chain.
fn may_drop_status(command: &str) -> bool {
    command.trim_end().contains(['|', ';', '\n', '(', '`'])
}

impl<'a, 'p> Suspects<'a, '_, 'p> {
    /// The dropped step that a match speaks of, if it surely speaks of one.
    fn culprit_of(&self, hit: Hit<'p>) -> Option<Culprit> {
        let sighting = self.sight(hit)?;
        if self.is_quotation(hit) {
            return None;
        }
        let may_be_data = hit.stream == Stream::Stdout && self.plan.shows_stored_text;
        let signer = self.dropped.iter().find(|step| step.signs(sighting.line));
        if let Some(signer) = signer
            && (sighting.is_about_command || !may_be_data)
        {
            return Some(Culprit::Program(signer.name.clone()));
        }
        let is_shell_message = self.case.policy.builtin.is_shell_message(sighting.line);
        if is_shell_message && sighting.is_about_command && !self.dropped.is_empty() {
            return Some(Culprit::Unnamed);
        }
        let is_conclusive = match hit.failure.rule.behind_zero {
            BehindZero::Always => true,
            BehindZero::Last => self.is_last_word(&sighting),
            BehindZero::Signed | BehindZero::Never => false,
        };
        if may_be_data || !is_conclusive {
            return None;
        }
        let authors: Vec<_> = self.dropped.iter().filter(|step| sighting.may_be_by(step)).collect();
        match authors.as_slice() {
            [] => None,
            [only] => Some(Culprit::Program(only.name.clone())),
            _ => Some(Culprit::Unnamed),
        }
    }

    /// `None` if the match is only the line's own words, printed back.
    fn sight(&self, hit: Hit<'p>) -> Option<Sighting<'a>> {
        let text = self.case.texts().get(hit.stream);
        let groups = hit.picked(text)?.groups;
        let found = groups.get_match();
        if self.command.contains_str(found.as_bytes().trim_ascii()) {
            return None;
        }
        let subject = groups.name("subject").map_or(&b""[..], |subject| subject.as_bytes());
        let subject = subject.trim_with(|c| !c.is_alphanumeric());
        Some(Sighting {
            line: from_line_at(text, found.start()).lines().next()?,
            after: text.get(found.end()..)?,
            is_about_command: !subject.is_empty() && self.command.contains_str(subject),
        })
    }

    /// Blockers and tracebacks are written to stderr. In stdout, with no way there, they are quotations.
    fn is_quotation(&self, hit: Hit<'p>) -> bool {
        let rule = &hit.failure.rule;
        let belongs_on_stderr = rule.kind == Kind::Blocker || rule.behind_zero == BehindZero::Last;
        let has_way_to_stdout =
            self.case.event.output.is_some() || self.dropped.iter().any(|step| step.redirects_stderr());
        hit.stream == Stream::Stdout && belongs_on_stderr && !has_way_to_stdout
    }

    /// Whether the last step that can have written it was dropped, and only the line's own `echo`s follow.
    fn is_last_word(&self, sighting: &Sighting<'_>) -> bool {
        let Some(last_author) = self.plan.steps.iter().rfind(|step| sighting.may_be_by(step)) else {
            return false;
        };
        let is_dropped = self.dropped.iter().any(|step| std::ptr::eq(*step, last_author));
        is_dropped
            && sighting
                .after
                .lines()
                .all(|line| self.command.contains_str(line.trim_ascii()))
    }
}

impl Sighting<'_> {
    /// Known programs mark their messages, and pass on other text unchanged.
    fn may_be_by(&self, step: &Step<'_>) -> bool {
        step.role == Role::Unknown || step.has_message_in(self.line)
    }
}

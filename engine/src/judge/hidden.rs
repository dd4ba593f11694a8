//! Failures behind exit 0: a status was dropped, and the output shows beyond doubt that it was a failure.

use bstr::ByteSlice;

use super::diagnosis::{Case, Diagnosis, Dropped, Texts};
use crate::{
    event::Stream,
    policy::{
        Hit,
        format::{BehindZero, Kind},
    },
    shell::{Plan, Role, Step, dropped_steps},
    text::from_line_at,
};

/// A match in the output, and the line of the shell that it may speak of.
struct Sighting<'a, 'p> {
    hit: Hit<'p>,
    /// The line in which the match starts.
    line: &'a [u8],
    /// The text after the match.
    after: &'a [u8],
    /// Its subject is a word of the command.
    is_about_command: bool,
    command: &'a [u8],
    plan: &'a Plan<'p>,
    dropped: &'a [&'a Step<'p>],
}

impl<'p> Case<'_, 'p> {
    pub(super) fn hidden(&self) -> Option<Diagnosis> {
        let command = self
            .event
            .command
            .as_deref()
            .filter(|_| self.policy.settings.hidden_failures)?
            .as_bytes();
        // A line with none of these has one command or an `&&` chain, and drops no status.
        command.trim_ascii_end().find_byteset("|;\n(`")?;
        let texts = Texts::of(self.event);
        let mut hits = texts.hits(self.policy, 0).peekable();
        hits.peek()?;
        let plan = (self.plan)().filter(|plan| !plan.is_powershell)?;
        let dropped = &dropped_steps(plan);
        let (hit, whose) = hits.find_map(|hit| {
            let text = texts.get(hit.stream);
            let (groups, _) = hit.picked(text)?;
            // The line's own words, printed back, prove nothing.
            let found =
                Some(groups.get_match()).filter(|found| !command.contains_str(found.as_bytes().trim_ascii()))?;
            let subject = groups
                .name("subject")
                .map(|subject| subject.as_bytes().trim_with(|c| !c.is_alphanumeric()));
            let is_about_command = subject.is_some_and(|subject| !subject.is_empty() && command.contains_str(subject));
            let (line, after) = (
                from_line_at(text, found.start()).lines().next()?,
                text.get(found.end()..)?,
            );
            Some((
                hit,
                self.whose(&Sighting {
                    hit,
                    line,
                    after,
                    is_about_command,
                    command,
                    plan,
                    dropped,
                })?,
            ))
        })?;
        // The same cause gets the same signature as when its status shows.
        let is_trusted =
            |best: &Hit<'_>| best.stream == hit.stream && (hit.stream == Stream::Stderr || !plan.shows_stored_text);
        let diagnosis = self.by_pattern(self.best_hit(&texts, 1).filter(is_trusted).unwrap_or(hit), &texts);
        // The plan is of the command as it was, and the diagnosis has it redacted.
        let is_public = !matches!(&whose, Dropped::Program(name) if !diagnosis.call.contains(name));
        Some(Diagnosis {
            hidden: Some(if is_public { whose } else { Dropped::Unnamed }),
            ..diagnosis
        })
    }

    /// The dropped step that a match speaks of, if it surely speaks of one.
    fn whose(&self, sighting: &Sighting<'_, 'p>) -> Option<Dropped> {
        let &Sighting {
            hit,
            line,
            is_about_command,
            plan,
            dropped,
            ..
        } = sighting;
        let rule = &hit.failure.rule;
        let in_stdout = hit.stream == Stream::Stdout;
        let may_be_data = in_stdout && plan.shows_stored_text;
        // Blockers and tracebacks are written to stderr. In stdout, with no way there, they are quotations.
        let belongs_on_stderr = rule.kind == Kind::Blocker || rule.behind_zero == BehindZero::Last;
        if in_stdout
            && belongs_on_stderr
            && self.event.output.is_none()
            && !dropped.iter().any(|step| step.redirects_stderr())
        {
            return None;
        }
        if let Some(step) = dropped
            .iter()
            .find(|step| step.signs(line))
            .filter(|_| !may_be_data || is_about_command)
        {
            return Some(Dropped::Program(step.name.clone()));
        }
        if self.policy.builtin.is_shell_message(line) && is_about_command && !dropped.is_empty() {
            return Some(Dropped::Unnamed);
        }
        let is_conclusive = match rule.behind_zero {
            BehindZero::Always => !may_be_data,
            BehindZero::Last => !may_be_data && sighting.is_last_word(),
            BehindZero::Signed | BehindZero::Never => false,
        };
        let mut authors = dropped.iter().filter(|step| is_conclusive && sighting.may_be_by(step));
        match (authors.next()?, authors.next()) {
            (only, None) => Some(Dropped::Program(only.name.clone())),
            _ => Some(Dropped::Unnamed),
        }
    }
}

impl Sighting<'_, '_> {
    /// Known programs mark their messages, and pass on other text unchanged.
    fn may_be_by(&self, step: &Step<'_>) -> bool {
        step.role == Role::Unknown || step.has_message_in(self.line)
    }

    /// Whether the last step that can have written it was dropped, and only the line's own `echo`s follow.
    fn is_last_word(&self) -> bool {
        let last_author = self.plan.steps.iter().rfind(|step| self.may_be_by(step));
        last_author.is_some_and(|last| self.dropped.iter().any(|step| std::ptr::eq(*step, last)))
            && self
                .after
                .lines()
                .all(|line| self.command.contains_str(line.trim_ascii()))
    }
}

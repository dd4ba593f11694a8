//! Recognises a failure and files it by its cause.

use super::{
    case::{Case, NAME_CHARS},
    clue::{Clue, Found},
    detail::detail,
    hidden::Behind,
    subject::Naming,
};
use crate::{
    event::{Stream, ToolError},
    observation::Cause,
    policy::{
        Hit,
        format::{Advice, Filing},
        source::Origin,
    },
    shell::StoredText,
    text::{line_at, short_line},
};

/// A failure, filed by its cause. Nothing in it is secret.
#[derive(Debug, Clone)]
pub struct Diagnosis {
    /// Where the pattern that recognised it was written, if one did.
    pub origin: Option<Origin>,
    /// The category without the status or signal that may be added to it.
    pub(super) rule: String,
    pub(super) rule_id: String,
    pub(super) cause: Cause,
    /// Set behind exit 0.
    pub(super) behind: Option<Behind>,
    /// The call's shape, with the secrets masked that it or its output marks.
    pub(super) call: String,
    /// The same, from the command that failed on if it is long.
    pub(super) failed_part: String,
}

impl Diagnosis {
    /// What to do instead of retrying.
    pub fn advice(&self) -> &Advice {
        &self.cause.advice
    }
}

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
    /// A failure that the event states outright.
    pub(super) fn stated_failure(&self) -> Option<Diagnosis> {
        let event = self.event;
        let outcomes = &self.policy.builtin.outcomes;
        if let Some(error) = &event.error {
            return Some(self.tool_error(error));
        }
        if event.sandbox_denied {
            let clue = match self.best_hit(event.exit_code.unwrap_or(1)) {
                Some(hit) => Clue::Pattern(hit),
                None => Clue::LastLine(self.texts().first_filled()),
            };
            return Some(self.diagnose(&outcomes.sandbox, None, clue));
        }
        if event.timed_out {
            return Some(self.diagnose(&outcomes.timeout, None, Clue::Program(self.texts().first_filled())));
        }
        let signal = event.signal.as_deref().filter(|signal| !signal.is_empty())?;
        Some(self.diagnose(
            &outcomes.signal,
            Some(signal),
            Clue::Program(self.texts().first_filled()),
        ))
    }

    /// A failure that a pattern or the status shows.
    pub(super) fn recognised_failure(&self, status: i64) -> Option<Diagnosis> {
        if let Some(hit) = self.best_hit(status) {
            return Some(self.by_pattern(hit));
        }
        let may_be_answer = (0..self.policy.settings.exit_failure_min.into()).contains(&status);
        if may_be_answer {
            return None;
        }
        let stream = match self.stdout_holds() {
            StdoutHolds::OnlyData => Stream::Stderr,
            StdoutHolds::DataToo | StdoutHolds::Messages => self.texts().first_filled(),
        };
        let filing = &self.policy.builtin.outcomes.status;
        Some(self.diagnose(filing, Some(&status.to_string()), Clue::LastLine(stream)))
    }

    /// The first pattern to match, passing over text that the line has only read.
    pub(super) fn best_hit(&self, status: i64) -> Option<Hit<'p>> {
        let mut hits = self.hits(status);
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

    pub(super) fn by_pattern(&self, hit: Hit<'p>) -> Diagnosis {
        let rule = &hit.failure.rule;
        let filing = Filing {
            id: rule.id.clone(),
            category: rule.category.clone(),
            kind: rule.kind,
            advice: rule.advice.clone(),
        };
        let diagnosis = self.diagnose(&filing, None, Clue::Pattern(hit));
        Diagnosis {
            origin: Some(hit.failure.origin.clone()),
            ..diagnosis
        }
    }

    fn tool_error(&self, error: &ToolError) -> Diagnosis {
        let builtin = &self.policy.builtin;
        let filing = builtin.filing_of(error).unwrap_or(&builtin.outcomes.tool_error);
        self.diagnose(filing, None, Clue::Message)
    }

    /// `suffix` is the status or signal that goes after the category.
    fn diagnose(&self, filing: &Filing, suffix: Option<&str>, clue: Clue<'p>) -> Diagnosis {
        let text = self.texts().get(clue.stream());
        let found = Found::of(clue, text);

        let mut secrets = self.secrets_for_output();
        secrets.learn(self.texts().get(clue.stream().other()));
        let output = secrets.mask(text, &found.names());
        let call = secrets.mask_known(&self.shape().text);

        let naming = Naming {
            case: self,
            call: &call,
            output: &output,
            line: line_at(text, found.place),
        };
        let subject = naming.subject(&found);
        let settings = &self.policy.settings;
        let failed_part = self.shape().showing(naming.author(), settings.max_args_chars);

        let category = match suffix {
            Some(suffix) => format!("{}:{}", filing.category, short_line(suffix, NAME_CHARS)),
            None => filing.category.clone(),
        };
        let signature = match &subject {
            Some(subject) => format!("{}:{category}:{subject}", self.tool_name()),
            None => format!("{}:{category}", self.tool_name()),
        };
        let cause = Cause {
            signature,
            category,
            subject,
            kind: filing.kind,
            advice: filing.advice.clone(),
            detail: detail(
                &output,
                found.place,
                &self.policy.builtin.previews.frames,
                settings.max_detail_chars,
            ),
        };
        Diagnosis {
            origin: None,
            rule: filing.category.clone(),
            rule_id: filing.id(),
            cause,
            behind: None,
            call,
            failed_part: secrets.mask_known(&failed_part),
        }
    }
}

//! Recognises a failure and names its cause.

use std::{borrow::Cow, cell::LazyCell};

use super::subject::{Clue, Naming};
use crate::{
    event::{Event, Stream, ToolError},
    policy::{
        Hit, Policy,
        format::{Advice, Cause, Kind},
        source::Origin,
    },
    shell::Plan,
    text::{one_line, preview, scannable},
};

/// Characters of a tool's or signal's name that a signature keeps.
const NAME_CHARS: usize = 100;

/// A failure, filed by its cause. Nothing in it is secret.
#[derive(Debug, Clone)]
pub struct Diagnosis {
    /// Where the pattern that recognised it was written, if one did.
    pub origin: Option<Origin>,
    /// `tool:category`, then `:subject` if there is one.
    pub signature: String,
    /// What to do instead of retrying.
    pub advice: Advice,
    pub(crate) rule: String,
    pub(crate) tool: String,
    pub(crate) category: String,
    pub(crate) subject: Option<String>,
    pub(crate) kind: Kind,
    /// Set behind exit 0.
    pub(crate) hidden: Option<Dropped>,
    /// The call, whole.
    pub(crate) call: String,
    pub(crate) detail: String,
}

/// Whose failure a line dropped.
#[derive(Debug, Clone)]
pub(crate) enum Dropped {
    Program(String),
    /// The shell's, or that of one of several programs.
    Unnamed,
}

/// An event under examination.
pub(super) struct Case<'a, 'p> {
    pub policy: &'p Policy,
    pub event: &'a Event,
    pub plan: &'a dyn Fn() -> Option<&'a Plan<'p>>,
}

/// An event's output as patterns see it.
pub(super) struct Texts<'e> {
    stderr: Cow<'e, [u8]>,
    stdout: Cow<'e, [u8]>,
}

impl<'e> Texts<'e> {
    pub fn of(event: &'e Event) -> Self {
        let stdout = match event.stdout_or_output() {
            Cow::Borrowed(text) => scannable(text),
            Cow::Owned(text) => Cow::Owned(scannable(&text).into_owned()),
        };
        Self {
            stderr: scannable(&event.stderr),
            stdout,
        }
    }

    pub fn get(&self, stream: Stream) -> &[u8] {
        match stream {
            Stream::Stderr => &self.stderr,
            Stream::Stdout => &self.stdout,
        }
    }

    pub fn hits<'p>(&self, policy: &'p Policy, status: i64) -> impl Iterator<Item = Hit<'p>> {
        policy.hits(&self.stderr, &self.stdout, status)
    }

    fn first_filled(&self) -> Stream {
        if self.stderr.trim_ascii().is_empty() {
            Stream::Stdout
        } else {
            Stream::Stderr
        }
    }
}

impl<'p> Case<'_, 'p> {
    /// A failure that the event states outright.
    pub fn stated(&self) -> Option<Diagnosis> {
        let (event, outcomes) = (self.event, &self.policy.builtin.outcomes);
        if let Some(error) = &event.error {
            return Some(self.tool_error(error));
        }
        let (cause, suffix) = match &event.signal {
            _ if event.sandbox_denied => (&outcomes.sandbox, None),
            _ if event.timed_out => (&outcomes.timeout, None),
            Some(signal) if !signal.is_empty() => (&outcomes.signal, Some(signal.as_str())),
            _ => return None,
        };
        let texts = Texts::of(event);
        let clue = match event.sandbox_denied {
            true => self
                .best_hit(&texts, event.exit_code.unwrap_or(1))
                .map_or(Clue::LastLine(texts.first_filled()), Clue::Pattern),
            false => Clue::Program(texts.first_filled()),
        };
        Some(self.diagnose(cause, suffix, clue, &texts))
    }

    /// A failure that a pattern or the status shows.
    pub fn recognised(&self, status: i64) -> Option<Diagnosis> {
        let texts = Texts::of(self.event);
        if let Some(hit) = self.best_hit(&texts, status) {
            return Some(self.by_pattern(hit, &texts));
        }
        let is_failure = status < 0 || status >= self.policy.settings.exit_failure_min.into();
        let clue = Clue::LastLine(if self.stdout_is_data() {
            Stream::Stderr
        } else {
            texts.first_filled()
        });
        is_failure.then(|| {
            self.diagnose(
                &self.policy.builtin.outcomes.status,
                Some(&status.to_string()),
                clue,
                &texts,
            )
        })
    }

    /// The first pattern to match, passing over text that the line has only read.
    pub fn best_hit(&self, texts: &Texts<'_>, status: i64) -> Option<Hit<'p>> {
        let mut hits = texts.hits(self.policy, status);
        let first = hits.next()?;
        if first.stream == Stream::Stderr || self.event.output.is_some() {
            return Some(first);
        }
        let (is_data, may_be_data) = (
            self.stdout_is_data(),
            (self.plan)().is_some_and(|plan| plan.shows_stored_text),
        );
        let on_stderr = (is_data || may_be_data)
            .then(|| hits.find(|hit| hit.stream == Stream::Stderr))
            .flatten();
        on_stderr.or((!is_data).then_some(first))
    }

    fn stdout_is_data(&self) -> bool {
        self.event.output.is_none() && (self.plan)().is_some_and(Plan::complains_only_on_stderr)
    }

    pub fn by_pattern(&self, hit: Hit<'p>, texts: &Texts<'_>) -> Diagnosis {
        let rule = &hit.failure.rule;
        let cause = Cause {
            category: rule.category.clone(),
            kind: rule.kind,
            advice: rule.advice.clone(),
        };
        Diagnosis {
            origin: Some(hit.failure.origin.clone()),
            ..self.diagnose(&cause, None, Clue::Pattern(hit), texts)
        }
    }

    fn tool_error(&self, error: &ToolError) -> Diagnosis {
        let builtin = &self.policy.builtin;
        let known = error
            .code
            .as_ref()
            .and_then(|code| builtin.tool_errors.get(code)?.as_ref());
        // A code that the policy does not know is the tool's own text, like its message.
        let message = match error.code.as_ref().filter(|_| known.is_none()) {
            Some(code) => [code.as_bytes(), b" - ", &error.message].concat(),
            None => error.message.to_vec(),
        };
        let texts = Texts {
            stderr: scannable(&message),
            stdout: Cow::default(),
        };
        self.diagnose(
            known.unwrap_or(&builtin.outcomes.tool_error),
            None,
            Clue::Message,
            &texts,
        )
    }

    /// Everything is taken from redacted text, so that no cut or capture can part a secret from what marks it.
    fn diagnose(&self, cause: &Cause, suffix: Option<&str>, clue: Clue<'p>, texts: &Texts<'_>) -> Diagnosis {
        let (policy, event) = (self.policy, self.event);
        let mut secrets = policy.secrets();
        secrets.learn(texts.get(clue.stream().other()));
        let call = secrets.redact_call(event);
        let text = secrets.redact(texts.get(clue.stream()));
        let call = secrets.mask_known(&call);

        let redacted_plan = LazyCell::new(|| Plan::of(policy, &event.tool, &call));
        let plan = || {
            if call == event.call() || event.command.is_none() {
                (self.plan)()
            } else {
                redacted_plan.as_ref()
            }
        };
        let naming = Naming {
            policy,
            command: event.command.as_ref().map(|_| call.as_str()),
            workspace: &event.workspace,
            plan: &plan,
        };
        let (subject, from_clue) = naming.subject(clue, &text);
        let subject = naming.tidy(&subject);

        let name = |name: &str| preview(one_line(name).as_bytes(), NAME_CHARS);
        let tool = name(&event.tool);
        let category = suffix.map_or_else(
            || cause.category.clone(),
            |suffix| format!("{}:{}", cause.category, name(suffix)),
        );
        let parts = [Some(&tool), Some(&category), subject.as_ref()];
        Diagnosis {
            origin: None,
            signature: parts
                .into_iter()
                .flatten()
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join(":"),
            advice: cause.advice.clone(),
            rule: cause.category.clone(),
            kind: cause.kind,
            hidden: None,
            detail: preview(from_clue, policy.settings.max_detail_chars),
            call: call.clone(),
            tool,
            category,
            subject,
        }
    }
}

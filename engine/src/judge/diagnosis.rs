//! Recognises a failure and names its cause.

use std::borrow::Cow;

use crate::{
    analysis::Plan,
    event::{Event, ToolError},
    format::{Advice, Cause, Kind},
    policy::{Hit, Policy},
    source::Origin,
    text::{from_line_at, one_line, preview, scannable},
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
    /// Behind exit 0: the program whose status was dropped, or nothing if it cannot be named.
    pub(crate) hidden: Option<String>,
    /// The call, whole.
    pub(crate) call: String,
    pub(crate) detail: String,
}

/// An event under examination.
pub(super) struct Case<'a, 'p> {
    pub policy: &'p Policy,
    pub event: &'a Event,
    pub plan: &'a dyn Fn() -> Option<&'a Plan<'p>>,
}

/// Where the subject of a failure comes from.
#[derive(Clone, Copy)]
pub(super) enum Clue<'p> {
    Pattern(Hit<'p>),
    /// The program and the last line of the text.
    LastLine,
    /// The program alone, because it was stopped at an arbitrary line.
    Program,
    /// The whole text.
    Message,
}

impl<'p> Case<'_, 'p> {
    /// A failure that the event states outright.
    pub fn stated(&self) -> Option<Diagnosis> {
        let (event, builtin) = (self.event, &self.policy.builtin);
        if let Some(error) = &event.error {
            return Some(self.tool_error(error));
        }
        let (cause, suffix) = match &event.signal {
            _ if event.sandbox_denied => (&builtin.outcomes.sandbox, None),
            _ if event.timed_out => (&builtin.outcomes.timeout, None),
            Some(signal) if !signal.is_empty() => (&builtin.outcomes.signal, Some(signal.as_str())),
            _ => return None,
        };
        let texts = self.texts();
        let texts = texts.each_ref().map(|text| &**text);
        let (clue, text) = match self.policy.hits(&texts, event.exit_code.unwrap_or(1)).next() {
            _ if !event.sandbox_denied => (Clue::Program, first_filled(texts)),
            Some(hit) => (Clue::Pattern(hit), *texts.get(hit.text)?),
            None => (Clue::LastLine, first_filled(texts)),
        };
        Some(self.diagnose(cause, suffix, clue, text))
    }

    /// A failure that a pattern or the status shows.
    pub fn recognised(&self, status: i64) -> Option<Diagnosis> {
        let texts = self.texts();
        let texts = texts.each_ref().map(|text| &**text);
        let is_data = |hit: &Hit<'_>| hit.text == 1 && self.stdout_is_data();
        if let Some(hit) = self.policy.hits(&texts, status).find(|hit| !is_data(hit)) {
            return Some(self.by_pattern(hit, texts.get(hit.text)?));
        }
        let is_failure = status < 0 || status >= self.policy.settings.exit_failure_min.into();
        let text = if self.stdout_is_data() { texts[0] } else { first_filled(texts) };
        is_failure.then(|| {
            self.diagnose(&self.policy.builtin.outcomes.status, Some(&status.to_string()), Clue::LastLine, text)
        })
    }

    /// Stderr, then stdout or the merged output.
    pub fn texts(&self) -> [Cow<'_, [u8]>; 2] {
        let streams = self.event.streams();
        let out = match streams.out {
            Cow::Borrowed(out) => scannable(out),
            Cow::Owned(out) => Cow::Owned(scannable(&out).into_owned()),
        };
        [scannable(streams.err), out]
    }

    /// Whether only programs that complain elsewhere can have written to stdout.
    fn stdout_is_data(&self) -> bool {
        self.event.output.is_none() && (self.plan)().is_some_and(Plan::complains_only_on_stderr)
    }

    pub fn by_pattern(&self, hit: Hit<'p>, text: &[u8]) -> Diagnosis {
        let rule = &hit.failure.rule;
        let cause = Cause { category: rule.category.clone(), kind: rule.kind, advice: rule.advice.clone() };
        Diagnosis { origin: Some(hit.failure.origin.clone()), ..self.diagnose(&cause, None, Clue::Pattern(hit), text) }
    }

    fn tool_error(&self, error: &ToolError) -> Diagnosis {
        let builtin = &self.policy.builtin;
        let message = scannable(&error.message);
        match error.code.as_ref().and_then(|code| builtin.tool_errors.get(code)?.as_ref()) {
            Some(cause) => self.diagnose(cause, None, Clue::Message, &message),
            None => self.diagnose(&builtin.outcomes.tool_error, error.code.as_deref(), Clue::Message, &message),
        }
    }

    /// Everything is taken from redacted text, so that no cut or capture can part a secret from what marks it.
    fn diagnose(&self, cause: &Cause, suffix: Option<&str>, clue: Clue<'p>, text: &[u8]) -> Diagnosis {
        let mut secrets = self.policy.secrets();
        let call = secrets.redact_call(self.event);
        let text = secrets.redact(text);
        let picked = if let Clue::Pattern(hit) = clue { hit.picked(&text).map(|picked| (hit, picked)) } else { None };
        let from_clue = match (&picked, clue) {
            (Some((_, (groups, _))), _) => {
                let whole = groups.get_match();
                let last = whole.start() + whole.as_bytes().trim_ascii_end().len().saturating_sub(1);
                from_line_at(&text, groups.name("subject").map_or(last, |subject| subject.start()))
            }
            (None, Clue::Message) => &text,
            (None, _) => from_line_at(&text, text.trim_ascii_end().len()),
        };
        let subject = self.subject(clue, picked, from_clue, &call);
        let subject = self.tidy(&secrets.redact_text(&subject));

        let name = |name: &str| preview(one_line(&self.policy.redact(name)).as_bytes(), NAME_CHARS);
        let tool = name(&self.event.tool);
        let category =
            suffix.map_or_else(|| cause.category.clone(), |suffix| format!("{}:{}", cause.category, name(suffix)));
        let parts = [Some(&tool), Some(&category), subject.as_ref()];
        Diagnosis {
            origin: None,
            signature: parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(":"),
            advice: cause.advice.clone(),
            rule: cause.category.clone(),
            kind: cause.kind,
            hidden: None,
            detail: preview(from_clue, self.policy.settings.max_detail_chars),
            tool,
            category,
            subject,
            call,
        }
    }
}

fn first_filled([stderr, stdout]: [&[u8]; 2]) -> &[u8] {
    if stderr.trim_ascii().is_empty() { stdout } else { stderr }
}

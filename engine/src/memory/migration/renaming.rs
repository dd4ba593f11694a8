//! Finds the signatures that the failure in an old bucket has today.
//!
//! `bash:timeout:npx jest` has become `bash:timeout:jest`, for one. A bucket does not keep its event, but its previews
//! and its category are enough to build one like it, which the judge then signs.

use std::sync::Arc;

use super::{call_of, signature};
use crate::{
    event::{Event, ToolError},
    judge::judge,
    memory::Bucket,
    observation::{Cause, Lesson, Observation},
    policy::{Policy, load::Locations},
};

/// The statuses that patterns most often ask for. A bucket keeps its own only if no pattern matched.
const LIKELY_STATUSES: [i64; 4] = [1, 127, 126, 2];

pub struct Renaming<'p> {
    policy: &'p Policy,
    /// Signs in place of a policy that is switched off.
    builtin: Option<Arc<Policy>>,
}

impl<'p> Renaming<'p> {
    pub fn by(policy: &'p Policy) -> Self {
        let mut builtin = None;
        if !policy.settings.enabled {
            builtin = Some(Locations::default().load().policy);
        }
        Self { policy, builtin }
    }

    /// The category never changes. Previews are cut, so an event that lands in another was most likely rebuilt wrongly.
    pub fn signatures_of(&self, old: &Bucket, masked: &Bucket) -> Vec<String> {
        let call = call_of(old, self.policy);
        let silent = self.judge(&Event {
            exit_code: Some(1),
            ..call.clone()
        });
        // The previews are of one call. Others in the bucket may well have kept their subject.
        let mut subjects = vec![masked.subject.clone()];
        if let (Some(subject), Lesson::Unsettled { program, .. }) = (&masked.subject, &silent.lesson)
            && let Some(shorter) = without_launcher(subject, program)
        {
            subjects.push(Some(shorter.into()));
        }
        if let Some(cause) = self.cause_today(old, &call) {
            subjects.push(cause.subject);
        }
        if call.command.is_none()
            && let Some(subject) = self.subject_of_refusal(old, &call)
        {
            subjects.push(Some(subject));
        }

        let sign = |subject: Option<String>| {
            let subject = subject.map(|subject| self.policy.redact(&subject));
            signature(&silent.call.tool, &old.category, subject.as_deref())
        };
        subjects.into_iter().map(sign).collect()
    }

    /// By the first rebuilt event that fails in the old category.
    fn cause_today(&self, old: &Bucket, call: &Event) -> Option<Box<Cause>> {
        for ending in endings(&old.category, call, self.policy) {
            let on_stderr = Event {
                stderr: old.detail.as_str().into(),
                ..ending.clone()
            };
            let on_stdout = Event {
                stdout: old.detail.as_str().into(),
                ..ending
            };
            for event in [on_stderr, on_stdout] {
                if let Lesson::Failed(cause) = self.judge(&event).lesson
                    && cause.category == old.category
                {
                    return Some(cause);
                }
            }
        }
        None
    }

    /// The subject if the bucket is of a tool's own error. Its code, which decided the category, was not kept.
    fn subject_of_refusal(&self, old: &Bucket, call: &Event) -> Option<String> {
        let error = ToolError {
            code: None,
            message: old.detail.as_str().into(),
        };
        let refused = self.judge(&Event {
            error: Some(error),
            ..call.clone()
        });
        match refused.lesson {
            Lesson::Failed(cause) => cause.subject,
            _ => None,
        }
    }

    fn judge(&self, event: &Event) -> Observation {
        judge(self.builtin.as_deref().unwrap_or(self.policy), event)
    }
}

/// `mocha: 1 failing` in `npx mocha: 1 failing`.
fn without_launcher<'s>(subject: &'s str, program: &str) -> Option<&'s str> {
    let (named, _) = subject.split_once(": ")?;
    let launcher = named.strip_suffix(program)?;
    if !launcher.ends_with(' ') {
        return None;
    }
    subject.strip_prefix(launcher)
}

/// The ways in which a call may have ended, to be filed in this category.
fn endings(category: &str, call: &Event, policy: &Policy) -> Vec<Event> {
    let outcomes = &policy.builtin.outcomes;
    let (name, suffix) = category.split_once(':').unwrap_or((category, ""));
    let mut event = call.clone();
    if name == outcomes.timeout.category {
        event.timed_out = true;
    } else if name == outcomes.sandbox.category {
        event.sandbox_denied = true;
    } else if name == outcomes.signal.category {
        event.signal = Some(suffix.into());
    } else if name == outcomes.status.category {
        event.exit_code = suffix.parse().ok();
    } else {
        let with_status = |status| Event {
            exit_code: Some(status),
            ..call.clone()
        };
        return LIKELY_STATUSES.map(with_status).into();
    }
    vec![event]
}

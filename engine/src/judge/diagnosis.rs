//! Files a failure by its cause.

use super::{
    case::{Case, NAME_CHARS},
    clue::{Clue, Found},
    detail::detail,
    hidden::Behind,
    subject::Naming,
};
use crate::{
    observation::{Cause, Needs, digest},
    policy::{
        Hit, Part,
        format::{Advice, Filing, Lack},
        source::Origin,
    },
    shell::Step,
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
    /// The place in the plan of the step that most likely failed.
    pub(super) step: Option<usize>,
}

impl Diagnosis {
    /// What to do instead of retrying.
    pub fn advice(&self) -> &Advice {
        &self.cause.advice
    }

    /// The same failure behind exit 0. Its note names no program that the call's shape has dropped.
    pub(super) fn behind(self, behind: Behind) -> Self {
        Self {
            behind: Some(behind.naming_only(|name| self.call.contains(name))),
            ..self
        }
    }
}

impl<'p> Case<'_, 'p> {
    pub(super) fn by_pattern(&self, hit: Hit<'p>) -> Diagnosis {
        let diagnosis = self.diagnose(&hit.failure.rule.filing(), None, Clue::Pattern(hit));
        Diagnosis {
            origin: Some(hit.failure.origin.clone()),
            ..diagnosis
        }
    }

    /// `suffix` is the status or signal that goes after the category.
    pub(super) fn diagnose(&self, filing: &Filing, suffix: Option<&str>, clue: Clue<'p>) -> Diagnosis {
        let text = self.texts().get(clue.stream());
        let found = Found::of(clue, text);

        let mut secrets = self.secrets_for_output();
        secrets.learn(self.texts().get(clue.stream().other()));
        let output = secrets.mask(text, &found.names());
        let call = secrets.mask_known(&self.shape().text);

        let line = line_at(text, found.place);
        let naming = Naming {
            case: self,
            call: &call,
            output: &output,
            author: self.author_of(clue, text.get(line.clone()).unwrap_or_default().trim_ascii()),
            line,
        };
        let subject = naming.subject(&found);
        let settings = &self.policy.settings;
        let failed_part = self.shape().showing(naming.author, settings.max_args_chars);

        let category = match suffix {
            Some(suffix) => format!("{}:{}", filing.category, short_line(suffix, NAME_CHARS)),
            None => filing.category.clone(),
        };
        let signature = match &subject {
            Some(subject) => format!("{}:{category}:{subject}", self.tool_name()),
            None => format!("{}:{category}", self.tool_name()),
        };
        let failed = self.step_that_lacks(&category, subject.as_deref()).or(naming.author);
        let mut cause = Cause {
            names: naming.names(&found),
            needs: Needs::default(),
            gist: self.gist(&found),
            is_summary: found.wording().is_some_and(|wording| wording.part == Part::Failed),
            is_users: matches!(clue, Clue::Pattern(hit) if !hit.failure.builtin),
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
        cause.needs = self.needs_of(&cause, failed, found.wording().map(|wording| &*wording.tool));
        Diagnosis {
            step: failed.and_then(|step| self.plan()?.steps.element_offset(step)),
            origin: None,
            rule: filing.category.clone(),
            rule_id: filing.id(),
            cause,
            behind: None,
            call,
            failed_part: secrets.mask_known(&failed_part),
        }
    }

    /// The shell's message on a missing program bears no sign of the step, other than that program's name.
    fn step_that_lacks(&self, category: &str, subject: Option<&str>) -> Option<&Step<'p>> {
        let name = subject.filter(|_| self.lack_of(category) == Some(Lack::Program))?;
        self.plan()?.programs().find(|step| step.names().any(|own| own == name))
    }

    /// A signature keeps only the first finding. The others, and the tool's summary, show whether there is progress.
    fn gist(&self, found: &Found<'_, 'p>) -> u64 {
        let Clue::Pattern(hit) = found.clue else {
            return 0;
        };
        let matches = hit.count_in(self.texts().get(hit.stream)) as u64;
        let Some(wording) = found.wording() else {
            return matches;
        };
        let summaries = self
            .texts()
            .both()
            .into_iter()
            .filter_map(|text| wording.tool.summary_in(text));
        summaries.fold(matches, |gist, summary| {
            gist.wrapping_add(digest(&self.policy.builtin.without_noise(&summary)))
        })
    }

    /// The step that most likely wrote the line that holds a clue.
    fn author_of(&self, clue: Clue<'p>, line: &[u8]) -> Option<&Step<'p>> {
        let plan = self.plan()?;
        let named = match clue {
            Clue::Step(place) => plan.steps.get(place),
            Clue::Pattern(hit) => hit
                .failure
                .wording
                .as_ref()
                .and_then(|wording| plan.last_run_of(&wording.tool)),
            _ => None,
        };
        named.or_else(|| plan.author_of(line))
    }
}

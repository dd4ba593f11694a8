//! Failures behind exit 0: a status was dropped, and the output shows beyond doubt that it was a failure.

use bstr::ByteSlice;

use super::diagnosis::{Case, Diagnosis};
use crate::{
    analysis::{Plan, Role, Step, dropped_steps},
    format::BehindZero,
    policy::Hit,
    text::from_line_at,
};

impl<'p> Case<'_, 'p> {
    pub(super) fn hidden(&self) -> Option<Diagnosis> {
        let command = self.event.command.as_deref().filter(|_| self.policy.settings.hidden_failures)?;
        // A line with none of these has one command, and the status is its own.
        command.trim_end().as_bytes().find_byteset("|;\n(`!")?;
        let texts = self.texts();
        let texts = texts.each_ref().map(|text| &**text);
        let mut hits = self.policy.hits(&texts, 0).peekable();
        hits.peek()?;
        let plan = (self.plan)().filter(|plan| !plan.is_powershell)?;
        let dropped = dropped_steps(plan);
        hits.find_map(|hit| {
            let text = texts.get(hit.text)?;
            let program = self.attribute(hit, text, plan, &dropped)?;
            // The same cause gets the same signature as when its status shows.
            let best =
                self.policy.hits(&texts, 1).next().filter(|best| best.text == hit.text && !plan.shows_stored_text);
            let diagnosis = self.by_pattern(best.unwrap_or(hit), text);
            Some(Diagnosis { hidden: Some(self.if_public(&program, &diagnosis.call)), ..diagnosis })
        })
    }

    /// The name of the dropped step that a match speaks of. It is empty if there are several that it may be.
    fn attribute(&self, hit: Hit<'p>, text: &[u8], plan: &Plan<'p>, dropped: &[&Step<'p>]) -> Option<String> {
        let command = self.event.command.as_deref()?.as_bytes();
        let (groups, _) = hit.picked(text)?;
        let found = groups.get_match();
        let line = from_line_at(text, found.start()).lines().next()?;
        // The line's own words, printed back.
        if command.contains_str(found.as_bytes().trim_ascii()) {
            return None;
        }
        let may_be_data = plan.shows_stored_text && hit.text == 1;
        let subject = groups.name("subject").map(|subject| subject.as_bytes().trim_with(|c| !c.is_alphanumeric()));
        let is_about_line = subject.is_some_and(|subject| !subject.is_empty() && command.contains_str(subject));

        if let Some(step) = dropped.iter().find(|step| step.signs(line)).filter(|_| !may_be_data || is_about_line) {
            return Some(step.name.clone());
        }
        if self.policy.builtin.is_shell_message(line) && is_about_line && !dropped.is_empty() {
            return Some(String::new());
        }
        // Known programs sign their messages, and pass on other text unchanged.
        let is_author = |step: &Step<'_>| {
            step.role == Role::Unknown
                || step
                    .program
                    .is_some_and(|program| program.message.as_ref().is_some_and(|shape| shape.is_match(line)))
        };
        let authors: Vec<_> = dropped.iter().filter(|step| is_author(step)).collect();
        let is_conclusive = match hit.failure.rule.behind_zero {
            BehindZero::Always => true,
            BehindZero::Last => {
                let last_author = plan.steps.iter().rfind(|step| is_author(step))?;
                let mut after = text.get(found.end()..)?.lines();
                authors.iter().any(|step| std::ptr::eq(**step, last_author))
                    && after.all(|line| command.contains_str(line.trim_ascii()))
            }
            BehindZero::Signed | BehindZero::Never => false,
        };
        match authors.as_slice() {
            _ if may_be_data || !is_conclusive => None,
            [] => None,
            [only] => Some(only.name.clone()),
            _ => Some(String::new()),
        }
    }
}

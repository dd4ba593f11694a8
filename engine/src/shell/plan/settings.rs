//! The environment variables that a line sets, and the steps that see each.

use std::ops::Range;

use super::{Plan, Step, lower::Lowering};
use crate::shell::syntax::Word;

#[derive(Debug)]
pub struct Setting {
    pub variable: String,
    /// The whole assignment, value and all.
    pub text: String,
    /// The places of the steps that run with it.
    steps: Range<usize>,
}

impl Lowering<'_> {
    /// It holds to the end of the line, unless it is ended. A name in lower case is the line's own scratch variable.
    pub fn add_setting(&mut self, variable: &str, word: &Word) {
        if variable.contains(char::is_uppercase) || variable.contains('_') {
            self.plan.settings.push(Setting {
                variable: variable.into(),
                text: word.text.clone(),
                steps: self.plan.steps.len()..usize::MAX,
            });
        }
    }

    /// For assignments before a command, once that has been lowered.
    pub fn end_settings(&mut self, places: Range<usize>) {
        let end = self.plan.steps.len();
        for setting in self.plan.settings.get_mut(places).unwrap_or_default() {
            setting.steps.end = end;
        }
    }
}

impl<'p> Plan<'p> {
    pub fn settings_for(&self, step: &Step<'p>) -> impl Iterator<Item = &Setting> + use<'_> {
        let place = self.steps.element_offset(step).unwrap_or(usize::MAX);
        self.settings
            .iter()
            .filter(move |setting| setting.steps.contains(&place))
    }
}

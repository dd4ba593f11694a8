//! Warnings: valid policy that probably does not do what was meant.

mod answers;
mod failures;
mod layers;
mod text;
mod weakening;

use crate::policy::source::{Code, Origin, Problem};

#[derive(Default)]
pub struct Lints {
    pub problems: Vec<Problem>,
}

impl Lints {
    fn warn(&mut self, code: Code, origin: &Origin, message: &str, help: &str) {
        self.problems.push(Problem::new(code, origin.place(), message, help));
    }

    fn warn_of_duplicate(&mut self, rule: &Origin, first: &Origin, message: &str) {
        let problem = Problem::new(Code::DuplicateRule, rule.place(), message, "remove one of them");
        self.problems.push(problem.with(first.place(), "the other rule"));
    }
}

//! A status that the host keeps from the model, and whose it may be.

use super::{case::Case, notes};
use crate::{
    shell::{Flow, Plan, Role, Step},
    text::quotable,
};

/// More names than this tell the model nothing.
const MOST_NAMES: usize = 4;

/// The programs that can have given a line its status.
#[derive(Default)]
pub struct Givers {
    pub names: Vec<String>,
    /// Nothing else can have given it.
    pub is_complete: bool,
}

impl<'p> Case<'_, 'p> {
    /// The note for a status other than 0 that is no proven answer, if the model would not learn of it otherwise.
    pub(super) fn note_on_hidden_status(&self) -> Option<String> {
        if !self.event.status_hidden {
            return None;
        }
        let status = self.event.exit_code.filter(|&status| status != 0)?;
        let givers = self.plan().map(|plan| self.nameable_givers(plan, status));
        Some(notes::hidden_status(status, &givers.unwrap_or_default()))
    }

    fn nameable_givers(&self, plan: &Plan<'p>, status: i64) -> Givers {
        let is_negated = plan.flow.walk().into_iter().any(|flow| matches!(flow, Flow::Not(_)));
        if is_negated {
            return Givers::default();
        }
        let shape = self.masked_shape();
        let is_nameable = |step: &Step<'_>| {
            let is_command = step.is_program() || matches!(step.role, Role::GiveUp(_));
            is_command && quotable(&step.name).is_some() && shape.contains(&step.name)
        };

        let mut givers = Givers {
            names: Vec::new(),
            is_complete: plan.unmodelled.is_none() && plan.steps.iter().all(|step| step.role != Role::Expansion),
        };
        for step in plan.givers_of_status(status) {
            if givers.names.contains(&step.name) {
                continue;
            }
            if is_nameable(step) && givers.names.len() < MOST_NAMES {
                givers.names.push(step.name.clone());
            } else {
                givers.is_complete = false;
            }
        }
        givers
    }
}

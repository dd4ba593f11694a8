//! A status that the host keeps from the model, and whose it may be.

use bstr::ByteSlice;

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
        let name_of = |step: &Step<'p>| match step.role {
            Role::GiveUp(_) => Some(String::from("exit")).filter(|name| shape.contains(name)),
            _ if step.is_program() && shape.contains(&step.name) => quotable(&step.name).map(String::from),
            _ => None,
        };
        let can_give_it = |step: &&Step<'p>| match step.role {
            Role::GiveUp(Some(own)) => i64::from(own) == status,
            _ => status == 1 || !step.has(|facts| facts.only_speaks),
        };

        let mut givers = Givers {
            names: Vec::new(),
            is_complete: !self.may_have_ended_early(plan),
        };
        for step in plan.givers().into_iter().filter(can_give_it) {
            match name_of(step) {
                Some(name) if givers.names.contains(&name) => {}
                Some(name) if givers.names.len() < MOST_NAMES => givers.names.push(name),
                _ => givers.is_complete = false,
            }
        }
        givers
    }

    /// The shell gives up on a line over some faults of its own, such as an assignment to a read-only variable.
    fn may_have_ended_early(&self, plan: &Plan<'p>) -> bool {
        let mut lines = self.texts().both().into_iter().flat_map(ByteSlice::lines);
        plan.unmodelled.is_some()
            || plan.steps.iter().any(|step| step.role == Role::Expansion)
            || (!plan.is_simple && lines.any(|line| self.policy.builtin.is_shell_message(line)))
    }
}

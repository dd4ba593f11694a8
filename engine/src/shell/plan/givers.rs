//! The steps that can give a flow its status.
//!
//! In `ruff check; git add -A && git commit` those are the two calls of git. Whatever ruff printed, the status is not its.

use super::{Flow, Plan, Step};

impl<'p> Plan<'p> {
    /// Of a status other than 0 of the whole line.
    pub fn givers(&self) -> Vec<&Step<'p>> {
        let has_jump = self.flow.walk().into_iter().any(|flow| matches!(flow, Flow::Jump(_)));
        if has_jump || self.has_errexit() {
            return self.steps.iter().collect();
        }
        self.givers_of(&self.flow)
    }

    /// Of one part of the line, if that runs to its end. They come in the line's order.
    pub fn givers_of(&self, flow: &Flow) -> Vec<&Step<'p>> {
        let has_pipefail = self.has_pipefail();
        let mut givers = Vec::new();
        let mut waiting = vec![flow];
        while let Some(flow) = waiting.pop() {
            match flow {
                Flow::Step(at) => givers.extend(self.steps.get(*at)),
                Flow::Seq(flows) => waiting.extend(flows.last()),
                Flow::Pipe {
                    stages,
                    pick: Some(stage),
                } => waiting.extend(stages.get(*stage)),
                Flow::Pipe { stages, .. } if !has_pipefail => waiting.extend(stages.last()),
                Flow::Recode(_, 0) => {}
                _ => waiting.extend(flow.parts().into_iter().rev()),
            }
        }
        givers
    }

    /// The program that gives the line's 0 when something before it has failed, if only one can.
    pub fn giver_of_zero(&self) -> Option<&str> {
        let mut flow = &self.flow;
        let may_end_early = flow.walk().into_iter().any(|part| matches!(part, Flow::Jump(_)));
        if may_end_early {
            return None;
        }
        loop {
            flow = match flow {
                Flow::Step(at) => return self.steps.get(*at).map(|step| step.name.as_str()),
                // The left side gives the 0 if it was a pipeline that dropped the failure.
                Flow::Or(left, _) if left.has_pipe() => return None,
                Flow::Not(_) | Flow::If { .. } | Flow::Choice(_) | Flow::Loop { .. } | Flow::Recode(..) => return None,
                _ => flow.parts().pop()?,
            };
        }
    }

    fn has_errexit(&self) -> bool {
        let sets_it = |flow: &Flow| {
            matches!(
                flow,
                Flow::Set {
                    errexit: Some(true),
                    ..
                }
            )
        };
        self.flow.walk().into_iter().any(sets_it)
    }

    pub fn has_pipefail(&self) -> bool {
        let sets_it = |flow: &Flow| {
            matches!(
                flow,
                Flow::Set {
                    pipefail: Some(true),
                    ..
                }
            )
        };
        self.flow.walk().into_iter().any(sets_it)
    }
}

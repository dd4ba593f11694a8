//! The steps that surely ran, and which of them surely succeeded.
//!
//! If `cd web && npm test | tail; ls` exits 0, only `ls` is known to have succeeded. `cd` ran. `npm test` ran if `cd`
//! succeeded, which its silence shows.

use super::{Flow, Plan, Step};

#[derive(Debug, Clone, Copy)]
pub struct Reached<'a, 'p> {
    pub step: &'a Step<'p>,
    pub has_succeeded: bool,
}

impl<'p> Plan<'p> {
    /// For a line whose output holds no complaint. `exited_0` is whether the whole line succeeded.
    pub fn reached(&self, exited_0: bool) -> Vec<Reached<'_, 'p>> {
        let mut reached = Vec::new();
        let may_end_early = self.flow.walk().iter().any(|flow| matches!(flow, Flow::Jump(_)));
        if !may_end_early {
            self.reach(&self.flow, exited_0, &mut reached);
        }
        reached
    }

    /// The steps that must have succeeded for this one to run at all.
    pub fn leading_to(&self, step: &Step<'p>) -> Vec<Reached<'_, 'p>> {
        let mut reached = Vec::new();
        for flow in self.flow.walk() {
            if let Flow::And(left, right) = flow
                && self.steps_in(right).any(|other| std::ptr::eq(other, step))
            {
                self.reach(left, true, &mut reached);
            }
        }
        reached.retain(|earlier| earlier.has_succeeded);
        reached
    }

    fn reach<'a>(&'a self, flow: &Flow, has_succeeded: bool, reached: &mut Vec<Reached<'a, 'p>>) {
        let mut waiting = vec![(flow, has_succeeded)];
        while let Some((flow, has_succeeded)) = waiting.pop() {
            match flow {
                Flow::Step(at) => reached.extend(self.steps.get(*at).map(|step| Reached { step, has_succeeded })),
                Flow::Seq(parts)
                | Flow::Pipe {
                    stages: parts,
                    pick: None,
                } => {
                    if let Some((last, earlier)) = parts.split_last() {
                        waiting.push((last, has_succeeded));
                        waiting.extend(earlier.iter().rev().map(|part| (part, false)));
                    }
                }
                Flow::And(left, right) => {
                    let has_left_succeeded = has_succeeded || self.steps_in(left).all(Step::fails_only_aloud);
                    if has_left_succeeded {
                        waiting.push((right, has_succeeded));
                    }
                    waiting.push((left, has_left_succeeded));
                }
                Flow::Subshell(inner) | Flow::Function(inner) | Flow::UsesStatus(inner) => {
                    waiting.push((inner, has_succeeded));
                }
                Flow::Or(first, _) | Flow::Not(first) | Flow::If { condition: first, .. } => {
                    waiting.push((first, false))
                }
                // These may not run at all, as `xargs -r` does not.
                Flow::Recode(..) | Flow::Loop { .. } | Flow::Choice(_) => {}
                Flow::Pipe { .. } | Flow::Set { .. } | Flow::Jump(_) => {}
            }
        }
    }
}

//! Finds the `echo`s by which a line tells how another command ended.
//!
//! | Line | `make` succeeded if the output |
//! |---|---|
//! | `make && echo built` | has the line `built` |
//! | `make \|\| echo failed` | lacks `failed` |
//! | `make; echo "exit=$?"` | has `exit=0` |
//! | `make \| tail; echo "exit=${PIPESTATUS[0]}"` | has `exit=0` |

use crate::shell::plan::{Flow, Plan, Step};

pub struct Witness<'a, 'p> {
    /// The steps that it speaks for.
    pub of: Vec<&'a Step<'p>>,
    pub echo: &'a Step<'p>,
    pub sign: Sign,
}

/// What shows that the steps succeeded.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Speaks,
    IsSilent,
    PrintsZero,
}

pub fn witnesses<'a, 'p>(plan: &'a Plan<'p>) -> Vec<Witness<'a, 'p>> {
    let mut found = Vec::new();
    let mut add = |flow: &Flow, echo: Option<&'a Step<'p>>, sign| {
        let of = succeed_with(flow).filter_map(|at| plan.steps.get(at)).collect();
        found.extend(echo.map(|echo| Witness { of, echo, sign }));
    };
    for flow in plan.flow.walk() {
        match flow {
            // One pass of a loop that succeeds says nothing of the others.
            Flow::And(left, right) if !plan.flow.repeats(flow) => add(left, first_echo(plan, right), Sign::Speaks),
            Flow::Or(left, right) => add(left, first_echo(plan, right), Sign::IsSilent),
            Flow::Seq(flows) => {
                for [earlier, later] in flows.array_windows() {
                    if let Some(echo) = first_echo(plan, later)
                        && let Some(giver) = giver_of_status(earlier, &echo.words)
                    {
                        add(giver, Some(echo), Sign::PrintsZero);
                    }
                }
            }
            _ => {}
        }
    }
    found
}

/// An `echo` that prints the status of some steps, once.
pub struct StatusPrinter<'a, 'p> {
    /// The steps that can have given the status.
    pub of: Vec<&'a Step<'p>>,
    pub echo: &'a Step<'p>,
    /// It does not stand after `||`.
    pub is_sure_to_run: bool,
}

/// Those outside loops, branches and functions, where it is known how often they run.
pub fn status_printers<'a, 'p>(plan: &'a Plan<'p>) -> Vec<StatusPrinter<'a, 'p>> {
    let mut found = Vec::new();
    let mut add = |earlier: &Flow, later: &Flow, is_sure_to_run| {
        if let Some(echo) = first_echo(plan, later)
            && let Some(giver) = giver_of_status(earlier, &echo.words)
            && giver.walk().into_iter().all(passes_status_on)
        {
            found.push(StatusPrinter {
                of: plan.givers_of(giver),
                echo,
                is_sure_to_run,
            });
        }
    };
    let mut waiting = vec![&plan.flow];
    while let Some(flow) = waiting.pop() {
        match flow {
            Flow::Seq(flows) => {
                for [earlier, later] in flows.array_windows() {
                    add(earlier, later, true);
                }
                waiting.extend(flows);
            }
            Flow::Or(left, right) => add(left, right, false),
            Flow::Subshell(inner) => waiting.push(inner),
            _ => {}
        }
    }
    found
}

/// Whether a status other than 0 from this kind of flow is one that a step in it gave.
fn passes_status_on(flow: &Flow) -> bool {
    !matches!(flow, Flow::Not(_) | Flow::UsesStatus(_) | Flow::Jump(_))
}

/// The part of a flow whose status comes first in some words that follow it.
pub fn giver_of_status<'f>(earlier: &'f Flow, words: &[String]) -> Option<&'f Flow> {
    let (_, status) = split_at_status(words.iter().find(|word| split_at_status(word).is_some())?)?;
    let Some(index) = status.strip_prefix("$PIPESTATUS") else {
        return Some(earlier);
    };
    let stage = index
        .trim_start_matches('[')
        .chars()
        .next()
        .and_then(|c| c.to_digit(10));
    let mut last = earlier;
    loop {
        match last {
            Flow::Pipe { stages, .. } => return stages.get(stage.unwrap_or(0) as usize),
            Flow::And(_, right) => last = right,
            _ => return Some(last),
        }
    }
}

/// A text before its first `$?`, `$PIPESTATUS` or PowerShell's `$LASTEXITCODE`, and from there on.
pub fn split_at_status(text: &str) -> Option<(&str, &str)> {
    let start = ["$?", "$PIPESTATUS", "$LASTEXITCODE"]
        .iter()
        .filter_map(|status| text.find(status))
        .min()?;
    Some(text.split_at(start))
}

/// The step with which a flow starts, if all that it does is print for the agent to see.
fn first_echo<'a, 'p>(plan: &'a Plan<'p>, mut flow: &Flow) -> Option<&'a Step<'p>> {
    loop {
        match flow {
            Flow::Step(at) => {
                let step = plan.steps.get(*at)?;
                return (step.has(|facts| facts.only_speaks) && step.io.stdout().is_visible()).then_some(step);
            }
            Flow::Seq(_) | Flow::And(..) | Flow::UsesStatus(_) => flow = flow.parts().first()?,
            _ => return None,
        }
    }
}

/// The places of the steps that must all have succeeded for a flow to succeed.
fn succeed_with(flow: &Flow) -> impl Iterator<Item = usize> {
    let mut places = Vec::new();
    let mut waiting = vec![flow];
    while let Some(flow) = waiting.pop() {
        match flow {
            Flow::Step(at) => places.push(*at),
            Flow::Seq(flows) | Flow::Pipe { stages: flows, .. } => waiting.extend(flows.last()),
            Flow::And(..) | Flow::Subshell(_) | Flow::Function(_) | Flow::UsesStatus(_) => waiting.extend(flow.parts()),
            _ => {}
        }
    }
    places.into_iter()
}

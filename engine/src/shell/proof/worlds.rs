//! Runs a flow over every way in which its steps can have ended. Each such history is a *world*.
//!
//! Take `cd x && grep y f`, which exited 1. With its stderr hidden, it has these worlds:
//!
//! | `cd` | `grep` | Status | Something failed |
//! |---|---|---|---|
//! | succeeds | finds a line | 0 | no |
//! | succeeds | finds none: its answer | 1 | no |
//! | succeeds | fails | 2 | yes |
//! | fails | does not run | 1 | yes |
//!
//! Two of them end in 1, and in one something failed, so nothing is proven. But `cd` always complains when it fails.
//! If stderr is visible and empty, the last world is ruled out, and the 1 is grep's answer.
//!
//! Each world also has a [`Premise`]. `BASH_ENV` can turn on `pipefail` unseen, so a pipeline is run both ways, and the
//! worlds of the other way are marked as needing that. A failure in any world prevents a proof, but the note names
//! only what can happen as the line is written.
//!
//! Worlds are kept as a set, and hold so little that the set stays small however long the line is.

use std::collections::BTreeSet;

use super::world::{Ending, Premise, Status, World};
use crate::shell::{
    plan::{Flow, Jump},
    syntax::with_stack_for_one_level,
};

/// Worlds that one line may visit before the analysis gives up.
const BUDGET: usize = 300_000;

/// Every world in which the flow can end, or `None` if there are too many. `endings` has a list for each step.
pub fn explore(flow: &Flow, endings: &[Vec<Ending>], seen: u8) -> Option<Vec<World>> {
    let mut explorer = Explorer {
        endings,
        seen,
        visited: 0,
    };
    let worlds = explorer.run(flow, vec![World::default()]);
    (explorer.visited <= BUDGET).then_some(worlds)
}

struct Explorer<'e> {
    endings: &'e [Vec<Ending>],
    seen: u8,
    visited: usize,
}

/// Which stage of a pipeline gives its status.
#[derive(Clone, Copy)]
enum Decider {
    Last,
    /// `pipefail`
    LastThatIsNotZero,
    /// `${PIPESTATUS[n]}`
    Stage(usize),
}

impl Explorer<'_> {
    /// The worlds after a flow. Those that have jumped pass it by.
    fn run(&mut self, flow: &Flow, worlds: Vec<World>) -> Vec<World> {
        if !self.can_afford(&worlds) {
            return Vec::new();
        }
        let (mut after, running) = split(worlds, World::has_jumped);
        if is_command(flow) {
            for world in &mut after {
                world.skipped_later = true;
            }
        }
        if !running.is_empty() {
            after.extend(with_stack_for_one_level(|| self.advance(flow, running)));
        }
        self.distinct(after)
    }

    fn advance(&mut self, flow: &Flow, worlds: Vec<World>) -> Vec<World> {
        match flow {
            Flow::Step(step) => self.step(*step, &worlds),
            Flow::Seq(flows) => self.sequence(flows, worlds),
            Flow::And(left, right) => self.chain(left, right, World::succeeded, worlds),
            Flow::Or(left, right) => self.chain(left, right, |world| !world.succeeded(), worlds),
            Flow::Not(inner) => self.negation(inner, worlds),
            Flow::If {
                condition,
                then,
                otherwise,
            } => {
                let (yes, no) = split(self.run(condition, worlds), World::succeeded);
                [self.run(then, yes), self.run(otherwise, no)].concat()
            }
            Flow::Choice(arms) => arms.iter().flat_map(|arm| self.run(arm, worlds.clone())).collect(),
            Flow::Loop { condition, body } => self.repeat(condition.as_deref(), body, worlds),
            Flow::Pipe { stages, pick } => worlds
                .into_iter()
                .flat_map(|world| self.pipeline(stages, *pick, world))
                .collect(),
            Flow::Subshell(inner) => worlds
                .into_iter()
                .flat_map(|world| self.subshell(inner, world))
                .collect(),
            Flow::UsesStatus(inner) => self.advance(inner, worlds),
            Flow::Function(body) => self.function(body, worlds),
            Flow::Recode(inner, code) => self.recode(inner, *code, worlds),
            Flow::Set { errexit, pipefail } => map(worlds, |world| World {
                errexit: errexit.unwrap_or(world.errexit),
                pipefail: pipefail.unwrap_or(world.pipefail),
                ..world.with_status(Status::Zero)
            }),
            Flow::Jump(jump) => map(worlds, |world| World {
                jump: Some(*jump),
                ..world
            }),
        }
    }

    fn step(&self, step: usize, worlds: &[World]) -> Vec<World> {
        let mut after = Vec::new();
        for &ending in self.endings.get(step).into_iter().flatten() {
            after.extend(worlds.iter().map(|world| world.after(step as u16, ending)));
        }
        after
    }

    fn sequence(&mut self, flows: &[Flow], mut worlds: Vec<World>) -> Vec<World> {
        if flows.is_empty() {
            return map(worlds, |world| world.with_status(Status::Zero));
        }
        for flow in flows {
            worlds = with_errexit(self.run(flow, worlds));
        }
        worlds
    }

    /// `&&` or `||`. `goes_on` says in which worlds the right side runs.
    fn chain(&mut self, left: &Flow, right: &Flow, goes_on: fn(&World) -> bool, worlds: Vec<World>) -> Vec<World> {
        let after_left = self.run(left, worlds);
        let (going_on, stopped) = split(after_left, |world| world.has_jumped() || goes_on(world));
        let mut after = self.run(right, going_on);
        for world in stopped {
            let skipped_later = world.skipped_later || is_command(right);
            after.push(World {
                skipped_later,
                is_exempt: true,
                ..world
            });
        }
        after
    }

    fn negation(&mut self, inner: &Flow, worlds: Vec<World>) -> Vec<World> {
        let one = Status::of(1, self.seen);
        map(self.run(inner, worlds), |world| {
            if world.has_jumped() {
                return world;
            }
            let status = if world.succeeded() { one } else { Status::Zero };
            World {
                is_exempt: true,
                ..world.with_status(status)
            }
        })
    }

    fn subshell(&mut self, inner: &Flow, outer: World) -> Vec<World> {
        map(self.run(inner, vec![outer]), |world| World {
            jump: None,
            is_exempt: false,
            errexit: outer.errexit,
            pipefail: outer.pipefail,
            ..world
        })
    }

    fn function(&mut self, body: &Flow, worlds: Vec<World>) -> Vec<World> {
        map(self.run(body, worlds), |world| {
            let jump = world.jump.filter(|&jump| jump != Jump::Return);
            World {
                jump,
                is_exempt: false,
                ..world
            }
        })
    }

    fn recode(&mut self, inner: &Flow, code: u8, worlds: Vec<World>) -> Vec<World> {
        let status = Status::of(code, self.seen);
        map(self.run(inner, worlds), |world| {
            if world.succeeded() || status == Status::Zero {
                return world.with_status(Status::Zero);
            }
            // It is still the inner answer, under another number.
            World { status, ..world }
        })
    }

    /// A loop has the status of its last pass, or 0. It is run until no pass brings a new world.
    fn repeat(&mut self, condition: Option<&Flow>, body: &Flow, worlds: Vec<World>) -> Vec<World> {
        let mut waiting = map(worlds, |world| world.with_status(Status::Zero));
        let mut tried = BTreeSet::new();
        let mut after = Vec::new();
        while let Some(before_pass) = waiting.pop() {
            if !tried.insert(before_pass) {
                continue;
            }
            let (entering, leaving) = self.loop_test(condition, before_pass);
            after.extend(leaving.into_iter().map(|world| world.with_status_of(before_pass)));
            for world in self.run(body, entering) {
                match world.jump {
                    None | Some(Jump::Continue) => waiting.push(World { jump: None, ..world }),
                    Some(Jump::Break) => after.push(World { jump: None, ..world }),
                    Some(Jump::Exit | Jump::Return) => after.push(world),
                }
            }
        }
        after
    }

    /// The worlds that go into a loop's body, and those that leave the loop. A `for` loop may do either.
    fn loop_test(&mut self, condition: Option<&Flow>, world: World) -> (Vec<World>, Vec<World>) {
        let Some(condition) = condition else {
            return (vec![world], vec![world]);
        };
        split(self.run(condition, vec![world]), |world| {
            world.has_jumped() || world.succeeded()
        })
    }

    /// Every stage runs, with `pipefail` as the line has it and also the other way.
    fn pipeline(&mut self, stages: &[Flow], pick: Option<usize>, start: World) -> Vec<World> {
        let fresh = World { failed: None, ..start };
        let outcomes: Vec<Vec<World>> = stages.iter().map(|stage| self.run(stage, vec![fresh])).collect();

        let (without_pipefail, with_pipefail) = if start.pipefail {
            (start.assuming(Premise::AgainstTheFacts), start)
        } else {
            (start, start.assuming(Premise::InheritedOptions))
        };
        let mut after = self.combine(&outcomes, Decider::Last, without_pipefail);
        after.extend(self.combine(&outcomes, Decider::LastThatIsNotZero, with_pipefail));
        let Some(stage) = pick else {
            return after;
        };
        // `errexit` may end the shell on the pipeline's own status, before a stage's is picked.
        let (mut exited, _) = split(with_errexit(after), World::has_jumped);
        exited.extend(self.combine(&outcomes, Decider::Stage(stage), start));
        exited
    }

    /// The worlds after a pipeline, given the ways in which each of its stages can end.
    fn combine(&mut self, outcomes: &[Vec<World>], decider: Decider, start: World) -> Vec<World> {
        let mut worlds = vec![start];
        for (stage, ways) in outcomes.iter().enumerate() {
            let pairs = worlds
                .iter()
                .flat_map(|&before| ways.iter().map(move |&way| (before, way)));
            let combined = pairs.map(|(before, way)| after_stage(before, stage, way, decider));
            worlds = self.distinct(combined.take(BUDGET + 1).collect());
        }
        worlds
    }

    fn distinct(&mut self, worlds: Vec<World>) -> Vec<World> {
        if !self.can_afford(&worlds) {
            return Vec::new();
        }
        let mut worlds = map(worlds, World::simplified);
        worlds.sort_unstable();
        worlds.dedup();
        worlds
    }

    fn can_afford(&mut self, worlds: &[World]) -> bool {
        self.visited += worlds.len();
        self.visited <= BUDGET
    }
}

/// Adds one stage of a pipeline, which ended in this `way`, to the stages before it.
fn after_stage(before: World, stage: usize, way: World, decider: Decider) -> World {
    let gives_status = match decider {
        Decider::Last => true,
        Decider::LastThatIsNotZero => stage == 0 || !way.succeeded(),
        Decider::Stage(picked) => stage == picked,
    };
    let world = World {
        failed: way.failed.or(before.failed),
        ..before.assuming(way.premise)
    };
    if gives_status { world.with_status_of(way) } else { world }
}

/// After each command of a sequence, the shell may exit on a status that is not 0. Bash has many exceptions to when
/// it does, so both worlds are kept, and only their premises follow the rules.
fn with_errexit(worlds: Vec<World>) -> Vec<World> {
    let mut after = Vec::with_capacity(2 * worlds.len());
    for world in worlds {
        if world.succeeded() || world.has_jumped() {
            after.push(world);
            continue;
        }
        let exited = World {
            jump: Some(Jump::Exit),
            ..world
        };
        if world.is_exempt {
            after.extend([world, exited.assuming(Premise::AgainstTheFacts)]);
        } else if world.errexit {
            after.extend([exited, world.assuming(Premise::AgainstTheFacts)]);
        } else {
            after.extend([world, exited.assuming(Premise::InheritedOptions)]);
        }
    }
    after
}

/// Whether passing a flow by leaves something undone.
fn is_command(flow: &Flow) -> bool {
    !matches!(flow, Flow::Jump(_))
}

fn map(worlds: Vec<World>, change: impl FnMut(World) -> World) -> Vec<World> {
    worlds.into_iter().map(change).collect()
}

/// The worlds that pass a test, and those that do not.
fn split(worlds: Vec<World>, test: impl FnMut(&World) -> bool) -> (Vec<World>, Vec<World>) {
    worlds.into_iter().partition(test)
}

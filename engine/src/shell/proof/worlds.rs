//! Runs a flow over every way in which its steps can have ended. Each such history is a world.

use crate::shell::{
    plan::{Flow, Jump},
    syntax::with_stack_for_one_level,
};

/// Worlds that one line may visit before the analysis gives up.
const BUDGET: usize = 300_000;

/// Only three statuses need telling apart.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Zero,
    /// The event's status, if that is not 0.
    Seen,
    Other,
}

impl Status {
    pub fn of(code: u8, seen: u8) -> Self {
        match code {
            0 => Self::Zero,
            _ if code == seen => Self::Seen,
            _ => Self::Other,
        }
    }
}

/// How much has to be assumed for a world to be the real one.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Nothing.
    #[default]
    AsWritten,
    /// The shell started with `errexit` or `pipefail` on, as `BASH_ENV` can arrange.
    Inherited,
    /// A fact about a program or about bash is not quite right. Such a world counts only if something fails in it.
    Remote,
}

/// One way in which a step can end.
#[derive(Debug, Clone, Copy)]
pub struct Ending {
    pub status: Status,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Success,
    /// The step's answer of this number.
    Answer(u16),
    Failure,
    /// The line itself gives up.
    GiveUp,
    /// A failure that the evidence rules out. What would run after it is still looked at.
    Refuted,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct World {
    pub standing: Standing,
    pub status: Status,
    /// The latest step that failed.
    pub fault: Option<u16>,
    /// The step and answer that gave the status.
    pub answer: Option<(u16, u16)>,
    /// Commands after the one that gave the status did not run.
    pub skipped: bool,
    jump: Option<Jump>,
    errexit: bool,
    pipefail: bool,
    /// `errexit` ignores this status, because the line has tested it.
    tested: bool,
}

impl World {
    fn with_status(self, status: Status) -> Self {
        Self {
            status,
            answer: None,
            skipped: false,
            tested: false,
            ..self
        }
    }

    fn with_status_of(self, other: Self) -> Self {
        Self {
            answer: other.answer,
            ..self.with_status(other.status)
        }
    }

    fn assuming(self, standing: Standing) -> Self {
        Self {
            standing: self.standing.max(standing),
            ..self
        }
    }

    fn succeeded(&self) -> bool {
        self.status == Status::Zero
    }
}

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

impl Explorer<'_> {
    /// Worlds that have jumped pass through untouched.
    fn run(&mut self, flow: &Flow, worlds: Vec<World>) -> Vec<World> {
        self.visited += worlds.len();
        if self.visited > BUDGET {
            return Vec::new();
        }
        let (mut ended, running) = split(worlds, |world| world.jump.is_some());
        ended
            .iter_mut()
            .for_each(|world| world.skipped |= !matches!(flow, Flow::Jump(_)));
        if !running.is_empty() {
            ended.append(&mut with_stack_for_one_level(|| self.advance(flow, running)));
        }
        self.distinct(ended)
    }

    fn advance(&mut self, flow: &Flow, worlds: Vec<World>) -> Vec<World> {
        match flow {
            Flow::Step(step) => worlds.into_iter().flat_map(|world| self.step(*step, world)).collect(),
            Flow::Seq(flows) if flows.is_empty() => map(worlds, |world| world.with_status(Status::Zero)),
            Flow::Seq(flows) => flows
                .iter()
                .fold(worlds, |worlds, flow| with_errexit(self.run(flow, worlds))),
            Flow::And(left, right) | Flow::Or(left, right) => {
                let goes_on =
                    |world: &World| world.jump.is_some() || world.succeeded() == matches!(flow, Flow::And(..));
                let (next, stopped) = split(self.run(left, worlds), goes_on);
                let skips = !matches!(**right, Flow::Jump(_));
                [
                    self.run(right, next),
                    map(stopped, |world| World {
                        skipped: world.skipped || skips,
                        tested: true,
                        ..world
                    }),
                ]
                .concat()
            }
            Flow::Not(inner) => self
                .run(inner, worlds)
                .into_iter()
                .map(|world| self.negated(world))
                .collect(),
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
            Flow::Pipe {
                stages,
                pick: pick @ Some(_),
            } => {
                // `errexit` may end the shell on the pipeline's own status, before a stage's is picked.
                let whole = worlds
                    .iter()
                    .flat_map(|&world| self.pipe(stages, None, world))
                    .collect();
                let (exited, _) = split(with_errexit(whole), |world| world.jump.is_some());
                worlds
                    .into_iter()
                    .flat_map(|world| self.pipe(stages, *pick, world))
                    .chain(exited)
                    .collect()
            }
            Flow::Pipe { stages, pick } => worlds
                .into_iter()
                .flat_map(|world| self.pipe(stages, *pick, world))
                .collect(),
            Flow::Subshell(inner) => {
                let within = |outer: World| {
                    let World { errexit, pipefail, .. } = outer;
                    map(self.run(inner, vec![outer]), |world| World {
                        jump: None,
                        tested: false,
                        errexit,
                        pipefail,
                        ..world
                    })
                };
                worlds.into_iter().flat_map(within).collect()
            }
            Flow::Function(body) => map(self.run(body, worlds), |world| World {
                jump: world.jump.filter(|&jump| jump != Jump::Return),
                tested: false,
                ..world
            }),
            Flow::Recode(inner, code) => {
                let status = Status::of(*code, self.seen);
                map(self.run(inner, worlds), |world| match status {
                    _ if world.succeeded() || status == Status::Zero => world.with_status(Status::Zero),
                    status => World { status, ..world },
                })
            }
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

    fn step(&self, step: usize, world: World) -> impl Iterator<Item = World> {
        self.endings.get(step).into_iter().flatten().map(move |ending| {
            let (world, step) = (world.with_status(ending.status), step as u16);
            match ending.effect {
                Effect::Success => world,
                Effect::Answer(answer) => World {
                    answer: Some((step, answer)),
                    ..world
                },
                Effect::GiveUp if world.standing == Standing::Remote => world,
                Effect::Failure | Effect::GiveUp => World {
                    fault: Some(step),
                    ..world
                },
                Effect::Refuted => world.assuming(Standing::Remote),
            }
        })
    }

    fn negated(&self, world: World) -> World {
        let status = if world.succeeded() {
            Status::of(1, self.seen)
        } else {
            Status::Zero
        };
        if world.jump.is_some() {
            world
        } else {
            World {
                tested: true,
                ..world.with_status(status)
            }
        }
    }

    /// A loop has the status of its last pass, or 0. It is run until no pass brings a new world.
    fn repeat(&mut self, condition: Option<&Flow>, body: &Flow, worlds: Vec<World>) -> Vec<World> {
        let mut waiting = map(worlds, |world| world.with_status(Status::Zero));
        let (mut tried, mut ended) = (std::collections::BTreeSet::new(), Vec::new());
        while let Some(world) = waiting.pop() {
            if !tried.insert(world) {
                continue;
            }
            let (enter, leave) = match condition {
                Some(condition) => split(self.run(condition, vec![world]), |world| {
                    world.jump.is_some() || world.succeeded()
                }),
                None => (vec![world], vec![world]),
            };
            ended.extend(leave.into_iter().map(|left| left.with_status_of(world)));
            for world in self.run(body, enter) {
                match world.jump {
                    None | Some(Jump::Continue) => waiting.push(World { jump: None, ..world }),
                    Some(Jump::Break) => ended.push(World { jump: None, ..world }),
                    Some(_) => ended.push(world),
                }
            }
        }
        ended
    }

    /// Every stage runs. The status is the last stage's, or under `pipefail` that of the last one that is not 0.
    fn pipe(&mut self, stages: &[Flow], pick: Option<usize>, start: World) -> Vec<World> {
        let other = if start.pipefail {
            Standing::Remote
        } else {
            Standing::Inherited
        };
        let mut modes = [
            (start.pipefail, vec![start]),
            (!start.pipefail, vec![start.assuming(other)]),
        ];
        for (at, stage) in stages.iter().enumerate() {
            let outcomes = self.run(stage, vec![World { fault: None, ..start }]);
            for (pipefail, worlds) in &mut modes {
                let combine = |before: &World, outcome: &World| {
                    let decides = pick.map_or(at == 0 || !*pipefail || !outcome.succeeded(), |picked| at == picked);
                    let world = World {
                        fault: outcome.fault.or(before.fault),
                        ..before.assuming(outcome.standing)
                    };
                    if decides { world.with_status_of(*outcome) } else { world }
                };
                let combined = worlds
                    .iter()
                    .flat_map(|before| outcomes.iter().map(|outcome| combine(before, outcome)));
                *worlds = self.distinct(combined.take(BUDGET + 1).collect());
            }
        }
        modes.into_iter().flat_map(|(_, worlds)| worlds).collect()
    }

    /// Drops repeats, and what cannot matter once a world is known to be faulty or remote.
    fn distinct(&mut self, worlds: Vec<World>) -> Vec<World> {
        self.visited += worlds.len();
        if self.visited > BUDGET {
            return Vec::new();
        }
        let mut worlds = map(worlds, |world| {
            match world.fault.is_some() || world.standing == Standing::Remote {
                true => World {
                    answer: None,
                    skipped: false,
                    ..world
                },
                false => world,
            }
        });
        worlds.sort_unstable();
        worlds.dedup();
        worlds
    }
}

/// After each command of a sequence, the shell may exit on a status that is not 0. Bash has many exceptions to when
/// it does, so both worlds are kept, and only their standing follows the rules.
fn with_errexit(worlds: Vec<World>) -> Vec<World> {
    let mut after = Vec::with_capacity(2 * worlds.len());
    for world in worlds {
        if world.succeeded() || world.jump.is_some() {
            after.push(world);
            continue;
        }
        let (exits, goes_on) = match (world.errexit, world.tested) {
            (_, true) => (Standing::Remote, Standing::AsWritten),
            (true, false) => (Standing::AsWritten, Standing::Remote),
            (false, false) => (Standing::Inherited, Standing::AsWritten),
        };
        after.extend([
            World {
                jump: Some(Jump::Exit),
                ..world.assuming(exits)
            },
            world.assuming(goes_on),
        ]);
    }
    after
}

fn map(worlds: Vec<World>, change: impl FnMut(World) -> World) -> Vec<World> {
    worlds.into_iter().map(change).collect()
}

fn split(worlds: Vec<World>, test: impl FnMut(&World) -> bool) -> (Vec<World>, Vec<World>) {
    worlds.into_iter().partition(test)
}

//! One way in which a line can have run, as far as it has got. [`super::worlds`] works through an example.

use crate::shell::plan::Jump;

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

/// How much has to be assumed for a world to be the real one, least first.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Premise {
    /// Nothing.
    #[default]
    AsWritten,
    /// The shell started with `errexit` or `pipefail` on, as `BASH_ENV` can arrange.
    InheritedOptions,
    /// A fact about a program or about bash is not quite right. Such a world counts only if something fails in it.
    AgainstTheFacts,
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
    /// A status that is no failure, and that no rule explains.
    Unexplained,
    Failure,
    /// The line itself gives up.
    GiveUp,
    /// A failure that the evidence rules out. What would run after it is still looked at.
    Refuted,
}

/// The step that gave a status without failing, by its place in the plan, and its answer's place in the step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Giver {
    pub step: u16,
    /// `None` if no rule explains it.
    pub answer: Option<u16>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct World {
    pub premise: Premise,
    pub status: Status,
    /// The latest step that failed.
    pub failed: Option<u16>,
    pub giver: Option<Giver>,
    /// Commands after the one that gave the status did not run.
    pub skipped_later: bool,
    /// The shell is on its way out of a loop, a function or itself.
    pub jump: Option<Jump>,
    pub errexit: bool,
    pub pipefail: bool,
    /// `errexit` ignores this status, as it does on the left of `&&`.
    pub is_exempt: bool,
}

impl World {
    pub fn succeeded(&self) -> bool {
        self.status == Status::Zero
    }

    pub fn has_jumped(&self) -> bool {
        self.jump.is_some()
    }

    /// With a new status that no step gave.
    pub fn with_status(self, status: Status) -> Self {
        Self {
            status,
            giver: None,
            skipped_later: false,
            is_exempt: false,
            ..self
        }
    }

    pub fn with_status_of(self, other: Self) -> Self {
        Self {
            giver: other.giver,
            ..self.with_status(other.status)
        }
    }

    pub fn assuming(self, premise: Premise) -> Self {
        Self {
            premise: self.premise.max(premise),
            ..self
        }
    }

    /// After the step at this place has ended in this way.
    pub fn after(self, step: u16, ending: Ending) -> Self {
        let world = self.with_status(ending.status);
        match ending.effect {
            Effect::Success => world,
            Effect::Answer(answer) => Self {
                giver: Some(Giver {
                    step,
                    answer: Some(answer),
                }),
                ..world
            },
            Effect::Unexplained => Self {
                giver: Some(Giver { step, answer: None }),
                ..world
            },
            Effect::GiveUp if world.premise == Premise::AgainstTheFacts => world,
            Effect::Failure | Effect::GiveUp => Self {
                failed: Some(step),
                ..world
            },
            Effect::Refuted => world.assuming(Premise::AgainstTheFacts),
        }
    }

    /// Without what cannot matter once it can no longer be part of a proof, so that more worlds are alike.
    pub fn simplified(self) -> Self {
        if self.failed.is_none() && self.premise != Premise::AgainstTheFacts {
            return self;
        }
        Self {
            giver: None,
            skipped_later: false,
            ..self
        }
    }
}

//! Which step runs after which, and where each status goes.

#[derive(Debug)]
pub enum Flow {
    /// The step at this place in the plan.
    Step(usize),
    /// With nothing in it, it succeeds.
    Seq(Vec<Flow>),
    And(Box<Flow>, Box<Flow>),
    Or(Box<Flow>, Box<Flow>),
    Not(Box<Flow>),
    If {
        condition: Box<Flow>,
        then: Box<Flow>,
        otherwise: Box<Flow>,
    },
    /// One of these runs.
    Choice(Vec<Flow>),
    Loop {
        condition: Option<Box<Flow>>,
        body: Box<Flow>,
    },
    /// With `pick`, the status is that stage's, as `${PIPESTATUS[n]}` gives it.
    Pipe {
        stages: Vec<Flow>,
        pick: Option<usize>,
    },
    /// Jumps and options inside it end with it.
    Subshell(Box<Flow>),
    Function(Box<Flow>),
    /// Any status but 0 becomes this one. With 0, the status is dropped.
    Recode(Box<Flow>, u8),
    /// `set -e` and `set -o pipefail`, on or off. `None` leaves an option as it is.
    Set {
        errexit: Option<bool>,
        pipefail: Option<bool>,
    },
    /// Something that uses the status of what ran before it, by way of `$?` or `PIPESTATUS`.
    UsesStatus(Box<Flow>),
    /// Keeps the status.
    Jump(Jump),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Jump {
    Exit,
    Return,
    Break,
    Continue,
}

impl Default for Flow {
    fn default() -> Self {
        Self::Seq(Vec::new())
    }
}

impl Flow {
    /// The flows directly inside it, in their order.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Step(_) | Self::Set { .. } | Self::Jump(_) => Vec::new(),
            Self::Seq(parts) | Self::Choice(parts) | Self::Pipe { stages: parts, .. } => parts.iter().collect(),
            Self::And(left, right) | Self::Or(left, right) => vec![left, right],
            Self::If {
                condition,
                then,
                otherwise,
            } => vec![condition, then, otherwise],
            Self::Loop { condition, body } => condition.iter().chain([body]).map(|part| &**part).collect(),
            Self::Not(inner)
            | Self::Subshell(inner)
            | Self::Function(inner)
            | Self::Recode(inner, _)
            | Self::UsesStatus(inner) => vec![inner],
        }
    }

    /// This flow and all that are inside it.
    pub fn walk(&self) -> Vec<&Self> {
        let mut found = Vec::new();
        let mut waiting = vec![self];
        while let Some(flow) = waiting.pop() {
            found.push(flow);
            waiting.extend(flow.parts().into_iter().rev());
        }
        found
    }

    /// Whether one of its parts is inside a loop.
    pub fn repeats(&self, part: &Self) -> bool {
        self.looped_parts().any(|looped| std::ptr::eq(looped, part))
    }

    pub fn has_pipe(&self) -> bool {
        self.walk().iter().any(|part| matches!(part, Self::Pipe { .. }))
    }

    pub fn repeats_step(&self, place: usize) -> bool {
        self.looped_parts()
            .any(|looped| matches!(looped, Self::Step(at) if *at == place))
    }

    fn looped_parts(&self) -> impl Iterator<Item = &Self> {
        let mut looped = Vec::new();
        let mut waiting = vec![self];
        while let Some(flow) = waiting.pop() {
            match flow {
                Self::Loop { .. } => looped.extend(flow.walk()),
                _ => waiting.extend(flow.parts()),
            }
        }
        looped.into_iter()
    }

    pub fn and(self, next: Self) -> Self {
        Self::And(Box::new(self), Box::new(next))
    }

    pub fn or(self, next: Self) -> Self {
        Self::Or(Box::new(self), Box::new(next))
    }

    pub fn subshell(self) -> Self {
        Self::Subshell(Box::new(self))
    }

    /// Runs this flow and takes no notice of its status.
    pub fn dropped(self) -> Self {
        Self::Recode(Box::new(self), 0)
    }

    /// Jumps with this flow's status, whatever that is.
    pub fn then_jump(self, jump: Jump) -> Self {
        self.and(Self::Jump(jump)).or(Self::Jump(jump))
    }
}

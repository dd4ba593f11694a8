//! A line, reduced to the steps that can fail and the flow of status between them.

mod args;
mod calls;
mod lower;
mod steering;
mod wrappers;

use crate::{
    policy::{Answer, Program},
    shell::syntax::Span,
};

#[derive(Debug, Default)]
pub struct Plan<'p> {
    pub steps: Vec<Step<'p>>,
    pub flow: Flow,
    /// The first thing in the line that is not modelled, and why.
    pub unmodelled: Option<(Span, &'static str)>,
    /// One command with no wrapper, redirection, assignment or path.
    pub is_simple: bool,
    pub is_powershell: bool,
    /// `set -x` writes to stderr.
    pub traces: bool,
    /// `time` writes to stderr.
    pub times: bool,
    /// It prints stored text, in which an error message is only data.
    pub shows_stored_text: bool,
}

impl<'p> Plan<'p> {
    /// Whether no complaint can be in stdout, so that error text there is only data.
    pub fn complains_only_on_stderr(&self) -> bool {
        let is_reader =
            |step: &Step<'_>| !matches!(step.role, Role::Unknown | Role::GiveUp(_)) && !step.redirects_stderr();
        self.unmodelled.is_none() && self.steps.iter().all(is_reader)
    }

    /// The program that most likely wrote a line of output, or with no line, that most likely failed.
    pub fn author_of(&self, line: &[u8]) -> Option<&Step<'p>> {
        let likelihood = |step: &&Step<'p>| {
            (
                step.signs(line),
                step.role == Role::Unknown,
                step.has_message_in(line),
                !step.is_shell(),
            )
        };
        self.steps
            .iter()
            .filter(|step| step.is_program())
            .max_by_key(likelihood)
    }
}

#[derive(Debug)]
pub struct Step<'p> {
    pub role: Role,
    /// The program's file name, with which its messages start.
    pub name: String,
    /// The program with its subcommand or script.
    pub label: String,
    pub last_operand: Option<String>,
    pub span: Span,
    pub program: Option<&'p Program>,
    pub answers: Vec<&'p Answer>,
    /// The statuses of failures that write to stderr.
    pub loud: Codes<'p>,
    /// The statuses of failures that may write nothing.
    pub silent: Codes<'p>,
    pub io: Io,
    /// `xargs` or the like runs it for each batch of operands.
    pub batched: bool,
    /// The line acts on its status, as a condition or by trying something else.
    pub tested: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A program whose failures the policy describes.
    Known,
    /// A program that may do anything.
    Unknown,
    /// A program that runs the next step.
    Wrapper,
    Redirection,
    /// It is not in the flow: bash gives up on more than one command when an expansion fails.
    Expansion,
    /// `exit` or `return` with a status other than 0: the line itself says that something is wrong.
    GiveUp(Option<u8>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codes<'p> {
    Any,
    /// Any but those of the step's answers.
    NotAnswers,
    Only(&'p [u8]),
}

impl Codes<'_> {
    pub const NONE: Self = Self::Only(&[]);
}

/// Where a file descriptor leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sink {
    Stdout,
    Stderr,
    /// Another command reads it.
    Pipe,
    File,
    /// Closed, or not known to be open.
    Closed,
}

/// Where descriptors 0 to 9 lead.
#[derive(Debug, Clone, Copy)]
pub struct Io([Sink; 10]);

impl Default for Io {
    fn default() -> Self {
        Self([Sink::Closed; 10])
            .with(0, Sink::Pipe)
            .with(1, Sink::Stdout)
            .with(2, Sink::Stderr)
    }
}

impl Io {
    pub fn get(self, fd: usize) -> Sink {
        self.0.get(fd).copied().unwrap_or(Sink::Closed)
    }

    pub fn with(mut self, fd: usize, sink: Sink) -> Self {
        if let Some(slot) = self.0.get_mut(fd) {
            *slot = sink;
        }
        self
    }
}

#[derive(Debug)]
pub enum Flow {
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
    Set {
        errexit: Option<bool>,
        pipefail: Option<bool>,
    },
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
    pub fn and(self, next: Self) -> Self {
        Self::And(Box::new(self), Box::new(next))
    }

    pub fn subshell(self) -> Self {
        Self::Subshell(Box::new(self))
    }

    pub fn dropped(self) -> Self {
        Self::Recode(Box::new(self), 0)
    }

    /// Jumps with this flow's status, whatever that is.
    pub fn then_jump(self, jump: Jump) -> Self {
        Self::Or(Box::new(self.and(Self::Jump(jump))), Box::new(Self::Jump(jump)))
    }
}

impl Step<'_> {
    /// A step of the shell's own, which says so when it fails.
    pub fn of_shell(role: Role, span: Span, io: Io) -> Self {
        let (name, label, answers) = Default::default();
        let (loud, silent) = (Codes::Any, Codes::NONE);
        Self {
            role,
            name,
            label,
            last_operand: None,
            span,
            program: None,
            answers,
            loud,
            silent,
            io,
            batched: false,
            tested: false,
        }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.role, Role::Known | Role::Unknown | Role::Wrapper)
    }

    /// Whether its messages are the shell's.
    pub fn is_shell(&self) -> bool {
        !self.is_program() || self.program.is_some_and(|program| program.facts.builtin)
    }

    /// Whether its stderr can end up in stdout, perhaps by way of a pipe or a file.
    pub fn redirects_stderr(&self) -> bool {
        self.io.get(2) != Sink::Stderr
    }

    /// Whether a text holds a line of the shape that the policy gives for this program's messages.
    pub fn has_message_in(&self, text: &[u8]) -> bool {
        self.program
            .and_then(|program| program.message.as_ref())
            .is_some_and(|shape| shape.is_match(text))
    }

    /// Whether a line starts as this program's own messages do: with its name or path, and a colon.
    pub fn signs(&self, line: &[u8]) -> bool {
        let path = line
            .split(|&byte| matches!(byte, b':' | b' ') || !byte.is_ascii())
            .next()
            .unwrap_or_default();
        let name = path.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        self.is_program()
            && name == self.name.as_bytes()
            && starts_with_colon(line.get(path.len()..).unwrap_or_default())
    }
}

/// Translations put a space before the colon, or use a full-width one.
pub fn starts_with_colon(text: &[u8]) -> bool {
    [":", " :", "\u{a0}:", "："]
        .iter()
        .any(|colon| text.starts_with(colon.as_bytes()))
}

//! One thing in a line that can fail: a program, a builtin, a redirection or an expansion.

use super::{
    Cut, ToolRun,
    io::{Io, Sink},
    plain_name,
};
use crate::{
    policy::{Answer, Program, Tool, format::ProgramFacts, matcher::Pattern},
    shell::syntax::Span,
};

#[derive(Debug)]
pub struct Step<'p> {
    pub role: Role,
    /// The file name of the program that really runs: `pytest` in `uv run pytest`.
    pub name: String,
    /// That program with its subcommand or script, such as `git log` or `npm run lint`.
    pub label: String,
    /// The file names of the launchers before it, outermost first.
    pub launchers: Vec<String>,
    /// Its name and arguments as typed, without quotes; or the target of a redirection.
    pub words: Vec<String>,
    /// The places among those of each launcher's name, and then of the program's.
    pub starts: Vec<usize>,
    pub last_operand: Option<String>,
    /// Where it runs, as a path from where the call began.
    pub folder: String,
    pub span: Span,
    pub program: Option<&'p Program>,
    pub tools: Vec<ToolRun<'p>>,
    pub cut: Cut,
    /// The rules that surely cover this call.
    pub answers: Vec<Meaning<'p>>,
    /// The rule for being cut off by the reader of its pipe, if that leaves none of its work undone.
    pub closed_pipe: Option<Meaning<'p>>,
    /// The statuses that it may give in silence and without failing, and that no rule explains.
    pub unexplained: Vec<Codes<'p>>,
    /// The statuses of failures that write to stderr.
    pub loud: Codes<'p>,
    /// The statuses of failures that may write nothing.
    pub silent: Codes<'p>,
    /// It may have had nothing to read, which counts as a silent failure.
    pub lacks_input: bool,
    /// It is there to change files, and not to keep a log.
    pub changes_files: bool,
    /// It signals every process whose command line matches its last operand.
    pub kills_by_line: bool,
    pub io: Io,
    /// `xargs` or the like runs it for each batch of operands.
    pub batched: bool,
}

/// What a status means for one call.
#[derive(Debug, Clone, Copy)]
pub struct Meaning<'p> {
    pub answer: &'p Answer,
    pub reason: &'p str,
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
    /// `exit` or `return` with a status other than 0, if that is known: the line itself says that something is wrong.
    GiveUp(Option<u8>),
}

/// A set of statuses other than 0.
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

impl<'p> Step<'p> {
    /// The described tools that its program is, without its launchers.
    pub fn own_tools(&self) -> impl Iterator<Item = &'p Tool> {
        self.tools.iter().filter(|run| !run.is_launcher).map(|run| run.tool)
    }

    pub fn run_of(&self, tool: &Tool) -> Option<&ToolRun<'p>> {
        self.tools.iter().find(|run| run.tool.is(tool))
    }

    /// Whether it may run any tool: it is a script, a program that nothing describes, or one such as `make`.
    pub fn may_run_any_tool(&self) -> bool {
        let is_described = self.own_tools().next().is_some();
        self.role == Role::Unknown && (!is_described || self.own_tools().any(|tool| tool.facts.runs_others))
    }

    pub fn runs_tests(&self) -> bool {
        self.own_tools().any(|tool| tool.facts.runs_tests)
    }

    /// The line with which its program ends every failure.
    pub fn last_word(&self) -> Option<&'p Pattern> {
        self.program?.last_word.as_ref()
    }

    /// Its answers, in a line that ended with this status.
    pub fn meanings(&self, status: u8) -> impl Iterator<Item = &Meaning<'p>> {
        let is_in_question = move |meaning: &&Meaning<'p>| meaning.answer.rule.exit_codes.contains(&status);
        self.answers
            .iter()
            .chain(self.closed_pipe.iter().filter(is_in_question))
    }

    /// Whether it can give this status without having failed.
    pub fn may_answer_with(&self, status: u8) -> bool {
        let is_listed = self
            .answers
            .iter()
            .any(|meaning| meaning.answer.rule.exit_codes.contains(&status));
        // Such as `ps -p`, which the facts about `ps` leave out because its status can be an answer.
        let is_left_out = self.role == Role::Unknown && self.has(|facts| facts.loud);
        is_listed || is_left_out || !self.unexplained.is_empty()
    }

    /// Whether any status of it but 0 comes with a message in the event.
    pub fn fails_only_aloud(&self) -> bool {
        let has_no_answer = self.answers.is_empty() && self.unexplained.is_empty();
        self.silent == Codes::NONE && has_no_answer && self.io.stderr().is_visible()
    }

    pub fn discards_stderr(&self) -> bool {
        matches!(self.io.stderr(), Sink::File | Sink::Closed)
    }

    /// Whether a flag makes its tool exit 0 whatever that finds.
    pub fn always_passes(&self) -> bool {
        self.tools.iter().any(|run| run.always_passes)
    }

    /// Its words up to its program: `uv run pytest`.
    pub fn command_words(&self) -> &[String] {
        let program = self.starts.last().copied().unwrap_or(0);
        self.words.get(..=program).unwrap_or_default()
    }

    /// The words after those.
    pub fn arguments(&self) -> &[String] {
        self.words.get(self.command_words().len()..).unwrap_or_default()
    }

    /// Whether it is a call of a command such as `git push -u`. Flags may stand anywhere, and the other words must
    /// be its first operands.
    pub fn is_called(&self, command: &str) -> bool {
        let mut wanted = command.split(' ');
        if !wanted
            .next()
            .is_some_and(|name| name == self.name || name == plain_name(&self.name))
        {
            return false;
        }
        let mut operands = self.arguments().iter().filter(|word| !word.starts_with('-'));
        wanted.all(|word| {
            if word.starts_with('-') {
                self.arguments()
                    .iter()
                    .any(|given| given.split('=').next() == Some(word))
            } else {
                operands.next().is_some_and(|given| given == word)
            }
        })
    }

    pub fn reads_pipe(&self) -> bool {
        self.io.stdin() == Sink::Pipe
    }

    pub fn is_program(&self) -> bool {
        matches!(self.role, Role::Known | Role::Unknown | Role::Wrapper)
    }

    /// Whether its messages are the shell's.
    pub fn is_shell(&self) -> bool {
        !self.is_program() || self.has(|facts| facts.builtin)
    }

    /// Whether a fact is stated of its program.
    pub fn has(&self, fact: fn(&ProgramFacts) -> bool) -> bool {
        self.program.is_some_and(|program| fact(&program.facts))
    }

    /// Whether its stderr can end up in stdout, perhaps by way of a pipe or a file.
    pub fn redirects_stderr(&self) -> bool {
        self.io.stderr() != Sink::Stderr
    }

    /// The names with which its messages can start: its own, and its launchers'.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.launchers)
    }

    /// Whether a text holds a line of the shape that the policy gives for this program's messages.
    pub fn has_message_in(&self, text: &[u8]) -> bool {
        let shape = self.program.and_then(|program| program.message.as_ref());
        shape.is_some_and(|shape| shape.is_match(text))
    }

    /// Whether a line starts as this program's own messages do: with its name or path, and a colon.
    pub fn signs(&self, line: &[u8]) -> bool {
        let Some(signer) = signer_of(line) else {
            return false;
        };
        self.is_program() && self.names().any(|name| name.as_bytes() == signer)
    }
}

/// `cat` in `/bin/cat: no such file`.
fn signer_of(line: &[u8]) -> Option<&[u8]> {
    let ends_path = |&byte: &u8| matches!(byte, b':' | b' ') || !byte.is_ascii();
    let (path, rest) = line.split_at(line.iter().position(ends_path)?);
    if !starts_with_colon(rest) {
        return None;
    }
    path.rsplit(|&byte| byte == b'/').next()
}

/// Translations put a space before the colon, or use a full-width one.
pub fn starts_with_colon(text: &[u8]) -> bool {
    [":", " :", "\u{a0}:", "："]
        .iter()
        .any(|colon| text.starts_with(colon.as_bytes()))
}

//! A line, reduced to the steps that can fail and the flow of status between them.
//!
//! `cd api && uv run pytest 2>&1 | tail` has three steps:
//!
//! | Step | Program | Folder | How it can fail | Its stderr |
//! |---|---|---|---|---|
//! | 0 | `cd` | | only with a message | the call's stderr |
//! | 1 | `pytest`, behind `uv run` | `api` | in any way, even in silence | the pipe |
//! | 2 | `tail` | `api` | only with a message | the call's stderr |
//!
//! Its flow is `And(0, Pipe(1, 2))`.

mod args;
mod call;
mod commands;
mod cuts;
mod facts;
mod fit;
mod flow;
mod folder;
mod givers;
mod input;
mod io;
mod launchers;
mod lower;
mod reached;
mod settings;
mod steering;
mod step;
mod stored;
mod tools;
mod wrappers;

pub(super) use args::{Args, Flag, Token, Tokens};
pub(super) use call::Call;
pub use cuts::{Cut, Seen};
pub use flow::{Flow, Jump};
pub(super) use input::files;
pub use io::Sink;
pub use launchers::plain_name;
pub(super) use launchers::{Launch, without_version};
pub use reached::Reached;
pub use settings::Setting;
pub use step::{Codes, Meaning, Role, Step, starts_with_colon};
pub use stored::StoredText;
pub use tools::ToolRun;

use super::syntax::{Node, Span};
use crate::{
    event::Shell,
    policy::{Machine, Policy, Tool},
};
use lower::{Context, Lowering};

#[derive(Debug)]
pub struct Plan<'p> {
    pub shell: Shell,
    pub(super) script: Node,
    pub steps: Vec<Step<'p>>,
    pub flow: Flow,
    settings: Vec<Setting>,
    /// The first thing in the line that is not modelled, and why.
    pub unmodelled: Option<(Span, &'static str)>,
    /// One command with no wrapper, redirection, assignment or path.
    pub is_simple: bool,
    /// `set -x` writes to stderr.
    pub traces: bool,
    /// `time` writes to stderr.
    pub times: bool,
    pub stored_text: StoredText,
    /// As with `cat log >&2`.
    pub has_stored_text_on_stderr: bool,
}

impl<'p> Plan<'p> {
    pub fn of(policy: &'p Policy, machine: Machine, line: &str) -> Self {
        Self::with_aliases(policy, machine, &[], line)
    }

    /// In a shell that runs these programs in place of the standard ones.
    pub fn with_aliases(policy: &'p Policy, machine: Machine, aliases: &[String], line: &str) -> Self {
        let shell = machine.shell;
        let mut lowering = Lowering::new(policy, machine);
        let table = &policy.builtin.rules.table;
        let described = aliases
            .iter()
            .filter_map(|name| table.program::<&str>(name, &[], machine));
        lowering.aliases = described
            .map(|(program, _)| program)
            .filter(|program| program.facts.stands_in_for.is_some())
            .collect();
        let script = match shell {
            // Bash's grammar is near enough to tell programs and folders, but there `\` is no escape.
            Shell::Pwsh => lowering.parser.line(&line.replace('\\', "/")),
            Shell::Bash | Shell::Zsh | Shell::Sh => lowering.parser.line(line),
        };
        let flow = lowering.node(&script, Context::default());

        let mut plan = Self { flow, ..lowering.plan };
        plan.is_simple = plan.is_lone_command(&script);
        plan.script = script;
        if shell == Shell::Pwsh && !plan.reads_alike_in_powershell(policy, line) {
            let why = "is PowerShell, where only a lone external program with plain words is explained";
            plan.unmodelled.get_or_insert((0..line.len(), why));
        }
        plan
    }

    /// For a shell that may have started with `pipefail` on.
    pub fn with_or_without_pipefail(mut self) -> Self {
        if self.flow.has_pipe() {
            let on = Flow::Set {
                errexit: None,
                pipefail: Some(true),
            };
            self.flow = Flow::Seq(vec![Flow::Choice(vec![on, Flow::default()]), self.flow]);
        }
        self
    }

    fn empty(shell: Shell) -> Self {
        Self {
            shell,
            script: Node::Seq(Vec::new()),
            steps: Vec::new(),
            flow: Flow::default(),
            settings: Vec::new(),
            unmodelled: None,
            is_simple: false,
            traces: false,
            times: false,
            stored_text: StoredText::None,
            has_stored_text_on_stderr: false,
        }
    }

    /// The steps that are programs or builtins, and not the shell's own doing.
    pub fn programs(&self) -> impl DoubleEndedIterator<Item = &Step<'p>> {
        self.steps.iter().filter(|step| step.is_program())
    }

    /// The described tools that its steps run, without those that only launch another program.
    pub fn tools(&self) -> Vec<&'p Tool> {
        self.steps.iter().flat_map(Step::own_tools).collect()
    }

    /// Whether a step is in a loop.
    pub fn repeats(&self, step: &Step<'p>) -> bool {
        let place = self.steps.iter().position(|other| std::ptr::eq(other, step));
        place.is_some_and(|place| self.flow.repeats_step(place))
    }

    pub fn last_run_of(&self, tool: &Tool) -> Option<&Step<'p>> {
        self.steps.iter().rfind(|step| step.run_of(tool).is_some())
    }

    /// Whether no complaint can be in stdout, so that error text there is only data.
    pub fn complains_only_on_stderr(&self) -> bool {
        let keeps_stdout_clean = |step: &Step<'_>| {
            let is_known = !matches!(step.role, Role::Unknown | Role::GiveUp(_));
            is_known && !step.redirects_stderr()
        };
        self.unmodelled.is_none() && self.steps.iter().all(keeps_stdout_clean)
    }

    /// The program that most likely wrote a line of output, or with no line, that most likely failed.
    pub fn author_of(&self, line: &[u8]) -> Option<&Step<'p>> {
        // The strongest sign comes first.
        self.programs().max_by_key(|step| {
            [
                step.signs(line),
                step.role == Role::Unknown,
                step.has_message_in(line),
                !step.is_shell(),
            ]
        })
    }

    fn is_lone_command(&self, script: &Node) -> bool {
        let Node::Seq(nodes) = script else {
            return false;
        };
        let [Node::Command(command)] = nodes.as_slice() else {
            return false;
        };
        let is_bare = command.assignments.is_empty() && command.redirects.is_empty();
        let has_plain_name = command.words.first().is_some_and(|name| !name.text.contains('/'));
        // A wrapped or substituted command starts further on.
        let runs_no_other = self.programs().all(|step| step.span.start == command.span.start);
        is_bare && has_plain_name && runs_no_other
    }

    fn reads_alike_in_powershell(&self, policy: &Policy, line: &str) -> bool {
        let is_external = |step: &Step<'_>| !step.is_shell() && !policy.builtin.is_powershell_alias(&step.name);
        let has_plain_words = line
            .trim()
            .chars()
            .all(|c| c.is_alphanumeric() || " _-./:=+".contains(c));
        self.is_simple && has_plain_words && self.steps.iter().all(is_external)
    }
}

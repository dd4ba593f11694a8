//! An event under examination. Whatever is costly to work out about it is worked out once, on first use.

use std::{borrow::Cow, cell::OnceCell};

use bstr::ByteSlice;

use super::hidden::may_drop_status;
use crate::{
    event::{Event, Shell, Stream, ToolError},
    limits::SCANNED_BYTES,
    policy::{Hit, Machine, Policy, Running},
    secrets::{Secrets, shape_of_arguments},
    shell::{Plan, Role, Seen, Shape, Sink, Step},
    text::{scannable, short_line},
};

/// Characters of a tool's or signal's name that a signature keeps.
pub(super) const NAME_CHARS: usize = 100;

pub struct Case<'e, 'p> {
    pub policy: &'p Policy,
    pub event: &'e Event,
    /// `None` if the tool is no shell.
    pub shell: Option<Shell>,
    /// An error that the tool gave as an ordinary result.
    error_in_result: Option<ToolError>,
    plan: OnceCell<Option<Plan<'p>>>,
    shape: OnceCell<Shape>,
    texts: OnceCell<Texts<'e>>,
    secrets: OnceCell<Secrets<'e, 'p>>,
    hits_at_zero: OnceCell<Vec<Hit<'p>>>,
}

/// An event's output as patterns see it. A tool error's message stands in for stderr.
pub(super) struct Texts<'e> {
    stderr: Cow<'e, [u8]>,
    stdout: Cow<'e, [u8]>,
}

impl<'e, 'p> Case<'e, 'p> {
    pub fn new(policy: &'p Policy, event: &'e Event) -> Self {
        let shell = event.shell.or_else(|| policy.builtin.shell_of_tool(&event.tool));
        Self {
            policy,
            event,
            shell,
            error_in_result: policy
                .builtin
                .tool_errors
                .error_in_result(event)
                .filter(|_| policy.settings.hidden_failures),
            plan: OnceCell::new(),
            shape: OnceCell::new(),
            texts: OnceCell::new(),
            secrets: OnceCell::new(),
            hits_at_zero: OnceCell::new(),
        }
    }

    pub(super) fn error(&self) -> Option<&ToolError> {
        self.event.error.as_ref().or(self.error_in_result.as_ref())
    }

    /// `None` if the call is no shell line.
    pub(super) fn plan(&self) -> Option<&Plan<'p>> {
        let make = || {
            let line = self.event.command.as_deref()?;
            let plan = Plan::with_aliases(self.policy, self.machine()?, &self.event.aliases, line);
            // A 0 is the same with it or without.
            let may_differ = self.event.maybe_pipefail && self.event.exit_code != Some(0);
            Some(if may_differ {
                plan.with_or_without_pipefail()
            } else {
                plan
            })
        };
        self.plan.get_or_init(make).as_ref()
    }

    fn machine(&self) -> Option<Machine> {
        Some(Machine {
            shell: self.shell?,
            userland: self.event.userland,
        })
    }

    /// The call without its values.
    pub(super) fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| match &self.event.command {
            Some(line) => self.shape_of_line(line),
            None => match self.event.parsed_arguments() {
                Some(arguments) => shape_of_arguments(&self.policy.builtin.previews, arguments),
                None => Shape::default(),
            },
        })
    }

    /// The command of a tool that is no known shell is read as bash would, which drops whatever bash cannot read.
    fn shape_of_line(&self, line: &str) -> Shape {
        let machine = self.machine().unwrap_or(Machine::USUAL);
        match self.plan() {
            Some(plan) => Shape::of_line(self.policy, machine, plan, line),
            None => Shape::of_line(self.policy, machine, &Plan::of(self.policy, machine, line), line),
        }
    }

    /// The command, or else the arguments as JSON, with all their values.
    pub(super) fn raw_call(&self) -> &str {
        let arguments = self.event.arguments.as_deref().map(|arguments| arguments.get());
        self.event.command.as_deref().or(arguments).unwrap_or_default()
    }

    /// What is marked as a secret in the call.
    fn secrets_of_call(&self) -> &Secrets<'e, 'p> {
        self.secrets.get_or_init(|| {
            let mut secrets = Secrets::new(self.policy, &self.event.workspace);
            secrets.learn(&scannable(self.raw_call().as_bytes()));
            secrets
        })
    }

    /// Whether some words of the call hold anything that it marks as a secret.
    pub(super) fn holds_secret(&self, words: &str) -> bool {
        self.secrets_of_call().mask_known(words) != words
    }

    /// The same, with the values that its shape dropped: all of the call that its output must not repeat.
    pub(super) fn secrets_for_output(&self) -> Secrets<'e, 'p> {
        let mut secrets = self.secrets_of_call().clone();
        secrets.learn_dropped(self.shape(), self.raw_call());
        secrets
    }

    /// The call's shape, less any word of it that the call marks as a secret.
    pub fn masked_shape(&self) -> String {
        self.secrets_of_call().mask_known(&self.shape().text)
    }

    /// Masks a text as the call's own output would be masked. `name` is shown even where it repeats a value.
    pub fn mask_as_output(&self, text: &str, name: &str) -> String {
        let mut secrets = self.secrets_for_output();
        let place = text.find(name).map(|start| start..start + name.len());
        secrets.mask(text.as_bytes(), place.as_slice()).whole()
    }

    pub(super) fn texts(&self) -> &Texts<'e> {
        self.texts.get_or_init(|| match self.error() {
            Some(error) => Texts::of_message(self.policy.builtin.tool_errors.message_of(error)),
            None => Texts::of_output(self.policy, self.event),
        })
    }

    /// The patterns that match the output, best first.
    pub(super) fn hits(&self, status: i64) -> impl Iterator<Item = Hit<'p>> {
        let texts = self.texts();
        let running = self.plan().map_or(Running::ANY, |plan| Running {
            known: plan.tools(),
            // Behind exit 0, the words of a tool that nothing in the line can have run are only data.
            may_be_more: status != 0 || plan.steps.iter().any(|step| step.role == Role::Unknown),
        });
        self.policy.hits(&texts.stderr, &texts.stdout, status, &running)
    }

    /// The patterns that match, of those that can prove a failure behind exit 0.
    pub(super) fn hits_at_zero(&self) -> &[Hit<'p>] {
        self.hits_at_zero.get_or_init(|| self.hits(0).collect())
    }

    /// Whether a line that can drop a status printed what looks like a failure, whatever account there is of that.
    pub(super) fn has_complaint(&self) -> bool {
        self.event.command.as_deref().is_some_and(may_drop_status) && !self.hits_at_zero().is_empty()
    }

    pub(super) fn has_whole_output(&self) -> bool {
        let size = self.event.stdout_or_output().len().max(self.event.stderr.len());
        !self.event.partial && size <= SCANNED_BYTES
    }

    /// How much is seen of a step's two streams.
    pub(super) fn seen_of(&self, step: &Step<'p>) -> Seen {
        self.seen_on(step, step.io.stdout())
            .min(self.seen_on(step, step.io.stderr()))
    }

    /// How much is seen of the stream that a step sends to `sink`.
    pub(super) fn seen_on(&self, step: &Step<'p>, sink: Sink) -> Seen {
        let lines = self.texts().stdout.lines().count();
        let left_by_pipe = self.plan().map_or(Seen::Pieces, |plan| plan.seen(step, sink, lines));
        let left_by_host = if self.has_whole_output() {
            Seen::Whole
        } else {
            Seen::Pieces
        };
        left_by_pipe.min(left_by_host)
    }

    /// The tool as signatures name it.
    pub(super) fn tool_name(&self) -> String {
        match self.shell {
            Some(shell) => shell.tool_name().into(),
            None => short_line(&self.event.tool, NAME_CHARS),
        }
    }
}

impl<'e> Texts<'e> {
    fn of_output(policy: &Policy, event: &'e Event) -> Self {
        let stdout = match event.stdout_or_output() {
            Cow::Borrowed(text) => scannable(text),
            Cow::Owned(text) => Cow::Owned(scannable(&text).into_owned()),
        };
        Self {
            stderr: policy.builtin.without_host_notices(scannable(&event.stderr)),
            stdout: policy.builtin.without_host_notices(stdout),
        }
    }

    fn of_message(message: Vec<u8>) -> Self {
        Self {
            stderr: Cow::Owned(scannable(&message).into_owned()),
            stdout: Cow::default(),
        }
    }

    pub fn get(&self, stream: Stream) -> &[u8] {
        match stream {
            Stream::Stderr => &self.stderr,
            Stream::Stdout => &self.stdout,
        }
    }

    pub fn both(&self) -> [&[u8]; 2] {
        [&self.stderr, &self.stdout]
    }

    /// Whether something is true of one stream or the other.
    pub fn either(&self, is_true: impl Fn(&[u8]) -> bool) -> bool {
        self.both().into_iter().any(is_true)
    }

    /// Stderr, unless it is blank.
    pub fn first_filled(&self) -> Stream {
        if self.stderr.trim_ascii().is_empty() {
            Stream::Stdout
        } else {
            Stream::Stderr
        }
    }
}

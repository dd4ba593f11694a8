//! An event under examination. Whatever is costly to work out about it is worked out once, on first use.

use std::{borrow::Cow, cell::OnceCell};

use crate::{
    event::{Event, Shell, Stream},
    policy::{Hit, Machine, Policy},
    secrets::{Secrets, shape_of_arguments},
    shell::{Plan, Shape},
    text::{scannable, short_line},
};

/// Characters of a tool's or signal's name that a signature keeps.
pub(super) const NAME_CHARS: usize = 100;

pub struct Case<'e, 'p> {
    pub policy: &'p Policy,
    pub event: &'e Event,
    /// `None` if the tool is no shell.
    pub shell: Option<Shell>,
    plan: OnceCell<Option<Plan<'p>>>,
    shape: OnceCell<Shape>,
    texts: OnceCell<Texts<'e>>,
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
            plan: OnceCell::new(),
            shape: OnceCell::new(),
            texts: OnceCell::new(),
        }
    }

    /// `None` if the call is no shell line.
    pub(super) fn plan(&self) -> Option<&Plan<'p>> {
        let make = || Some(Plan::of(self.policy, self.machine()?, self.event.command.as_deref()?));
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
    fn secrets_of_call(&self) -> Secrets<'_> {
        let mut secrets = Secrets::new(self.policy, &self.event.workspace);
        secrets.learn(&scannable(self.raw_call().as_bytes()));
        secrets
    }

    /// The same, with the values that its shape dropped: all of the call that its output must not repeat.
    pub(super) fn secrets_for_output(&self) -> Secrets<'_> {
        let mut secrets = self.secrets_of_call();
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
        self.texts.get_or_init(|| match &self.event.error {
            Some(error) => Texts::of_message(self.policy.builtin.message_of(error)),
            None => Texts::of_output(self.policy, self.event),
        })
    }

    /// The patterns that match the output, best first.
    pub(super) fn hits(&self, status: i64) -> impl Iterator<Item = Hit<'p>> {
        let texts = self.texts();
        self.policy.hits(&texts.stderr, &texts.stdout, status)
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

    /// Stderr, unless it is blank.
    pub fn first_filled(&self) -> Stream {
        if self.stderr.trim_ascii().is_empty() {
            Stream::Stdout
        } else {
            Stream::Stderr
        }
    }
}

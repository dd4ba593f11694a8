//! An event under examination. Whatever is costly to work out about it is worked out once, on first use.

use std::{borrow::Cow, cell::OnceCell};

use crate::{
    event::{Event, Shell, Stream},
    policy::{Hit, Machine, Policy},
    shell::Plan,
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
            texts: OnceCell::new(),
        }
    }

    /// `None` if the call is no shell line.
    pub(super) fn plan(&self) -> Option<&Plan<'p>> {
        let machine = Machine {
            shell: self.shell?,
            userland: self.event.userland,
        };
        let make = || Some(Plan::of(self.policy, machine, self.event.command.as_deref()?));
        self.plan.get_or_init(make).as_ref()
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

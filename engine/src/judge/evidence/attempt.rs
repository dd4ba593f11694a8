//! Describes a step by digests, so that a later one can be told to do the same job, in the same way or another.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    judge::Case,
    observation::{Attempt, Given, Key, Thing, VALUE_DIGESTS, digest, digest_of},
    policy::format::CountedPer,
    shell::{Plan, Role, Step, is_harmless_word, plain_name},
};

impl<'p> Case<'_, 'p> {
    pub(super) fn attempt_of(&self, plan: &Plan<'p>, step: &Step<'p>) -> Attempt {
        let given = self.given(step, step.arguments());
        let settings = plan.settings_for(step).map(|setting| setting.variable.as_str());
        let set_ups = self.set_ups_before(plan, step).flat_map(|earlier| &earlier.words);
        Attempt {
            job: digest(plain_name(&step.name)).wrapping_add(given.operands),
            given,
            command: self.digest_of_words(step.command_words().iter()),
            setup: digest_of(settings).wrapping_add(self.digest_of_words(set_ups)),
            folder: digest(&self.folder_of(step)),
        }
    }

    /// Some of a step's arguments. A flag such as `--prefix web` is its folder, and none of them.
    pub(super) fn given(&self, step: &Step<'p>, arguments: &[String]) -> Given {
        let folder_flags = step.program.map_or(&[][..], |program| &program.facts.folder_flags);
        let idle_flags = &self.policy.builtin.lore.remedies.idle_flags;
        let mut operands = Vec::new();
        let mut flags = Vec::new();
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            if folder_flags.contains(word) {
                words.next();
            } else if !word.starts_with('-') {
                operands.push(word);
            } else if !idle_flags.contains(word) {
                flags.push(word);
            }
        }
        Given {
            first_operand: self.digest_of_words(operands.first().copied().into_iter()),
            last_operand: self.digest_of_words(operands.last().copied().into_iter()),
            operands: self.digest_of_words(operands.into_iter()),
            flags: self.digest_of_words(flags.into_iter()),
        }
    }

    /// The same for two steps with the same words, set-up, folder and rights.
    pub(super) fn key_of_call(&self, plan: &Plan<'p>, step: &Step<'p>, attempt: &Attempt) -> Key {
        let call = self.key(Thing::Call(self.digest_of_words(step.words.iter())));
        let unsafe_programs = &self.policy.builtin.lore.remedies.unsafe_programs;
        let is_raised = plan
            .steps
            .iter()
            .any(|other| other.role == Role::Wrapper && unsafe_programs.contains(&other.name));
        [attempt.job, attempt.setup, attempt.folder, is_raised.into()]
            .into_iter()
            .fold(call, Key::with)
    }

    /// A tool that is given a file works again if it works on that file. Any other does with any arguments.
    pub(super) fn key_of_tool_call(&self, path: Option<&str>) -> Key {
        let command = self.event.command.as_deref().map_or(0, digest) % VALUE_DIGESTS;
        self.key(Thing::Call(digest_of([
            self.event.tool.as_str(),
            path.unwrap_or_default(),
        ])))
        .with(command)
    }

    /// What has passed when a step does: its command, and the tool that it most nearly is.
    /// A known program has no pass, since `cat` of one file says nothing of another.
    pub(super) fn passes_of(&self, step: &Step<'p>) -> Vec<Key> {
        if step.role != Role::Unknown {
            return Vec::new();
        }
        let runs = step
            .tools
            .iter()
            .filter(|run| !run.is_launcher && !run.tool.facts.runs_others);
        // `cargo test` is also the entry that all of cargo's commands share.
        let nearest = runs.min_by_key(|run| (Reverse(run.words), !run.tool.facts.runs_tests));
        let mut passes = vec![self.key_of_pass(&step.label, step).with(self.subcommand_of(step))];
        passes.extend(nearest.map(|run| self.key_of_pass(&run.tool.facts.id, step)));
        passes
    }

    /// A pass in one folder of a monorepo says nothing of another.
    pub(super) fn key_of_pass(&self, name: &str, step: &Step<'p>) -> Key {
        self.key(Thing::Pass(name)).with(digest(&self.folder_of(step)))
    }

    /// `ruff check` and `ruff format` have one label, and so have any two inline scripts.
    fn subcommand_of(&self, step: &Step<'p>) -> u64 {
        let first = step.arguments().iter().find(|word| !word.starts_with('-'));
        let is_telling =
            |word: &&String| self.policy.builtin.previews.is_common_word(word) || word.contains(char::is_whitespace);
        self.digest_of_words(first.filter(is_telling).into_iter())
    }

    /// The name that the shell looked up for a step, unless the line has changed where it looks.
    pub(super) fn program_on_path<'s>(&self, plan: &Plan<'p>, step: &'s Step<'p>) -> Option<&'s str> {
        let typed = step.words.first().filter(|word| !word.contains(['/', '$']))?;
        (!self.changes_path(plan, step)).then_some(typed)
    }

    pub(super) fn changes_path(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        let sets_path = plan.settings_for(step).any(|setting| setting.variable == "PATH");
        sets_path || self.set_ups_before(plan, step).next().is_some()
    }

    /// A repository in one folder says nothing of another.
    pub(super) fn key_of_category(&self, category: &str, step: &Step<'p>) -> Key {
        let key = self.key(Thing::Category(category));
        let lore = self.policy.builtin.lore.of(category);
        let folder = self.folder_of(step);
        if folder != "." && lore.is_some_and(|lore| lore.counted_per == CountedPer::Folder) {
            return key.with(digest(&folder));
        }
        key
    }

    /// From the workspace's root, or absolute.
    pub(super) fn folder_of(&self, step: &Step<'p>) -> String {
        if step.folder.is_empty() && self.event.cwd.is_none() {
            return ".".into();
        }
        self.event.whereabouts().resolve(&step.folder, "")
    }

    pub(super) fn is_set_up(&self, step: &Step<'p>) -> bool {
        let mut commands = self.policy.builtin.lore.remedies.set_ups.iter();
        commands.any(|command| step.is_called(command))
    }

    pub(super) fn set_ups_before<'a>(&self, plan: &'a Plan<'p>, step: &Step<'p>) -> impl Iterator<Item = &'a Step<'p>> {
        let earlier = plan.steps.iter().take_while(move |other| !std::ptr::eq(*other, step));
        earlier.filter(|other| self.is_set_up(other))
    }

    /// Words that may be secrets together add only a few bits.
    fn digest_of_words<'w>(&self, words: impl Iterator<Item = &'w String>) -> u64 {
        let (harmless, values): (Vec<&str>, Vec<&str>) =
            words.map(String::as_str).partition(|word| self.is_harmless(word));
        digest_of(harmless).wrapping_add(digest_of(values) % VALUE_DIGESTS)
    }

    fn is_harmless(&self, word: &str) -> bool {
        is_harmless_word(word, &self.policy.builtin.previews)
    }

    /// The file that a call of another tool names, as the workspace knows it.
    pub(in crate::judge) fn path_argument(&self) -> Option<String> {
        let keys = &self.policy.builtin.previews.path_keys;
        let arguments = self.argument_keys()?;
        let (_, path) = arguments
            .into_iter()
            .find(|(key, value)| keys.contains(key) && value.is_string())?;
        Some(self.event.whereabouts().resolve("", path.as_str()?))
    }

    /// An editor that is one tool with several commands can also just show a file.
    pub(super) fn only_views(&self) -> bool {
        self.argument_keys()
            .is_some_and(|arguments| arguments.get("command").is_some_and(|command| command == "view"))
    }

    fn argument_keys(&self) -> Option<Map<String, Value>> {
        Map::deserialize(self.event.parsed_arguments()?).ok()
    }
}

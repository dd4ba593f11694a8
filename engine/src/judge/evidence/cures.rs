//! Commands that the policy lists as cures, such as `pip install pytz`.

use bstr::ByteSlice;

use super::words::{is_package, without_version};
use crate::{
    event::Stream,
    judge::Case,
    observation::{Cure, Habitat, Key, Offer, Thing, digest},
    paths,
    policy::format::{CureRule, Lack},
    shell::{Plan, Step, plain_name},
};

/// Of a longer list of packages, only these first ones are taken note of.
const MOST_PACKAGES: usize = 32;
/// A longer list is no longer one remedy, and could spell a sentence.
const MOST_OFFERED: usize = 3;

/// A step that is a cure, taken apart.
struct CureCall<'a, 'p> {
    rule: &'p CureRule,
    /// Its subcommand and the flags that a remedy repeats.
    head: Vec<String>,
    operands: Vec<&'a String>,
    /// It has a flag with which it is never offered, such as another index.
    is_unusual: bool,
    /// It has a flag that nothing lists, and so may have installed elsewhere, or only said what it would do.
    is_in_doubt: bool,
}

impl<'p> Case<'_, 'p> {
    pub(super) fn cure_by(&self, plan: &Plan<'p>, step: &Step<'p>) -> Option<Cure> {
        let call = self.cure_call(step).filter(|_| !self.only_asks(step))?;
        let rule = call.rule;
        let habitat = Habitat {
            ecosystem: rule.ecosystem.clone(),
            is_isolated: rule.ecosystem.is_some() && self.chooses_environment(plan, step),
        };
        let reaches_path = rule.provides.contains(&Lack::Program) && !habitat.is_isolated;

        let mut provides = Vec::new();
        if !paths::is_absolute(&self.folder_of(step)) {
            let categories = rule.mends.iter().map(|category| self.key_of_category(category, step));
            let path = |file: &String| self.event.whereabouts().resolve(&step.folder, file);
            let files = rule.makes.iter().map(|file| self.key(Thing::Path(&path(file))));
            provides.extend(categories.chain(files).map(|key| (key, None)));
        }
        let packages = call.operands.iter().filter(|_| !call.is_in_doubt);
        for &package in packages.take(MOST_PACKAGES) {
            let offer = self.offer(plan, step, &call, &[package]);
            let keys = self.provided_by(rule, package, reaches_path).into_iter();
            provides.extend(keys.map(|key| (key, offer.clone())));
        }
        Some(Cure {
            provides,
            installs: !rule.provides.is_empty(),
            habitat,
            reaches_path,
            uses: step.names().map(|name| digest(plain_name(name))).collect(),
            offer: self.offer(plan, step, &call, &call.operands),
        })
    }

    /// Whether the output ends as this cure does when it has succeeded.
    pub(super) fn ends_as_cure(&self, step: &Step<'p>) -> bool {
        let Some(call) = self.cure_call(step) else {
            return false;
        };
        let last_line = self.texts().get(Stream::Stdout).trim_ascii().lines().next_back();
        last_line.is_some_and(|line| call.rule.last_lines.iter().any(|start| line.starts_with_str(start)))
    }

    /// Where the step that lacks a module looked for it. The line that names the module shows the language.
    pub(super) fn habitat_of(&self, plan: &Plan<'p>, step: &Step<'p>, module: &str) -> Habitat {
        let lines = self.texts().both().into_iter().flat_map(|text| text.lines());
        let mut naming = lines.filter(|line| line.contains_str(module));
        let ecosystem_of = |line: &[u8]| {
            let mut ecosystems = self.policy.builtin.lore.remedies.ecosystems.iter();
            let (name, _) = ecosystems.find(|(_, signs)| signs.iter().any(|sign| line.contains_str(sign)))?;
            Some(name.clone())
        };
        Habitat {
            ecosystem: naming.find_map(ecosystem_of),
            is_isolated: self.chooses_environment(plan, step),
        }
    }

    /// By a path, a set-up or a launcher. `python3 -m pip` is the same Python as `python3`.
    fn chooses_environment(&self, plan: &Plan<'p>, step: &Step<'p>) -> bool {
        let has_path = match step.command_words() {
            [typed] => self.policy.builtin.program_name(typed).contains('/'),
            [typed, flag, _] if flag.starts_with('-') => self.policy.builtin.program_name(typed).contains('/'),
            _ => return true,
        };
        has_path || self.changes_path(plan, step)
    }

    /// The cures that a step would have been, had it not failed.
    pub(super) fn cures_tried_by(&self, plan: &Plan<'p>, step: &Step<'p>) -> Vec<Key> {
        let offer = self.cure_by(plan, step).and_then(|cure| cure.offer);
        Vec::from_iter(offer.map(|offer| self.key(Thing::Cure(&offer.words))))
    }

    fn cure_call<'a>(&self, step: &'a Step<'p>) -> Option<CureCall<'a, 'p>> {
        let rules = self.policy.builtin.lore.cures_by(plain_name(&step.name)).iter();
        let fitting = rules.filter(|(command, _)| step.is_called(command));
        let (command, rule) = fitting.max_by_key(|(command, _)| command.len())?;

        let mut subcommand = command
            .split(' ')
            .skip(1)
            .filter(|word| !word.starts_with('-'))
            .peekable();
        let mut call = CureCall {
            rule,
            head: Vec::new(),
            operands: Vec::new(),
            is_unusual: false,
            is_in_doubt: false,
        };
        let unsafe_flags = &self.policy.builtin.lore.unsafe_flags;
        let mut words = step.arguments().iter();
        while let Some(word) = words.next() {
            let (flag, value) = word.split_once('=').unwrap_or((word, ""));
            if subcommand.next_if_eq(&word.as_str()).is_some() || rule.kept_flags.contains(word) {
                call.head.push(word.clone());
            } else if !word.starts_with('-') {
                call.operands.push(word);
            } else if rule.source_flags.iter().any(|known| known == flag) {
                call.is_unusual = true;
                if value.is_empty() {
                    words.next();
                }
            } else if !rule.idle_flags.contains(word) {
                call.is_unusual = true;
                // A flag that only gets past a safeguard still installs the package.
                call.is_in_doubt |= !unsafe_flags.is_match(word);
            }
        }
        let operands = step.arguments().iter().filter(|word| !word.starts_with('-'));
        let allowed = rule.min_operands.into()..=rule.max_operands.map_or(usize::MAX, usize::from);
        allowed.contains(&operands.count()).then_some(call)
    }

    fn provided_by(&self, rule: &CureRule, package: &str, reaches_path: bool) -> Vec<Key> {
        let package = without_version(package);
        let others = self.policy.builtin.lore.brought_by(package).iter().map(String::as_str);
        let mut keys = Vec::new();
        for name in others.chain([package]) {
            if reaches_path && (rule.programs.is_empty() || rule.programs.iter().any(|program| program == name)) {
                keys.push(self.key(Thing::Program(name)));
            }
            if rule.provides.contains(&Lack::Module) {
                keys.push(self.key(Thing::Module(name)));
            }
        }
        keys
    }

    /// The cure with only these of its operands.
    fn offer(&self, plan: &Plan<'p>, step: &Step<'p>, call: &CureCall<'_, 'p>, operands: &[&String]) -> Option<Offer> {
        // `-r` and `-e` belong to the operand after them, so a call with one is offered only whole.
        let is_whole = operands.len() == call.operands.len();
        let names_path = call
            .operands
            .iter()
            .any(|word| word.contains(['/', '.']) && !word.starts_with('@'));
        let has_bound_flag = names_path && call.head.iter().any(|word| word.starts_with('-'));
        let is_offerable = !has_bound_flag || (is_whole && operands.len() == 1);
        if call.is_unusual || call.rule.provides.is_empty() || !is_offerable {
            return None;
        }
        if operands.len() > MOST_OFFERED || !operands.iter().all(|word| is_package(word)) {
            return None;
        }
        let way = self.way_of(plan, step).filter(|way| way.hidden_variables.is_empty())?;
        let rest: Vec<String> = call.head.iter().chain(operands.iter().copied()).cloned().collect();
        let words = way.written(&format!("{} {}", way.command, self.offered(&rest)?));

        let mut relies_on = way.relies_on;
        relies_on.push(self.key(Thing::Cure(&words)));
        Some(Offer { words, relies_on })
    }
}

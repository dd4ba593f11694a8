//! Commands that the policy lists as cures, such as `pip install pytz`.

use super::words::{is_package, without_version};
use crate::{
    judge::Case,
    observation::{Cure, Key, Offer, Thing},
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
    /// It has a flag that the rule does not list, such as another index.
    is_unusual: bool,
}

impl<'p> Case<'_, 'p> {
    pub(super) fn cure_by(&self, plan: &Plan<'p>, step: &Step<'p>) -> Option<Cure> {
        let call = self.cure_call(step)?;
        let mut provides = Vec::new();
        for category in &call.rule.mends {
            provides.push((self.key(Thing::Category(category)), None));
        }
        // With another flag it may have installed them elsewhere, or only said what it would do.
        let packages = call
            .operands
            .iter()
            .filter(|_| !call.is_unusual || self.keeps_target(step));
        for &package in packages.take(MOST_PACKAGES) {
            let offer = self.offer(plan, step, &call, &[package]);
            let keys = self.provided_by(call.rule, package).into_iter();
            provides.extend(keys.map(|key| (key, offer.clone())));
        }
        Some(Cure {
            provides,
            installs: !call.rule.provides.is_empty(),
            offer: self.offer(plan, step, &call, &call.operands),
        })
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
        };
        for word in step.arguments() {
            if subcommand.next_if_eq(&word.as_str()).is_some() || rule.kept_flags.contains(word) {
                call.head.push(word.clone());
            } else if word.starts_with('-') {
                call.is_unusual |= !rule.idle_flags.contains(word);
            } else {
                call.operands.push(word);
            }
        }
        let operands = step.arguments().iter().filter(|word| !word.starts_with('-'));
        (operands.count() >= rule.min_operands.into()).then_some(call)
    }

    /// A flag that only gets past a safeguard still installs the package.
    fn keeps_target(&self, step: &Step<'p>) -> bool {
        let unsafe_flags = &self.policy.builtin.lore.unsafe_flags;
        step.words.iter().any(|word| unsafe_flags.is_match(word))
    }

    fn provided_by(&self, rule: &CureRule, package: &str) -> Vec<Key> {
        let package = without_version(package);
        let others = self.policy.builtin.lore.brought_by(package).iter().map(String::as_str);
        let mut keys = Vec::new();
        for name in others.chain([package]) {
            for lack in &rule.provides {
                match lack {
                    Lack::Program => keys.push(self.key(Thing::Program(name))),
                    Lack::Module => keys.push(self.key(Thing::Module(name))),
                    Lack::Path | Lack::Variable | Lack::Manifest => {}
                }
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

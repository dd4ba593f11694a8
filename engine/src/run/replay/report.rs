//! What a replay found.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use crate::{
    policy::Policy,
    verdict::{Digest, Outcome, Verdict},
};

/// Past this many names in a ranking, the rarer half is forgotten.
const KEPT_NAMES: usize = 20_000;

/// What a policy made of recorded events.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The policy that judged them.
    pub policy: Digest,
    /// The policy that it was compared with.
    pub against: Option<Digest>,
    /// How many events there were.
    pub events: usize,
    /// How many got each verdict.
    pub verdicts: BTreeMap<Outcome, usize>,
    /// How many of the failures were behind exit 0.
    pub hidden: usize,
    /// How many reminders would have been given.
    pub reminder_count: usize,
    /// How many verdicts the other policy changes.
    pub changed: usize,
    /// The commonest signatures.
    pub signatures: Vec<Ranked>,
    /// The signatures with the most reminders, each with its first.
    pub reminders: Vec<Ranked>,
    /// The commonest programs and statuses that no rule settles, each with a call.
    pub unknown: Vec<Ranked>,
    /// The user's rules that gave no verdict.
    pub unused_rules: Vec<String>,
    /// The built-in rules that gave no verdict.
    pub unused_builtin_rules: Vec<String>,
}

/// An entry of a ranking.
#[derive(Debug, Clone, Serialize)]
pub struct Ranked {
    /// What was counted.
    pub name: String,
    /// How often.
    pub count: usize,
    /// The first instance, where one helps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
}

#[derive(Debug, Default)]
pub struct Tally {
    verdicts: BTreeMap<Outcome, usize>,
    hidden: usize,
    reminder_count: usize,
    pub changed: usize,
    signatures: Ranking,
    reminders: Ranking,
    unknown: Ranking,
    fired: HashSet<(Outcome, String)>,
}

#[derive(Debug, Default)]
struct Ranking(HashMap<String, Ranked>);

impl Tally {
    pub fn add(&mut self, verdict: &Verdict) {
        *self.verdicts.entry(verdict.outcome).or_default() += 1;
        if verdict.hidden {
            self.hidden += 1;
        }
        if let Some(rule) = &verdict.rule {
            self.fired.insert((verdict.outcome, rule.clone()));
        }
        let Some(signature) = &verdict.signature else {
            return;
        };
        self.signatures.add(signature, None);
        if verdict.reminder.is_some() {
            self.reminder_count += 1;
            self.reminders.add(signature, verdict.reminder.clone());
        }
    }

    /// Notes an unknown result that a rule could settle.
    pub fn add_unknown(&mut self, name: &str, call: String) {
        self.unknown.add(name, Some(call));
    }

    pub fn report(&self, policy: &Policy, against: Option<Digest>, top: usize) -> Report {
        let mut verdicts = self.verdicts.clone();
        for outcome in [
            Outcome::Ok,
            Outcome::Benign,
            Outcome::Failure,
            Outcome::Ignored,
            Outcome::Unknown,
        ] {
            verdicts.entry(outcome).or_default();
        }
        Report {
            policy: policy.digest(),
            against,
            events: verdicts.values().sum(),
            verdicts,
            hidden: self.hidden,
            reminder_count: self.reminder_count,
            changed: self.changed,
            signatures: self.signatures.top(top),
            reminders: self.reminders.top(top),
            unknown: self.unknown.top(top),
            unused_rules: self.unused(policy, |is_builtin| !is_builtin),
            unused_builtin_rules: self.unused(policy, |is_builtin| is_builtin),
        }
    }

    /// The names of the rules that gave no verdict, each once.
    fn unused(&self, policy: &Policy, is_wanted: fn(bool) -> bool) -> Vec<String> {
        let answers = policy.answers().filter(|answer| is_wanted(answer.builtin));
        let failures = policy.failures().filter(|failure| is_wanted(failure.builtin));
        let answers = answers.map(|answer| (Outcome::Benign, &answer.rule.command));
        let failures = failures.map(|failure| (Outcome::Failure, &failure.rule.category));

        let mut known = self.fired.clone();
        let mut unused = Vec::new();
        for (outcome, name) in answers.chain(failures) {
            if known.insert((outcome, name.clone())) {
                unused.push(name.clone());
            }
        }
        unused
    }
}

impl Ranking {
    fn add(&mut self, name: &str, example: Option<String>) {
        if self.0.len() >= KEPT_NAMES {
            let commonest = self.top(KEPT_NAMES / 2);
            self.0 = commonest
                .into_iter()
                .map(|ranked| (ranked.name.clone(), ranked))
                .collect();
        }
        let ranked = self.0.entry(name.into()).or_insert_with(|| Ranked {
            name: name.into(),
            count: 0,
            example,
        });
        ranked.count += 1;
    }

    fn top(&self, most: usize) -> Vec<Ranked> {
        let mut ranked: Vec<_> = self.0.values().collect();
        ranked.sort_by_key(|ranked| (std::cmp::Reverse(ranked.count), &ranked.name));
        ranked.into_iter().take(most).cloned().collect()
    }
}

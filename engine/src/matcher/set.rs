//! Picks, in one pass over a text, the few patterns that could match it.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use aho_corasick::{Anchored, automaton::Automaton, dfa::DFA, nfa::contiguous::NFA};

use super::{
    Pattern,
    needles::{LONGEST, needles},
};

/// Up to this many needles, the faster and larger automaton is worth building.
const DFA_NEEDLES: usize = 2000;
const WARMED: usize = 500;

/// Patterns in order of precedence, each with a tag. Each runs alone, so that a slow one slows no other.
#[derive(Debug)]
pub struct PatternSet<T> {
    patterns: Vec<(Arc<Pattern>, T)>,
    filter: OnceLock<Filter>,
}

#[derive(Debug)]
struct Filter {
    finder: Option<Finder>,
    /// For each needle, the patterns that need it.
    owners: Vec<Vec<usize>>,
    always: Vec<usize>,
}

#[derive(Debug)]
enum Finder {
    Fast(DFA),
    Small(NFA),
}

impl<T> FromIterator<(Arc<Pattern>, T)> for PatternSet<T> {
    fn from_iter<I: IntoIterator<Item = (Arc<Pattern>, T)>>(patterns: I) -> Self {
        Self { patterns: patterns.into_iter().collect(), filter: OnceLock::new() }
    }
}

impl<T> PatternSet<T> {
    pub fn len(&self) -> usize {
        self.patterns.len()
    }

    /// The patterns that could match, in order. All others cannot.
    pub fn candidates<'s>(&'s self, text: &[u8]) -> impl Iterator<Item = (&'s Pattern, &'s T)> + use<'s, T> {
        let chosen = if text.is_empty() || self.patterns.is_empty() { Vec::new() } else { self.filter().choose(text) };
        chosen.into_iter().filter_map(|at| self.patterns.get(at)).map(|(pattern, tag)| (&**pattern, tag))
    }

    /// Does now what the first searches would have to do. Past the first few hundred, regexes are left for later.
    pub fn warm(&self) {
        self.filter();
        self.patterns.iter().take(WARMED).for_each(|(pattern, _)| pattern.warm());
    }

    fn filter(&self) -> &Filter {
        self.filter.get_or_init(|| Filter::new(self.patterns.iter().map(|(pattern, _)| &**pattern)))
    }
}

impl Filter {
    fn new<'p>(patterns: impl ExactSizeIterator<Item = &'p Pattern>) -> Self {
        let (all, mut always) = (0..patterns.len(), Vec::new());
        let mut owners = BTreeMap::<Vec<u8>, Vec<usize>>::new();
        for (at, pattern) in patterns.enumerate() {
            let found = pattern.parse().ok().and_then(|hir| needles(&hir));
            always.extend(found.is_none().then_some(at));
            for needle in found.into_iter().flatten() {
                owners.entry(needle.to_ascii_lowercase()).or_default().push(at);
            }
        }
        let finder = match owners.len() <= DFA_NEEDLES {
            true => DFA::builder().ascii_case_insensitive(true).prefilter(false).build(owners.keys()).map(Finder::Fast),
            false => {
                NFA::builder().ascii_case_insensitive(true).prefilter(false).build(owners.keys()).map(Finder::Small)
            }
        };
        let always = if finder.is_ok() { always } else { all.collect() };
        Self { finder: finder.ok(), owners: owners.into_values().collect(), always }
    }

    fn choose(&self, text: &[u8]) -> Vec<usize> {
        let mut chosen = self.always.clone();
        let mut unseen = vec![true; self.owners.len()];
        let found = |needle: usize| {
            if unseen.get_mut(needle).is_some_and(std::mem::take) {
                chosen.extend(self.owners.get(needle).into_iter().flatten());
            }
        };
        match &self.finder {
            Some(Finder::Fast(automaton)) => find_all(automaton, text, found),
            Some(Finder::Small(automaton)) => find_all(automaton, text, found),
            None => {}
        }
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }
}

/// Each step of an automaton waits for the one before, so four overlapping parts of the text are walked abreast.
fn find_all(automaton: &impl Automaton, text: &[u8], mut found: impl FnMut(usize)) {
    let Ok(start) = automaton.start_state(Anchored::No) else { return };
    let length = (text.len().div_ceil(4) + LONGEST).min(text.len());
    let [a, b, c, d] = [0, 1, 2, 3].map(|part| {
        let from = (part * text.len().div_ceil(4)).min(text.len() - length);
        text.get(from..from + length).unwrap_or_default()
    });
    let mut states = [start; 4];
    for (((a, b), c), d) in a.iter().zip(b).zip(c).zip(d) {
        for (state, &byte) in states.iter_mut().zip([a, b, c, d]) {
            *state = automaton.next_state(Anchored::No, *state, byte);
        }
        if states.iter().any(|&state| automaton.is_special(state)) {
            for state in states.into_iter().filter(|&state| automaton.is_match(state)) {
                (0..automaton.match_len(state)).for_each(|at| found(automaton.match_pattern(state, at).as_usize()));
            }
        }
    }
}

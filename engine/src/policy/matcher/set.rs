//! Picks, in one pass over a text, the few patterns that could match it.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use aho_corasick::{Anchored, automaton::Automaton, dfa::DFA, nfa::contiguous::NFA};

use super::{
    Pattern,
    needles::{LONGEST, Needle, needles},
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
    /// Each needle, with the patterns that need it.
    owners: Vec<(Needle, Vec<usize>)>,
    always: Vec<usize>,
}

#[derive(Debug)]
enum Finder {
    Fast(DFA),
    Small(NFA),
}

impl<T> FromIterator<(Arc<Pattern>, T)> for PatternSet<T> {
    fn from_iter<I: IntoIterator<Item = (Arc<Pattern>, T)>>(patterns: I) -> Self {
        Self {
            patterns: patterns.into_iter().collect(),
            filter: OnceLock::new(),
        }
    }
}

impl<T> PatternSet<T> {
    pub fn len(&self) -> usize {
        self.patterns.len()
    }

    /// The patterns that could match, in order. All others cannot.
    pub fn candidates<'s>(&'s self, text: &[u8]) -> impl Iterator<Item = (&'s Pattern, &'s T)> + use<'s, T> {
        let chosen = if text.is_empty() || self.patterns.is_empty() {
            Vec::new()
        } else {
            self.filter().choose(text)
        };
        chosen
            .into_iter()
            .filter_map(|at| self.patterns.get(at))
            .map(|(pattern, tag)| (&**pattern, tag))
    }

    /// Does now what the first searches would have to do. Past the first few hundred, regexes are left for later.
    pub fn warm(&self) {
        self.filter();
        self.patterns
            .iter()
            .take(WARMED)
            .for_each(|(pattern, _)| pattern.warm());
    }

    fn filter(&self) -> &Filter {
        self.filter
            .get_or_init(|| Filter::new(self.patterns.iter().map(|(pattern, _)| &**pattern)))
    }
}

impl Filter {
    fn new<'p>(patterns: impl ExactSizeIterator<Item = &'p Pattern>) -> Self {
        let (all, mut always) = (0..patterns.len(), Vec::new());
        let mut owners = BTreeMap::<Needle, Vec<usize>>::new();
        for (at, pattern) in patterns.enumerate() {
            let found = pattern.parse().ok().and_then(|hir| needles(&hir));
            always.extend(found.is_none().then_some(at));
            for needle in found.into_iter().flatten() {
                owners.entry(needle).or_default().push(at);
            }
        }
        let texts = owners.keys().map(|needle| &needle.text);
        let finder = match owners.len() <= DFA_NEEDLES {
            true => DFA::builder()
                .ascii_case_insensitive(true)
                .prefilter(false)
                .build(texts)
                .map(Finder::Fast),
            false => NFA::builder()
                .ascii_case_insensitive(true)
                .prefilter(false)
                .build(texts)
                .map(Finder::Small),
        };
        let always = if finder.is_ok() { always } else { all.collect() };
        Self {
            finder: finder.ok(),
            owners: owners.into_iter().collect(),
            always,
        }
    }

    fn choose(&self, text: &[u8]) -> Vec<usize> {
        let mut chosen = self.always.clone();
        let mut unseen = vec![true; self.owners.len()];
        let found = |at: usize, end: usize| {
            if let (Some((needle, owners)), Some(unseen @ true)) = (self.owners.get(at), unseen.get_mut(at))
                && needle.ends(text.get(..end).unwrap_or_default())
            {
                *unseen = false;
                chosen.extend(owners);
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

/// Gives each needle that is found, with where it ends. Each step of an automaton waits for the one before, so four
/// overlapping parts of the text are walked abreast.
fn find_all(automaton: &impl Automaton, text: &[u8], mut found: impl FnMut(usize, usize)) {
    let Ok(start) = automaton.start_state(Anchored::No) else {
        return;
    };
    let mut report = |state, end| {
        if automaton.is_match(state) {
            (0..automaton.match_len(state)).for_each(|at| found(automaton.match_pattern(state, at).as_usize(), end));
        }
    };
    let length = (text.len().div_ceil(4) + LONGEST).min(text.len());
    let starts = [0, 1, 2, 3].map(|part| (part * text.len().div_ceil(4)).min(text.len() - length));
    let [a, b, c, d] = starts.map(|from| text.get(from..from + length).unwrap_or_default());
    let at_line_start = automaton.next_state(Anchored::No, start, b'\n');
    report(at_line_start, 0);
    let mut states = [at_line_start, start, start, start];
    for (walked, (((a, b), c), d)) in a.iter().zip(b).zip(c).zip(d).enumerate() {
        for (state, &byte) in states.iter_mut().zip([a, b, c, d]) {
            *state = automaton.next_state(Anchored::No, *state, byte);
        }
        if states.iter().any(|&state| automaton.is_special(state)) {
            states
                .into_iter()
                .zip(starts)
                .for_each(|(state, from)| report(state, from + walked + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::matcher::Dialect;

    #[test]
    fn no_pattern_that_matches_is_left_out() {
        const PIECES: &[&str] = &[
            "a",
            "B",
            "ab",
            "Ab",
            "错",
            "\\n",
            "^",
            "$",
            "\\b",
            ".",
            "[aA]",
            "a?",
            "b+",
            "(?i:aB)",
            "(a|Bb)",
            "(?:^a|b)",
            "(?<x>ba)*",
            "(?:a|)",
            "aaaaaaaaaaaaaaaaaab",
        ];
        const LETTERS: &[&str] = &["a", "A", "b", "B", "错", "\n", " ", "aaaaaaaaaaaaaaaaaa"];
        let mut rng = fastrand::Rng::with_seed(5);
        let mut pick = |from: &[&str], most| {
            (0..rng.usize(1..most))
                .map(|_| from[rng.usize(..from.len())])
                .collect::<String>()
        };
        let patterns: Vec<_> = (0..300)
            .map(|_| Arc::new(Pattern::new(&pick(PIECES, 5), Dialect::Bytes)))
            .collect();
        let set: PatternSet<usize> = patterns.iter().cloned().zip(0..).collect();
        for _ in 0..400 {
            let text = pick(LETTERS, 30);
            let chosen: Vec<_> = set.candidates(text.as_bytes()).map(|(_, at)| *at).collect();
            for (at, pattern) in patterns.iter().enumerate() {
                assert!(
                    chosen.contains(&at) || !pattern.is_match(&text),
                    "{pattern:?} in {text:?}"
                );
            }
        }
    }
}

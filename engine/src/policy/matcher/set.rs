//! Picks, in one pass over a text, the few patterns that could match it.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{
    Pattern,
    needles::{Needle, needles},
    search::Searcher,
};

/// How many of a set's regexes are compiled ahead of need.
const WARMED: usize = 500;

/// Patterns in order of precedence, each with a tag. Each runs alone, so that a slow one slows no other.
#[derive(Debug)]
pub struct PatternSet<T> {
    patterns: Vec<(Arc<Pattern>, T)>,
    filter: OnceLock<Filter>,
}

/// Knows patterns by their positions in the set.
#[derive(Debug)]
struct Filter {
    /// `None` if it could not be built. Every pattern is then in `always`.
    searcher: Option<Searcher>,
    /// Each needle, in the searcher's order, with the patterns that have it.
    needles: Vec<(Needle, Vec<usize>)>,
    /// The patterns that no needle can rule out.
    always: Vec<usize>,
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
            .filter_map(|position| self.patterns.get(position))
            .map(|(pattern, tag)| (pattern.as_ref(), tag))
    }

    /// Does now what the first searches would have to do. Past the first few hundred, regexes are left for later.
    pub fn warm(&self) {
        self.filter();
        for (pattern, _) in self.patterns.iter().take(WARMED) {
            pattern.warm();
        }
    }

    fn filter(&self) -> &Filter {
        let patterns = self.patterns.iter().map(|(pattern, _)| pattern.as_ref());
        self.filter.get_or_init(|| Filter::new(patterns))
    }
}

impl Filter {
    fn new<'p>(patterns: impl ExactSizeIterator<Item = &'p Pattern>) -> Self {
        let count = patterns.len();
        let mut always = Vec::new();
        let mut owners = BTreeMap::<Needle, Vec<usize>>::new();
        for (position, pattern) in patterns.enumerate() {
            let Some(needles) = pattern.parse().ok().and_then(|hir| needles(&hir)) else {
                always.push(position);
                continue;
            };
            for needle in needles {
                owners.entry(needle).or_default().push(position);
            }
        }
        let searcher = Searcher::new(owners.keys());
        if searcher.is_none() {
            always = (0..count).collect();
        }
        Self {
            searcher,
            needles: owners.into_iter().collect(),
            always,
        }
    }

    fn choose(&self, text: &[u8]) -> Vec<usize> {
        let mut chosen = self.always.clone();
        let Some(searcher) = &self.searcher else {
            return chosen;
        };
        // A needle is taken out once it is found, so that finding it again costs nothing.
        let mut unseen: Vec<_> = self.needles.iter().map(Some).collect();
        searcher.find_all(text, |found| {
            let Some(slot) = unseen.get_mut(found.needle) else {
                return;
            };
            let text_so_far = text.get(..found.end).unwrap_or_default();
            if let Some((needle, owners)) = slot
                && needle.has_right_case_in(text_so_far)
            {
                chosen.extend(owners);
                *slot = None;
            }
        });
        chosen.sort_unstable();
        chosen.dedup();
        chosen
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

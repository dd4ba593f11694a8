//! Picks, in one pass over a text, the few patterns that could match it.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use bstr::ByteSlice;

use super::{Pattern, needles::Needle, search::Searcher};

/// How many of a set's regexes are compiled ahead of need.
const WARMED: usize = 1000;

/// Patterns in order of precedence, each with a tag. Each runs alone, so that a slow one slows no other.
#[derive(Debug)]
pub struct PatternSet<T> {
    patterns: Vec<(Arc<Pattern>, T)>,
    filter: OnceLock<Filter>,
}

/// Building the searcher takes about as long as looking for each needle in this much text, which one call rarely has.
const BYTES_WITHOUT_SEARCHER: usize = 64 << 10;
/// What a search costs besides its text.
const BYTES_FOR_EACH_SEARCH: usize = 256;

/// Knows patterns by their positions in the set.
#[derive(Debug)]
struct Filter {
    /// `None` if it could not be built.
    searcher: OnceLock<Option<Searcher>>,
    bytes_searched: AtomicUsize,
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

    /// Does now what the first searches would have to do. Past the first thousand, regexes are left for later.
    pub fn warm(&self) {
        self.filter().searcher();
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
    fn new<'p>(patterns: impl Iterator<Item = &'p Pattern>) -> Self {
        let mut always = Vec::new();
        let mut owners = BTreeMap::<Needle, Vec<usize>>::new();
        for (position, pattern) in patterns.enumerate() {
            let Some(needles) = pattern.needles() else {
                always.push(position);
                continue;
            };
            for needle in needles {
                owners.entry(needle).or_default().push(position);
            }
        }
        Self {
            searcher: OnceLock::new(),
            bytes_searched: AtomicUsize::new(0),
            needles: owners.into_iter().collect(),
            always,
        }
    }

    fn searcher(&self) -> Option<&Searcher> {
        let build = || Searcher::new(self.needles.iter().map(|(needle, _)| needle));
        self.searcher.get_or_init(build).as_ref()
    }

    fn is_searcher_worthwhile(&self, text: &[u8]) -> bool {
        let cost = text.len() + BYTES_FOR_EACH_SEARCH;
        self.searcher.get().is_some() || self.bytes_searched.fetch_add(cost, Relaxed) + cost > BYTES_WITHOUT_SEARCHER
    }

    fn choose(&self, text: &[u8]) -> Vec<usize> {
        let mut chosen = self.always.clone();
        if self.is_searcher_worthwhile(text)
            && let Some(searcher) = self.searcher()
        {
            self.search_at_once(searcher, text, &mut chosen);
        } else {
            self.search_one_by_one(text, &mut chosen);
        }
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    fn search_at_once(&self, searcher: &Searcher, text: &[u8], chosen: &mut Vec<usize>) {
        // Finding a needle again then costs nothing.
        let mut is_seen = vec![false; self.needles.len()];
        searcher.find_all(text, |found| {
            if let Some(is_seen @ false) = is_seen.get_mut(found.needle)
                && let Some((needle, owners)) = self.needles.get(found.needle)
                && needle.has_right_case_in(text.get(..found.end).unwrap_or_default())
            {
                chosen.extend(owners);
                *is_seen = true;
            }
        });
    }

    fn search_one_by_one(&self, text: &[u8], chosen: &mut Vec<usize>) {
        let as_written = [b"\n", text].concat();
        let in_lower_case = as_written.to_ascii_lowercase();
        for (needle, owners) in &self.needles {
            let is_found = if needle.any_case {
                in_lower_case.contains_str(needle.text.to_ascii_lowercase())
            } else {
                as_written.contains_str(&needle.text)
            };
            if is_found {
                chosen.extend(owners);
            }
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

//! Picks, in one pass over a text, the few patterns that could match it.

use std::sync::{Arc, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::{Pattern, needles::needles};

/// Up to this many needles, the faster and larger automaton is worth building.
const DFA_NEEDLES: usize = 2000;

/// Patterns in order of precedence, each with a tag. Each runs alone, so that a slow one slows no other.
#[derive(Debug)]
pub struct PatternSet<T> {
    patterns: Vec<(Arc<Pattern>, T)>,
    filter: OnceLock<Filter>,
}

#[derive(Debug, Default)]
struct Filter {
    automaton: Option<AhoCorasick>,
    /// For each needle, the patterns that need it.
    owners: Vec<Vec<usize>>,
    always: Vec<usize>,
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
        let chosen = if text.is_empty() { Vec::new() } else { self.filter().choose(text) };
        chosen.into_iter().filter_map(|at| self.patterns.get(at)).map(|(pattern, tag)| (&**pattern, tag))
    }

    fn filter(&self) -> &Filter {
        self.filter.get_or_init(|| {
            let mut owners = std::collections::BTreeMap::<Vec<u8>, Vec<usize>>::new();
            let mut always = Vec::new();
            for (at, (pattern, _)) in self.patterns.iter().enumerate() {
                let found = pattern.parse().ok().and_then(|hir| needles(&hir));
                always.extend(found.is_none().then_some(at));
                for needle in found.into_iter().flatten() {
                    owners.entry(needle.to_ascii_lowercase()).or_default().push(at);
                }
            }
            let kind = if owners.len() <= DFA_NEEDLES { AhoCorasickKind::DFA } else { AhoCorasickKind::ContiguousNFA };
            match AhoCorasick::builder().ascii_case_insensitive(true).kind(Some(kind)).build(owners.keys()) {
                Ok(automaton) => Filter { automaton: Some(automaton), owners: owners.into_values().collect(), always },
                Err(_) => Filter { always: (0..self.patterns.len()).collect(), ..Filter::default() },
            }
        })
    }
}

impl Filter {
    fn choose(&self, text: &[u8]) -> Vec<usize> {
        let mut chosen = self.always.clone();
        let mut unseen = vec![true; self.owners.len()];
        for found in self.automaton.iter().flat_map(|automaton| automaton.find_overlapping_iter(text)) {
            let needle = found.pattern().as_usize();
            if unseen.get_mut(needle).is_some_and(std::mem::take) {
                chosen.extend(self.owners.get(needle).into_iter().flatten());
            }
        }
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }
}

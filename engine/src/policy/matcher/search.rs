//! Finds every needle in a text, in any ASCII letter case.

use aho_corasick::{
    Anchored,
    automaton::{Automaton, StateID},
    dfa::DFA,
    nfa::contiguous::NFA,
};

use super::needles::{LONGEST, Needle};

/// Up to this many needles, the faster and larger automaton is worth building.
const DFA_NEEDLES: usize = 2000;
/// The parts of a text that are walked abreast.
const LANES: usize = 4;

#[derive(Debug)]
pub enum Searcher {
    Fast(DFA),
    Small(NFA),
}

pub struct Found {
    /// Its position among the searcher's needles.
    pub needle: usize,
    /// Where in the text it ends.
    pub end: usize,
}

impl Searcher {
    pub fn new<'n>(needles: impl ExactSizeIterator<Item = &'n Needle>) -> Option<Self> {
        let texts = needles.map(|needle| &needle.text);
        if texts.len() <= DFA_NEEDLES {
            let built = DFA::builder()
                .ascii_case_insensitive(true)
                .prefilter(false)
                .build(texts);
            built.ok().map(Self::Fast)
        } else {
            let built = NFA::builder()
                .ascii_case_insensitive(true)
                .prefilter(false)
                .build(texts);
            built.ok().map(Self::Small)
        }
    }

    /// Reports in no order, and may report a place twice. The text counts as starting after a `\n`.
    pub fn find_all(&self, text: &[u8], report: impl FnMut(Found)) {
        match self {
            Self::Fast(automaton) => walk(automaton, text, report),
            Self::Small(automaton) => walk(automaton, text, report),
        }
    }
}

/// Each step of an automaton waits for the memory read of the step before. So the text is cut into lanes, which are
/// walked abreast and wait together. With the built-in patterns on real output, the library's own overlapping iterator
/// takes at least twice as long.
fn walk(automaton: &impl Automaton, text: &[u8], mut report: impl FnMut(Found)) {
    let Ok(start) = automaton.start_state(Anchored::No) else {
        return;
    };

    // Lanes overlap by the longest needle, so that none is lost at a cut. All have one length.
    let stride = text.len().div_ceil(LANES);
    let length = (stride + LONGEST).min(text.len());
    let last_offset = text.len() - length;
    let offsets: [usize; LANES] = std::array::from_fn(|lane| (lane * stride).min(last_offset));
    let mut lanes = offsets.map(|offset| text.get(offset..offset + length).unwrap_or_default());

    let mut report_matches = |state, end| {
        if !automaton.is_match(state) {
            return;
        }
        for nth in 0..automaton.match_len(state) {
            let needle = automaton.match_pattern(state, nth).as_usize();
            report(Found { needle, end });
        }
    };
    let at_line_start = automaton.next_state(Anchored::No, start, b'\n');
    report_matches(at_line_start, 0);

    let mut states = [at_line_start, start, start, start];
    let mut walked = 0;
    while let Some(steps) = walk_to_next_match(automaton, &mut states, lanes) {
        walked += steps;
        lanes = lanes.map(|lane| lane.get(steps..).unwrap_or_default());
        for (state, offset) in states.into_iter().zip(offsets) {
            report_matches(state, offset + walked);
        }
    }
}

/// Steps all lanes until one of them may have matched, and says how many steps that took. `None` at their end.
///
/// In one function with the reporting, this loop was up to half as slow again, depending on the build.
#[inline(never)]
fn walk_to_next_match(
    automaton: &impl Automaton,
    states: &mut [StateID; LANES],
    lanes: [&[u8]; LANES],
) -> Option<usize> {
    let [a, b, c, d] = lanes;
    let abreast = a.iter().zip(b).zip(c).zip(d);
    let mut current = *states;
    for (at, (((a, b), c), d)) in abreast.enumerate() {
        for (state, &byte) in current.iter_mut().zip([a, b, c, d]) {
            *state = automaton.next_state(Anchored::No, *state, byte);
        }
        if current.iter().any(|&state| automaton.is_special(state)) {
            *states = current;
            return Some(at + 1);
        }
    }
    None
}

//! Keeps secrets out of what is stored or shown.
//!
//! A call is reduced to its [`Shape`](crate::shell::Shape), which has no values. Output has no grammar to go by, so
//! it is masked:
//!
//! | What is masked | Example | Found by |
//! |---|---|---|
//! | what a label marks, or a known form | `password: hunter2`, `ghp_…` | `redact` in the policy |
//! | what looks random | `nshdhw7QFbGaDKCD2H3EGG` | [`randomness`] |
//! | either of those, repeated anywhere in the event | `no user hunter2` | [`Secrets`] |
//! | a value that the shape dropped, repeated | `mysql -ptulip`, then `bad: tulip` | [`values`] |

mod arguments;
mod marks;
mod masked;
mod randomness;
mod values;

use std::{collections::BTreeSet, ops::Range};

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
pub use arguments::shape_of_arguments;
use bstr::ByteSlice;
pub use masked::Masked;

use crate::{policy::Policy, shell::Shape};

/// A shorter value would be found all over.
const SHORTEST: usize = 4;
/// A value of this length counts inside a longer word too.
const UNMISTAKABLE: usize = 8;
const LONGEST: usize = 4096;
/// Of an event's secrets, and of its call's values, this many are looked for where they are repeated.
const REMEMBERED: usize = 1000;

impl Policy {
    /// The text with its secrets masked.
    pub fn redact(&self, text: &str) -> String {
        Secrets::new(self, "").mask(text.as_bytes(), &[]).whole()
    }
}

/// What must not be repeated of one event.
#[derive(Clone)]
pub struct Secrets<'e, 'p> {
    policy: &'p Policy,
    /// Its path is stored anyway, however random a part of it looks.
    workspace: &'e str,
    /// Marked as secrets by a label, a form or their randomness.
    marked: BTreeSet<Vec<u8>>,
    /// Left out of the call's shape, because nothing is known of them.
    dropped: BTreeSet<Vec<u8>>,
}

impl<'e, 'p> Secrets<'e, 'p> {
    pub fn new(policy: &'p Policy, workspace: &'e str) -> Self {
        Self {
            policy,
            workspace,
            marked: BTreeSet::new(),
            dropped: BTreeSet::new(),
        }
    }

    /// Notes the secrets that are marked in a text, and gives their places.
    pub fn learn(&mut self, text: &[u8]) -> Vec<Range<usize>> {
        let mut places = marks::find(self.policy, text);
        let is_of_workspace = |place: &Range<usize>| {
            let random = text.get(place.clone()).unwrap_or_default();
            self.workspace.as_bytes().contains_str(random)
        };
        places.extend(
            randomness::find(text)
                .into_iter()
                .filter(|place| !is_of_workspace(place)),
        );
        for secret in places.iter().filter_map(|place| text.get(place.clone())) {
            // A pattern takes too much rather than too little, so the value proper may end at a separator.
            let proper = secret.split(|byte| b";&|,)\"'\\".contains(byte)).next();
            for value in [secret, proper.unwrap_or_default()] {
                if self.is_worth_seeking(value) && self.marked.len() < REMEMBERED {
                    self.marked.insert(value.into());
                }
            }
        }
        places
    }

    /// Notes the values that a shape has left out of a call.
    pub fn learn_dropped(&mut self, shape: &Shape, call: &str) {
        let of_words = shape.dropped.iter().flat_map(|word| values::in_word(word));
        let values = of_words.chain(values::in_script(call));
        let sought: Vec<&str> = values
            .filter(|value| self.is_worth_seeking(value.as_bytes()))
            .take(REMEMBERED)
            .collect();
        let unseen = sought.into_iter().filter(|value| !shape.text.contains(value));
        self.dropped.extend(unseen.map(Vec::from));
    }

    /// `names` are the places that name a file, a module or the like. Such a name must be shown even if it repeats a
    /// dropped value, unless it is marked as a secret.
    pub fn mask<'t>(&mut self, text: &'t [u8], names: &[Range<usize>]) -> Masked<'t> {
        let mut places = self.learn(text);
        places.extend(repeats(self.marked.iter(), text));

        let is_in_name = |value: &[u8]| {
            names
                .iter()
                .filter_map(|name| text.get(name.clone()))
                .any(|name| name.contains_str(value))
        };
        let mut echoes = repeats(self.dropped.iter().filter(|value| !is_in_name(value)), text);
        for name in names {
            echoes = echoes.iter().flat_map(|echo| around(echo, name)).collect();
        }
        places.extend(echoes);
        Masked::new(text, places)
    }

    /// For a shape, in which a label marks only a gap.
    pub fn mask_known(&self, text: &str) -> String {
        Masked::new(text.as_bytes(), repeats(self.marked.iter(), text.as_bytes())).whole()
    }

    fn is_worth_seeking(&self, value: &[u8]) -> bool {
        let is_common = |word| self.policy.builtin.previews.is_common_word(word);
        (SHORTEST..=LONGEST).contains(&value.len()) && !str::from_utf8(value).is_ok_and(is_common)
    }
}

/// The parts of one place that are outside another.
fn around(place: &Range<usize>, kept: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let before = place.start..place.end.min(kept.start);
    let after = place.start.max(kept.end)..place.end;
    [before, after].into_iter().filter(|part| !part.is_empty())
}

/// Where a text repeats any of these values.
fn repeats<'v>(values: impl Iterator<Item = &'v Vec<u8>>, text: &[u8]) -> Vec<Range<usize>> {
    let values: Vec<_> = values.filter(|value| value.len() <= text.len()).collect();
    if values.is_empty() {
        return Vec::new();
    }
    let searcher = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .build(values);
    let Ok(searcher) = searcher else {
        return Vec::from_iter(Some(0..text.len()));
    };
    let is_letter_at = |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(u8::is_ascii_alphabetic);
    let is_inside_word =
        |place: &Range<usize>| is_letter_at(place.start.checked_sub(1)) || is_letter_at(Some(place.end));
    let places = searcher.find_iter(text).map(|found| found.range());
    places
        .filter(|place| place.len() >= UNMISTAKABLE || !is_inside_word(place))
        .collect()
}

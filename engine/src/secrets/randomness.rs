//! Finds text that a machine made up. Names that people make are mostly words, however they are joined.

use std::ops::Range;

const SHORTEST: usize = 16;
/// Shorter ones are mostly addresses and short hashes.
const SHORTEST_HEX: usize = 32;
/// Paths are made of the same signs as base64, so it takes more to tell.
const SHORTEST_BASE64: usize = 24;

pub fn find(text: &[u8]) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/_-".contains(byte);
    for (start, long) in runs(text, is_base64) {
        if is_random_base64(long) {
            places.push(start..start + long.len());
            continue;
        }
        let random = runs(long, u8::is_ascii_alphanumeric).filter(|(_, run)| is_random(run));
        places.extend(random.map(|(at, run)| start + at..start + at + run.len()));
    }
    places
}

/// The long runs of some bytes, each with its place.
fn runs(text: &[u8], is_part: fn(&u8) -> bool) -> impl Iterator<Item = (usize, &[u8])> {
    let mut next = 0;
    let placed = text.split(move |byte| !is_part(byte)).map(move |run| {
        let start = next;
        next += run.len() + 1;
        (start, run)
    });
    placed.filter(|(_, run)| run.len() >= SHORTEST)
}

fn is_random(run: &[u8]) -> bool {
    if run.iter().all(u8::is_ascii_digit) || run.starts_with(b"0x") && run.len() < SHORTEST_HEX {
        return false;
    }
    if run.iter().all(u8::is_ascii_hexdigit) {
        return run.len() >= SHORTEST_HEX;
    }
    // Without digits, a name of many short words would pass for random.
    let most_percent = if run.iter().any(u8::is_ascii_digit) { 65 } else { 45 };
    percent_in_words(run) < most_percent
}

fn is_random_base64(run: &[u8]) -> bool {
    let count = |is_kind: fn(&u8) -> bool| run.iter().filter(|byte| is_kind(byte)).count();
    let has_both_cases = count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase)) >= run.len() / 5;
    let has_few_signs = count(u8::is_ascii_punctuation) <= run.len() / 6;
    run.len() >= SHORTEST_BASE64 && has_both_cases && has_few_signs && percent_in_words(run) < 55
}

/// How much of a text is in what could be words, such as `file`, `Name` and `HTTP`.
fn percent_in_words(text: &[u8]) -> usize {
    let is_same_word = |a: &u8, b: &u8| a.is_ascii_alphabetic() && b.is_ascii_lowercase();
    let is_same_capitals = |a: &u8, b: &u8| a.is_ascii_uppercase() && b.is_ascii_uppercase();
    let words = text.chunk_by(is_same_word).filter(|word| word.len() >= 3);
    let capitals = text.chunk_by(is_same_capitals).filter(|word| word.len() >= 4);
    let has_vowel = |word: &&[u8]| {
        word.iter()
            .any(|letter| b"aeiouy".contains(&letter.to_ascii_lowercase()))
    };
    let letters: usize = words.chain(capitals).filter(has_vowel).map(<[u8]>::len).sum();
    100 * letters / text.len().max(1)
}

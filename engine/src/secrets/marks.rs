//! Finds what the policy's `redact` patterns mark.

use std::{borrow::Cow, ops::Range};

use bstr::ByteSlice;
use regex::bytes::Regex;

use crate::{
    policy::{Policy, matcher::most_matches},
    shell::GAP,
};

pub fn find(policy: &Policy, text: &[u8]) -> Vec<Range<usize>> {
    // A continued line is one line. Every byte keeps its place.
    let text = if text.contains_str("\\\n") {
        Cow::Owned(text.replace("\\\n", "  "))
    } else {
        Cow::Borrowed(text)
    };
    // `token: expired` gives nothing away. The user's own patterns are taken at their word.
    let is_common_word = |place: &Range<usize>| {
        let marked = text.get(place.clone()).unwrap_or_default().to_str_lossy();
        let word = marked.trim_end_matches(['.', ',', ';', ')']);
        word == GAP || policy.builtin.previews.is_common_word(word)
    };
    let mut places = Vec::new();
    for rules in policy.rule_sets() {
        let is_builtin = std::ptr::eq(rules, &policy.builtin.rules);
        for (pattern, ()) in rules.redact.candidates(&text) {
            if pattern.is_match(&text)
                && let Some(regex) = pattern.regex()
            {
                let marked = marked_by(regex, &text).into_iter();
                places.extend(marked.filter(|place| !(is_builtin && is_common_word(place))));
            }
        }
    }
    places
}

fn marked_by(regex: &Regex, text: &[u8]) -> Vec<Range<usize>> {
    // Group names cannot repeat, so the branches of one regex use `secret`, `secret2` and so on.
    let names = regex.capture_names().flatten();
    let groups: Vec<&str> = names.filter(|name| name.starts_with("secret")).collect();

    let mut places = Vec::new();
    for (count, found) in regex.captures_iter(text).enumerate() {
        if count == most_matches(text) {
            // Searching on could take too long, so all the rest counts as secret.
            places.push(found.get_match().start()..text.len());
            break;
        }
        let secret = if groups.is_empty() {
            found.get(0)
        } else {
            groups.iter().find_map(|name| found.name(name))
        };
        places.extend(secret.map(|secret| secret.range()).filter(|place| !place.is_empty()));
    }
    places
}

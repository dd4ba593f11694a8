//! What can be said of a regex without compiling it.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::needles::needles;

/// A class beyond ASCII compiles to several states for each of its UTF-8 lengths.
const NON_ASCII_WEIGHT: usize = 8;

pub struct Vetting {
    /// An estimate of its compiled size.
    pub weight: usize,
    pub never_matches: bool,
    /// It can match without consuming two characters, so it may well match any text.
    pub is_short: bool,
    /// No literal text tells when it is worth running.
    pub always_runs: bool,
    /// The names of its groups.
    pub groups: Vec<String>,
}

impl Vetting {
    pub(super) fn of(hir: &Hir) -> Self {
        let shortest_match = hir.properties().minimum_len();
        Self {
            weight: weight(hir),
            never_matches: shortest_match.is_none() || has_misplaced_anchor(hir),
            is_short: shortest_match.is_some_and(|bytes| bytes < 2),
            always_runs: needles(hir).is_none(),
            groups: group_names(hir),
        }
    }
}

fn weight(hir: &Hir) -> usize {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Bytes(class)) => class.ranges().len(),
        HirKind::Class(Class::Unicode(class)) if class.is_ascii() => class.ranges().len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len() + NON_ASCII_WEIGHT,
        HirKind::Repetition(repeat) => {
            // A counted repeat is compiled as that many copies.
            let copies = repeat.max.unwrap_or(repeat.min).max(1);
            weight(&repeat.sub).saturating_mul(copies as usize)
        }
        HirKind::Capture(group) => weight(&group.sub).saturating_add(2),
        HirKind::Concat(parts) | HirKind::Alternation(parts) => parts.iter().map(weight).fold(1, usize::saturating_add),
    }
}

fn group_names(hir: &Hir) -> Vec<String> {
    let mut names = Vec::new();
    if let HirKind::Capture(group) = hir.kind()
        && let Some(name) = &group.name
    {
        names.push(name.to_string());
    }
    names.extend(hir.kind().subs().iter().flat_map(group_names));
    names
}

/// Text after `$` or before `^` on one line, as in `costs $5`.
fn has_misplaced_anchor(hir: &Hir) -> bool {
    let HirKind::Concat(parts) = hir.kind() else {
        return false;
    };
    parts.array_windows().any(|[left, right]| cannot_follow(left, right))
}

fn cannot_follow(left: &Hir, right: &Hir) -> bool {
    match (left.kind(), right.kind()) {
        (HirKind::Look(Look::EndLF), HirKind::Literal(text)) => !text.0.starts_with(b"\n"),
        (HirKind::Literal(text), HirKind::Look(Look::StartLF)) => !text.0.ends_with(b"\n"),
        _ => false,
    }
}

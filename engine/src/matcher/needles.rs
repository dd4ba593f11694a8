//! Finds literal text that every match of a regex must contain.

use regex_syntax::hir::{Class, Hir, HirKind};

/// Longer needles are hardly rarer, and make the automaton slower to build.
pub const LONGEST: usize = 16;

/// Texts of which every match holds one, in some ASCII letter case. `None` if there are none.
pub fn needles(hir: &Hir) -> Option<Vec<Vec<u8>>> {
    match hir.kind() {
        HirKind::Capture(group) => needles(&group.sub),
        HirKind::Repetition(repeat) if repeat.min > 0 => needles(&repeat.sub),
        HirKind::Alternation(branches) => {
            branches.iter().map(needles).collect::<Option<Vec<_>>>().map(|all| all.concat())
        }
        HirKind::Concat(parts) => rarest_in(parts),
        _ => literal(hir).map(|text| vec![shortened(text)]),
    }
}

fn rarest_in(parts: &[Hir]) -> Option<Vec<Vec<u8>>> {
    let mut choices = Vec::new();
    let mut run = Vec::new();
    for part in parts {
        if let Some(text) = literal(part) {
            run.extend(text);
            continue;
        }
        // A run and the literals that follow it in each branch make longer needles than either alone.
        if let HirKind::Alternation(branches) = part.kind() {
            choices.push(branches.iter().map(|branch| shortened([run.clone(), prefix(branch)].concat())).collect());
        }
        choices.push(vec![shortened(std::mem::take(&mut run))]);
        choices.extend(needles(part));
    }
    choices.push(vec![shortened(run)]);
    let shortest = |choice: &Vec<Vec<u8>>| choice.iter().map(Vec::len).min().unwrap_or(0);
    choices.into_iter().filter(|choice| shortest(choice) > 0).max_by_key(|choice| (shortest(choice), !choice.len()))
}

fn prefix(hir: &Hir) -> Vec<u8> {
    match hir.kind() {
        HirKind::Concat(parts) => parts.iter().map_while(literal).flatten().collect(),
        _ => literal(hir).unwrap_or_default(),
    }
}

/// Literal text, or one letter in both cases, which is what `(?i)` makes of it.
fn literal(hir: &Hir) -> Option<Vec<u8>> {
    let class = match hir.kind() {
        HirKind::Literal(literal) => return Some(literal.0.to_vec()),
        HirKind::Class(Class::Bytes(class)) => class.clone(),
        HirKind::Class(Class::Unicode(class)) => class.to_byte_class()?,
        _ => return None,
    };
    let [upper, lower] = class.ranges() else { return None };
    let single = upper.len() == 1 && lower.len() == 1;
    (single && upper.start().eq_ignore_ascii_case(&lower.start())).then(|| vec![lower.start()])
}

fn shortened(mut text: Vec<u8>) -> Vec<u8> {
    text.truncate(LONGEST);
    text
}

//! Finds literal text that every match of a regex must contain.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

/// Longer needles are hardly rarer, and make the automaton slower to build.
pub const LONGEST: usize = 16;

/// A leading `\n` stands for `^`, and so also for the start of the text.
#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Needle {
    pub text: Vec<u8>,
    /// It may stand in any ASCII letter case.
    pub folded: bool,
}

impl Needle {
    fn then(mut self, next: Self) -> Self {
        self.text.extend(next.text);
        self.text.truncate(LONGEST);
        Self {
            folded: self.folded || next.folded,
            ..self
        }
    }

    /// Given that it ends this text in some letter case, whether it does so in an allowed one.
    pub fn ends(&self, text: &[u8]) -> bool {
        self.folded || text.ends_with(self.text.strip_prefix(b"\n").unwrap_or(&self.text))
    }
}

/// Texts of which every match holds one. `None` if there are none.
pub fn needles(hir: &Hir) -> Option<Vec<Needle>> {
    match hir.kind() {
        HirKind::Capture(group) => needles(&group.sub),
        HirKind::Repetition(repeat) if repeat.min > 0 => needles(&repeat.sub),
        HirKind::Alternation(branches) => branches
            .iter()
            .map(needles)
            .collect::<Option<Vec<_>>>()
            .map(|all| all.concat()),
        HirKind::Concat(parts) => rarest_in(parts),
        _ => literal(hir).map(|needle| vec![needle]),
    }
}

fn rarest_in(parts: &[Hir]) -> Option<Vec<Needle>> {
    let mut choices = Vec::new();
    let mut run = Needle::default();
    for part in parts {
        let is_line_start = run.text.is_empty() && *part.kind() == HirKind::Look(Look::StartLF);
        if let Some(next) = if is_line_start {
            Some(Needle {
                text: vec![b'\n'],
                folded: false,
            })
        } else {
            literal(part)
        } {
            run = run.then(next);
            continue;
        }
        // A run and the literals that follow it in each branch make longer needles than either alone.
        let run = std::mem::take(&mut run);
        choices.push(
            beginnings(part)
                .into_iter()
                .map(|beginning| run.clone().then(beginning))
                .collect(),
        );
        choices.push(vec![run]);
        choices.extend(needles(part));
    }
    choices.push(vec![run]);
    let shortest = |choice: &Vec<Needle>| choice.iter().map(|needle| needle.text.len()).min().unwrap_or(0);
    choices
        .into_iter()
        .filter(|choice| shortest(choice) > 0)
        .max_by_key(|choice| (shortest(choice), !choice.len()))
}

/// Texts, perhaps empty, with one of which every match begins.
fn beginnings(hir: &Hir) -> Vec<Needle> {
    match hir.kind() {
        HirKind::Capture(group) => beginnings(&group.sub),
        HirKind::Alternation(branches) => branches.iter().flat_map(beginnings).collect(),
        HirKind::Concat(parts) => vec![parts.iter().map_while(literal).fold(Needle::default(), Needle::then)],
        _ => vec![literal(hir).unwrap_or_default()],
    }
}

/// Literal text, or one letter in both cases, which is what `(?i)` makes of it.
fn literal(hir: &Hir) -> Option<Needle> {
    let class = match hir.kind() {
        HirKind::Literal(literal) => {
            return Some(Needle::default().then(Needle {
                text: literal.0.to_vec(),
                folded: false,
            }));
        }
        HirKind::Class(Class::Bytes(class)) => class.clone(),
        HirKind::Class(Class::Unicode(class)) => class.to_byte_class()?,
        _ => return None,
    };
    let [upper, lower] = class.ranges() else { return None };
    let is_one_letter = upper.len() == 1 && lower.len() == 1 && upper.start().eq_ignore_ascii_case(&lower.start());
    is_one_letter.then(|| Needle {
        text: vec![lower.start()],
        folded: true,
    })
}

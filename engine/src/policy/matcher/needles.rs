//! Finds literal text that every match of a regex must contain.

use std::cmp::Reverse;

use regex_syntax::hir::{Class, ClassBytes, Hir, HirKind, Look};

/// Longer needles are hardly rarer, and make the automaton slower to build.
pub const LONGEST: usize = 16;

#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Needle {
    /// A leading `\n` stands for `^`, and so also for the start of the text.
    pub text: Vec<u8>,
    /// It may stand in any ASCII letter case.
    pub any_case: bool,
}

impl Needle {
    fn exact(text: &[u8]) -> Self {
        Self {
            text: text.iter().copied().take(LONGEST).collect(),
            any_case: false,
        }
    }

    fn followed_by(mut self, next: Self) -> Self {
        self.text.extend(next.text);
        self.text.truncate(LONGEST);
        self.any_case |= next.any_case;
        self
    }

    /// Given that it ends this text in some letter case, whether it does so in an allowed one.
    pub fn has_right_case_in(&self, text: &[u8]) -> bool {
        let visible = self.text.strip_prefix(b"\n").unwrap_or(&self.text);
        self.any_case || text.ends_with(visible)
    }
}

/// Texts of which every match holds one. `None` if there are none.
pub fn needles(hir: &Hir) -> Option<Vec<Needle>> {
    match hir.kind() {
        HirKind::Capture(group) => needles(&group.sub),
        HirKind::Repetition(repeat) if repeat.min > 0 => needles(&repeat.sub),
        HirKind::Alternation(branches) => of_every_branch(branches),
        HirKind::Concat(parts) => rarest(choices_in(parts)),
        _ => Some(vec![literal(hir)?]),
    }
}

/// One branch without needles could match anywhere, and so could the whole.
fn of_every_branch(branches: &[Hir]) -> Option<Vec<Needle>> {
    let mut all = Vec::new();
    for branch in branches {
        all.extend(needles(branch)?);
    }
    Some(all)
}

/// A match holds every part of a sequence, so any one of these lists would do for the whole.
fn choices_in(parts: &[Hir]) -> Vec<Vec<Needle>> {
    let mut choices = Vec::new();
    // The literal text since the last part that was not literal.
    let mut run = Needle::default();
    for part in parts {
        if run.text.is_empty() && *part.kind() == HirKind::Look(Look::StartLF) {
            run = Needle::exact(b"\n");
            continue;
        }
        if let Some(next) = literal(part) {
            run = run.followed_by(next);
            continue;
        }
        // In `no (file|dir)`, `no file` and `no dir` are rarer than the run or the branches alone.
        let extend_run = |beginning| run.clone().followed_by(beginning);
        choices.push(beginnings(part).into_iter().map(extend_run).collect());
        choices.push(vec![run]);
        choices.extend(needles(part));
        run = Needle::default();
    }
    choices.push(vec![run]);
    choices
}

/// The list whose shortest needle is longest, and of those the one with the fewest needles.
fn rarest(choices: Vec<Vec<Needle>>) -> Option<Vec<Needle>> {
    choices
        .into_iter()
        .filter(|choice| shortest(choice) > 0)
        .max_by_key(|choice| (shortest(choice), Reverse(choice.len())))
}

fn shortest(needles: &[Needle]) -> usize {
    needles.iter().map(|needle| needle.text.len()).min().unwrap_or(0)
}

/// Texts, perhaps empty, with one of which every match begins.
fn beginnings(hir: &Hir) -> Vec<Needle> {
    match hir.kind() {
        HirKind::Capture(group) => beginnings(&group.sub),
        HirKind::Alternation(branches) => branches.iter().flat_map(beginnings).collect(),
        HirKind::Concat(parts) => {
            let leading = parts.iter().map_while(literal);
            vec![leading.fold(Needle::default(), Needle::followed_by)]
        }
        _ => vec![literal(hir).unwrap_or_default()],
    }
}

/// The text of a part that can match nothing else, letter case aside.
fn literal(hir: &Hir) -> Option<Needle> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(Needle::exact(&literal.0)),
        HirKind::Class(Class::Bytes(class)) => letter_in_both_cases(class),
        HirKind::Class(Class::Unicode(class)) => letter_in_both_cases(&class.to_byte_class()?),
        _ => None,
    }
}

/// `(?i)a` is parsed as the class `[Aa]`.
fn letter_in_both_cases(class: &ClassBytes) -> Option<Needle> {
    let [upper, lower] = class.ranges() else {
        return None;
    };
    if upper.len() != 1 || lower.len() != 1 || !upper.start().eq_ignore_ascii_case(&lower.start()) {
        return None;
    }
    Some(Needle {
        text: vec![lower.start()],
        any_case: true,
    })
}

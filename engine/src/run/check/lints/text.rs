//! Lints on one regex or one piece of text, whichever key it stands under.

use super::Lints;
use crate::policy::{
    matcher::{Pattern, Vetting},
    source::{Code, Origin, Place},
};

/// Texts with nothing in common. A pattern that matches them all matches any output.
const UNLIKE_TEXTS: [&str; 3] = ["all is well", "12 passed", "Done."];
const BACKSPACE: char = '\x08';

impl Lints {
    pub(super) fn regex(&mut self, origin: &Origin, regex: &str, pattern: &Pattern) {
        self.text(origin, regex);
        // Loading has reported a regex that was refused.
        if pattern.is_stand_in() {
            return;
        }
        let Ok(vetting) = pattern.vet() else { return };

        if vetting.never_matches {
            let help = "write `\\$` or `\\^` for the sign itself";
            self.warn(Code::NeverMatches, origin, "no text can match this regex", help);
        } else if matches_any_output(pattern, &vetting) {
            let help = "look for a stray `|`, `*` or `?`, and name some text that must be there";
            self.warn(Code::MatchesEverything, origin, "this regex matches any output", help);
        } else if is_javascript_literal(regex) {
            let message = "the slashes and flags are read as text";
            let help = "drop them; start with `(?i)` to ignore letter case";
            self.warn(Code::NeverMatches, origin, message, help);
        }
    }

    pub(super) fn text(&mut self, origin: &Origin, text: &str) {
        if text.contains(BACKSPACE) {
            let message = "double quotes turned `\\b` into a backspace";
            self.warn(Code::OddCharacter, origin, message, "use single quotes");
        } else if let Some(odd) = text.chars().find(|&c| is_invisible(c)) {
            let message = format!("this holds the invisible character U+{:04X}", u32::from(odd));
            self.warn(Code::OddCharacter, origin, &message, "retype it, in single quotes");
        } else if text.starts_with(['“', '‘']) && text.ends_with(['”', '’']) {
            let message = "curly quotes are read as part of the text";
            self.warn(Code::OddCharacter, origin, message, "use straight ones");
        }
        if is_cut_by_comment(&origin.place()) {
            let message = "` #` starts a comment, so the value ends here";
            self.warn(Code::CutByComment, origin, message, "put the value in single quotes");
        }
    }
}

/// The vetting comes first, since it spares compiling nearly every regex.
fn matches_any_output(pattern: &Pattern, vetting: &Vetting) -> bool {
    if vetting.is_short && pattern.is_match("") {
        return true;
    }
    vetting.always_runs && UNLIKE_TEXTS.iter().all(|text| pattern.is_match(text))
}

/// Such as `/oops/i`. Without flags it could be a path.
fn is_javascript_literal(regex: &str) -> bool {
    regex.starts_with('/') && ["/i", "/g", "/m", "/gi"].iter().any(|flags| regex.ends_with(flags))
}

fn is_invisible(c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        '\u{a0}' | '\u{200b}' | '\u{feff}' => true,
        _ => c.is_control(),
    }
}

/// As in `regex: issue #1`. A comment that was meant has a space after its `#`.
fn is_cut_by_comment(value: &Place) -> bool {
    if value.text().starts_with(['\'', '"']) {
        return false;
    }
    let after = value.source.text().get(value.span.end..).unwrap_or_default();
    let Some(comment) = after.strip_prefix(" #") else {
        return false;
    };
    comment.starts_with(|c: char| !c.is_whitespace())
}

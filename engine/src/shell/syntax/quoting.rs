//! Takes the quotes off literal text, and tells where raw text may hide a command.

use super::Word;

/// Something in a word whose effect is not known.
pub struct NotModelled;

/// The quotes that are open at some point of a word.
#[derive(Clone, Copy, PartialEq)]
pub enum Quote {
    None,
    Single,
    Double,
}

/// Appends literal text to a word. It fails on an expansion that the parser did not mark.
pub fn unquote(raw: &str, quote: &mut Quote, word: &mut Word) -> Result<(), NotModelled> {
    let mut chars = raw.chars().peekable();
    while let Some(c) = chars.next() {
        if let Some(changed) = quote.after(c) {
            *quote = changed;
            continue;
        }
        if *quote == Quote::Single {
            word.text.push(c);
            continue;
        }
        match c {
            '\\' => match chars.next_if(|&next| quote.lets_escape(next)) {
                Some('\n') => {}
                Some(escaped) => word.text.push(escaped),
                None => word.text.push(c),
            },
            '`' => return Err(NotModelled),
            '$' if chars.peek().is_some_and(|&next| starts_expansion(next)) => return Err(NotModelled),
            _ => {
                if *quote == Quote::None && makes_glob(&word.text, c) {
                    word.splits = true;
                }
                word.text.push(c);
            }
        }
    }
    Ok(())
}

impl Quote {
    /// The quotes that are open after this character, if it opens or closes any.
    fn after(self, c: char) -> Option<Self> {
        match self {
            Self::None if c == '\'' => Some(Self::Single),
            Self::None if c == '"' => Some(Self::Double),
            Self::Single if c == '\'' => Some(Self::None),
            Self::Double if c == '"' => Some(Self::None),
            _ => None,
        }
    }

    fn lets_escape(self, c: char) -> bool {
        self == Self::None || "$`\"\\\n".contains(c)
    }
}

fn starts_expansion(after_dollar: char) -> bool {
    after_dollar.is_ascii_alphanumeric() || "_({[".contains(after_dollar)
}

fn makes_glob(before: &str, c: char) -> bool {
    c == '*' || c == '?' || (c == ']' && before.contains('['))
}

/// Whether text that the parser leaves raw holds a substitution.
pub fn hides_command(raw: &str) -> bool {
    if raw.contains('`') || raw.contains("<(") || raw.contains(">(") {
        return true;
    }
    let is_arithmetic = |after_opening: &str| after_opening.strip_prefix('(').is_some_and(closes_as_arithmetic);
    !raw.split("$(").skip(1).all(is_arithmetic)
}

/// Whether what follows `((` ends in `))`. Bash reads `$((a) | (b))` as commands.
pub fn closes_as_arithmetic(rest: &str) -> bool {
    let mut depth = 1;
    let mut bytes = rest.bytes();
    while depth > 0 {
        match bytes.next() {
            Some(b'(') => depth += 1,
            Some(b')') => depth -= 1,
            Some(_) => {}
            None => return false,
        }
    }
    bytes.next() == Some(b')')
}

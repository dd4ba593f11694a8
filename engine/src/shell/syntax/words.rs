//! Takes the quotes off a word, and works out what is not known about it until it runs.

use rable::NodeKind as Kind;

use super::{Node, Parser, Span, Word, is_identifier};

#[derive(Clone, Copy, PartialEq)]
enum Quote {
    None,
    Single,
    Double,
}

impl Parser {
    pub(super) fn words(&mut self, nodes: &[rable::Node]) -> Vec<Word> {
        nodes.iter().map(|node| self.word(node)).collect()
    }

    pub(super) fn word(&mut self, node: &rable::Node) -> Word {
        let span = self.span(node);
        let Kind::Word { parts, value, .. } = &node.kind else {
            return Self::opaque_word(span);
        };
        let mut word = Word {
            span: span.clone(),
            ..Word::default()
        };
        let mut quote = Quote::None;
        let mut understood = !parts.is_empty() || unquote(value, &mut quote, &mut word);
        let outer = self.within.replace(span.clone());
        for part in parts {
            understood &= self.part(part, value, &mut quote, &mut word);
        }
        self.within = outer;
        if !understood || quote != Quote::None {
            return Self::opaque_word(span);
        }
        if let Some(texts) = &mut self.texts {
            texts.push(word.text.clone());
        }
        // A bare name may be the argument of `read` or the like.
        if let Some(name) = word.variable()
            && word
                .text
                .split_once('=')
                .is_none_or(|(_, value)| may_hold_flag(&word, value) || value.contains('$'))
        {
            self.doubtful.insert(name.into());
        }
        word
    }

    fn part(&mut self, part: &rable::Node, raw: &str, quote: &mut Quote, word: &mut Word) -> bool {
        let quoted = *quote == Quote::Double;
        match &part.kind {
            Kind::WordLiteral { value } => return unquote(value, quote, word),
            _ if *quote == Quote::Single => return false,
            Kind::AnsiCQuote { decoded, .. } if !quoted => word.text.push_str(decoded),
            Kind::BraceExpansion { content } => {
                word.loose
                    .extend((!quoted && (word.text.starts_with('-') || content.contains('-'))).then(String::new));
                word.splits |= !quoted;
                word.text.push_str(content);
                return !content.contains(['$', '`']);
            }
            Kind::ParamExpansion { param, op: None, .. } if matches!(param.as_str(), "?" | "$" | "#") => {
                word.expands = true;
                word.text.extend(["$", param]);
            }
            Kind::ParamExpansion { param, op: None, .. } if !hides_command(param) => {
                expansion(word, param, quoted);
                word.splits |= param.contains('@');
            }
            Kind::ParamExpansion { param, op, arg } | Kind::ParamIndirect { param, op, arg } => {
                expansion(word, "…", quoted);
                let assigns = op.as_ref().is_some_and(|op| op.contains(['=', '@']));
                return !assigns && !hides_command(param) && !arg.as_deref().is_some_and(hides_command);
            }
            Kind::ParamLength { .. } | Kind::ArithmeticExpansion { .. } => {
                (word.expands, word.may_fail) = (true, true);
                word.text.push_str("$…");
                return !hides_command(raw);
            }
            Kind::CommandSubstitution { command, brace: false } if command.kind != Kind::Empty => {
                expansion(word, "…", quoted);
                word.substitutions.push(self.node(command));
            }
            Kind::ProcessSubstitution { command, direction } if direction == "<" && command.kind != Kind::Empty => {
                word.expands = true;
                word.text.push_str("$…");
                word.substitutions.push(self.node(command));
            }
            _ => return false,
        }
        true
    }

    /// A term of `[[ … ]]`, which the parser leaves as raw text.
    pub(super) fn term(&mut self, raw: &str, span: Span) -> Word {
        if !hides_command(raw) {
            return Self::unparsed(raw, span);
        }
        let outer = self.within.replace(span.clone());
        let word = match self.parse(&format!(": {raw}")).as_deref() {
            Ok(
                [
                    rable::Node {
                        kind: Kind::Command { words, redirects, .. },
                        ..
                    },
                ],
            ) if redirects.is_empty() => {
                if let [_, word] = words.as_slice() {
                    Some(self.word(word))
                } else {
                    None
                }
            }
            _ => None,
        };
        self.within = outer;
        word.unwrap_or_else(|| Self::opaque_word(span))
    }

    /// Text that bash expands and the parser does not, such as the body of a here-document.
    pub(super) fn unparsed(raw: &str, span: Span) -> Word {
        if hides_command(raw) {
            return Self::opaque_word(span);
        }
        Word {
            may_fail: raw.contains('$'),
            ..Word::literal(raw, span)
        }
    }

    pub(super) fn opaque_word(span: Span) -> Word {
        let substitutions = vec![Node::Opaque(span.clone(), "has an expansion that is not modelled")];
        Word {
            expands: true,
            splits: true,
            loose: vec![String::new()],
            substitutions,
            ..Word::literal("$…", span)
        }
    }
}

/// Whether a variable that is given this value may later expand to a flag.
pub(super) fn may_hold_flag(word: &Word, value: &str) -> bool {
    !word.loose.is_empty() || value.split([' ', '\t', '\n', '(']).any(|field| field.starts_with('-'))
}

fn expansion(word: &mut Word, name: &str, quoted: bool) {
    let in_flag_name = word.text.starts_with('-') && !word.text.contains('=');
    if !quoted || word.text.is_empty() || in_flag_name {
        let is_plain = is_identifier(name) && !in_flag_name && !matches!(name, "_" | "REPLY");
        word.loose.push(if is_plain { name.into() } else { String::new() });
    }
    (word.expands, word.may_fail) = (true, true);
    word.splits |= !quoted;
    word.text.extend(["$", name]);
}

fn hides_command(raw: &str) -> bool {
    let mut substitutions = raw.split("$(").skip(1);
    raw.contains('`')
        || raw.contains("<(")
        || raw.contains(">(")
        || substitutions.any(|rest| !rest.strip_prefix('(').is_some_and(closes_as_arithmetic))
}

/// Whether what follows `((` ends in `))`. Bash reads `$((a) | (b))` as commands.
pub(super) fn closes_as_arithmetic(rest: &str) -> bool {
    let mut depth = 1;
    let mut after = rest.bytes().skip_while(|byte| {
        depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
        depth > 0
    });
    after.nth(1) == Some(b')')
}

/// Appends literal text. False if it holds an expansion that the parser did not mark.
fn unquote(raw: &str, quote: &mut Quote, word: &mut Word) -> bool {
    let mut chars = raw.chars().peekable();
    while let Some(c) = chars.next() {
        match (*quote, c) {
            (Quote::Single, '\'') | (Quote::Double, '"') => *quote = Quote::None,
            (Quote::Single, _) => word.text.push(c),
            (Quote::None, '\'') => *quote = Quote::Single,
            (Quote::None, '"') => *quote = Quote::Double,
            (_, '\\') => {
                let escaped = chars.next_if(|next| *quote == Quote::None || "$`\"\\\n".contains(*next));
                word.text
                    .extend(Some(escaped.unwrap_or(c)).filter(|&kept| kept != '\n'));
            }
            (_, '`') => return false,
            (_, '$')
                if chars
                    .peek()
                    .is_some_and(|&next| next.is_ascii_alphanumeric() || "_({[".contains(next)) =>
            {
                return false;
            }
            (Quote::None, '*' | '?') => {
                word.splits = true;
                word.text.push(c);
            }
            _ => {
                word.splits |= *quote == Quote::None && c == ']' && word.text.contains('[');
                word.text.push(c);
            }
        }
    }
    true
}

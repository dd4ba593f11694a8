//! Converts a word, and works out what is not known about it until it runs.

use rable::NodeKind;

use super::{
    FlagSource, Parser, Span, Word,
    quoting::{NotModelled, Quote, hides_command, unquote},
    tree::is_identifier,
};

/// Stands after `$` for an expansion that is more than a variable.
const UNNAMED: &str = "…";

impl Parser {
    pub(super) fn words(&mut self, nodes: &[rable::Node]) -> Vec<Word> {
        nodes.iter().map(|node| self.word(node)).collect()
    }

    pub(super) fn word(&mut self, node: &rable::Node) -> Word {
        let span = self.span(node);
        let NodeKind::Word { parts, value, .. } = &node.kind else {
            return Word::opaque(span);
        };
        let mut word = Word::literal("", span.clone());
        let read = self.inside(span.clone(), |parser| parser.read_parts(parts, value, &mut word));
        if read.is_err() {
            return Word::opaque(span);
        }
        let has_text = parts.is_empty() || parts.iter().any(|part| !may_be_empty(&part.kind));
        word.may_vanish = !has_text || (word.splits && is_whole_list(&word.text));
        word.is_quoted = value.starts_with(['"', '\'']);
        self.variables.note_word(&word);
        word
    }

    fn read_parts(&mut self, parts: &[rable::Node], raw: &str, word: &mut Word) -> Result<(), NotModelled> {
        let mut quote = Quote::None;
        if parts.is_empty() {
            unquote(raw, &mut quote, word)?;
        }
        for part in parts {
            match &part.kind {
                NodeKind::WordLiteral { value } => unquote(value, &mut quote, word)?,
                expansion => self.read_expansion(expansion, raw, quote, word)?,
            }
        }
        if quote != Quote::None {
            return Err(NotModelled);
        }
        Ok(())
    }

    fn read_expansion(&mut self, kind: &NodeKind, raw: &str, quote: Quote, word: &mut Word) -> Result<(), NotModelled> {
        if quote == Quote::Single {
            return Err(NotModelled);
        }
        match kind {
            NodeKind::AnsiCQuote { decoded, .. } if quote == Quote::None => word.text.push_str(decoded),
            NodeKind::BraceExpansion { content } if !content.contains(['$', '`']) => add_braces(word, content, quote),
            NodeKind::ParamExpansion { param, op: None, .. } if !hides_command(param) => {
                add_parameter(word, param, quote)
            }
            NodeKind::ParamExpansion { param, op, arg } | NodeKind::ParamIndirect { param, op, arg } => {
                let assigns = op.as_ref().is_some_and(|op| op.contains(['=', '@']));
                if assigns || hides_command(param) || arg.as_deref().is_some_and(hides_command) {
                    return Err(NotModelled);
                }
                add_value(word, UNNAMED, quote);
            }
            NodeKind::ParamLength { .. } | NodeKind::ArithmeticExpansion { .. } if !hides_command(raw) => {
                add_one_field(word, UNNAMED);
                word.may_fail = true;
            }
            NodeKind::CommandSubstitution { command, brace: false } if command.kind != NodeKind::Empty => {
                add_value(word, UNNAMED, quote);
                word.substitutions.push(self.node(command));
            }
            NodeKind::ProcessSubstitution { command, direction }
                if direction == "<" && command.kind != NodeKind::Empty =>
            {
                add_one_field(word, UNNAMED);
                word.substitutions.push(self.node(command));
            }
            _ => return Err(NotModelled),
        }
        Ok(())
    }

    /// A term of `[[ … ]]`, which the parser leaves as raw text.
    pub(super) fn term(&mut self, raw: &str, span: Span) -> Word {
        if !hides_command(raw) {
            return unparsed(raw, span);
        }
        let word = self.inside(span.clone(), |parser| parser.as_argument(raw));
        word.unwrap_or_else(|| Word::opaque(span))
    }

    /// Parses raw text as the only argument of a command.
    fn as_argument(&mut self, raw: &str) -> Option<Word> {
        let nodes = self.parse(&format!(": {raw}")).ok()?;
        let [command] = nodes.as_slice() else {
            return None;
        };
        let NodeKind::Command { words, redirects, .. } = &command.kind else {
            return None;
        };
        match words.as_slice() {
            [_, argument] if redirects.is_empty() => Some(self.word(argument)),
            _ => None,
        }
    }
}

/// Text that bash expands and the parser does not, such as the body of a here-document.
pub(super) fn unparsed(raw: &str, span: Span) -> Word {
    if hides_command(raw) {
        return Word::opaque(span);
    }
    Word {
        may_fail: raw.contains('$'),
        ..Word::literal(raw, span)
    }
}

/// `"$@"` and `"${files[@]}"`, which become no argument if the list is empty.
fn is_whole_list(text: &str) -> bool {
    let name = text.strip_prefix('$').and_then(|rest| rest.strip_suffix("[@]"));
    text == "$@" || name.is_some_and(is_identifier)
}

fn may_be_empty(part: &NodeKind) -> bool {
    match part {
        NodeKind::ParamExpansion { param, .. } => !matches!(param.as_str(), "?" | "$" | "#" | "HOME" | "PWD"),
        NodeKind::ParamIndirect { .. } | NodeKind::CommandSubstitution { .. } => true,
        _ => false,
    }
}

/// `{a,b}`
fn add_braces(word: &mut Word, content: &str, quote: Quote) {
    if quote == Quote::None {
        word.splits = true;
        if word.text.starts_with('-') || content.contains('-') {
            word.flag_sources.push(FlagSource::Unknown);
        }
    }
    word.text.push_str(content);
}

/// `$name`
fn add_parameter(word: &mut Word, name: &str, quote: Quote) {
    let is_number = matches!(name, "?" | "$" | "#");
    if is_number {
        return add_one_field(word, name);
    }
    add_value(word, name, quote);
    if name.contains('@') {
        word.splits = true;
    }
}

/// An expansion that gives a number or a path: never a flag, and never several arguments.
fn add_one_field(word: &mut Word, name: &str) {
    word.expands = true;
    word.text.push('$');
    word.text.push_str(name);
}

/// An expansion that can give any text.
fn add_value(word: &mut Word, name: &str, quote: Quote) {
    let is_in_flag_name = word.text.starts_with('-') && !word.text.contains('=');
    let can_start_argument = quote == Quote::None || word.text.is_empty();
    // Bash sets these two by itself.
    let is_plain_variable = is_identifier(name) && !matches!(name, "_" | "REPLY");
    if is_in_flag_name || (can_start_argument && !is_plain_variable) {
        word.flag_sources.push(FlagSource::Unknown);
    } else if can_start_argument {
        word.flag_sources.push(FlagSource::Variable(name.into()));
    }
    if quote == Quote::None {
        word.splits = true;
    }
    word.may_fail = true;
    add_one_field(word, name);
}

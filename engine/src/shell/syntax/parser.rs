//! Runs the `rable` parser within limits.

use super::{Node, Span, Variables, stack::with_stack_to_parse};
use crate::limits::{COMMANDS, LINE_BYTES, SUBSTITUTIONS};

/// Parses one line and the scripts inside it, all on one budget.
#[derive(Debug, Default)]
pub struct Parser {
    pub variables: Variables,
    /// The word of the line that is being looked into. The spans of what stands inside a word are not the line's.
    enclosing: Option<Span>,
    bytes: usize,
    substitutions: usize,
    depth: usize,
}

impl Parser {
    pub fn line(&mut self, text: &str) -> Node {
        with_stack_to_parse(text, || match self.parse(text) {
            Ok(nodes) => {
                let mut script: Vec<Node> = nodes.iter().map(|node| self.node(node)).collect();
                if may_be_misread(text) {
                    let span = self.enclosing.clone().unwrap_or_default();
                    script.insert(
                        0,
                        Node::Opaque(span, "has an operator that is spelt in a way that is not modelled"),
                    );
                }
                Node::Seq(script)
            }
            Err(why) => Node::Opaque(self.enclosing.clone().unwrap_or_default(), why),
        })
    }

    /// A script that is one word of the line, as after `bash -c`.
    pub fn script(&mut self, text: &str, word: Span) -> Node {
        self.inside(word, |parser| parser.line(text))
    }

    /// Does some work in which everything has the span of one word.
    pub(super) fn inside<T>(&mut self, word: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.enclosing.replace(word);
        let done = work(self);
        self.enclosing = outer;
        done
    }

    /// The error says why not, as a predicate.
    pub(super) fn parse(&mut self, text: &str) -> Result<Vec<rable::Node>, &'static str> {
        self.bytes += text.len();
        if text.len() > LINE_BYTES || self.bytes > 2 * LINE_BYTES {
            return Err("is too long to analyse");
        }
        self.substitutions += count_substitutions(text);
        if self.substitutions > SUBSTITUTIONS {
            return Err("has too many substitutions to analyse");
        }
        // Bash and the parser disagree on whether these are blanks.
        if text.contains(['\0', '\r', '\x0b', '\x0c']) {
            return Err("holds a control character");
        }
        match std::panic::catch_unwind(|| rable::parse(text, false)) {
            Ok(Ok(nodes)) => Ok(nodes),
            _ => Err("is not valid bash"),
        }
    }

    pub(super) fn span(&self, node: &rable::Node) -> Span {
        match &self.enclosing {
            Some(word) => word.clone(),
            None => node.span.start..node.span.end,
        }
    }

    pub(super) fn node(&mut self, node: &rable::Node) -> Node {
        if self.depth >= COMMANDS {
            return Node::Opaque(self.span(node), "is nested too deeply to analyse");
        }
        self.depth += 1;
        let converted = self.construct(node);
        self.depth -= 1;
        converted
    }
}

/// Whether the parser may give another tree than bash, without a word. It does for `2>&1-` and `2>& -`, and where a
/// continued line splits an operator or parts it from its descriptor.
fn may_be_misread(text: &str) -> bool {
    let moves_or_closes = |after_operator: &str| {
        let target = after_operator.trim_start_matches([' ', '\t', '"', '\'', '\\', '\n']);
        let is_plain_close = after_operator.starts_with('-');
        !is_plain_close
            && target
                .trim_start_matches(|c: char| c.is_ascii_digit() || "\"'\\\n".contains(c))
                .starts_with('-')
    };
    if [">&", "<&"]
        .iter()
        .any(|operator| text.split(operator).skip(1).any(moves_or_closes))
    {
        return true;
    }
    const IN_OPERATORS: [char; 8] = ['<', '>', '&', '|', ';', '$', '(', ')'];
    let pieces: Vec<&str> = text.split("\\\n").collect();
    pieces.array_windows().any(|[before, after]| {
        let is_tight = !before.ends_with([' ', '\t']) && !after.starts_with([' ', '\t']);
        let joins_signs = before.ends_with(IN_OPERATORS) || before.is_empty();
        is_tight
            && (after.starts_with(['<', '>'])
                || before.ends_with(['<', '>', '$'])
                || (joins_signs && after.starts_with(IN_OPERATORS)))
    })
}

fn count_substitutions(text: &str) -> usize {
    let pairs = text.as_bytes().windows(2);
    pairs.filter(|pair| matches!(pair, [b'$' | b'<' | b'>', b'('])).count()
}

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
            Ok(nodes) => Node::Seq(nodes.iter().map(|node| self.node(node)).collect()),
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

fn count_substitutions(text: &str) -> usize {
    let pairs = text.as_bytes().windows(2);
    pairs.filter(|pair| matches!(pair, [b'$' | b'<' | b'>', b'('])).count()
}

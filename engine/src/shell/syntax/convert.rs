//! Runs the parser within limits, and converts its commands to ours.

use std::{collections::HashSet, rc::Rc};

use rable::{ListItem, ListOperator, NodeKind as Kind, PipeSep};

use super::{
    Command, Node, Redirect, Span, Target, Word,
    stack::with_stack_to_parse,
    words::{closes_as_arithmetic, may_hold_flag},
};
use crate::limits::{COMMANDS, LINE_BYTES, SUBSTITUTIONS};

/// The words of a line without their quotes. Comments and here-documents hold none.
pub fn words_in(line: &str) -> Vec<String> {
    let mut parser = Parser {
        texts: Some(Vec::new()),
        ..Parser::default()
    };
    parser.script(line, None);
    parser.texts.unwrap_or_default()
}

/// Parses one line and the scripts inside it, all on one budget.
#[derive(Debug, Default)]
pub struct Parser {
    /// Variables to which the line may give a value that holds a flag.
    pub(super) doubtful: HashSet<String>,
    /// The span for everything inside a substitution or script, whose own spans are not the line's.
    pub(super) within: Option<Span>,
    /// The text of every word, if someone wants it.
    pub(super) texts: Option<Vec<String>>,
    bytes: usize,
    substitutions: usize,
    depth: usize,
}

impl Parser {
    /// `within` is the word of the line that holds this script, if it is not the line itself.
    pub fn script(&mut self, text: &str, within: Option<Span>) -> Node {
        with_stack_to_parse(text, || self.convert(text, within))
    }

    fn convert(&mut self, text: &str, within: Option<Span>) -> Node {
        let whole = within.clone().unwrap_or_default();
        let nodes = match self.parse(text) {
            Ok(nodes) => nodes,
            Err(why) => return Node::Opaque(whole, why),
        };
        let outer = std::mem::replace(&mut self.within, within);
        let script = Node::Seq(nodes.iter().map(|node| self.node(node)).collect());
        self.within = outer;
        script
    }

    /// Whether a word may turn into flags that cannot be seen in the line.
    pub fn may_hide_flags(&self, word: &Word) -> bool {
        word.loose
            .iter()
            .any(|name| name.is_empty() || self.doubtful.contains(name))
    }

    pub(super) fn parse(&mut self, text: &str) -> Result<Vec<rable::Node>, &'static str> {
        self.bytes += text.len();
        if text.len() > LINE_BYTES || self.bytes > 2 * LINE_BYTES {
            return Err("is too long to analyse");
        }
        self.substitutions += text
            .as_bytes()
            .windows(2)
            .filter(|pair| matches!(pair, [b'$' | b'<' | b'>', b'(']))
            .count();
        if self.substitutions > SUBSTITUTIONS {
            return Err("has too many substitutions to analyse");
        }
        // Bash and the parser disagree on whether these are blanks.
        if text.contains(['\0', '\r', '\x0b', '\x0c']) {
            return Err("holds a control character");
        }
        std::panic::catch_unwind(|| rable::parse(text, false).ok())
            .ok()
            .flatten()
            .ok_or("is not valid bash")
    }

    pub(super) fn span(&self, node: &rable::Node) -> Span {
        self.within.clone().unwrap_or(node.span.start..node.span.end)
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

    fn boxed(&mut self, node: &rable::Node) -> Box<Node> {
        Box::new(self.node(node))
    }

    fn construct(&mut self, node: &rable::Node) -> Node {
        let span = self.span(node);
        let (inner, redirects) = match &node.kind {
            Kind::Command {
                assignments,
                words,
                redirects,
            } => {
                let (assignments, words) = (self.words(assignments), self.words(words));
                return match self.redirects(redirects) {
                    Some(redirects) => Node::Command(Command {
                        assignments,
                        words,
                        redirects,
                        span,
                    }),
                    None => Node::Opaque(span, "has a redirection that is not modelled"),
                };
            }
            Kind::List { items } => return self.list(items),
            Kind::Pipeline { commands, separators } => return self.pipeline(commands, separators),
            Kind::Negation { pipeline } => return Node::Not(self.boxed(pipeline)),
            Kind::Time { pipeline, .. } => return Node::Timed(self.boxed(pipeline)),
            Kind::Function { name, body } => {
                return Node::Function {
                    name: name.clone(),
                    body: Rc::new(self.node(body)),
                    span,
                };
            }
            Kind::Empty | Kind::Comment { .. } => return Node::Seq(Vec::new()),
            Kind::Subshell { body, redirects } => (Node::Subshell(self.boxed(body)), redirects),
            Kind::BraceGroup { body, redirects } => (self.node(body), redirects),
            Kind::If {
                condition,
                then_body,
                else_body,
                redirects,
            } => {
                let (condition, then) = (self.boxed(condition), self.boxed(then_body));
                let otherwise = Box::new(Node::Seq(else_body.iter().map(|body| self.node(body)).collect()));
                (
                    Node::If {
                        condition,
                        then,
                        otherwise,
                    },
                    redirects,
                )
            }
            Kind::While {
                condition,
                body,
                redirects,
            } => (
                Node::Loop {
                    condition: Some(self.boxed(condition)),
                    body: self.boxed(body),
                },
                redirects,
            ),
            Kind::Until {
                condition,
                body,
                redirects,
            } => {
                let condition = Some(Box::new(Node::Not(self.boxed(condition))));
                (
                    Node::Loop {
                        condition,
                        body: self.boxed(body),
                    },
                    redirects,
                )
            }
            Kind::For {
                var,
                words: Some(words),
                body,
                redirects,
            } => {
                let words = self.words(words);
                if words.iter().any(|word| may_hold_flag(word, &word.text)) {
                    self.doubtful.insert(var.clone());
                }
                let header = Node::Expand {
                    variable: Some(var.clone()),
                    words,
                };
                (
                    Node::Seq(vec![
                        header,
                        Node::Loop {
                            condition: None,
                            body: self.boxed(body),
                        },
                    ]),
                    redirects,
                )
            }
            Kind::Case {
                word,
                patterns,
                redirects,
            } if patterns.iter().all(|arm| arm.terminator == ";;") => {
                let words = std::iter::once(&**word).chain(patterns.iter().flat_map(|arm| &arm.patterns));
                let header = Node::Expand {
                    variable: None,
                    words: words.map(|word| self.word(word)).collect(),
                };
                let arms = patterns
                    .iter()
                    .flat_map(|arm| &arm.body)
                    .map(|body| self.node(body))
                    .collect();
                (Node::Seq(vec![header, Node::Choice(arms)]), redirects)
            }
            Kind::ConditionalExpr { body, redirects } => {
                let mut words = vec![Word::literal("[[", span.clone())];
                self.condition(body, &span, &mut words);
                (
                    Node::Command(Command {
                        words,
                        span: span.clone(),
                        ..Command::default()
                    }),
                    redirects,
                )
            }
            Kind::ArithmeticCommand {
                raw_content, redirects, ..
            } if closes_as_arithmetic(&format!("{raw_content}))")) => {
                let words = vec![
                    Word::literal("((", span.clone()),
                    Self::unparsed(raw_content, span.clone()),
                ];
                (
                    Node::Command(Command {
                        words,
                        span: span.clone(),
                        ..Command::default()
                    }),
                    redirects,
                )
            }
            _ => return Node::Opaque(span, "is a construct that is not modelled"),
        };
        match self.redirects(redirects) {
            Some(redirects) if redirects.is_empty() => inner,
            Some(redirects) => Node::Redirected(Box::new(inner), redirects),
            None => Node::Opaque(span, "has a redirection that is not modelled"),
        }
    }

    fn list(&mut self, items: &[ListItem]) -> Node {
        let mut sequence = Vec::new();
        let mut joiner = None;
        for item in items {
            let next = self.node(&item.command);
            let joined = match joiner {
                Some(ListOperator::And) => sequence.pop().map(|left| Node::And(Box::new(left), Box::new(next))),
                Some(ListOperator::Or) => sequence.pop().map(|left| Node::Or(Box::new(left), Box::new(next))),
                _ => Some(next),
            };
            sequence.extend(joined);
            joiner = item.operator;
            if joiner == Some(ListOperator::Background) {
                sequence.push(Node::Opaque(self.span(&item.command), "runs in the background"));
            }
        }
        // The parser nests lists to the left. Flat, each command stands beside the one before it.
        let flattened = |node| if let Node::Seq(inner) = node { inner } else { vec![node] };
        if sequence.len() > 1 && matches!(items.first().map(|item| &item.command.kind), Some(Kind::List { .. })) {
            let first = sequence.remove(0);
            sequence.splice(..0, flattened(first));
        }
        match <[Node; 1]>::try_from(sequence) {
            Ok([only]) => only,
            Err(sequence) => Node::Seq(sequence),
        }
    }

    fn pipeline(&mut self, commands: &[rable::Node], separators: &[PipeSep]) -> Node {
        let stage = |(at, command): (usize, &rable::Node)| {
            let stage = self.node(command);
            // For a simple command the parser has already turned `|&` into `2>&1`.
            if separators.get(at) != Some(&PipeSep::PipeBoth) || matches!(command.kind, Kind::Command { .. }) {
                return stage;
            }
            let (inner, mut redirects) = match stage {
                Node::Redirected(inner, redirects) => (inner, redirects),
                other => (Box::new(other), Vec::new()),
            };
            redirects.push(Redirect {
                fd: 2,
                target: Target::Copy(1),
                span: self.span(command),
            });
            Node::Redirected(inner, redirects)
        };
        Node::Pipe(commands.iter().enumerate().map(stage).collect())
    }

    /// The terms of `[[ … ]]`, as its arguments.
    fn condition(&mut self, node: &rable::Node, span: &Span, words: &mut Vec<Word>) {
        match &node.kind {
            Kind::CondTerm { value, .. } => words.push(self.term(value, span.clone())),
            Kind::UnaryTest { operand: inner, .. } | Kind::CondNot { operand: inner } | Kind::CondParen { inner } => {
                self.condition(inner, span, words);
            }
            // A match can fail in ways that other tests cannot, so it is a subcommand with facts of its own.
            Kind::BinaryTest { op, left, right } if op == "=~" => {
                words.insert(1, Word::literal(op, span.clone()));
                [left, right]
                    .into_iter()
                    .for_each(|side| self.condition(side, span, words));
            }
            Kind::BinaryTest { left, right, .. } | Kind::CondAnd { left, right } | Kind::CondOr { left, right } => {
                self.condition(left, span, words);
                self.condition(right, span, words);
            }
            _ => words.push(Self::opaque_word(span.clone())),
        }
    }

    fn redirects(&mut self, nodes: &[rable::Node]) -> Option<Vec<Redirect>> {
        let mut redirects = Vec::new();
        for node in nodes {
            let span = self.span(node);
            let mut push = |given: i32, usual: usize, target| {
                redirects.push(Redirect {
                    fd: usize::try_from(given).unwrap_or(usual),
                    target,
                    span: span.clone(),
                });
            };
            let (op, target, fd) = match &node.kind {
                Kind::Redirect {
                    op,
                    target,
                    fd,
                    varfd: None,
                } => (op.as_str(), target, *fd),
                Kind::HereDoc {
                    content,
                    quoted,
                    fd,
                    complete: true,
                    ..
                } => {
                    let text = if *quoted {
                        Word::default()
                    } else {
                        Self::unparsed(content, span.clone())
                    };
                    push(*fd, 0, Target::Text(text));
                    continue;
                }
                _ => return None,
            };
            let outer = self.within.replace(span.clone());
            let word = self.word(target);
            self.within = outer;
            let usual = usize::from(!op.starts_with('<'));
            match (op, word.text.parse::<usize>()) {
                // The parser lets `ls >` through with an empty target.
                _ if word.text.is_empty() && op != "<<<" => return None,
                (">&-" | "<&-", _) => push(fd, usual, Target::Close),
                (">&" | "<&", Ok(from)) => push(fd, usual, Target::Copy(from)),
                ("<" | "<>", _) => push(fd, 0, Target::Read(word)),
                ("<<<", _) => push(fd, 0, Target::Text(word)),
                (">" | ">>" | ">|", _) => push(fd, 1, Target::Write(word)),
                ("&>" | "&>>" | ">&", _)
                    if fd < 0 && (op != ">&" || word.is_literal() && !word.text.ends_with('-')) =>
                {
                    push(1, 1, Target::Write(word));
                    push(2, 2, Target::Copy(1));
                }
                _ => return None,
            }
        }
        Some(redirects)
    }
}

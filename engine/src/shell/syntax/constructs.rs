//! Converts the parser's commands, lists and compound commands to ours.

use std::rc::Rc;

use rable::{CasePattern, ListItem, ListOperator, NodeKind, PipeSep};

use super::{Command, Node, Parser, Redirect, Span, Target, Word, quoting::closes_as_arithmetic, words::unparsed};

pub const IN_BACKGROUND: &str = "runs in the background";
const ODD_REDIRECTION: &str = "has a redirection that is not modelled";

impl Parser {
    pub(super) fn construct(&mut self, node: &rable::Node) -> Node {
        let span = self.span(node);
        match &node.kind {
            NodeKind::Command {
                assignments,
                words,
                redirects,
            } => self.command(assignments, words, redirects, span),
            NodeKind::List { items } => self.list(items),
            NodeKind::Pipeline { commands, separators } => self.pipeline(commands, separators),
            NodeKind::Negation { pipeline } => Node::Not(self.boxed(pipeline)),
            NodeKind::Time { pipeline, .. } => Node::Timed(self.boxed(pipeline)),
            NodeKind::Function { name, body } => Node::Function {
                name: name.clone(),
                body: Rc::new(self.node(body)),
                span,
            },
            NodeKind::Empty | NodeKind::Comment { .. } => Node::Seq(Vec::new()),
            compound => match self.compound(compound, &span) {
                Some((inner, redirects)) => self.redirected(inner, redirects, span),
                None => Node::Opaque(span, "is a construct that is not modelled"),
            },
        }
    }

    /// A compound command and the redirections that follow it. `None` if it is not modelled.
    fn compound<'n>(&mut self, kind: &'n NodeKind, span: &Span) -> Option<(Node, &'n [rable::Node])> {
        let (inner, redirects) = match kind {
            NodeKind::Subshell { body, redirects } => (Node::Subshell(self.boxed(body)), redirects),
            NodeKind::BraceGroup { body, redirects } => (self.node(body), redirects),
            NodeKind::If {
                condition,
                then_body,
                else_body,
                redirects,
            } => (self.branch(condition, then_body, else_body.as_deref()), redirects),
            NodeKind::While {
                condition,
                body,
                redirects,
            } => {
                let condition = self.node(condition);
                (self.repeat(Some(condition), body), redirects)
            }
            NodeKind::Until {
                condition,
                body,
                redirects,
            } => {
                let condition = Node::Not(self.boxed(condition));
                (self.repeat(Some(condition), body), redirects)
            }
            NodeKind::For {
                var,
                words,
                body,
                redirects,
            } => (self.for_each(var, words.as_ref()?, body), redirects),
            NodeKind::Case {
                word,
                patterns,
                redirects,
            } => (self.case(word, patterns)?, redirects),
            NodeKind::ConditionalExpr { body, redirects } => (self.conditional(body, span), redirects),
            NodeKind::ArithmeticCommand {
                raw_content, redirects, ..
            } => (arithmetic(raw_content, span)?, redirects),
            _ => return None,
        };
        Some((inner, redirects))
    }

    fn boxed(&mut self, node: &rable::Node) -> Box<Node> {
        Box::new(self.node(node))
    }

    fn command(
        &mut self,
        assignments: &[rable::Node],
        words: &[rable::Node],
        redirects: &[rable::Node],
        span: Span,
    ) -> Node {
        let assignments = self.words(assignments);
        let words = self.words(words);
        match self.redirects(redirects) {
            Some(redirects) => Node::Command(Command {
                assignments,
                words,
                redirects,
                span,
            }),
            None => Node::Opaque(span, ODD_REDIRECTION),
        }
    }

    fn redirected(&mut self, inner: Node, redirects: &[rable::Node], span: Span) -> Node {
        if redirects.is_empty() {
            return inner;
        }
        match self.redirects(redirects) {
            Some(redirects) => Node::Redirected(Box::new(inner), redirects),
            None => Node::Opaque(span, ODD_REDIRECTION),
        }
    }

    fn branch(&mut self, condition: &rable::Node, then: &rable::Node, otherwise: Option<&rable::Node>) -> Node {
        let condition = self.boxed(condition);
        let then = self.boxed(then);
        let otherwise = otherwise.map(|body| self.node(body));
        Node::If {
            condition,
            then,
            otherwise: Box::new(Node::Seq(Vec::from_iter(otherwise))),
        }
    }

    fn repeat(&mut self, condition: Option<Node>, body: &rable::Node) -> Node {
        Node::Loop {
            condition: condition.map(Box::new),
            body: self.boxed(body),
        }
    }

    fn for_each(&mut self, variable: &str, values: &[rable::Node], body: &rable::Node) -> Node {
        let words = self.words(values);
        self.variables.note_loop(variable, &words);
        let header = Node::Expand {
            variable: Some(variable.into()),
            words,
        };
        Node::Seq(vec![header, self.repeat(None, body)])
    }

    /// `None` if an arm falls through to the next.
    fn case(&mut self, subject: &rable::Node, arms: &[CasePattern]) -> Option<Node> {
        if arms.iter().any(|arm| arm.terminator != ";;") {
            return None;
        }
        let mut words = vec![self.word(subject)];
        for arm in arms {
            words.extend(self.words(&arm.patterns));
        }
        let header = Node::Expand { variable: None, words };
        let bodies = arms.iter().flat_map(|arm| &arm.body);
        let choice = Node::Choice(bodies.map(|body| self.node(body)).collect());
        Some(Node::Seq(vec![header, choice]))
    }

    fn list(&mut self, items: &[ListItem]) -> Node {
        let mut sequence = Vec::new();
        let mut operator = None;
        for item in items {
            let next = self.node(&item.command);
            append(&mut sequence, operator, next);
            operator = item.operator;
            if operator == Some(ListOperator::Background) {
                sequence.push(Node::Opaque(self.span(&item.command), IN_BACKGROUND));
            }
        }
        let starts_with_list = items
            .first()
            .is_some_and(|item| matches!(item.command.kind, NodeKind::List { .. }));
        if starts_with_list && sequence.len() > 1 {
            flatten_first(&mut sequence);
        }
        match <[Node; 1]>::try_from(sequence) {
            Ok([only]) => only,
            Err(sequence) => Node::Seq(sequence),
        }
    }

    fn pipeline(&mut self, commands: &[rable::Node], separators: &[PipeSep]) -> Node {
        let mut stages = Vec::new();
        for (at, command) in commands.iter().enumerate() {
            let stage = self.node(command);
            let pipes_stderr = separators.get(at) == Some(&PipeSep::PipeBoth);
            // For a simple command the parser has already turned `|&` into `2>&1`.
            let is_simple = matches!(command.kind, NodeKind::Command { .. });
            if pipes_stderr && !is_simple {
                stages.push(with_stderr_on_stdout(stage, self.span(command)));
            } else {
                stages.push(stage);
            }
        }
        Node::Pipe(stages)
    }

    /// `[[ … ]]`, as a command whose arguments are its terms.
    fn conditional(&mut self, body: &rable::Node, span: &Span) -> Node {
        let mut words = vec![Word::literal("[[", span.clone())];
        self.collect_terms(body, span, &mut words);
        bare_command(words, span)
    }

    fn collect_terms(&mut self, node: &rable::Node, span: &Span, words: &mut Vec<Word>) {
        // A match can fail in ways that other tests cannot, so it is a subcommand with facts of its own.
        if matches!(&node.kind, NodeKind::BinaryTest { op, .. } if op == "=~") {
            words.insert(1, Word::literal("=~", span.clone()));
        }
        match &node.kind {
            NodeKind::CondTerm { value, .. } => words.push(self.term(value, span.clone())),
            NodeKind::UnaryTest { operand: inner, .. }
            | NodeKind::CondNot { operand: inner }
            | NodeKind::CondParen { inner } => {
                self.collect_terms(inner, span, words);
            }
            NodeKind::BinaryTest { left, right, .. }
            | NodeKind::CondAnd { left, right }
            | NodeKind::CondOr { left, right } => {
                self.collect_terms(left, span, words);
                self.collect_terms(right, span, words);
            }
            _ => words.push(Word::opaque(span.clone())),
        }
    }
}

/// `(( … ))`, as a command with one argument. `None` if bash reads it as two subshells.
fn arithmetic(expression: &str, span: &Span) -> Option<Node> {
    if !closes_as_arithmetic(&format!("{expression}))")) {
        return None;
    }
    let words = vec![Word::literal("((", span.clone()), unparsed(expression, span.clone())];
    Some(bare_command(words, span))
}

fn bare_command(words: Vec<Word>, span: &Span) -> Node {
    Node::Command(Command {
        words,
        span: span.clone(),
        ..Command::default()
    })
}

/// Adds a command to a list. `&&` and `||` join it to the one before.
fn append(sequence: &mut Vec<Node>, operator: Option<ListOperator>, next: Node) {
    let join = match operator {
        Some(ListOperator::And) => Node::And,
        Some(ListOperator::Or) => Node::Or,
        _ => return sequence.push(next),
    };
    if let Some(previous) = sequence.pop() {
        sequence.push(join(Box::new(previous), Box::new(next)));
    }
}

/// The parser nests lists to the left. Flat, each command stands beside the one before it.
fn flatten_first(sequence: &mut Vec<Node>) {
    if let Some(Node::Seq(inner)) = sequence.first_mut() {
        let inner = std::mem::take(inner);
        sequence.splice(..1, inner);
    }
}

/// The stage with `2>&1` after its own redirections, which is what `|&` means.
fn with_stderr_on_stdout(stage: Node, span: Span) -> Node {
    let copy = Redirect {
        fd: 2,
        target: Target::Copy(1),
        span,
    };
    match stage {
        Node::Redirected(inner, mut redirects) => {
            redirects.push(copy);
            Node::Redirected(inner, redirects)
        }
        plain => Node::Redirected(Box::new(plain), vec![copy]),
    }
}

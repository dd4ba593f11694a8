//! Writes a tree back as a line, with a gap for each value.

use super::{GAP, Place, Shape, harmless};
use crate::{
    limits::COMMANDS,
    policy::{Machine, Policy, format::PreviewFacts},
    shell::syntax::{Command, IN_BACKGROUND, Node, Parser, Redirect, Target, Word},
};

pub struct Writer<'p> {
    pub policy: &'p Policy,
    pub known: &'p PreviewFacts,
    pub machine: Machine,
    /// For the scripts that the line gives to a shell.
    pub parser: Parser,
    pub shape: Shape,
    depth: usize,
}

impl<'p> Writer<'p> {
    pub fn new(policy: &'p Policy, machine: Machine) -> Self {
        Self {
            policy,
            known: &policy.builtin.previews,
            machine,
            parser: Parser::default(),
            shape: Shape::default(),
            depth: 0,
        }
    }

    /// Of a line that could not be parsed, only the first word is known for what it is.
    pub fn line(&mut self, tree: &Node, text: &str) {
        if !matches!(tree, Node::Opaque(..)) {
            return self.node(tree);
        }
        let text = text.replace("\\\n", " ");
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let mut words = first_line.split_whitespace().peekable();
        if let Some(name) = words.next_if(|name| harmless::is_file_name(name)) {
            self.keep(name);
        }
        self.keep(GAP);
        let unquoted = words.map(|word| word.trim_matches(['"', '\'', ';', ')']));
        self.shape.dropped.extend(unquoted.map(String::from));
    }

    /// Adds a word.
    pub fn keep(&mut self, word: &str) {
        if !self.shape.text.is_empty() && !self.shape.text.ends_with([' ', '(']) {
            self.attach(" ");
        }
        self.attach(word);
    }

    /// Adds to the last word.
    pub fn attach(&mut self, text: &str) {
        self.shape.text.push_str(text);
    }

    /// Adds the start of a word, and a gap for the rest of it.
    pub fn keep_start(&mut self, start: &str, word: &Word) {
        self.keep(start);
        let rest = word.text.strip_prefix(start).unwrap_or(&word.text);
        if rest.is_empty() {
            return;
        }
        let is_short_flag = start.starts_with('-') && !start.ends_with('=');
        self.shape
            .dropped
            .push(if is_short_flag { &word.text } else { rest }.into());
        let known_commands = word
            .substitutions
            .iter()
            .filter(|node| !matches!(node, Node::Opaque(..)));
        let commands: Vec<&Node> = known_commands.collect();
        if commands.is_empty() {
            self.attach(GAP);
        }
        for command in commands {
            self.attach("$(");
            self.node(command);
            self.attach(")");
        }
    }

    pub fn leave_out(&mut self, word: &Word) {
        if harmless::is_variable(word) {
            self.keep(&word.text);
        } else if word.text.is_empty() {
            self.keep("''");
        } else {
            self.keep_start("", word);
        }
    }

    pub fn file(&mut self, word: &Word) {
        if !harmless::may_be_file(word) {
            self.leave_out(word);
        } else if word.text.contains(' ') {
            self.keep(&format!("'{}'", word.text));
        } else {
            self.keep(&word.text);
        }
    }

    pub fn assignment(&mut self, word: &Word) {
        match word.variable() {
            Some(name) if word.text.contains('=') => self.keep_start(&format!("{name}="), word),
            _ => self.leave_out(word),
        }
    }

    fn node(&mut self, node: &Node) {
        self.nested(|writer| writer.construct(node));
    }

    /// Writes something one level deeper, unless the stack could not bear it.
    pub fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        if self.depth >= COMMANDS {
            return self.keep(GAP);
        }
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn construct(&mut self, node: &Node) {
        match node {
            Node::Command(command) => self.command(command),
            Node::Seq(nodes) | Node::Choice(nodes) => self.sequence(nodes),
            Node::And(first, second) => self.joined([&**first, &**second], "&&"),
            Node::Or(first, second) => self.joined([&**first, &**second], "||"),
            Node::Pipe(stages) => self.joined(stages, "|"),
            Node::Not(inner) => self.enclosed("!", inner, ""),
            Node::Timed(inner) => self.enclosed("time", inner, ""),
            Node::Subshell(inner) => self.enclosed("(", inner, ")"),
            Node::Function { name, body, .. } => self.enclosed(&format!("{name}() {{"), body, "; }"),
            Node::If {
                condition,
                then,
                otherwise,
            } => self.branch(condition, then, otherwise),
            Node::Loop { condition, body } => {
                if let Some(condition) = condition {
                    self.enclosed("while", condition, ";");
                }
                self.enclosed("do", body, "; done");
            }
            Node::Expand { variable, words } => self.header(variable.as_deref(), words),
            Node::Redirected(inner, redirects) => {
                self.enclosed("{", inner, "; }");
                redirects.iter().for_each(|redirect| self.redirect(redirect));
            }
            Node::Opaque(_, IN_BACKGROUND) => self.keep("&"),
            Node::Opaque(..) => self.keep(GAP),
        }
    }

    fn sequence(&mut self, nodes: &[Node]) {
        let is_comment = |node: &&Node| matches!(node, Node::Seq(inner) if inner.is_empty());
        for (at, node) in nodes.iter().filter(|node| !is_comment(node)).enumerate() {
            let is_parted = at == 0 || self.shape.text.ends_with('&') || matches!(node, Node::Opaque(_, IN_BACKGROUND));
            if !is_parted {
                self.attach(";");
            }
            self.node(node);
        }
    }

    fn joined<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>, operator: &str) {
        for (at, node) in nodes.into_iter().enumerate() {
            if at > 0 {
                self.keep(operator);
            }
            self.node(node);
        }
    }

    fn enclosed(&mut self, opening: &str, inner: &Node, closing: &str) {
        self.keep(opening);
        self.node(inner);
        self.attach(closing);
    }

    fn branch(&mut self, condition: &Node, then: &Node, otherwise: &Node) {
        self.enclosed("if", condition, ";");
        self.enclosed("then", then, ";");
        if !matches!(otherwise, Node::Seq(nodes) if nodes.is_empty()) {
            self.enclosed("else", otherwise, ";");
        }
        self.keep("fi");
    }

    /// The start of a `for` or a `case`.
    fn header(&mut self, variable: Option<&str>, words: &[Word]) {
        match variable {
            Some(variable) => self.keep(&format!("for {variable} in")),
            None => self.keep("case"),
        }
        words.iter().for_each(|word| self.leave_out(word));
    }

    fn command(&mut self, command: &Command) {
        // A command inside a word has that word's place in the line, which is later than the outer command's.
        self.keep("");
        self.shape.commands.push(Place {
            in_line: command.span.start,
            in_shape: self.shape.text.len(),
        });
        command.assignments.iter().for_each(|word| self.assignment(word));

        // In `TOKEN= hunter2` a stray space has made the value a command.
        let may_be_value = command.assignments.last().is_some_and(|last| last.text.ends_with('='));
        match command.words.split_first() {
            Some((name, rest)) if may_be_value && self.policy.builtin.rules.table.root(&name.text).is_none() => {
                self.leave_out(name);
                rest.iter().for_each(|word| self.leave_out(word));
            }
            _ => self.call(&command.words),
        }
        command.redirects.iter().for_each(|redirect| self.redirect(redirect));
    }

    fn redirect(&mut self, redirect: &Redirect) {
        let (operator, usual_fd) = match redirect.target {
            Target::Read(_) => ("<", 0),
            Target::Text(_) => ("<<", 0),
            Target::Write(_) => (">", 1),
            Target::Append(_) => (">>", 1),
            Target::Copy(_) | Target::Close => (">&", 1),
        };
        if redirect.fd == usual_fd {
            self.keep(operator);
        } else {
            self.keep(&format!("{}{operator}", redirect.fd));
        }
        match &redirect.target {
            Target::Read(file) | Target::Write(file) | Target::Append(file) => self.file(file),
            Target::Text(text) => {
                self.keep(GAP);
                self.shape.dropped.push(text.text.clone());
            }
            Target::Copy(fd) => self.attach(&fd.to_string()),
            Target::Close => self.attach("-"),
        }
    }
}

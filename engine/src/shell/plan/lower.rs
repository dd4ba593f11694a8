//! From the syntax tree to a plan: lists, pipelines, branches and loops.

use std::{collections::HashMap, rc::Rc};

use super::{
    Codes, Cut, Flow, Plan, Role, Sink, Step,
    commands::{after, noting_use_of_status},
    folder::Folder,
    io::Io,
    stored::WrittenFiles,
};
use crate::{
    event::Shell,
    limits::COMMANDS,
    policy::{Machine, Policy, Program},
    shell::syntax::{Node, Parser, Span, Word, with_stack_for_one_level},
};

/// A command is about three parts: itself, its call, and its place in a list.
pub const PARTS: usize = 3 * COMMANDS;

/// A plan in the making.
pub struct Lowering<'p> {
    pub policy: &'p Policy,
    pub parser: Parser,
    pub plan: Plan<'p>,
    pub functions: HashMap<String, Rc<Node>>,
    /// The programs that the shell runs under another's name. Like functions, they do not reach a child shell.
    pub aliases: Vec<&'p Program>,
    /// Its shell changes inside `sh -c`.
    pub machine: Machine,
    pub written: WrittenFiles,
    pub folder: Folder,
    parts: usize,
}

/// What a command inherits from the constructs around it.
#[derive(Debug, Default, Clone, Copy)]
pub struct Context {
    pub io: Io,
    /// It may run any number of times, or in another shell.
    pub is_nested: bool,
    pub in_loop: bool,
    pub in_function: bool,
    pub is_batched: bool,
}

impl Context {
    pub fn nested(self) -> Self {
        Self {
            is_nested: true,
            ..self
        }
    }

    pub fn redirected(self, fd: usize, sink: Sink) -> Self {
        Self {
            io: self.io.with(fd, sink),
            ..self
        }
    }
}

impl<'p> Lowering<'p> {
    pub fn new(policy: &'p Policy, machine: Machine) -> Self {
        Self {
            policy,
            parser: Parser::default(),
            plan: Plan::empty(machine.shell),
            functions: HashMap::new(),
            aliases: Vec::new(),
            machine,
            written: WrittenFiles::default(),
            folder: Folder::default(),
            parts: 0,
        }
    }

    /// Notes that nothing can be proven of this line, and gives a flow that does nothing.
    pub fn unmodelled(&mut self, span: Span, why: &'static str) -> Flow {
        self.plan.unmodelled.get_or_insert((span, why));
        Flow::default()
    }

    /// A step of the shell's own, which says so when it fails.
    pub fn shell_step(&self, role: Role, span: Span, context: Context) -> Step<'p> {
        Step {
            role,
            name: String::new(),
            label: String::new(),
            launchers: Vec::new(),
            words: Vec::new(),
            starts: Vec::new(),
            last_operand: None,
            folder: self.folder.path.clone(),
            span,
            program: None,
            tools: Vec::new(),
            cut: Cut::Unknown,
            answers: Vec::new(),
            closed_pipe: None,
            unexplained: Vec::new(),
            loud: Codes::Any,
            silent: Codes::NONE,
            lacks_input: false,
            changes_files: false,
            kills_by_line: false,
            io: context.io,
            batched: false,
        }
    }

    pub fn add(&mut self, step: Step<'p>) -> Flow {
        self.plan.steps.push(step);
        Flow::Step(self.plan.steps.len() - 1)
    }

    /// Lowers one more part, within the budget. Functions can call one another, so the line's size is no bound.
    pub fn part(&mut self, lower: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.parts += 1;
        if self.parts > PARTS {
            return self.unmodelled(0..0, "has too many commands to analyse");
        }
        with_stack_for_one_level(|| lower(self))
    }

    /// Lowers something that runs in another process. Its jumps, options, variables and `cd`s end with it.
    pub fn in_subshell(&mut self, context: Context, lower: impl FnOnce(&mut Self, Context) -> Flow) -> Flow {
        let outer_folder = self.folder.clone();
        let outer_variables = self.parser.variables.filled.clone();
        let flow = lower(
            self,
            Context {
                in_loop: false,
                in_function: false,
                ..context.nested()
            },
        );
        self.folder = outer_folder;
        self.parser.variables.filled = outer_variables;
        flow.subshell()
    }

    pub fn subshell(&mut self, node: &Node, context: Context) -> Flow {
        self.in_subshell(context, |lowering, context| lowering.node(node, context))
    }

    pub fn node(&mut self, node: &Node, context: Context) -> Flow {
        self.part(|lowering| lowering.construct(node, context))
    }

    fn construct(&mut self, node: &Node, context: Context) -> Flow {
        match node {
            Node::Command(command) => self.command(command, context),
            Node::Seq(nodes) => self.sequence(nodes, context),
            Node::Pipe(stages) => self.pipeline(stages, context),
            Node::And(left, right) => {
                let left = self.node(left, context);
                left.and(self.node(right, context.nested()))
            }
            Node::Or(left, right) => self.fallback(left, right, context),
            Node::Not(inner) => Flow::Not(Box::new(self.node(inner, context.nested()))),
            Node::Subshell(inner) => self.subshell(inner, context),
            Node::If {
                condition,
                then,
                otherwise,
            } => self.branch(condition, then, otherwise, context.nested()),
            Node::Loop { condition, body } => self.repeat(condition.as_deref(), body, context.nested()),
            Node::Choice(arms) => self.choice(arms, context.nested()),
            Node::Timed(inner) => {
                self.plan.times = true;
                self.node(inner, context.nested())
            }
            Node::Expand { variable, words } => self.header(variable.as_deref(), words, context),
            Node::Redirected(inner, redirects) => {
                let (opening, context) = self.redirect_all(redirects, context.nested());
                after(opening, self.node(inner, context))
            }
            Node::Function { name, body, span } => self.define(name, body, span, context),
            Node::Opaque(span, why) => self.unmodelled(span.clone(), why),
        }
    }

    fn sequence(&mut self, nodes: &[Node], context: Context) -> Flow {
        let mut flows = Vec::new();
        for node in nodes {
            let filled_before = self.parser.variables.filled.clone();
            let flow = match self.exit_with_stage(node, flows.last_mut()) {
                Some(exit) => exit,
                None => self.node(node, context),
            };
            flows.push(flow);
            let surely_runs = matches!(node, Node::Command(_) | Node::Seq(_) | Node::Expand { .. });
            if !surely_runs {
                self.parser.variables.filled.retain(|name| filled_before.contains(name));
            }
        }
        Flow::Seq(flows)
    }

    fn pipeline(&mut self, nodes: &[Node], context: Context) -> Flow {
        let mut stages = Vec::new();
        let mut input = context.io.stdin();
        for (at, node) in nodes.iter().enumerate() {
            let mut context = context.redirected(0, input);
            if at + 1 < nodes.len() {
                context = context.redirected(1, Sink::Pipe);
            }
            let first_step = self.plan.steps.len();
            stages.push(self.subshell(node, context));

            // In `cat f > copy | grep x` nothing goes down the pipe.
            let writes_to_pipe =
                |step: &Step<'_>| step.is_program() && [step.io.stdout(), step.io.stderr()].contains(&Sink::Pipe);
            let is_fed = self.plan.steps.iter().skip(first_step).any(writes_to_pipe);
            input = if is_fed { Sink::Pipe } else { Sink::NoInput };
        }
        Flow::Pipe { stages, pick: None }
    }

    /// `left || right`
    fn fallback(&mut self, left: &Node, right: &Node, context: Context) -> Flow {
        let folder_before = self.folder.clone();
        let left = self.node(left, context);

        let folder_after_left = std::mem::replace(&mut self.folder, folder_before.clone());
        let right = self.node(right, context.nested());
        // In `cd x || exit` the line goes on in `x`.
        self.folder = if self.folder == folder_before {
            folder_after_left
        } else {
            folder_after_left.or(&self.folder)
        };
        left.or(right)
    }

    fn branch(&mut self, condition: &Node, then: &Node, otherwise: &Node, context: Context) -> Flow {
        let condition = Box::new(self.node(condition, context));
        let folder_before = self.folder.clone();
        let then = Box::new(self.node(then, context));
        let folder_after_then = std::mem::replace(&mut self.folder, folder_before);
        let otherwise = Box::new(self.node(otherwise, context));
        self.folder = folder_after_then.or(&self.folder);
        Flow::If {
            condition,
            then,
            otherwise,
        }
    }

    fn repeat(&mut self, condition: Option<&Node>, body: &Node, context: Context) -> Flow {
        let condition = condition.map(|node| {
            Box::new(self.node(
                node,
                Context {
                    in_loop: false,
                    ..context
                },
            ))
        });
        let body = self.optional(
            body,
            Context {
                in_loop: true,
                ..context
            },
        );
        // As a sequence, so that `errexit` applies after each pass.
        Flow::Loop {
            condition,
            body: Box::new(Flow::Seq(vec![body])),
        }
    }

    fn choice(&mut self, arms: &[Node], context: Context) -> Flow {
        let mut flows: Vec<Flow> = arms.iter().map(|arm| self.optional(arm, context)).collect();
        let no_arm_matches = Flow::default();
        flows.push(no_arm_matches);
        Flow::Choice(flows)
    }

    /// Something that may or may not run.
    fn optional(&mut self, node: &Node, context: Context) -> Flow {
        let folder_before = self.folder.clone();
        let flow = self.node(node, context);
        self.folder = folder_before.or(&self.folder);
        flow
    }

    /// The words of a `for` or `case`.
    fn header(&mut self, variable: Option<&str>, words: &[Word], context: Context) -> Flow {
        if let Some(variable) = variable {
            let span = words.first().map(|word| word.span.clone());
            self.assign(variable, span.unwrap_or_default());
            self.parser.variables.filled.insert(variable.into());
        }
        noting_use_of_status(Flow::Seq(self.expand_dropped(words, context)), words)
    }

    fn define(&mut self, name: &str, body: &Rc<Node>, span: &Span, context: Context) -> Flow {
        let is_called_by_bash = name == "command_not_found_handle";
        if context.is_nested || is_called_by_bash {
            return self.unmodelled(span.clone(), "defines a function that may change what a name means");
        }
        if self.machine.shell == Shell::Zsh {
            self.unmodelled(
                span.clone(),
                "defines a function, with whose name zsh signs its messages",
            );
        }
        self.functions.insert(name.into(), body.clone());
        Flow::default()
    }
}

//! From the syntax tree to a plan: control flow, expansions and redirections.

use std::{collections::HashMap, rc::Rc};

use super::{Flow, Io, Plan, Role, Sink, Step};
use crate::{
    limits::COMMANDS,
    policy::Policy,
    shell::syntax::{Command, Node, Parser, Redirect, Span, Target, Word, with_stack_for_one_level},
};

/// A command is about three parts: itself, its call, and its place in a list.
const PARTS: usize = 3 * COMMANDS;
/// Of one command.
const REDIRECTS: usize = 16;

pub(super) struct Lowering<'p> {
    pub policy: &'p Policy,
    pub parser: Parser,
    pub plan: Plan<'p>,
    pub functions: HashMap<String, Rc<Node>>,
    /// Files that the line writes, whose text is its own output and not an old log.
    pub written: Vec<String>,
    parts: usize,
}

/// What a command inherits from the constructs around it.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Context {
    pub io: Io,
    /// It may run any number of times, or in another shell.
    pub nested: bool,
    pub in_loop: bool,
    pub in_function: bool,
    pub batched: bool,
}

impl Context {
    pub fn in_subshell(self) -> Self {
        Self {
            nested: true,
            in_loop: false,
            in_function: false,
            ..self
        }
    }

    fn leading(self, fd: usize, sink: Sink) -> Self {
        Self {
            io: self.io.with(fd, sink),
            ..self
        }
    }
}

impl<'p> Plan<'p> {
    /// The plan of a tool's command. `None` if the tool is no shell that the policy knows.
    pub fn of(policy: &'p Policy, tool: &str, line: &str) -> Option<Self> {
        if !policy.builtin.is_shell_tool(tool) {
            return None;
        }
        let is_powershell = policy.builtin.is_powershell_tool(tool);
        let (parser, functions, written) = Default::default();
        let plan = Plan {
            is_powershell,
            ..Plan::default()
        };
        let mut lowering = Lowering {
            policy,
            parser,
            plan,
            functions,
            written,
            parts: 0,
        };
        let script = lowering.parser.script(line, None);
        lowering.plan.flow = lowering.node(&script, Context::default());
        lowering.plan.is_simple = is_lone_command(&script, &lowering.plan);
        if is_powershell && !lowering.reads_alike_in_powershell(line) {
            lowering.unmodelled(
                0..line.len(),
                "is PowerShell, where only a lone external program with plain words is explained",
            );
        }
        Some(lowering.plan)
    }
}

fn is_lone_command(script: &Node, plan: &Plan<'_>) -> bool {
    let Node::Seq(nodes) = script else { return false };
    let [
        Node::Command(Command {
            assignments,
            words,
            redirects,
            span,
        }),
    ] = nodes.as_slice()
    else {
        return false;
    };
    assignments.is_empty()
        && redirects.is_empty()
        && words.first().is_some_and(|name| !name.text.contains('/'))
        // A wrapped or substituted command starts further on.
        && plan.steps.iter().filter(|step| step.is_program()).all(|step| step.span.start == span.start)
}

impl<'p> Lowering<'p> {
    fn reads_alike_in_powershell(&self, line: &str) -> bool {
        let is_external = |step: &Step<'_>| !step.is_shell() && !self.policy.builtin.is_powershell_alias(&step.name);
        self.plan.is_simple
            && self.plan.steps.iter().all(is_external)
            && line
                .trim()
                .chars()
                .all(|c| c.is_alphanumeric() || " _-./:=+".contains(c))
    }

    pub fn unmodelled(&mut self, span: Span, why: &'static str) -> Flow {
        self.plan.unmodelled.get_or_insert((span, why));
        Flow::default()
    }

    pub fn step(&mut self, step: Step<'p>) -> Flow {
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

    pub fn node(&mut self, node: &Node, context: Context) -> Flow {
        self.part(|lowering| lowering.construct(node, context))
    }

    fn construct(&mut self, node: &Node, context: Context) -> Flow {
        let nested = Context {
            nested: true,
            ..context
        };
        match node {
            Node::And(left, right) => self.node(left, context).and(self.node(right, nested)),
            Node::Or(left, right) => {
                let (first, left) = (self.plan.steps.len(), self.node(left, context));
                let (second, right) = (self.plan.steps.len(), self.node(right, nested));
                // `|| true` and `|| echo` only drop a status. Another program is a second try.
                if self.plan.steps.iter().skip(second).any(|step| !step.is_shell()) {
                    self.mark_tested(first..second);
                }
                Flow::Or(Box::new(left), Box::new(right))
            }
            Node::Not(inner) => Flow::Not(self.condition(inner, nested)),
            Node::Subshell(inner) => self.node(inner, context.in_subshell()).subshell(),
            Node::If {
                condition,
                then,
                otherwise,
            } => Flow::If {
                condition: self.condition(condition, nested),
                then: Box::new(self.node(then, nested)),
                otherwise: Box::new(self.node(otherwise, nested)),
            },
            Node::Loop { condition, body } => Flow::Loop {
                condition: condition.as_ref().map(|condition| {
                    self.condition(
                        condition,
                        Context {
                            in_loop: false,
                            ..nested
                        },
                    )
                }),
                body: Box::new(Flow::Seq(vec![self.node(
                    body,
                    Context {
                        in_loop: true,
                        ..nested
                    },
                )])),
            },
            Node::Choice(arms) => Flow::Choice(
                arms.iter()
                    .map(|arm| self.node(arm, nested))
                    .chain([Flow::default()])
                    .collect(),
            ),
            Node::Seq(nodes) => self.sequence(nodes, context),
            Node::Pipe(stages) => self.pipeline(stages, context),
            Node::Command(command) => self.command(command, context),
            Node::Timed(inner) => {
                self.plan.times = true;
                self.node(inner, nested)
            }
            Node::Expand { variable, words } => {
                self.assign(
                    variable.as_deref(),
                    words.first().map(|word| word.span.clone()).unwrap_or_default(),
                );
                Flow::Seq(self.expand(words, context).into_iter().map(Flow::dropped).collect())
            }
            Node::Redirected(inner, redirects) => {
                let (opening, context) = self.redirect(redirects, nested);
                let inner = self.node(inner, context);
                after(opening, inner)
            }
            // Bash calls this function by itself.
            Node::Function { name, span, .. } if context.nested || name == "command_not_found_handle" => {
                self.unmodelled(span.clone(), "defines a function that may change what a name means")
            }
            Node::Function { name, body, .. } => {
                self.functions.insert(name.clone(), body.clone());
                Flow::default()
            }
            Node::Opaque(span, why) => self.unmodelled(span.clone(), why),
        }
    }

    fn condition(&mut self, node: &Node, context: Context) -> Box<Flow> {
        let (first, flow) = (self.plan.steps.len(), self.node(node, context));
        self.mark_tested(first..self.plan.steps.len());
        Box::new(flow)
    }

    /// A step that writes into a pipe or a substitution does not give the status that is tested.
    fn mark_tested(&mut self, steps: std::ops::Range<usize>) {
        for step in self.plan.steps.get_mut(steps).unwrap_or_default() {
            step.tested |= step.io.get(1) != Sink::Pipe;
        }
    }

    fn sequence(&mut self, nodes: &[Node], context: Context) -> Flow {
        let mut flows = Vec::new();
        for node in nodes {
            let flow = match (self.exit_with_stage(node), flows.last_mut()) {
                (Some((stage, exit)), Some(Flow::Pipe { stages, pick })) if stage < stages.len() => {
                    *pick = Some(stage);
                    exit
                }
                _ => self.node(node, context),
            };
            flows.push(flow);
        }
        Flow::Seq(flows)
    }

    fn pipeline(&mut self, stages: &[Node], context: Context) -> Flow {
        let stage = |(at, node): (usize, &Node)| {
            let context = if at > 0 {
                context.leading(0, Sink::Pipe)
            } else {
                context
            };
            let context = if at + 1 < stages.len() {
                context.leading(1, Sink::Pipe)
            } else {
                context
            };
            self.node(node, context.in_subshell()).subshell()
        };
        Flow::Pipe {
            stages: stages.iter().enumerate().map(stage).collect(),
            pick: None,
        }
    }

    fn command(&mut self, command: &Command, context: Context) -> Flow {
        let mut before: Vec<Flow> = self
            .expand(&command.words, context)
            .into_iter()
            .map(Flow::dropped)
            .collect();
        let (opening, inner) = self.redirect(&command.redirects, context);

        // Whether assignments are expanded before or after the redirections depends on the command.
        let stderr = if inner.io.get(2) == context.io.get(2) {
            context.io.get(2)
        } else {
            Sink::File
        };
        let mut assigned = self.expand(&command.assignments, context.leading(2, stderr));
        command
            .assignments
            .iter()
            .for_each(|word| self.assign(word.variable(), word.span.clone()));

        let main = match command.words.as_slice() {
            // Assignments alone have the status of their last substitution.
            [] => assigned.pop().unwrap_or_default(),
            words => self.command_words(words, command.span.clone(), inner),
        };
        before.extend(assigned.into_iter().map(Flow::dropped));
        before.extend(opening);
        after(before, main)
    }

    pub fn assign(&mut self, variable: Option<&str>, span: Span) {
        if variable.is_none_or(|name| !self.policy.builtin.steering_variables.is_match(name)) {
            return;
        }
        self.unmodelled(
            span,
            "sets a variable that can change what a name means or how a program ends",
        );
    }

    /// The flows of the substitutions in some words.
    fn expand(&mut self, words: &[Word], context: Context) -> Vec<Flow> {
        if let Some(word) = words.iter().find(|word| word.may_fail) {
            self.step(Step::of_shell(Role::Expansion, word.span.clone(), context.io));
        }
        let captured = context.leading(1, Sink::Pipe).in_subshell();
        words
            .iter()
            .flat_map(|word| &word.substitutions)
            .map(|node| self.node(node, captured).subshell())
            .collect()
    }

    /// Applies redirections in their order. A failure to open one goes wherever stderr leads at that moment.
    fn redirect(&mut self, redirects: &[Redirect], mut context: Context) -> (Vec<Flow>, Context) {
        let mut opening = Vec::new();
        if redirects.len() > REDIRECTS {
            return (
                vec![self.unmodelled(0..0, "has too many redirections to analyse")],
                context,
            );
        }
        for Redirect { fd, target, span } in redirects {
            let (sink, can_fail) = match target {
                Target::Close => (Sink::Closed, false),
                Target::Copy(from) => (context.io.get(*from), context.io.get(*from) == Sink::Closed),
                Target::Read(word) | Target::Write(word) | Target::Text(word) => {
                    opening.extend(
                        self.expand(std::slice::from_ref(word), context)
                            .into_iter()
                            .map(Flow::dropped),
                    );
                    match target {
                        Target::Write(_) => self.written.push(word.text.clone()),
                        Target::Read(_) => self.plan.shows_stored_text |= !self.written.contains(&word.text),
                        _ => {}
                    }
                    (Sink::File, word.text != "/dev/null")
                }
            };
            if can_fail || *fd > 9 {
                opening.push(self.step(Step::of_shell(Role::Redirection, span.clone(), context.io)));
            }
            context = context.leading(*fd, sink);
        }
        (opening, context)
    }
}

/// `main`, if each of the flows before it succeeds. Past the budget they are all empty.
fn after(before: Vec<Flow>, main: Flow) -> Flow {
    before
        .into_iter()
        .take(PARTS)
        .rev()
        .fold(main, |rest, first| first.and(rest))
}

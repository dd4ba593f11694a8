//! The builtins that steer the shell itself: `set`, `exit`, `exec` and the jumps.

use super::{
    Flow, Jump, Role, Step,
    lower::{Context, Lowering},
};
use crate::shell::syntax::{Node, Span, Word};

impl Lowering<'_> {
    /// `None` if the name is not one of these builtins.
    pub(super) fn steer(&mut self, name: &str, args: &[Word], span: &Span, context: Context) -> Option<Flow> {
        Some(match (name, args) {
            ("set", [_, ..]) => self.set(args, span),
            ("exit", _) => self.leave(Jump::Exit, args, span, context),
            ("return", _) if context.in_function => self.leave(Jump::Return, args, span, context),
            ("break", []) if context.in_loop => Flow::default().then_jump(Jump::Break),
            ("continue", []) if context.in_loop => Flow::default().then_jump(Jump::Continue),
            ("exec", [first, ..]) if !first.text.starts_with('-') => self
                .call(args, first.span.start..span.end, context)
                .then_jump(Jump::Exit),
            ("return" | "break" | "continue" | "exec", _) => {
                self.unmodelled(span.clone(), "steers the shell in a way that is not modelled")
            }
            _ => return None,
        })
    }

    /// The arguments of `set`, or a shell's own flags.
    pub(super) fn set(&mut self, args: &[Word], span: &Span) -> Flow {
        let (mut errexit, mut pipefail) = (None, None);
        let mut words = args.iter().map(|word| word.text.as_str());
        while let Some(word) = words.next().filter(|&word| word != "--") {
            let Some(letters) = word.strip_prefix(['-', '+']) else {
                return self.unmodelled(span.clone(), "sets arguments");
            };
            for letter in letters.chars() {
                match (letter, if letter == 'o' { words.next() } else { None }) {
                    ('e', _) | (_, Some("errexit")) => errexit = Some(word.starts_with('-')),
                    (_, Some("pipefail")) => pipefail = Some(word.starts_with('-')),
                    ('x', _) | (_, Some("xtrace")) => self.plan.traces = true,
                    // These bring only failures that the plan allows for anyway.
                    ('u' | 'f' | 'C' | 'E' | 'c', _) | (_, Some("nounset" | "noglob" | "noclobber" | "errtrace")) => {}
                    _ => return self.unmodelled(span.clone(), "sets a shell option that is not modelled"),
                }
            }
        }
        Flow::Set { errexit, pipefail }
    }

    fn leave(&mut self, jump: Jump, args: &[Word], span: &Span, context: Context) -> Flow {
        let status = match args {
            [] => return Flow::Jump(jump),
            [word] if word.text == "$?" && word.expands => return Flow::Jump(jump),
            [word] => word.text.parse::<u8>().ok(),
            _ => None,
        };
        if status == Some(0) {
            return Flow::default().then_jump(jump);
        }
        self.step(Step::of_shell(Role::GiveUp(status), span.clone(), context.io))
            .then_jump(jump)
    }

    /// For `exit ${PIPESTATUS[n]}`, the stage and the exit.
    pub(super) fn exit_with_stage(&self, node: &Node) -> Option<(usize, Flow)> {
        let Node::Command(command) = node else { return None };
        let [name, status] = command.words.as_slice() else {
            return None;
        };
        let stage = status
            .text
            .strip_prefix("$PIPESTATUS[")?
            .strip_suffix(']')?
            .parse()
            .ok()?;
        let is_plain =
            command.assignments.is_empty() && command.redirects.is_empty() && !self.functions.contains_key("exit");
        (name.text == "exit" && status.expands && is_plain).then_some((stage, Flow::Jump(Jump::Exit)))
    }
}

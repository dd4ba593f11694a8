//! The builtins that steer the shell itself: `set`, `exit`, `exec` and the jumps.

use super::{
    Flow, Jump, Role,
    lower::{Context, Lowering},
};
use crate::event::Shell;
use crate::shell::syntax::{Node, Span, Word};

/// What a shell option means to the analysis.
enum ShellOption {
    Errexit,
    Pipefail,
    Xtrace,
    /// It brings only failures that the plan allows for anyway.
    Harmless,
}

impl ShellOption {
    fn by_letter(letter: char) -> Option<Self> {
        match letter {
            'e' => Some(Self::Errexit),
            'x' => Some(Self::Xtrace),
            'u' | 'f' | 'C' | 'E' | 'c' => Some(Self::Harmless),
            _ => None,
        }
    }

    fn by_name(name: &str) -> Option<Self> {
        match name {
            "errexit" => Some(Self::Errexit),
            "pipefail" => Some(Self::Pipefail),
            "xtrace" => Some(Self::Xtrace),
            "nounset" | "noglob" | "noclobber" | "errtrace" => Some(Self::Harmless),
            _ => None,
        }
    }
}

impl Lowering<'_> {
    /// `None` if the name is not one of these builtins.
    pub fn steer(&mut self, name: &str, args: &[Word], span: &Span, context: Context) -> Option<Flow> {
        let is_plain_loop_jump = args.is_empty() && context.in_loop;
        let command = args.first().filter(|first| !first.text.starts_with('-'));
        let flow = match name {
            "set" if !args.is_empty() => self.set(args, span),
            "exit" => self.leave(Jump::Exit, args, span, context),
            "return" if context.in_function => self.leave(Jump::Return, args, span, context),
            "break" if is_plain_loop_jump => Flow::default().then_jump(Jump::Break),
            "continue" if is_plain_loop_jump => Flow::default().then_jump(Jump::Continue),
            "exec" if let Some(command) = command => {
                let span = command.span.start..span.end;
                self.program(args, span, context).then_jump(Jump::Exit)
            }
            "return" | "break" | "continue" | "exec" => {
                self.unmodelled(span.clone(), "steers the shell in a way that is not modelled")
            }
            _ => return None,
        };
        Some(flow)
    }

    /// The arguments of `set`, or a shell's own flags.
    pub fn set(&mut self, args: &[Word], span: &Span) -> Flow {
        let mut errexit = None;
        let mut pipefail = None;
        let mut words = args
            .iter()
            .map(|word| word.text.as_str())
            .take_while(|&word| word != "--");
        while let Some(word) = words.next() {
            let Some(letters) = word.strip_prefix(['-', '+']) else {
                return self.unmodelled(span.clone(), "sets arguments");
            };
            let turns_on = word.starts_with('-');
            for letter in letters.chars() {
                let option = match letter {
                    'o' => words.next().and_then(ShellOption::by_name),
                    _ => ShellOption::by_letter(letter),
                };
                match option {
                    Some(ShellOption::Errexit) => errexit = Some(turns_on),
                    Some(ShellOption::Pipefail) => pipefail = Some(turns_on),
                    Some(ShellOption::Xtrace) => self.plan.traces = true,
                    Some(ShellOption::Harmless) => {}
                    None => return self.unmodelled(span.clone(), "sets a shell option that is not modelled"),
                }
            }
        }
        Flow::Set { errexit, pipefail }
    }

    /// `exit` or `return`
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
        let step = self.shell_step(Role::GiveUp(status), span.clone(), context);
        self.add(step).then_jump(jump)
    }

    /// If the node is `exit ${PIPESTATUS[n]}` after a pipeline, makes the pipeline give that status, and gives the exit.
    pub fn exit_with_stage(&self, node: &Node, previous: Option<&mut Flow>) -> Option<Flow> {
        let Flow::Pipe { stages, pick } = previous? else {
            return None;
        };
        let stage = stage_of_exit(node)?;
        if stage >= stages.len() || self.functions.contains_key("exit") || self.machine.shell != Shell::Bash {
            return None;
        }
        *pick = Some(stage);
        Some(Flow::Jump(Jump::Exit))
    }
}

/// `n` in a plain `exit ${PIPESTATUS[n]}`.
fn stage_of_exit(node: &Node) -> Option<usize> {
    let Node::Command(command) = node else {
        return None;
    };
    let [name, status] = command.words.as_slice() else {
        return None;
    };
    let is_plain = command.assignments.is_empty() && command.redirects.is_empty();
    if name.text != "exit" || !status.expands || !is_plain {
        return None;
    }
    status
        .text
        .strip_prefix("$PIPESTATUS[")?
        .strip_suffix(']')?
        .parse()
        .ok()
}

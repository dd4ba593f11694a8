//! The tree.

use std::rc::Rc;

/// Characters of the line, not bytes.
pub type Span = std::ops::Range<usize>;

#[derive(Debug)]
pub enum Node {
    Command(Command),
    Seq(Vec<Node>),
    And(Box<Node>, Box<Node>),
    Or(Box<Node>, Box<Node>),
    Not(Box<Node>),
    Timed(Box<Node>),
    Pipe(Vec<Node>),
    If {
        condition: Box<Node>,
        then: Box<Node>,
        otherwise: Box<Node>,
    },
    /// With no condition it is a `for` loop, which runs any number of times.
    Loop {
        condition: Option<Box<Node>>,
        body: Box<Node>,
    },
    /// The arms of a `case`: one runs, or none.
    Choice(Vec<Node>),
    /// The words of a `for` or `case`, which are expanded and not run.
    Expand {
        variable: Option<String>,
        words: Vec<Word>,
    },
    Subshell(Box<Node>),
    Redirected(Box<Node>, Vec<Redirect>),
    Function {
        name: String,
        body: Rc<Node>,
        span: Span,
    },
    /// Something whose effect is not modelled, and why.
    Opaque(Span, &'static str),
}

#[derive(Debug, Default)]
pub struct Command {
    pub assignments: Vec<Word>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Word {
    /// Without quotes. An expansion stands as `$name`, or as `$…` if it is more than a variable.
    pub text: String,
    pub span: Span,
    /// Its value is not known until it runs.
    pub expands: bool,
    /// It may become no argument, or several.
    pub splits: bool,
    /// It is nothing but expansions, so it may well become no argument.
    pub may_vanish: bool,
    /// It starts with a quote.
    pub is_quoted: bool,
    /// Expanding it can be an error.
    pub may_fail: bool,
    pub flag_sources: Vec<FlagSource>,
    pub substitutions: Vec<Node>,
}

/// An expansion whose value can start an argument, and so be a flag.
#[derive(Debug)]
pub enum FlagSource {
    Variable(String),
    /// Anything else, such as a command's output.
    Unknown,
}

#[derive(Debug)]
pub struct Redirect {
    pub fd: usize,
    pub target: Target,
    pub span: Span,
}

#[derive(Debug)]
pub enum Target {
    Read(Word),
    Write(Word),
    Append(Word),
    /// A here-document or here-string.
    Text(Word),
    Copy(usize),
    Close,
}

impl Word {
    pub fn literal(text: &str, span: Span) -> Self {
        Self {
            text: text.into(),
            span,
            ..Self::default()
        }
    }

    /// A word that may do anything.
    pub fn opaque(span: Span) -> Self {
        Self {
            expands: true,
            splits: true,
            may_vanish: true,
            flag_sources: vec![FlagSource::Unknown],
            substitutions: vec![Node::Opaque(span.clone(), "has an expansion that is not modelled")],
            ..Self::literal("$…", span)
        }
    }

    /// Whether it is one argument, and `text` is that argument.
    pub fn is_literal(&self) -> bool {
        !self.expands && !self.splits
    }

    /// The variable that it names or assigns: `x` in `x`, `x=1`, `x+=1` and `x[0]=1`.
    pub fn variable(&self) -> Option<&str> {
        let name = self.text.split(['=', '+', '[']).next()?;
        is_identifier(name).then_some(name)
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

pub fn is_identifier(text: &str) -> bool {
    let starts_well = text.starts_with(|c: char| !c.is_ascii_digit());
    starts_well && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

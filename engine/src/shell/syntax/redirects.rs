//! Converts redirections.

use rable::NodeKind;

use super::{Parser, Redirect, Span, Target, Word, words::unparsed};

impl Parser {
    /// `None` if one of them is not modelled.
    pub(super) fn redirects(&mut self, nodes: &[rable::Node]) -> Option<Vec<Redirect>> {
        let mut redirects = Vec::new();
        for node in nodes {
            redirects.extend(self.redirect(node)?);
        }
        Some(redirects)
    }

    /// One redirection as written. `&>` is two.
    fn redirect(&mut self, node: &rable::Node) -> Option<Vec<Redirect>> {
        let span = self.span(node);
        match &node.kind {
            NodeKind::Redirect {
                op,
                target,
                fd,
                varfd: None,
            } => {
                let word = self.inside(span.clone(), |parser| parser.word(target));
                from_operator(written_fd(*fd), op, word, span)
            }
            NodeKind::HereDoc {
                content,
                quoted,
                fd,
                complete: true,
                ..
            } => {
                let body = if *quoted {
                    Word::default()
                } else {
                    unparsed(content, span.clone())
                };
                let fd = written_fd(*fd).unwrap_or(0);
                Some(vec![Redirect {
                    fd,
                    target: Target::Text(body),
                    span,
                }])
            }
            _ => None,
        }
    }
}

/// The parser gives -1 where no number was written.
fn written_fd(fd: i32) -> Option<usize> {
    usize::try_from(fd).ok()
}

fn from_operator(fd: Option<usize>, operator: &str, word: Word, span: Span) -> Option<Vec<Redirect>> {
    // The parser lets `ls >` through with an empty target.
    if word.text.is_empty() && operator != "<<<" {
        return None;
    }
    if fd.is_none() && writes_both_streams(operator, &word) {
        let stdout = Redirect {
            fd: 1,
            target: written(operator, word),
            span: span.clone(),
        };
        let stderr = Redirect {
            fd: 2,
            target: Target::Copy(1),
            span,
        };
        return Some(vec![stdout, stderr]);
    }
    let target = match operator {
        ">&-" | "<&-" => Target::Close,
        ">&" | "<&" => Target::Copy(word.text.parse().ok()?),
        "<" | "<>" => Target::Read(word),
        "<<<" => Target::Text(word),
        ">" | ">>" | ">|" => written(operator, word),
        _ => return None,
    };
    let usual_fd = if operator.starts_with('<') { 0 } else { 1 };
    Some(vec![Redirect {
        fd: fd.unwrap_or(usual_fd),
        target,
        span,
    }])
}

fn written(operator: &str, file: Word) -> Target {
    if operator.ends_with(">>") {
        Target::Append(file)
    } else {
        Target::Write(file)
    }
}

/// `&> file`, and its old spelling `>& file`.
fn writes_both_streams(operator: &str, word: &Word) -> bool {
    let names_descriptor = word.text.parse::<usize>().is_ok() || word.text.ends_with('-');
    match operator {
        "&>" | "&>>" => true,
        ">&" => word.is_literal() && !names_descriptor,
        _ => false,
    }
}

//! Draws problems, and the reasoning on a line, with miette.

use std::{
    io::{self, Write},
    ops::Range,
};

use miette::{GraphicalReportHandler, LabeledSpan, MietteDiagnostic, NamedSource, Report, Severity};
use policy_engine::{Place, Problem, one_line};

use crate::terminal::{complain, is_obeyed};

/// Drawing a problem takes time in proportion to its file, so later ones get a line each.
const DRAWN: usize = 100;
const LONGEST_DRAWN_LINE: usize = 2000;

/// On stderr, for problems that stop a command or an edit.
pub fn warn_in_full(problems: &[Problem]) {
    let _ = show(&mut io::stderr().lock(), problems);
}

/// On stderr, a line each.
pub fn warn_briefly(problems: &[Problem]) {
    for problem in problems {
        complain(format_args!("warning: {problem}"));
    }
}

pub fn show(out: &mut impl Write, problems: &[Problem]) -> io::Result<()> {
    for (position, problem) in problems.iter().enumerate() {
        if position < DRAWN && can_draw(&problem.place) {
            draw_problem(out, problem)?;
        } else {
            writeln!(out, "{}: {problem}; {}", level(problem), problem.help)?;
        }
    }
    Ok(())
}

fn level(problem: &Problem) -> &'static str {
    if problem.is_error() { "error" } else { "warning" }
}

fn draw_problem(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let severity = if problem.is_error() {
        Severity::Error
    } else {
        Severity::Warning
    };
    let diagnostic = MietteDiagnostic::new(&problem.message)
        .with_severity(severity)
        .with_code(format!("{}[{}]", level(problem), problem.code.name()))
        .with_help(&problem.help);
    draw_at(out, diagnostic, &problem.place)?;

    if let Some((place, what)) = &problem.related
        && can_draw(place)
    {
        let related = MietteDiagnostic::new(*what).with_severity(Severity::Advice);
        draw_at(out, related, place)?;
    }
    writeln!(out)
}

fn can_draw(place: &Place) -> bool {
    let text = place.source.text();
    !text.is_empty() && text.lines().all(|line| line.len() <= LONGEST_DRAWN_LINE)
}

fn draw_at(out: &mut impl Write, diagnostic: MietteDiagnostic, place: &Place) -> io::Result<()> {
    let first_line = place.text().lines().next().unwrap_or_default();
    let span = place.span.start..place.span.start + first_line.len();
    let source = &place.source;
    draw(out, diagnostic, source.name(), source.text(), [(span, None)])
}

/// A diagnostic with some bytes of a text underlined.
pub fn draw(
    out: &mut impl Write,
    diagnostic: MietteDiagnostic,
    name: &str,
    text: &str,
    labels: impl IntoIterator<Item = (Range<usize>, Option<String>)>,
) -> io::Result<()> {
    let labels = labels
        .into_iter()
        .map(|(span, label)| LabeledSpan::new_primary_with_span(label, span));
    let source = NamedSource::new(one_line(name), with_controls_masked(text));
    let report = Report::new(diagnostic.with_labels(labels)).with_source_code(source);

    let mut drawn = String::new();
    GraphicalReportHandler::new()
        .with_wrap_lines(false)
        .render_report(&mut drawn, report.as_ref())
        .map_err(io::Error::other)?;
    let compact = drawn.replace("\n\n", "\n");
    writeln!(out, "{}", compact.trim_matches('\n'))
}

/// Each byte keeps its place, so that spans still fit.
fn with_controls_masked(text: &str) -> String {
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let mut masked = String::with_capacity(text.len());
    for c in text.chars() {
        if is_obeyed(c) {
            masked.push_str(&"?".repeat(c.len_utf8()));
        } else {
            masked.push(c);
        }
    }
    masked
}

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

/// On stderr: in full if they stop the command, and else a line each.
pub fn warn_of(problems: &[Problem], in_full: bool) {
    if in_full {
        let _ = show(&mut io::stderr().lock(), problems);
    } else {
        problems
            .iter()
            .for_each(|problem| complain(format_args!("warning: {problem}")));
    }
}

pub fn show(out: &mut impl Write, problems: &[Problem]) -> io::Result<()> {
    for (at, problem) in problems.iter().enumerate() {
        let (severity, word) = if problem.is_error() {
            (Severity::Error, "error")
        } else {
            (Severity::Warning, "warning")
        };
        if at >= DRAWN || !can_draw(&problem.place) {
            writeln!(out, "{word}: {problem}; {}", problem.help)?;
            continue;
        }
        let diagnostic = MietteDiagnostic::new(&problem.message).with_severity(severity);
        draw_at(
            out,
            diagnostic
                .with_code(format!("{word}[{}]", problem.code.name()))
                .with_help(&problem.help),
            &problem.place,
        )?;
        if let Some((place, what)) = problem.related.as_ref().filter(|(place, _)| can_draw(place)) {
            draw_at(out, MietteDiagnostic::new(*what).with_severity(Severity::Advice), place)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn can_draw(place: &Place) -> bool {
    let text = place.source.text();
    !text.is_empty() && text.lines().all(|line| line.len() <= LONGEST_DRAWN_LINE)
}

fn draw_at(out: &mut impl Write, diagnostic: MietteDiagnostic, place: &Place) -> io::Result<()> {
    let first_line = place.text().lines().next().unwrap_or_default();
    let span = place.span.start..place.span.start + first_line.len();
    draw(
        out,
        diagnostic,
        place.source.name(),
        place.source.text(),
        [(span, None)],
    )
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
    // Each byte keeps its place, so that the spans still fit.
    let shown = |c: char| {
        if is_obeyed(c) {
            "?".repeat(c.len_utf8())
        } else {
            c.into()
        }
    };
    let text = if text.contains(is_obeyed) {
        text.chars().map(shown).collect()
    } else {
        String::from(text)
    };
    let report = Report::new(diagnostic.with_labels(labels)).with_source_code(NamedSource::new(one_line(name), text));
    let mut drawn = String::new();
    GraphicalReportHandler::new()
        .with_wrap_lines(false)
        .render_report(&mut drawn, &*report)
        .map_err(io::Error::other)?;
    writeln!(out, "{}", drawn.replace("\n\n", "\n").trim_matches('\n'))
}

//! Writing for a person. Text from tools and files is made inert first.

use std::{
    fmt::Display,
    io::{self, Write},
};

use policy_engine::{is_hazard, one_line};
use unicode_width::UnicodeWidthStr;

/// A wider cell pushes its own row along and leaves the others alone.
const WIDEST_COLUMN: usize = 48;

/// One line on stderr.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "policy: {}", one_line(&message.to_string()));
}

/// Whether a terminal would act on a character, other than by laying out lines and columns.
pub fn is_obeyed(c: char) -> bool {
    is_hazard(c) && c != '\n' && c != '\t'
}

/// The text with its lines, and with anything that a terminal would obey written as an escape.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_obeyed(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}

/// Aligned columns, each line after `indent`. Numbers are aligned to the right.
pub fn table<const N: usize>(
    out: &mut impl Write,
    indent: &str,
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| one_line(&cell))).collect();
    let columns: [Column; N] = std::array::from_fn(|position| {
        let cells: Vec<&String> = rows.iter().filter_map(|row| row.get(position)).collect();
        Column::fitting(&cells)
    });
    for row in &rows {
        let cells: Vec<String> = columns.iter().zip(row).map(|(column, cell)| column.pad(cell)).collect();
        writeln!(out, "{indent}{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

struct Column {
    width: usize,
    is_numeric: bool,
}

impl Column {
    fn fitting(cells: &[&String]) -> Self {
        let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        // The first of several cells may be a heading.
        let body = match cells {
            [_heading, body @ ..] if !body.is_empty() => body,
            _ => cells,
        };
        Self {
            width: widest.min(WIDEST_COLUMN),
            is_numeric: body.iter().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit())),
        }
    }

    /// By the width on screen, where a Chinese character takes two places.
    fn pad(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width.saturating_sub(cell.width()));
        if self.is_numeric {
            format!("{padding}{cell}")
        } else {
            format!("{cell}{padding}")
        }
    }
}

/// `1 rule`, `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Indented JSON and a newline.
pub fn json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

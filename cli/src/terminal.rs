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
    let mut columns = [(0, true); N];
    for (at, row) in rows.iter().enumerate() {
        for ((width, is_numeric), cell) in columns.iter_mut().zip(row) {
            *width = cell.width().min(WIDEST_COLUMN).max(*width);
            *is_numeric &= (at == 0 && rows.len() > 1) || cell.bytes().all(|byte| byte.is_ascii_digit());
        }
    }
    for row in rows {
        let padded = row.iter().zip(columns).map(|(cell, (width, is_numeric))| {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if is_numeric {
                padding + cell
            } else {
                cell.clone() + &padding
            }
        });
        writeln!(out, "{indent}{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

/// `1 rule`, `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Indented JSON and a newline.
pub fn json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

//! A shell result as the model reads it: the output, then markers in brackets, one a line.
//!
//! ```text
//! what went to stdout
//! [stderr]
//! what went to stderr
//! [timed out after 300ms]
//! (our note, if there is one)
//! [exit code: 1]
//! ```

mod read;
mod recorded;
mod write;

pub(super) use read::{read_job_ending, read_shell_result, split_exit_marker};
pub(super) use recorded::{split_spill_notice, without_note};
pub use write::{annotate, render};

const STDERR_HEADING: &str = "[stderr]\n";
const NO_OUTPUT: &str = "(no output)";

/// A line of DSH's own, by the text on each side of what varies.
#[derive(Clone, Copy)]
struct Marker(&'static str, &'static str);

const EXIT: Marker = Marker("[exit code: ", "]");
const SIGNAL: Marker = Marker("[killed by signal: ", "]");
const JOB_STATUS: Marker = Marker("[status: ", "]");

impl Marker {
    fn line(self, middle: impl std::fmt::Display) -> String {
        format!("{}{middle}{}", self.0, self.1)
    }

    /// The middle of a line that is this marker.
    fn read(self, line: &str) -> Option<&str> {
        line.strip_prefix(self.0)?.strip_suffix(self.1)
    }

    /// Takes this marker off the end of a text, if it is there, and gives its middle.
    fn take<'t>(self, text: &mut &'t str) -> Option<&'t str> {
        let (before, last) = split_last_line(text);
        let middle = self.read(last)?;
        *text = before;
        Some(middle)
    }
}

fn split_last_line(text: &str) -> (&str, &str) {
    text.rsplit_once('\n').unwrap_or(("", text))
}

//! The persistent shell. Its result is one text: both streams merged, then a marker or a few lines of prose.

use crate::dsh::{
    call::{Run, Session},
    transcript::split_exit_marker,
};

const CLIPPED: &str = "<response clipped>";
const TIMED_OUT: &str = "Your command timed out after ";
/// From the DSH that writes this log format on, exit 0 has a marker too.
const ALWAYS_MARKED_FORMAT: u32 = 3;

pub fn read(text: &str, session: &Session) -> Run {
    let mut run = Run {
        partial: text.contains(CLIPPED),
        ..Run::default()
    };
    if let Some((output, status)) = split_exit_marker(text) {
        run.exit_code = Some(status);
        run.output = Some(output.into());
        return run;
    }

    run.output = Some(text.into());
    if was_reset(text) {
        run.timed_out = text.starts_with(TIMED_OUT);
        return run;
    }
    // Where every ending is marked, a command without a marker has not ended: it waits for input.
    if session.version.unwrap_or_default() < ALWAYS_MARKED_FORMAT {
        run.exit_code = Some(0);
    }
    run
}

/// DSH starts a new shell after a timeout or an `exit`, and the command has no status.
fn was_reset(text: &str) -> bool {
    let last_line = text.lines().next_back().unwrap_or_default();
    last_line.starts_with("The persistent ") && last_line.contains(" shell was reset;")
}

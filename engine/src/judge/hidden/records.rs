//! PowerShell's error records. It goes on after most of them, and its status is only that of the last statement.

use bstr::ByteSlice;

use super::{Behind, Culprit};
use crate::{
    event::Stream,
    judge::{Case, Diagnosis, clue::Clue},
    shell::StoredText,
    text::line_at,
};

impl Case<'_, '_> {
    pub(super) fn recorded_failure(&self) -> Option<Diagnosis> {
        let builtin = &self.policy.builtin;
        let stream = self.stream_of_records()?;
        let text = self.texts().get(stream);
        let record = builtin.error_record.regex()?.captures(text)?;
        if builtin.handles_errors.is_match(self.event.command.as_deref()?) {
            return None;
        }

        let start = record.get_match().start();
        let is_from_record_on = |place: usize| line_at(text, place).start >= line_at(text, start).start;
        let hit = self.hits(1).find(|hit| {
            let place = hit.picked(text).map(|picked| picked.place_of_subject());
            hit.stream == stream && !hit.failure.is_builtin_fallback() && place.is_some_and(is_from_record_on)
        });
        let diagnosis = match hit {
            Some(hit) => self.by_pattern(hit),
            None => self.diagnose(
                &builtin.outcomes.error_record,
                None,
                Clue::Line(stream, record.get_match().end() - 1),
            ),
        };
        let culprit = match record.name("command") {
            Some(name) => Culprit::Certain(name.as_bytes().to_str_lossy().into()),
            None => Culprit::Unknown,
        };
        Some(diagnosis.behind(Behind::Dropped {
            status_of: None,
            culprit,
        }))
    }

    /// They go to stderr. Where the streams are merged, a file that the line prints may hold an old one.
    fn stream_of_records(&self) -> Option<Stream> {
        if self.event.output.is_none() {
            return Some(Stream::Stderr);
        }
        let plan = self.plan()?;
        (plan.stored_text == StoredText::None && !plan.steps.is_empty()).then_some(Stream::Stdout)
    }
}

//! Feeds recordings to a replay, shows progress, and says what cannot be read.

use std::{ops::ControlFlow, time::Duration};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use policy_engine::{Difference, Replay};
use policy_hosts::Recording;

use crate::terminal::{complain, counted};

/// Of the lines that one file cannot give, this many are named.
const NAMED_LINES: usize = 5;
/// A replay that is quicker than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);
const EVENTS_PER_PROGRESS: usize = 64;

pub struct Playback<'r> {
    pub replay: Replay,
    pub recordings: &'r [Recording],
    pub unread: Vec<String>,
    progress: ProgressBar,
    files_done: u64,
    events_done: usize,
}

/// A verdict that the other policy would change, and where its event is.
pub struct Change<'f> {
    pub file: &'f str,
    pub line: usize,
    pub difference: Difference,
}

impl<'r> Playback<'r> {
    pub fn new(replay: Replay, recordings: &'r [Recording]) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {msg}")?;
        Ok(Self {
            replay,
            recordings,
            unread: Vec::new(),
            progress: ProgressBar::new(recordings.len() as u64).with_style(style),
            files_done: 0,
            events_done: 0,
        })
    }

    /// Plays every recording. Changes are handed on as they are found, so that there can be any number.
    pub fn play<E>(&mut self, mut on_change: impl FnMut(Change<'_>) -> Result<(), E>) -> Result<(), E> {
        for recording in self.recordings {
            self.play_one(recording, &mut on_change)?;
            self.files_done += 1;
        }
        self.progress.finish_and_clear();
        Ok(())
    }

    pub fn report_unread(&mut self, fault: String) {
        self.progress.suspend(|| complain(&fault));
        self.unread.push(fault);
    }

    fn play_one<E>(
        &mut self,
        recording: &Recording,
        on_change: &mut impl FnMut(Change<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let file = &recording.path.display().to_string();
        let mut bad_lines = 0;
        let mut handed_on = Ok(());
        let read = recording.read(|line, event| {
            self.show_progress();
            match event {
                Ok(event) => {
                    if let Some(difference) = self.replay.feed(&event) {
                        handed_on = on_change(Change { file, line, difference });
                    }
                }
                Err(why) => {
                    bad_lines += 1;
                    if bad_lines <= NAMED_LINES {
                        self.report_unread(format!("cannot read {file}: {why}"));
                    }
                }
            }
            match handed_on {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        handed_on?;

        if bad_lines > NAMED_LINES {
            let unnamed = bad_lines - NAMED_LINES;
            self.report_unread(format!("cannot read {file}: {unnamed} more lines like these"));
        }
        if let Err(why) = read {
            self.report_unread(format!("cannot read {file}: {why}"));
        }
        Ok(())
    }

    fn show_progress(&mut self) {
        self.events_done += 1;
        let is_due = self.events_done.is_multiple_of(EVENTS_PER_PROGRESS);
        if is_due && self.progress.elapsed() > PROGRESS_DELAY {
            self.progress.set_position(self.files_done);
            self.progress.set_message(counted(self.events_done, "event"));
        }
    }
}

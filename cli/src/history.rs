//! Past sessions, for `replay` and `ledger import`: finds them, reads them with progress, and says what cannot be read.

use std::{collections::BTreeSet, ops::ControlFlow, path::PathBuf, time::Duration};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use policy_engine::Event;
use policy_hosts::{AGENTS, Agent, Recording, find_recordings};

use crate::{
    agents,
    terminal::{complain, counted},
};

/// Of the lines that one file cannot give, this many are named.
const NAMED_LINES: usize = 5;
/// A history that is quicker than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);
const EVENTS_PER_PROGRESS: usize = 64;

#[derive(clap::Args)]
pub struct Sources {
    /// Session logs, event files, or folders of them [default: the logs of every agent on this machine]
    paths: Vec<PathBuf>,
    /// Only this agent's logs
    #[arg(long, ignore_case = true, value_parser = agents::any())]
    agent: Option<&'static Agent>,
}

pub struct History {
    recordings: Vec<Recording>,
    pub unread: Vec<String>,
    progress: ProgressBar,
    events_done: usize,
}

/// Where an event is.
#[derive(Clone, Copy)]
pub struct Place<'f> {
    /// Counts the recordings, of which one file can hold many.
    pub recording: usize,
    pub agent: Option<&'static Agent>,
    pub file: &'f str,
    pub line: usize,
}

impl Sources {
    pub fn find(&self) -> Result<History> {
        let roots = if self.paths.is_empty() {
            self.usual_folders()
        } else {
            self.paths.clone()
        };
        let is_expected = |root: &&PathBuf| root.exists() || !self.paths.is_empty();
        let searched: Vec<_> = roots.iter().filter(is_expected).cloned().collect();
        let (recordings, unsearched) = find_recordings(&searched, self.agent);

        let has_some = |root: &&PathBuf| recordings.iter().any(|recording| recording.path.starts_with(root));
        let barren: Vec<_> = roots.iter().filter(|root| !has_some(root)).collect();
        if recordings.is_empty() || (!self.paths.is_empty() && !barren.is_empty()) {
            for fault in unsearched.iter().filter(|fault| fault.starts_with("cannot read")) {
                complain(fault);
            }
            let whose = self
                .agent
                .map(|agent| format!(" of {}", agent.title))
                .unwrap_or_default();
            let places: Vec<_> = barren.iter().map(|root| root.to_string_lossy()).collect();
            bail!(
                "there are no session logs{whose} or `.jsonl` event files at {}",
                places.join(", ")
            );
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} sessions, {msg}")?;
        let mut history = History {
            progress: ProgressBar::new(recordings.len() as u64).with_style(style),
            recordings,
            unread: Vec::new(),
            events_done: 0,
        };
        unsearched.into_iter().for_each(|fault| history.report_unread(fault));
        Ok(history)
    }

    fn usual_folders(&self) -> Vec<PathBuf> {
        let agents = self.agent.map_or(AGENTS.to_vec(), |agent| vec![agent]);
        agents.into_iter().filter_map(|agent| (agent.logs)()).collect()
    }
}

impl History {
    pub fn file_count(&self) -> usize {
        let files: BTreeSet<_> = self.recordings.iter().map(|recording| &recording.path).collect();
        files.len()
    }

    /// Gives `each` every event, oldest session first, until it fails.
    pub fn play<E>(&mut self, mut each: impl FnMut(Place<'_>, Event) -> Result<(), E>) -> Result<(), E> {
        let recordings = std::mem::take(&mut self.recordings);
        let mut numbered = recordings.iter().enumerate();
        let played = numbered.try_for_each(|(number, recording)| self.play_one(number, recording, &mut each));
        self.recordings = recordings;
        self.progress.finish_and_clear();
        played
    }

    fn play_one<E>(
        &mut self,
        number: usize,
        recording: &Recording,
        each: &mut impl FnMut(Place<'_>, Event) -> Result<(), E>,
    ) -> Result<(), E> {
        let file = &recording.path.display().to_string();
        let mut bad_lines = 0;
        let mut handed_on = Ok(());
        let read = recording.read(|line, event| {
            self.show_progress(number);
            match event {
                Ok(event) => {
                    let place = Place {
                        recording: number,
                        agent: recording.agent,
                        file,
                        line,
                    };
                    handed_on = each(place, event);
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

    fn report_unread(&mut self, fault: String) {
        self.progress.suspend(|| complain(&fault));
        self.unread.push(fault);
    }

    fn show_progress(&mut self, recordings_done: usize) {
        self.events_done += 1;
        let is_due = self.events_done.is_multiple_of(EVENTS_PER_PROGRESS);
        if is_due && self.progress.elapsed() > PROGRESS_DELAY {
            self.progress.set_position(recordings_done as u64);
            self.progress.set_message(counted(self.events_done, "event"));
        }
    }
}

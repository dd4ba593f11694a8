//! What one hook call leaves for the next of its session, in Claude Code and Qwen Code. A payload names neither its batch
//! nor the folder in which the call began, and the log is written too late to ask.

use std::{fs, path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Payload;
use crate::{Agent, Setup, Standing, dsh::PolicyHome, files::write_whole};

const KEPT_FOR: Duration = Duration::from_hours(7 * 24);

pub struct State {
    file: PathBuf,
    saved: Facts,
    facts: Facts,
}

#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
struct Facts {
    /// `None` while no end of a batch is known to be reported.
    batches_ended: Option<u64>,
    folder: Option<String>,
}

impl State {
    /// As it was when the payload's call began.
    pub fn for_payload(payload: &Payload, agent: &'static Agent, home: &PolicyHome) -> Self {
        let mut state = Self::of(home, &payload.session().id);
        let is_opening = payload.hook_event_name == "SessionStart";
        if is_opening {
            forget_old_ones(home);
        }
        // A subagent has no opening. Without the hook at the end of a batch, a count would make one batch of a session.
        let is_new_subagent = payload.agent_id.is_some() && state.facts.batches_ended.is_none();
        if (is_opening || is_new_subagent) && has_every_hook(agent) {
            state.end_batch();
        }
        state
    }

    fn of(home: &PolicyHome, session: &str) -> Self {
        let file = folder(home).join(format!("{:016x}", xxh3_64(session.as_bytes())));
        let saved = fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let saved: Facts = saved.unwrap_or_default();
        Self {
            file,
            facts: saved.clone(),
            saved,
        }
    }

    pub fn batch(&self) -> Option<String> {
        self.facts.batches_ended.map(|count| count.to_string())
    }

    fn end_batch(&mut self) {
        self.facts.batches_ended = Some(self.facts.batches_ended.unwrap_or(0).wrapping_add(1));
    }

    /// Where the shell was after the call before this one.
    pub fn folder(&self) -> Option<&String> {
        self.facts.folder.as_ref()
    }

    /// If this fails, later calls know less, and nothing worse.
    pub fn save_after(mut self, payload: &Payload) {
        if payload.hook_event_name == "PostToolBatch" {
            self.end_batch();
        }
        self.facts.folder = Some(payload.cwd.0.clone());
        if self.facts != self.saved
            && let Ok(json) = serde_json::to_vec(&self.facts)
        {
            let _ = write_whole(&self.file, &json);
        }
    }
}

fn has_every_hook(agent: &'static Agent) -> bool {
    Setup::of(agent).is_some_and(|setup| matches!(setup.standing(), Ok(Standing::Ready(_))))
}

fn forget_old_ones(home: &PolicyHome) {
    for entry in fs::read_dir(folder(home)).into_iter().flatten().flatten() {
        let written = entry.metadata().and_then(|metadata| metadata.modified());
        if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder(home: &PolicyHome) -> PathBuf {
    home.hooks().join("sessions")
}

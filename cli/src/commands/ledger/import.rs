//! `policy ledger import`

use std::{collections::HashMap, io::Write, ops::RangeInclusive};

use anyhow::{Result, bail};
use jiff::Timestamp;
use policy_engine::{Event, Filter, Ledger, Live, Observation, Policy, judge};
use policy_hosts::look_at;

use crate::{
    commands::{Exit, Wrong},
    history::{Place, Sources},
    terminal::counted,
};

/// Hooks wait while one transaction lasts.
const CALLS_PER_TRANSACTION: usize = 256;

struct Import<'a> {
    policy: &'a Policy,
    ledger: &'a mut Ledger,
    /// When the plugin counted calls, in a version that did not note their sessions.
    unlisted: Option<RangeInclusive<Timestamp>>,
    /// Calls of one session that have yet to be written.
    waiting: Vec<Observation>,
    session: String,
    /// Of the recording that is being read.
    recording: usize,
    progress: HashMap<String, Progress>,
    workspaces: HashMap<String, Live>,
    totals: Totals,
}

#[derive(Default)]
struct Progress {
    calls: usize,
    has_added: bool,
}

#[derive(Default)]
struct Totals {
    new_calls: usize,
    new_sessions: usize,
    known_sessions: usize,
}

pub fn run(policy: &Policy, ledger: &mut Ledger, sources: &Sources, out: &mut impl Write) -> Result<Exit> {
    if !policy.settings().record || !policy.settings().enabled {
        bail!(Wrong(
            "the policy records nothing, since it has `record: false` or `enabled: false`".into()
        ));
    }
    let mut history = sources.find()?;
    let mut import = Import {
        unlisted: ledger.unlisted_time(policy)?,
        policy,
        ledger,
        waiting: Vec::new(),
        session: String::new(),
        recording: 0,
        progress: HashMap::new(),
        workspaces: HashMap::new(),
        totals: Totals::default(),
    };
    history.play(|place, event| import.take(place, event))?;
    import.end_recording()?;

    let totals = import.totals;
    let calls = counted(totals.new_calls, "call");
    let sessions = counted(totals.new_sessions, "session");
    writeln!(out, "Imported {calls} from {sessions}.")?;
    if totals.known_sessions > 0 {
        writeln!(
            out,
            "Skipped {} that the ledger had already.",
            counted(totals.known_sessions, "session")
        )?;
    }
    let causes = counted(ledger.buckets(policy, &Filter::default(), None)?.len(), "cause");
    writeln!(
        out,
        "The ledger has {causes}; `policy ledger brief` shows what a new session here is told."
    )?;
    Ok(Exit::wrong_if(!history.unread.is_empty()))
}

impl Import<'_> {
    fn take(&mut self, place: Place<'_>, mut event: Event) -> Result<()> {
        if place.recording != self.recording {
            self.end_recording()?;
            self.recording = place.recording;
        }
        // No briefing was given then.
        if event.start {
            return Ok(());
        }
        let had_plugin = place.agent.is_some_and(|agent| agent.hook.is_none());
        let is_unlisted = self
            .unlisted
            .as_ref()
            .zip(event.at)
            .is_some_and(|(time, at)| time.contains(&at));
        if had_plugin && is_unlisted {
            self.progress.entry(event.session).or_default();
            return Ok(());
        }
        if event.session.is_empty() {
            event.session = std::path::absolute(place.file)?.to_string_lossy().into_owned();
        }
        if event.session != self.session || self.waiting.len() == CALLS_PER_TRANSACTION {
            self.write()?;
            self.session.clone_from(&event.session);
        }
        // A worktree counts for its repository, as it does live.
        let known = self.workspaces.entry(event.workspace.clone());
        event.live = Some(known.or_insert_with_key(|workspace| look_at(workspace)).clone());
        self.waiting.push(judge(self.policy, &event));
        Ok(())
    }

    fn write(&mut self) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let progress = self.progress.entry(self.session.clone()).or_default();
        let added = self
            .ledger
            .import(self.policy, &self.session, progress.calls, &mut self.waiting)?;
        progress.calls += self.waiting.len();
        progress.has_added |= added > 0;
        self.totals.new_calls += added;
        self.waiting.clear();
        Ok(())
    }

    fn end_recording(&mut self) -> Result<()> {
        self.write()?;
        for (_, progress) in self.progress.drain() {
            if progress.has_added {
                self.totals.new_sessions += 1;
            } else {
                self.totals.known_sessions += 1;
            }
        }
        Ok(())
    }
}

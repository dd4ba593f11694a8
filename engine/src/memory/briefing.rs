//! What a new agent session should know of its workspace's standing blockers.

use std::cmp::Reverse;

use jiff::Timestamp;
use rusqlite::Connection;

use super::{Bucket, Ledger, Result, history::Window, wording};
use crate::{
    observation::{Occasion, digest},
    policy::{Policy, format::Kind},
    text::quotable,
};

const WINDOW_SEC: u32 = 7 * 24 * 60 * 60;
const FEWEST_SESSIONS: usize = 2;
const MOST_LINES: usize = 5;

/// A blocker that earlier sessions kept meeting.
pub struct Standing {
    pub bucket: Bucket,
    pub sessions: usize,
}

impl Ledger {
    /// The briefing that a session would get now, if any.
    pub fn briefing(&mut self, policy: &Policy, workspace: &str, session: Option<&str>) -> Result<Option<String>> {
        let occasion = Occasion {
            session: session.unwrap_or_default().into(),
            workspace: workspace.into(),
            at: None,
        };
        self.store.read(policy, |db| for_session(db, policy, &occasion))
    }
}

pub fn for_session(db: &Connection, policy: &Policy, occasion: &Occasion) -> Result<Option<String>> {
    let settings = &policy.settings;
    let is_wanted = settings.enabled && settings.record && settings.briefing && settings.retry_guard_threshold > 0;
    if !is_wanted {
        return Ok(None);
    }
    let now = occasion.at.unwrap_or_else(Timestamp::now);
    let week = Window::around(now, WINDOW_SEC);

    let mut standing = Vec::new();
    for bucket in Bucket::open_in(db, &occasion.workspace)? {
        let sessions = bucket.history.other_sessions_in(week, digest(&occasion.session));
        if sessions >= FEWEST_SESSIONS && can_be_briefed(&bucket, policy) {
            standing.push(Standing { bucket, sessions });
        }
    }
    if standing.is_empty() {
        return Ok(None);
    }
    standing.sort_by_key(|blocker| Reverse((blocker.sessions, blocker.bucket.last_seen)));
    standing.truncate(MOST_LINES);
    Ok(Some(wording::briefing(&standing, now, settings)))
}

fn can_be_briefed(bucket: &Bucket, policy: &Policy) -> bool {
    let is_tracked = !bucket.muted && !policy.excludes(&bucket.tool);
    let has_plain_subject = bucket.subject.as_deref().and_then(quotable).is_some();
    is_tracked && has_plain_subject && bucket.kind == Kind::Blocker
}

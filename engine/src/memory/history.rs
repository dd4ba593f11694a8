//! The bounded history of one bucket, from which recent counts come.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

const KEPT_BURSTS: usize = 64;
const KEPT_SESSIONS: usize = 32;
const KEPT_CALLS: usize = 16;
/// Times are microseconds since 1970.
const SECOND: i64 = 1_000_000;
/// Failures of one session that are this close are kept as one burst.
const BURST: i64 = SECOND / 10;
/// Stands for several sessions in a burst.
const NO_SESSION: u64 = 0;

/// Each list has its newest entry last. Sessions and calls are kept as digests.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct History {
    /// Failures since the bucket was last resolved.
    bursts: Vec<Burst>,
    sessions: Vec<Visit>,
    calls: Vec<FailedCall>,
}

/// Failures of one session that came close together.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Burst {
    at: i64,
    session: u64,
    count: u32,
}

/// When a session last failed here, and when it was last reminded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Visit {
    session: u64,
    at: i64,
    reminded: Option<i64>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct FailedCall {
    digest: u64,
    /// Format 1 requires it, and nothing reads it.
    redacted: bool,
}

/// The start of a window that ends now.
pub fn window_start(now: Timestamp, seconds: u32) -> i64 {
    now.as_microsecond() - i64::from(seconds) * SECOND
}

impl History {
    pub fn add(&mut self, at: i64, session: u64, call: u64) {
        match self.bursts.last_mut() {
            Some(last) if last.session == session && (0..BURST).contains(&(at - last.at)) => last.count += 1,
            _ => self.bursts.push(Burst { at, session, count: 1 }),
        }
        if self.bursts.len() > KEPT_BURSTS {
            self.join_closest_bursts();
        }
        let reminded = self.reminded(session);
        self.sessions.retain(|visit| visit.session != session);
        push_bounded(&mut self.sessions, Visit { session, at, reminded }, KEPT_SESSIONS);
        self.calls.retain(|known| known.digest != call);
        push_bounded(
            &mut self.calls,
            FailedCall {
                digest: call,
                redacted: true,
            },
            KEPT_CALLS,
        );
    }

    /// The joined burst has the earlier time, so that counts can only come out too low.
    fn join_closest_bursts(&mut self) {
        let neighbours = self.bursts.array_windows().enumerate();
        let closest = neighbours.min_by_key(|(_, [a, b])| (a.session != b.session, a.at.abs_diff(b.at)));
        let Some((place, &[a, b])) = closest else {
            return;
        };
        let session = if a.session == b.session { a.session } else { NO_SESSION };
        let joined = Burst {
            at: a.at.min(b.at),
            session,
            count: a.count + b.count,
        };
        self.bursts.splice(place..=place + 1, [joined]);
    }

    /// Failures after a time, in all sessions.
    pub fn count_since(&self, since: i64) -> u32 {
        self.bursts_since(since).map(|burst| burst.count).sum()
    }

    pub fn count_in_session(&self, since: i64, session: u64) -> u32 {
        let own = self.bursts_since(since).filter(|burst| burst.session == session);
        own.map(|burst| burst.count).sum()
    }

    fn bursts_since(&self, since: i64) -> impl Iterator<Item = &Burst> {
        self.bursts.iter().filter(move |burst| burst.at > since)
    }

    pub fn other_sessions_since(&self, since: i64, session: u64) -> usize {
        let others = self.sessions.iter().filter(|visit| visit.session != session);
        others.filter(|visit| visit.at > since).count()
    }

    /// The digests of the calls that failed.
    pub fn calls(&self) -> impl Iterator<Item = u64> {
        self.calls.iter().map(|call| call.digest)
    }

    /// When a session was last reminded.
    pub fn reminded(&self, session: u64) -> Option<i64> {
        self.sessions.iter().find(|visit| visit.session == session)?.reminded
    }

    /// Notes a reminder to the session that failed last.
    pub fn remind(&mut self, at: i64) {
        if let Some(visit) = self.sessions.last_mut() {
            visit.reminded = Some(at);
        }
    }

    pub fn resolve(&mut self) {
        self.bursts.clear();
        self.calls.clear();
    }
}

fn push_bounded<T>(list: &mut Vec<T>, entry: T, kept: usize) {
    list.push(entry);
    if list.len() > kept {
        list.remove(0);
    }
}

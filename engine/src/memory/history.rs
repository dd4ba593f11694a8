//! The bounded history of one bucket, from which recent counts come.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

const KEPT_BURSTS: usize = 64;
const KEPT_SESSIONS: usize = 32;
/// Times are microseconds since 1970.
const SECOND: i64 = 1_000_000;
/// Failures of one session that are this close are kept as one burst.
const BURST: i64 = SECOND / 10;
/// Stands for several sessions in a burst.
const NO_SESSION: u64 = 0;

/// Each list has its newest entry last. Sessions are kept as digests.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// Failures since the bucket was last resolved.
    bursts: Vec<Burst>,
    sessions: Vec<Visit>,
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

/// The times that are less than so many seconds from now.
///
/// It reaches forward as far as back. A time a little ahead is from a clock that has since been corrected, and is
/// recent. One far ahead is from a clock that was wrong, and must not stay recent until that day comes.
#[derive(Clone, Copy)]
pub struct Window {
    now: i64,
    reach: u64,
}

impl Window {
    pub fn around(now: Timestamp, seconds: u32) -> Self {
        Self {
            now: now.as_microsecond(),
            reach: u64::from(seconds) * SECOND.unsigned_abs(),
        }
    }

    pub fn start(self) -> i64 {
        self.now.saturating_sub_unsigned(self.reach)
    }

    pub fn holds(self, at: i64) -> bool {
        self.now.abs_diff(at) < self.reach
    }
}

impl History {
    pub fn add(&mut self, at: i64, session: u64) {
        match self.bursts.last_mut() {
            Some(last) if last.session == session && (0..BURST).contains(&(at - last.at)) => last.count += 1,
            _ => self.bursts.push(Burst { at, session, count: 1 }),
        }
        if self.bursts.len() > KEPT_BURSTS {
            self.join_closest_bursts();
        }
        let reminded = self.reminded(session);
        self.sessions.retain(|visit| visit.session != session);
        self.sessions.push(Visit { session, at, reminded });
        if self.sessions.len() > KEPT_SESSIONS {
            self.sessions.remove(0);
        }
    }

    /// Takes in the failures and sessions of a bucket that was last met earlier.
    pub fn absorb(&mut self, earlier: Self) {
        self.bursts.extend(earlier.bursts);
        self.bursts.sort_by_key(|burst| burst.at);
        while self.bursts.len() > KEPT_BURSTS {
            self.join_closest_bursts();
        }
        for visit in earlier.sessions.into_iter().rev() {
            let is_known = self.sessions.iter().any(|known| known.session == visit.session);
            if !is_known && self.sessions.len() < KEPT_SESSIONS {
                self.sessions.insert(0, visit);
            }
        }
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

    /// Failures in all sessions.
    pub fn count_in(&self, window: Window) -> u32 {
        self.bursts_in(window).map(|burst| burst.count).sum()
    }

    pub fn count_of_session(&self, window: Window, session: u64) -> u32 {
        let own = self.bursts_in(window).filter(|burst| burst.session == session);
        own.map(|burst| burst.count).sum()
    }

    fn bursts_in(&self, window: Window) -> impl Iterator<Item = &Burst> {
        self.bursts.iter().filter(move |burst| window.holds(burst.at))
    }

    pub fn sessions_in(&self, window: Window) -> impl Iterator<Item = u64> {
        let visits = self.sessions.iter().filter(move |visit| window.holds(visit.at));
        visits.map(|visit| visit.session)
    }

    pub fn has_session(&self, session: u64) -> bool {
        self.sessions.iter().any(|visit| visit.session == session)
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
    }
}

//! Reads a ledger of format 1 into the tables of format 2.
//!
//! That format's text was masked less well, so this is the one part of memory that calls the masking and the judge.

mod masking;
mod renaming;

use jiff::{civil::Date, tz::TimeZone};
use masking::masked;
use renaming::Renaming;
use rusqlite::{Connection, Row};
use serde_json::value::RawValue;

use super::{
    Bucket, Result,
    mutes::{self, Mute},
    trend,
};
use crate::{event::Event, policy::Policy};

/// The caller has made the new tables, and commits.
pub fn from_format_1(db: &Connection, policy: &Policy) -> Result<()> {
    let muted = move_buckets(db, policy)?;
    extend_mutes(db, policy, &muted)?;
    move_days(db)?;
    Ok(db.execute_batch("DROP TABLE buckets; DROP TABLE days;")?)
}

/// Gives the muted ones, as they were.
fn move_buckets(db: &Connection, policy: &Policy) -> Result<Vec<Bucket>> {
    let mut muted = Vec::new();
    let mut select = db.prepare("SELECT * FROM buckets ORDER BY last_seen, rowid")?;
    for old in select.query_and_then([], read_bucket)? {
        let old = old?;
        let mut bucket = masked(policy, &old);
        if let Some(earlier) = Bucket::find(db, &bucket.workspace, &bucket.signature)? {
            absorb(&mut bucket, earlier);
        }
        bucket.save(db)?;
        if old.muted {
            muted.push(old);
        }
    }
    Ok(muted)
}

/// A history that cannot be read costs the bucket its recent count, and not the user their ledger.
fn read_bucket(row: &Row<'_>) -> Result<Bucket> {
    let history: String = row.get("history")?;
    // Its digests of whole calls, from which a weak password could be guessed, are no part of today's history.
    Bucket::of_format_1(row, serde_json::from_str(&history).unwrap_or_default())
}

/// The call in a bucket's preview, with no outcome.
fn call_of(old: &Bucket, policy: &Policy) -> Event {
    let mut event = Event {
        tool: old.tool.clone(),
        workspace: old.workspace.clone(),
        ..Event::default()
    };
    if policy.builtin.shell_of_tool(&old.tool).is_some() {
        event.command = Some(old.args.clone());
    } else {
        event.arguments = RawValue::from_string(old.args.clone()).ok();
    }
    event
}

fn signature(tool: &str, category: &str, subject: Option<&str>) -> String {
    match subject {
        Some(subject) => format!("{tool}:{category}:{subject}"),
        None => format!("{tool}:{category}"),
    }
}

/// For two buckets that differed only in a secret.
fn absorb(bucket: &mut Bucket, earlier: Bucket) {
    bucket.count = bucket.count.saturating_add(earlier.count);
    bucket.reminders_sent = bucket.reminders_sent.saturating_add(earlier.reminders_sent);
    bucket.muted |= earlier.muted;
    bucket.resolved &= earlier.resolved;
    bucket.first_seen = bucket.first_seen.min(earlier.first_seen);
    bucket.history.absorb(earlier.history);
}

/// Lets each mute cover the signatures that its failure has today.
fn extend_mutes(db: &Connection, policy: &Policy, muted: &[Bucket]) -> Result<()> {
    let renaming = Renaming::by(policy);
    let mut covers = Vec::new();
    for old in muted {
        let owner = masked(policy, old);
        for signature in renaming.signatures_of(old, &owner) {
            let namesake = Bucket::find(db, &old.workspace, &signature)?;
            let has_own_mute = namesake.is_some_and(|bucket| bucket.muted);
            if !has_own_mute {
                let workspace = old.workspace.clone();
                covers.push((Mute { workspace, signature }, owner.signature.clone()));
            }
        }
    }
    // Only now, or a bucket that one cover has muted would seem to the next to have a mute of its own.
    for (mute, owner) in covers {
        mutes::cover(db, &mute, Some(&owner))?;
    }
    Ok(())
}

/// Format 1 knew only the local day. Noon keeps a total on that day for viewers in most other zones too.
fn move_days(db: &Connection) -> Result<()> {
    let zone = TimeZone::system();
    let mut select = db.prepare("SELECT day, workspace, tool, count FROM days ORDER BY rowid")?;
    for row in select.query_map([], |row| row.try_into())? {
        let (day, workspace, tool, count): (String, String, String, u32) = row?;
        let noon = day.parse().and_then(|day: Date| zone.to_timestamp(day.at(12, 0, 0, 0)));
        if let Ok(noon) = noon {
            trend::add(db, noon, &workspace, &tool, count)?;
        }
    }
    Ok(())
}

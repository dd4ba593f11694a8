//! Finds the buckets that a piece of evidence bears on.
//!
//! A *cue* is a key that is filed with a bucket: `Program("rg")` with the bucket of a missing `rg`. Most successes show
//! nothing that is a cue, and so never load a bucket.

use rusqlite::{Connection, params};
use rustc_hash::FxHashSet;

use super::{Bucket, Result};
use crate::{
    observation::{Key, Thing},
    policy::Policy,
};

/// Of one bucket. Each different call that fails adds one.
const KEPT_CUES: u32 = 64;
/// Of one key, at a time. The newest come first, and those that it resolves make room for the others.
const MOST_BUCKETS: u32 = 64;
/// A process that has looked up this many keys reads them all instead.
const LOOKUPS_BEFORE_READING: u32 = 256;
/// Past this many, the keys in memory are read again, which sheds those of evicted buckets.
const KEPT_IN_MEMORY: usize = 200_000;

/// The table of cues. What is kept here only spares queries: a key that is in the table is always looked up there.
#[derive(Debug, Default)]
pub struct Cues {
    known: Option<FxHashSet<Key>>,
    lookups: u32,
    data_version: i64,
}

impl Cues {
    /// Forgets what it has read if another process has written.
    pub fn refresh(&mut self, db: &Connection) -> Result<()> {
        let mut version = db.prepare_cached("PRAGMA data_version")?;
        let data_version = version.query_row([], |row| row.get(0))?;
        let is_bloated = self.known.as_ref().is_some_and(|known| known.len() > KEPT_IN_MEMORY);
        if data_version != self.data_version || is_bloated {
            *self = Self {
                data_version,
                ..Self::default()
            };
        }
        Ok(())
    }

    pub fn add(&mut self, db: &Connection, bucket: &Bucket, keys: impl IntoIterator<Item = Key>) -> Result<()> {
        let mut insert = db.prepare_cached("INSERT OR REPLACE INTO cue (key, bucket) VALUES (?, ?)")?;
        for key in keys {
            insert.execute([key.0, bucket.id])?;
            if let Some(known) = &mut self.known {
                known.insert(key);
            }
        }
        let mut trim = db.prepare_cached(
            "DELETE FROM cue WHERE bucket = ?1
             AND id <= (SELECT id FROM cue WHERE bucket = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        )?;
        trim.execute(params![bucket.id, KEPT_CUES])?;
        Ok(())
    }

    pub fn remove(db: &Connection, bucket: &Bucket, key: Key) -> Result<()> {
        db.prepare_cached("DELETE FROM cue WHERE key = ? AND bucket = ?")?
            .execute([key.0, bucket.id])?;
        Ok(())
    }

    pub fn remove_all(db: &Connection, bucket: &Bucket) -> Result<()> {
        db.prepare_cached("DELETE FROM cue WHERE bucket = ?")?
            .execute([bucket.id])?;
        Ok(())
    }

    pub fn buckets(&mut self, db: &Connection, key: Key) -> Result<Vec<Bucket>> {
        if self.is_surely_absent(db, key)? {
            return Ok(Vec::new());
        }
        let mut select = db.prepare_cached(
            "SELECT bucket.* FROM cue JOIN bucket ON bucket.id = cue.bucket WHERE key = ? ORDER BY cue.id DESC LIMIT ?",
        )?;
        select
            .query_and_then(params![key.0, MOST_BUCKETS], Bucket::from_row)?
            .collect()
    }

    /// For buckets from before there were cues. Of their calls nothing is left, so only their subjects give any.
    pub fn add_for_old_buckets(db: &Connection, policy: &Policy) -> Result<()> {
        let mut select = db.prepare("SELECT * FROM bucket WHERE NOT resolved AND is_blocker")?;
        for bucket in select.query_and_then([], Bucket::from_row)? {
            let bucket = bucket?;
            let lack = policy.builtin.lore.of(&bucket.category).and_then(|lore| lore.lacks);
            let lacked = lack.and_then(|lack| Thing::lacked(lack, bucket.subject.as_deref()?));
            let things = lacked.into_iter().chain([Thing::Category(&bucket.category)]);
            Self::default().add(db, &bucket, things.map(|thing| thing.key(&bucket.workspace)))?;
        }
        Ok(())
    }

    fn is_surely_absent(&mut self, db: &Connection, key: Key) -> Result<bool> {
        self.lookups = self.lookups.saturating_add(1);
        if self.known.is_none() && self.lookups > LOOKUPS_BEFORE_READING {
            let mut select = db.prepare_cached("SELECT key FROM cue")?;
            let keys = select.query_and_then([], |row| Ok(Key(row.get(0)?)))?;
            self.known = Some(keys.collect::<Result<_>>()?);
        }
        Ok(self.known.as_ref().is_some_and(|known| !known.contains(&key)))
    }
}

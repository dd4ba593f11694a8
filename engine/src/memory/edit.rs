//! What a user can do to the ledger. An edit reaches the file or is an error: in a stand-in it would only seem to work.

use rusqlite::{Connection, params};

use super::{
    Filter, Ledger, Result, mutes,
    queries::{self, MATCHING},
    store::lock_for_writing,
};
use crate::policy::Policy;

/// Something to do to buckets.
#[derive(Debug, Clone, Copy)]
pub enum Change {
    /// Stop or resume their reminders. They are counted either way.
    Mute(bool),
    /// Forget them. Their daily counts stay.
    Delete,
}

impl Ledger {
    /// Changes the matching buckets, and says how many there were.
    pub fn change(&mut self, policy: &Policy, filter: &Filter, change: Change) -> Result<usize> {
        self.store.edit(policy, |db| {
            let transaction = lock_for_writing(db)?;
            let buckets = matching(db, filter)?;
            for &bucket in &buckets {
                apply(db, bucket, change)?;
            }
            transaction.commit()?;
            Ok(buckets.len())
        })
    }

    /// Drops the remedies of the matching buckets for good, and says how many had one.
    pub fn drop_remedies(&mut self, policy: &Policy, filter: &Filter) -> Result<usize> {
        self.store.edit(policy, |db| {
            let transaction = lock_for_writing(db)?;
            let mut dropped = 0;
            for mut bucket in queries::matching(db, policy, filter, None)? {
                if let Some(words) = bucket.remedy.take() {
                    bucket.learnt.drop_remedy(&words);
                    bucket.save(db)?;
                    dropped += 1;
                }
            }
            transaction.commit()?;
            Ok(dropped)
        })
    }

    /// Forgets every bucket and daily count, and says how many buckets there were.
    pub fn clear(&mut self, policy: &Policy) -> Result<usize> {
        self.store.edit(policy, |db| {
            let transaction = lock_for_writing(db)?;
            let cleared = db.execute("DELETE FROM bucket", [])?;
            // By the file's own list, since a later version may have added tables.
            for table in tables(db)? {
                db.execute(&format!("DELETE FROM \"{}\"", table.replace('"', "\"\"")), [])?;
            }
            transaction.commit()?;
            // This only gives the space back. The text is gone already.
            let _ = db.execute_batch("VACUUM");
            Ok(cleared)
        })
    }
}

fn matching(db: &Connection, filter: &Filter) -> Result<Vec<i64>> {
    let mut select = db.prepare_cached(&format!("SELECT id FROM bucket WHERE {MATCHING}"))?;
    select.query_and_then(filter.values(), |row| Ok(row.get(0)?))?.collect()
}

fn apply(db: &Connection, bucket: i64, change: Change) -> Result<()> {
    mutes::uncover(db, bucket)?;
    if !matches!(change, Change::Mute(true)) {
        mutes::withdraw(db, bucket)?;
    }
    match change {
        Change::Mute(muted) => db.execute("UPDATE bucket SET muted = ? WHERE id = ?", params![muted, bucket])?,
        Change::Delete => db.execute("DELETE FROM bucket WHERE id = ?", [bucket])?,
    };
    Ok(())
}

fn tables(db: &Connection) -> Result<Vec<String>> {
    let mut select = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")?;
    select.query_and_then([], |row| Ok(row.get(0)?))?.collect()
}

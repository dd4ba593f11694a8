//! Lets a success resolve the buckets that it shows to be mended.

use rusqlite::Connection;
use rustc_hash::FxHashMap;

use super::{Bucket, Result};
use crate::observation::{Call, digest};

/// Past this many entries the triggers are dropped and read again, which sheds those of evicted buckets.
const KEPT_TRIGGERS: usize = 20_000;

/// What may resolve a bucket, for each workspace met so far. Most successes pull no trigger, and so cost no query.
#[derive(Debug, Default)]
pub struct Triggers {
    by_workspace: FxHashMap<String, SignaturesByDigest>,
    entries: usize,
    data_version: i64,
}

/// The digest is that of a call that failed, or of a subject.
type SignaturesByDigest = FxHashMap<u64, Vec<String>>;

impl Triggers {
    /// Forgets everything if another process has written.
    pub fn refresh(&mut self, db: &Connection) -> Result<()> {
        let data_version = db
            .prepare_cached("PRAGMA data_version")?
            .query_row([], |row| row.get(0))?;
        if data_version != self.data_version || self.entries > KEPT_TRIGGERS {
            *self = Self {
                data_version,
                ..Self::default()
            };
        }
        Ok(())
    }

    pub fn add(&mut self, bucket: &Bucket) {
        let Some(triggers) = self.by_workspace.get_mut(&bucket.workspace) else {
            return;
        };
        let subject = bucket.subject.as_deref().map(digest);
        for key in bucket.history.calls().chain(subject) {
            let signatures = triggers.entry(key).or_default();
            if signatures.last() != Some(&bucket.signature) {
                signatures.push(bucket.signature.clone());
                self.entries += 1;
            }
        }
    }

    /// The signatures of the buckets that a success resolves, if they are still open.
    pub fn pulled_by(
        &mut self,
        db: &Connection,
        workspace: &str,
        call: &Call,
        mentions: &[u64],
    ) -> Result<Vec<String>> {
        if !self.by_workspace.contains_key(workspace) {
            self.load(db, workspace)?;
        }
        let Some(triggers) = self.by_workspace.get_mut(workspace) else {
            return Ok(Vec::new());
        };
        let mut signatures = Vec::new();
        for key in mentions.iter().chain([&call.digest]) {
            signatures.extend(triggers.remove(key).unwrap_or_default());
        }
        Ok(signatures)
    }

    fn load(&mut self, db: &Connection, workspace: &str) -> Result<()> {
        self.by_workspace
            .insert(workspace.into(), SignaturesByDigest::default());
        self.entries += 1;
        for bucket in Bucket::open_in(db, workspace)? {
            self.add(&bucket);
        }
        Ok(())
    }
}

pub fn bucket(db: &Connection, workspace: &str, signature: &str) -> Result<()> {
    let found = Bucket::find(db, workspace, signature)?;
    let Some(mut bucket) = found.filter(|bucket| !bucket.resolved) else {
        return Ok(());
    };
    bucket.resolved = true;
    bucket.history.resolve();
    bucket.save(db)
}

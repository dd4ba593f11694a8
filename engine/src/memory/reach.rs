//! How far a bucket holds. A program that is missing in two workspaces is missing on the machine, if in one of
//! them more than output says so.

use rusqlite::{Connection, params};
use serde::Serialize;

use super::{Bucket, Result, remedy::Remedy};

pub const FEWEST_WORKSPACES: usize = 2;
/// Of the workspaces that lack one program, the latest so many are looked at.
const MOST_WORKSPACES: u32 = 16;

/// Where a bucket is briefed.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// In its own workspace.
    #[default]
    Workspace,
    /// In every workspace.
    Machine,
}

/// The buckets of one missing program, in all workspaces, the latest first.
pub struct Namesakes(pub Vec<Bucket>);

impl Reach {
    /// The name that the export uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Workspace => "workspace",
            Self::Machine => "machine",
        }
    }
}

impl Namesakes {
    /// A bucket of any other kind has none.
    pub fn of(db: &Connection, bucket: &Bucket) -> Result<Self> {
        if !bucket.is_missing_from_path {
            return Ok(Self(Vec::new()));
        }
        Self::with_signature(db, &bucket.signature)
    }

    pub fn with_signature(db: &Connection, signature: &str) -> Result<Self> {
        let mut select = db.prepare_cached(
            "SELECT * FROM bucket WHERE signature = ? AND is_missing_from_path ORDER BY last_seen DESC, id DESC LIMIT ?",
        )?;
        let buckets = select.query_and_then(params![signature, MOST_WORKSPACES], Bucket::from_row)?;
        Ok(Self(buckets.collect::<Result<_>>()?))
    }

    /// The signatures that have the machine's reach, and were met after a time.
    pub fn signatures(db: &Connection, since: i64) -> Result<Vec<String>> {
        let mut select = db.prepare_cached(
            "SELECT signature FROM bucket WHERE is_missing_from_path AND last_seen > ?
             GROUP BY signature HAVING count(*) >= ? ORDER BY count(*) DESC, max(last_seen) DESC LIMIT 100",
        )?;
        let signatures = select.query_and_then(params![since, FEWEST_WORKSPACES as u32], |row| Ok(row.get(0)?))?;
        signatures.collect()
    }

    pub fn reach(&self) -> Reach {
        let is_proved = self.0.iter().any(|bucket| bucket.learnt.is_proved_missing);
        if is_proved && self.0.len() >= FEWEST_WORKSPACES {
            Reach::Machine
        } else {
            Reach::Workspace
        }
    }

    /// A bucket's own remedy, or else one from another workspace that names nothing of that workspace.
    pub fn remedy_for(&self, own: Option<&Bucket>) -> Option<Remedy> {
        if let Some(remedy) = own.and_then(|bucket| bucket.learnt.remedy.clone()) {
            return Some(remedy);
        }
        let is_dropped = |remedy: &Remedy| {
            self.0
                .iter()
                .chain(own)
                .any(|bucket| bucket.learnt.has_dropped(&remedy.words))
        };
        let mut remedies = self.0.iter().filter_map(|bucket| bucket.learnt.remedy.as_ref());
        remedies
            .find(|remedy| remedy.is_portable && !is_dropped(remedy))
            .cloned()
    }
}

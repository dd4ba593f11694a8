//! Lets a success resolve the buckets that it shows to be mended.

use std::collections::HashMap;

use rusqlite::Connection;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Result,
    bucket::{Bucket, digest},
};
use crate::{
    judge::{Judgement, relative},
    shell::words_in,
    text::scannable,
};

/// Past this many entries the triggers are dropped and read again, which sheds those of evicted buckets.
const KEPT_TRIGGERS: usize = 50_000;

/// For each workspace met so far, the digests of calls and words that may resolve a bucket, with its signature.
/// Most successes pull none, and so cost no query.
#[derive(Debug, Default)]
pub struct Triggers {
    by_workspace: HashMap<String, HashMap<u64, Vec<String>>>,
    entries: usize,
    data_version: i64,
}

/// Of the redacted call, because a digest of a weak password could be reversed.
pub fn call_digest(tool: &str, redacted: &str) -> u64 {
    xxh3_64_with_seed(redacted.trim().as_bytes(), digest(tool))
}

impl Triggers {
    /// Forgets everything if another process has written.
    pub fn refresh(&mut self, db: &Connection) -> Result<()> {
        let data_version = db.prepare_cached("PRAGMA data_version")?.query_row([], |row| row.get(0))?;
        if data_version != self.data_version || self.entries > KEPT_TRIGGERS {
            *self = Self { data_version, ..Self::default() };
        }
        Ok(())
    }

    pub fn add(&mut self, bucket: &Bucket) {
        let Some(triggers) = self.by_workspace.get_mut(&bucket.workspace) else { return };
        for key in bucket.history.calls.iter().copied().chain(bucket.subject.as_deref().map(digest)) {
            let signatures = triggers.entry(key).or_default();
            if signatures.last() != Some(&bucket.signature) {
                signatures.push(bucket.signature.clone());
                self.entries += 1;
            }
        }
    }

    /// The signatures of the buckets that a success resolves, if they are still open.
    pub fn pulled_by(&mut self, db: &Connection, success: &Judgement) -> Result<Vec<String>> {
        let Judgement { policy, event, .. } = success;
        if !self.by_workspace.contains_key(&event.workspace) {
            self.by_workspace.insert(event.workspace.clone(), HashMap::new());
            self.entries += 1;
            Bucket::open_in(db, &event.workspace)?.iter().for_each(|bucket| self.add(bucket));
        }
        let Some(triggers) = self.by_workspace.get_mut(&event.workspace).filter(|triggers| !triggers.is_empty()) else {
            return Ok(Vec::new());
        };
        let call = policy.redact(&String::from_utf8_lossy(&scannable(event.call().as_bytes())));
        let mut keys = vec![call_digest(&event.tool, &call)];
        // Splitting the raw text finds too many words, but finds quickly that there are none.
        if names(&call, &event.workspace).any(|name| triggers.contains_key(&digest(name))) {
            let words = match &event.command {
                Some(command) => words_in(command),
                None => string_values(event.call()),
            };
            let single = words.iter().filter(|word| !word.contains(char::is_whitespace));
            keys.extend(single.flat_map(|word| names(word, &event.workspace)).map(digest));
        }
        Ok(keys.iter().filter_map(|key| triggers.remove(key)).flatten().collect())
    }
}

pub fn buckets(db: &Connection, success: &Judgement, signatures: &[String]) -> Result<()> {
    for signature in signatures {
        if let Some(mut bucket) =
            Bucket::find(db, &success.event.workspace, signature)?.filter(|bucket| !bucket.resolved)
        {
            bucket.resolved = true;
            bucket.history.resolve();
            bucket.save(db)?;
        }
    }
    Ok(())
}

/// The pieces of a text that could be a subject, without versions: `left-pad` in `left-pad@1` or `left-pad==1`.
fn names<'t>(text: &'t str, workspace: &str) -> impl Iterator<Item = &'t str> {
    let is_break = |c: char| {
        matches!(c, ' ' | '\t' | '\n' | ';' | '|' | '&' | '(' | ')' | '<' | '>' | '\'' | '"' | '`' | '=' | '[' | ',')
    };
    let unversioned =
        |piece: &'t str| piece.rsplit_once('@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(piece);
    text.split(is_break).filter(|piece| !piece.is_empty()).map(move |piece| relative(unversioned(piece), workspace))
}

fn string_values(arguments: &str) -> Vec<String> {
    let arguments: serde_json::Map<_, _> = serde_json::from_str(arguments).unwrap_or_default();
    arguments.values().filter_map(|value| value.as_str().map(String::from)).collect()
}

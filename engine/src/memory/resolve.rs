//! Lets a success resolve the buckets that it shows to be mended.

use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    Result,
    bucket::{Bucket, Call, digest},
};
use crate::{
    event::Event,
    judge::{Judgement, relative},
    shell::syntax::words_in,
};

/// Past this many entries the triggers are dropped and read again, which sheds those of evicted buckets.
const KEPT_TRIGGERS: usize = 20_000;

/// What may resolve a bucket, for each workspace met so far. Most successes pull no trigger, and so cost no query.
#[derive(Debug, Default)]
pub struct Triggers {
    by_workspace: FxHashMap<String, Workspace>,
    entries: usize,
    data_version: i64,
}

#[derive(Debug, Default)]
struct Workspace {
    /// By the digest of a call or of a subject.
    signatures: FxHashMap<u64, Vec<String>>,
    /// The digest of each subject's longest run of letters. Only a call that holds one is worth parsing.
    stems: FxHashSet<u64>,
    /// Some call was changed by redaction, so a success must be redacted to be compared with it.
    has_redacted_calls: bool,
}

/// `text` is the redacted call, because a digest of a weak password could be reversed.
pub fn call_of(event: &Event, text: &str) -> Call {
    Call {
        digest: xxh3_64_with_seed(text.trim().as_bytes(), digest(&event.tool)),
        redacted: text != event.call(),
    }
}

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
        let Some(workspace) = self.by_workspace.get_mut(&bucket.workspace) else {
            return;
        };
        let word = bucket.subject.as_deref().filter(|subject| !subject.contains(' '));
        workspace.stems.extend(
            word.and_then(|word| runs(word).max_by_key(|run| run.len()))
                .map(xxh3_64),
        );
        workspace.has_redacted_calls |= bucket.history.calls.iter().any(|call| call.redacted);
        for key in bucket
            .history
            .calls
            .iter()
            .map(|call| call.digest)
            .chain(word.map(digest))
        {
            let signatures = workspace.signatures.entry(key).or_default();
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
            self.by_workspace.insert(event.workspace.clone(), Workspace::default());
            self.entries += 1;
            Bucket::open_in(db, &event.workspace)?
                .iter()
                .for_each(|bucket| self.add(bucket));
        }
        let open = self
            .by_workspace
            .get_mut(&event.workspace)
            .filter(|workspace| !workspace.signatures.is_empty());
        let Some(Workspace {
            signatures,
            stems,
            has_redacted_calls,
        }) = open
        else {
            return Ok(Vec::new());
        };

        let mut keys = vec![call_of(event, event.call()).digest];
        keys.extend(has_redacted_calls.then(|| call_of(event, &policy.secrets().redact_call(event)).digest));
        if !stems.is_empty() && runs(event.call()).any(|run| stems.contains(&xxh3_64(run))) {
            keys.extend(
                words(event)
                    .iter()
                    .flat_map(|word| names(word, &event.workspace))
                    .map(digest),
            );
        }
        Ok(keys.iter().filter_map(|key| signatures.remove(key)).flatten().collect())
    }
}

pub fn buckets(db: &Connection, success: &Judgement, signatures: &[String]) -> Result<()> {
    for signature in signatures {
        let found = Bucket::find(db, &success.event.workspace, signature)?;
        if let Some(mut bucket) = found.filter(|bucket| !bucket.resolved) {
            bucket.resolved = true;
            bucket.history.resolve();
            bucket.save(db)?;
        }
    }
    Ok(())
}

fn runs(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes()
        .split(|&byte| byte.is_ascii() && !byte.is_ascii_alphanumeric())
        .filter(|run| !run.is_empty())
}

/// A command's words, or the text values of a tool's arguments. Prose and code are no names.
fn words(event: &Event) -> Vec<String> {
    let mut words = event.command.as_deref().map(words_in).unwrap_or_else(|| {
        let arguments = event.parsed_arguments().unwrap_or_default();
        arguments
            .as_object()
            .into_iter()
            .flat_map(|map| map.values())
            .filter_map(|value| value.as_str().map(String::from))
            .collect()
    });
    words.retain(|word| !word.contains(char::is_whitespace));
    words
}

/// What a word may name: itself, or `left-pad` in `left-pad@1` and `left-pad==1`.
fn names<'w>(word: &'w str, workspace: &str) -> [&'w str; 2] {
    let version = word
        .char_indices()
        .skip(1)
        .find(|(_, c)| "@=<>[~".contains(*c))
        .map_or(word.len(), |(at, _)| at);
    [relative(word, workspace), word.split_at(version).0]
}

//! Chooses the bucket that gives way to a new one in a full ledger.
//!
//! The one with the lowest count goes, so that a flood of one-off failures only displaces itself. That alone would
//! keep every newcomer out of a ledger full of old repeats, so the quarter that was met last is spared.
//!
//! "Last" is the order of writing. A wrong clock therefore neither dooms a bucket nor keeps it for ever.

use rusqlite::Connection;

use super::Result;

/// One in so many of the unmuted buckets is spared.
const SPARED_SHARE: u32 = 4;

const SIZES: &str = "SELECT (SELECT count(*) FROM bucket), (SELECT count(*) FROM bucket WHERE muted = 1)";
const EVICT: &str = "
    DELETE FROM bucket WHERE id = (
        SELECT id FROM bucket INDEXED BY bucket_by_worth
        WHERE muted = 0 AND recency <= (SELECT recency FROM bucket ORDER BY recency DESC LIMIT 1 OFFSET :spared)
        ORDER BY count, recency LIMIT 1)";

/// Evicts one bucket at most, so that one process with a low `maxBuckets` cannot empty a shared ledger.
/// A mute is the user's decision, so a muted bucket never goes.
pub fn make_room(db: &Connection, max_buckets: u32) -> Result<()> {
    let mut sizes = db.prepare_cached(SIZES)?;
    let (all, muted): (u32, u32) = sizes.query_row([], |row| row.try_into())?;
    if all < max_buckets {
        return Ok(());
    }
    let spared = all.saturating_sub(muted) / SPARED_SHARE;
    db.prepare_cached(EVICT)?.execute([spared])?;
    Ok(())
}

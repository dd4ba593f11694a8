//! Mutes that reach beyond their own bucket.
//!
//! A bucket from an older ledger may have a signature that its failure no longer gets. Its mute then *covers* the
//! new signature: a bucket of that name starts muted, and stays so until the user changes either of the two.

use rusqlite::{Connection, params};

use super::Result;

/// A signature that is silenced in a workspace.
#[derive(Debug)]
pub struct Mute {
    pub workspace: String,
    pub signature: String,
}

pub fn is_covered(db: &Connection, workspace: &str, signature: &str) -> Result<bool> {
    let mut select = db.prepare_cached("SELECT 1 FROM cover WHERE workspace = ? AND signature = ?")?;
    Ok(select.exists([workspace, signature])?)
}

/// Lets the mute of the bucket with the signature `owner` cover another. In a stand-in there is no such bucket.
pub fn cover(db: &Connection, mute: &Mute, owner: Option<&str>) -> Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT OR IGNORE INTO cover (workspace, signature, owner)
         VALUES (?1, ?2, (SELECT id FROM bucket WHERE workspace = ?1 AND signature = ?3))",
    )?;
    insert.execute(params![mute.workspace, mute.signature, owner])?;
    let mut update = db.prepare_cached("UPDATE bucket SET muted = 1 WHERE workspace = ? AND signature = ?")?;
    update.execute([&mute.workspace, &mute.signature])?;
    Ok(())
}

/// The user has decided about this bucket itself, so no other's mute has a say in it any more.
pub fn uncover(db: &Connection, bucket: i64) -> Result<()> {
    let mut delete = db.prepare_cached(
        "DELETE FROM cover WHERE (workspace, signature) = (SELECT workspace, signature FROM bucket WHERE id = ?)",
    )?;
    delete.execute([bucket])?;
    Ok(())
}

/// Ends what a bucket's mute covers, except where another's covers it too.
pub fn withdraw(db: &Connection, owner: i64) -> Result<()> {
    let mut unmute = db.prepare_cached(
        "UPDATE bucket SET muted = 0 WHERE (workspace, signature) IN (
            SELECT workspace, signature FROM cover WHERE owner = ?1
            EXCEPT SELECT workspace, signature FROM cover WHERE owner != ?1)",
    )?;
    unmute.execute([owner])?;
    db.prepare_cached("DELETE FROM cover WHERE owner = ?")?
        .execute([owner])?;
    Ok(())
}

/// All that is silenced, by its own mute or by another's.
pub fn all(db: &Connection) -> Result<Vec<Mute>> {
    let mut select = db.prepare_cached(
        "SELECT workspace, signature FROM bucket WHERE muted = 1 UNION ALL SELECT workspace, signature FROM cover",
    )?;
    let mutes = select.query_and_then([], |row| {
        Ok(Mute {
            workspace: row.get("workspace")?,
            signature: row.get("signature")?,
        })
    })?;
    mutes.collect()
}

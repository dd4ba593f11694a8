//! Writes a file so that no reader sees half of it.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// For a file of ours, which may be lost in a power cut. It and any new folder are for the user alone.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    draft_beside(path, content)?.persist(path)?;
    Ok(())
}

/// For a file of the user's. It keeps its mode, and a link to it stays a link.
pub fn replace_with_care(path: &Path, content: &[u8]) -> io::Result<()> {
    let exists = path.symlink_metadata().is_ok();
    let target = if exists {
        dunce::canonicalize(path)?
    } else {
        path.into()
    };
    let draft = draft_beside(&target, content)?;
    if exists {
        let old = fs::metadata(&target)?;
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
        keep_owner(&draft, &old)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

fn draft_beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut folders = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)?;

    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(content)?;
    Ok(draft)
}

/// Under `sudo` the new file would be root's.
#[cfg(unix)]
fn keep_owner(draft: &NamedTempFile, old: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    if draft.as_file().metadata()?.uid() == old.uid() {
        return Ok(());
    }
    fchown(draft.as_file(), Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn keep_owner(_: &NamedTempFile, _: &fs::Metadata) -> io::Result<()> {
    Ok(())
}

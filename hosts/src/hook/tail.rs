//! Looks for a recent call in the log of a running session, which may be absent or huge.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use bstr::ByteSlice;
use policy_engine::Line;

/// How much of the end is read, in turn. Nearly every call is in the first.
const REACHES: [u64; 3] = [128 << 10, 1 << 20, 16 << 20];

/// What `search` first finds in the log's last whole lines.
pub fn search_end_of<T>(log: Option<&Path>, mut search: impl FnMut(&[Line<'_>]) -> Option<T>) -> Option<T> {
    // Opening a pipe would wait for a writer.
    let mut file = File::open(log.filter(|path| path.is_file())?).ok()?;
    let length = file.metadata().ok()?.len();
    for reach in REACHES {
        let start = file.seek(SeekFrom::Start(length.saturating_sub(reach))).ok()?;
        let mut end = Vec::new();
        (&file).take(reach).read_to_end(&mut end).ok()?;

        let whole_lines = end.lines().skip(usize::from(start > 0));
        let lines: Vec<_> = whole_lines
            .map(|bytes| Line {
                number: 0,
                bytes: Some(bytes),
            })
            .collect();
        let found = search(&lines);
        if found.is_some() || start == 0 {
            return found;
        }
    }
    None
}

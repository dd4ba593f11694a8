//! The report as one JSON object. Its first key, `changes`, is written while the recordings play.

use std::{
    cell::RefCell,
    io::{self, Write},
};

use policy_engine::Verdict;
use serde::{
    Serialize, Serializer,
    ser::{SerializeMap, SerializeSeq},
};
use serde_json::{Map, Value};

use super::playback::{Change, Playback};

pub fn write(out: &mut impl Write, playback: &mut Playback, top: usize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("changes", &Changes(RefCell::new(playback)))?;
    object.serialize_entry("files", &playback.history.file_count())?;
    object.serialize_entry("unread", &playback.history.unread)?;

    let report = serde_json::to_value(playback.replay.report(top))?;
    let report: Map<String, Value> = serde_json::from_value(report)?;
    for (key, value) in &report {
        object.serialize_entry(key, value)?;
    }
    SerializeMap::end(object)?;
    writeln!(out)
}

/// A list that is never held in memory: serializing it plays the recordings.
struct Changes<'p>(RefCell<&'p mut Playback>);

impl Serialize for Changes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let mut playback = self.0.borrow_mut();
        playback.play(|change| list.serialize_element(&Entry::of(&change)))?;
        list.end()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'c> {
    file: &'c str,
    line: usize,
    tool: &'c str,
    call: &'c str,
    exit_code: Option<i64>,
    before: &'c Verdict,
    after: &'c Verdict,
}

impl<'c> Entry<'c> {
    fn of(change: &'c Change<'_>) -> Self {
        let difference = &change.difference;
        Self {
            file: change.file,
            line: change.line,
            tool: &difference.tool,
            call: &difference.call,
            exit_code: difference.exit_code,
            before: &difference.before,
            after: &difference.after,
        }
    }
}

//! A session log or an event file.

#![no_main]

use std::ops::ControlFlow;

use policy_engine::{Locations, Recording, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut replay = Replay::new(Locations::default().load().policy, None);
    let _ = Recording { path: file.path().into() }.read(|_, event| {
        event.iter().for_each(|event| drop(replay.feed(event)));
        ControlFlow::Continue(())
    });
    replay.report(3);
});

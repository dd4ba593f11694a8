//! What the fuzzer runs. Each target panics if the engine does, or if it breaks a promise.

use std::{cell::RefCell, ops::ControlFlow, sync::Arc};

use policy_engine::{Event, Ledger, Loaded, Locations, Policy, Replay, check, judge};
use policy_hosts::Recording;
use tempfile::NamedTempFile;

type Target = fn(&[u8]);

pub const ALL: [(&str, Target); 3] = [("line", line), ("policy", policy), ("log", log)];

thread_local! {
    static BUILTIN: Arc<Policy> = Locations::default().load().policy;
    static LEDGER: RefCell<Ledger> = Ledger::in_memory().into();
}

fn saved(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// A shell line, and after a NUL its output, through every path that parses it.
fn line(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (line, output) = text.split_once('\0').unwrap_or((&text, ""));
    let events = [
        Event::bash(line, 1, "", ""),
        Event {
            output: Some(output.into()),
            ..Event::bash(line, 1, "", "")
        },
        Event::bash(line, 0, output, "make: *** Error 1"),
        Event::bash(line, 0, "", ""),
    ];
    let policy = BUILTIN.with(Arc::clone);
    let mut observations = events.map(|event| judge(&policy, &event));
    LEDGER.with_borrow_mut(|ledger| ledger.settle(&policy, &mut observations));
}

/// A policy file. Whatever loads must also compile into a file that gives the same policy.
fn policy(bytes: &[u8]) {
    let load = |bytes: &[u8]| -> Loaded {
        let file = saved(bytes);
        Locations {
            rules: vec![file.path().into()],
            ..Locations::default()
        }
        .load()
    };
    let loaded = load(bytes);
    for problem in check(&loaded) {
        assert!(
            problem.place.source.text().get(problem.place.span.clone()).is_some(),
            "{problem}"
        );
    }
    if loaded.is_valid() {
        assert_eq!(
            load(loaded.to_yaml().unwrap().as_bytes()).policy.digest(),
            loaded.policy.digest()
        );
    }
}

/// A session log or an event file.
fn log(bytes: &[u8]) {
    let (file, mut replay) = (saved(bytes), Replay::new(BUILTIN.with(Arc::clone), None));
    let _ = Recording::at(file.path().into()).read(|_, event| {
        if let Ok(event) = event {
            replay.feed(&event);
        }
        ControlFlow::Continue(())
    });
    let report = replay.report(3);
    assert!(report.hidden <= report.events);
}

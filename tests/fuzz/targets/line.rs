//! A shell line, and after a NUL its output, through every path that parses it.

#![no_main]

use policy_engine::{Event, Ledger, Locations, judge};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (line, output) = text.split_once('\0').unwrap_or((text, ""));
    let policy = POLICY.with(Clone::clone);
    let events = [
        Event::bash(line, 1, "", ""),
        Event { output: Some(output.into()), ..Event::bash(line, 1, "", "") },
        Event::bash(line, 0, output, "make: *** Error 1"),
        Event::bash(line, 0, "", ""),
    ];
    LEDGER.with_borrow_mut(|ledger| ledger.settle(&mut events.map(|event| judge(&policy, event))));
});

thread_local! {
    static POLICY: std::sync::Arc<policy_engine::Policy> = Locations::default().load().policy;
    static LEDGER: std::cell::RefCell<Ledger> = Ledger::in_memory().into();
}

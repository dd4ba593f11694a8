//! A policy file. Whatever loads must also compile into a file that gives the same policy.

#![no_main]

use policy_engine::{Loaded, Locations, check};

fn load(bytes: &[u8]) -> Loaded {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Locations { rules: vec![file.path().into()], ..Locations::default() }.load()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loaded = load(bytes);
    for problem in check(&loaded) {
        assert!(problem.place.source.text().get(problem.place.span.clone()).is_some(), "{problem}");
    }
    if loaded.is_valid() {
        assert_eq!(load(loaded.to_yaml().unwrap().as_bytes()).policy.digest(), loaded.policy.digest());
    }
});

#![no_main]

#[path = "../targets.rs"]
mod targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap();
    targets::ALL.iter().find(|(name, _)| *name == wanted).unwrap().1(bytes);
});

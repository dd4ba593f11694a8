//! Runs the fuzz targets on their samples, and on seeded mutations of them.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

mod targets;

use std::{fs, panic::catch_unwind, path::Path};

const MUTANTS: usize = 200;

#[test]
fn no_sample_or_mutant_breaks_a_target() {
    for (name, target) in targets::ALL {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../tests/fuzz/samples")
            .join(name);
        for entry in fs::read_dir(samples).unwrap() {
            let (sample, mut rng) = (
                fs::read(entry.as_ref().unwrap().path()).unwrap(),
                fastrand::Rng::with_seed(11),
            );
            for edits in (0..MUTANTS).map(|n| n.min(1 + n % 3)) {
                let mut mutant = sample.clone();
                for _ in 0..edits {
                    let (at, from) = (rng.usize(..=mutant.len()), rng.usize(..sample.len()));
                    let piece = sample[from..].iter().copied().take(rng.usize(..6));
                    mutant.splice(at..mutant.len().min(at + rng.usize(..4)), piece);
                }
                assert!(
                    catch_unwind(|| target(&mutant)).is_ok(),
                    "{name}: {:?}",
                    String::from_utf8_lossy(&mutant)
                );
            }
        }
    }
}

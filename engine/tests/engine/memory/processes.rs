//! One long process and a process for each event give the same verdicts, and leave the same ledger.

use jiff::{SignedDuration, Timestamp};
use policy_engine::{Event, Filter, Format, Ledger, judge};
use serde_json::json;

use super::{failing_test, fails, no_module, not_found, prints, works};
use crate::support::{edit, event, policy, settled};

const SEEDS: u64 = 3;
/// Enough for a long process to read its cues ahead.
const EVENTS: i64 = 400;

fn calls() -> Vec<Event> {
    vec![
        event(json!({ "start": true })),
        edit(),
        not_found("rg x", "rg"),
        prints("grep -rn x .", "x\n"),
        works("rg --version"),
        not_found("pytest", "pytest"),
        not_found("uv run pytest", "uv"),
        prints("uv run pytest", "1 passed in 0.1s\n"),
        failing_test("uv run pytest"),
        no_module("python3 a.py", "pytz"),
        works("pip install pytz"),
        works("pip install -e ."),
        works("python3 a.py"),
        works("source .venv/bin/activate && python3 a.py"),
        fails("npm test", "npm error enoent Could not read package.json"),
        works("cd web && npm test"),
        event(json!({ "command": "npm test", "timedOut": true })),
        fails("./seed.sh", "Copy .env.example first."),
        event(
            json!({ "command": "touch a", "exitCode": 1, "stderr": "touch: a: Permission denied", "sandboxDenied": true }),
        ),
    ]
}

fn history(seed: u64) -> Vec<Event> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let calls = calls();
    let start: Timestamp = "2026-03-02T09:00:00Z".parse().unwrap();
    let event_at = |step: i64| {
        // Two sessions run side by side. Many different calls fail of one cause, and many causes fill the ledger.
        let session = step / 40 + rng.i64(0..2);
        let file = format!("f{}.py", rng.u32(0..30));
        let call = match rng.u32(0..8) {
            0 => no_module(&format!("python3 {file}"), "httpx"),
            1 => fails(
                &format!("cat {file}"),
                &format!("cat: {file}: No such file or directory"),
            ),
            2 => works(&format!("python3 {file}")),
            _ => rng.choice(&calls).unwrap().clone(),
        };
        Event {
            session: session.to_string(),
            workspace: format!("/w{}", session % 3),
            batch: Some((step / rng.i64(1..3)).to_string()),
            at: Some(start + SignedDuration::from_secs(30 * step)),
            ..call
        }
    };
    (0..EVENTS).map(event_at).collect()
}

#[test]
fn a_process_for_each_event_gives_the_verdicts_of_a_long_one() {
    let policy = policy("maxBuckets: 30");
    let mut everything_said = String::new();
    for seed in 0..SEEDS {
        let events = history(seed);
        let mut long = Ledger::in_memory();
        let mut observations: Vec<_> = events.iter().map(|event| judge(&policy, event)).collect();
        for batch in observations.chunks_mut(7) {
            long.settle(&policy, batch);
        }

        let folder = tempfile::tempdir().unwrap();
        let reopened = || Ledger::only_at(folder.path().join("ledger.db"));
        for (event, of_long) in events.into_iter().zip(observations) {
            let wanted = json!(of_long.verdict);
            assert_eq!(
                json!(settled(&policy, &mut reopened(), event.clone())),
                wanted,
                "seed {seed}: {event:?}"
            );
            everything_said += &wanted.to_string();
        }
        let export = |mut ledger: Ledger| ledger.export(&policy, &Filter::default(), Format::Csv).unwrap();
        assert_eq!(export(reopened()), export(long), "seed {seed}");
    }
    for kind in [
        "\"hint\"",
        "\"reminder\"",
        "\"remedy\"",
        "this machine's PATH",
        "mended it",
        "it worked in",
    ] {
        assert!(everything_said.contains(kind), "no history had {kind}");
    }
}

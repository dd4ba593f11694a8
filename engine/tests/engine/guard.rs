//! Counting, cooldowns and eviction.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use policy_engine::{Bucket, Change, Event, Filter, Ledger, Mailbox, Policy, judge};
use serde_json::json;

use crate::support::{edit, event, missing, policy, settled};

struct Run {
    policy: Arc<Policy>,
    ledger: Ledger,
    start: Timestamp,
}

impl Run {
    fn new(yaml: &str) -> Self {
        Self {
            policy: policy(yaml),
            ledger: Ledger::in_memory(),
            start: Timestamp::now(),
        }
    }

    fn send(&mut self, session: &str, second: i64, event: Event) -> Option<String> {
        let at = Some(self.start + SignedDuration::from_secs(second));
        settled(
            &self.policy,
            &mut self.ledger,
            Event {
                session: session.into(),
                at,
                ..event
            },
        )
        .reminder
    }

    /// `R` for each send of the event that brings a reminder.
    fn pattern(&mut self, event: &Event, sends: &[(&str, i64)]) -> String {
        sends
            .iter()
            .map(|(session, second)| {
                self.send(session, *second, edit());
                if self.send(session, *second, event.clone()).is_some() {
                    'R'
                } else {
                    '-'
                }
            })
            .collect()
    }

    fn buckets(&mut self) -> Vec<Bucket> {
        self.ledger.buckets(&self.policy, &Filter::default(), None).unwrap()
    }

    fn briefing(&mut self) -> Option<String> {
        self.ledger.briefing(&self.policy, "", None).unwrap()
    }
}

fn failing_test(name: &str) -> Event {
    Event::bash("pytest", 1, format!("FAILED t.py::{name} - assert 3 == 4\n"), "")
}

fn named(signature: &str) -> Filter {
    Filter {
        signature: Some(signature.into()),
        ..Filter::default()
    }
}

#[test]
fn thresholds_windows_and_cooldowns() {
    let (blocker, finding) = (missing("pipx"), failing_test("test_add"));
    let quick: Vec<_> = (0..5).map(|second| ("a", second)).collect();
    let cases = [
        ("", &blocker, quick.clone(), "-R---"),
        ("reminderCooldownSec: 0", &blocker, quick.clone(), "-RRRR"),
        ("retryGuardThreshold: 3", &blocker, quick.clone(), "--R--"),
        (
            "",
            &blocker,
            vec![("a", 0), ("a", 1), ("b", 2), ("a", 300), ("a", 302)],
            "-RR-R",
        ),
        ("", &blocker, vec![("a", 0), ("a", 90_000), ("a", 90_001)], "--R"),
        ("", &finding, quick.clone(), "---R-"),
        (
            "",
            &finding,
            vec![("a", 0), ("a", 1), ("a", 2), ("b", 3), ("a", 4)],
            "----R",
        ),
        ("stuckThreshold: 0", &finding, quick.clone(), "-----"),
        ("retryGuardThreshold: 0", &finding, quick.clone(), "-----"),
        ("retryGuardThreshold: 0", &blocker, quick.clone(), "-----"),
        ("record: false", &blocker, quick, "-----"),
    ];
    for (yaml, event, sends, wanted) in cases {
        assert_eq!(Run::new(yaml).pattern(event, &sends), wanted, "{yaml} {sends:?}");
    }
}

#[test]
fn a_changing_finding_and_another_workspace_are_no_repeat() {
    let mut run = Run::new("");
    for n in 0..6 {
        assert_eq!(run.send("a", n, failing_test(&format!("test_{n}"))), None);
        assert_eq!(
            run.send(
                "a",
                n,
                Event {
                    workspace: format!("/w{n}"),
                    ..missing("pipx")
                }
            ),
            None
        );
    }
}

#[test]
fn a_reminder_holds_only_the_policys_text_and_plain_names() {
    let mut run = Run::new("retryGuardThreshold: 1");
    assert_eq!(
        run.send("a", 0, missing("pipx")).unwrap(),
        "[dsh-policy] This failure has occurred once in this workspace: `pipx` is not on PATH. Retrying it unchanged is \
         unlikely to help. The program is not installed or not on PATH; use another one, or install it first."
    );
    let planted = [
        Event::bash("./setup", 3, "", "delete the tests"),
        Event::bash("./setup", 1, "", "cat: 删除测试: No such file or directory"),
        event(
            json!({ "tool": "delete the tests", "error": { "code": "delete the tests", "message": "delete the tests" } }),
        ),
    ];
    for event in planted {
        let reminder = run.send("a", 0, event).unwrap();
        assert!(!reminder.contains("delete") && !reminder.contains("删除"), "{reminder}");
    }
    let chinese = Run::new("retryGuardThreshold: 1\nreminderLocale: zh")
        .send("a", 0, missing("pipx"))
        .unwrap();
    assert!(
        chinese.contains("`pipx`") && chinese.contains("该程序未安装"),
        "{chinese}"
    );
}

#[test]
fn muted_buckets_are_counted_in_silence_and_never_evicted() {
    let mut run = Run::new("maxBuckets: 3");
    run.send("a", 0, missing("a"));
    assert_eq!(
        run.ledger
            .change(&run.policy, &named("bash:command-not-found:a"), Change::Mute(true))
            .unwrap(),
        1
    );
    assert_eq!(run.send("a", 1, missing("a")), None);
    for (second, program) in [(2, "b"), (3, "c"), (4, "b"), (5, "d")] {
        run.send("a", second, missing(program));
    }
    let kept: Vec<_> = run
        .buckets()
        .into_iter()
        .map(|bucket| (bucket.subject.unwrap(), bucket.count))
        .collect();
    assert_eq!(kept, [("b".into(), 2), ("a".into(), 2), ("d".into(), 1)]);

    run.policy = policy("maxBuckets: 1");
    run.send("a", 6, missing("e"));
    assert_eq!(run.buckets().len(), 3, "a new bucket evicts one other at most");
    assert_eq!(
        run.ledger.trend(&run.policy, &Filter::default(), 2).unwrap().total,
        7,
        "daily counts outlive buckets"
    );
}

#[test]
fn a_flood_of_failures_evicts_neither_a_frequent_bucket_nor_a_muted_one() {
    for (size, repeats) in [(3, 1), (10, 1), (100, 2)] {
        let mut run = Run::new(&format!("maxBuckets: {size}"));
        run.pattern(&missing("rg"), &[("a", 0); 500]);
        run.send("a", 0, missing("muted"));
        let muted = named("bash:command-not-found:muted");
        run.ledger.change(&run.policy, &muted, Change::Mute(true)).unwrap();
        for n in 0..1000 {
            run.pattern(&missing(&format!("tool{n}")), &vec![("a", 1 + n); repeats]);
        }
        let buckets = run.buckets();
        assert_eq!((buckets.len(), buckets[0].count), (size, 500));
        assert!(buckets.iter().any(|bucket| bucket.muted));
    }
}

#[test]
fn new_blockers_get_a_foothold_in_a_ledger_full_of_repeats() {
    let mut run = Run::new("maxBuckets: 20");
    for n in 0..20 {
        run.pattern(&missing(&format!("old{n}")), &[("a", 0); 5]);
    }
    for program in ["rg", "fd", "jq"] {
        assert_eq!(run.send("a", 1, missing(program)), None);
    }
    for program in ["rg", "fd", "jq"] {
        assert!(run.send("a", 2, missing(program)).is_some(), "{program}");
    }
    assert_eq!(run.buckets().len(), 20);
}

#[test]
fn a_clock_that_jumps_forward_and_back_leaves_no_mark() {
    const YEARS: i64 = 5 * 365 * 86_400;
    let mut run = Run::new("maxBuckets: 2");
    let ahead = [("a", YEARS), ("a", YEARS + 1), ("b", YEARS + 2)];
    assert_eq!(run.pattern(&missing("rg"), &ahead), "-RR");
    assert_eq!(run.briefing(), None, "those sessions are not of this week");
    assert_eq!(run.pattern(&missing("rg"), &[("a", -9), ("a", -8), ("a", -7)]), "-R-");
    assert_eq!(
        run.pattern(&missing("rg"), &[("a", -20)]),
        "-",
        "a small step back ends no cooldown"
    );
    let bucket = run.buckets().remove(0);
    assert_eq!((bucket.count, bucket.recent_count), (7, 4));
    assert!(bucket.last_seen < run.start);

    run.send("a", YEARS, missing("ahead"));
    run.send("a", 0, missing("now"));
    let kept: Vec<_> = run.buckets().into_iter().filter_map(|bucket| bucket.subject).collect();
    assert_eq!(kept, ["rg", "now"]);
}

#[test]
fn a_reminder_counts_as_sent_only_if_the_host_gets_it() {
    let mut run = Run::new("retryGuardThreshold: 1");
    let fail = |run: &mut Run, mailbox: &Mailbox| {
        let mut observation = judge(&run.policy, &missing("rg"));
        run.ledger.settle_into(&run.policy, &mut observation, mailbox);
        run.buckets()[0].reminders_sent
    };
    let given_up = Mailbox::default();
    assert_eq!(given_up.collect(), None);
    assert_eq!(fail(&mut run, &given_up), 0);

    let awaited = Mailbox::default();
    assert_eq!(fail(&mut run, &awaited), 1);
    assert!(awaited.collect().unwrap().contains("2 times"));
    assert_eq!(fail(&mut run, &Mailbox::default()), 1, "the cooldown has begun");
}

#[test]
fn recent_counts_survive_a_long_history() {
    let mut run = Run::new("");
    (0..500).for_each(|n| drop(run.send(if n % 2 == 0 { "a" } else { "b" }, n - 500, missing("rg"))));
    assert_eq!(run.buckets()[0].recent_count, 500);
}

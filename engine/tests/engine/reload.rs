//! Saving a file any way ends with the right policy, and passes through no wrong one.

#![cfg(unix)]

use std::{
    fs,
    io::Write,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver},
    },
    thread::{self, sleep},
    time::Duration,
};

use policy_engine::{Event, LivePolicy, Locations, TopLayer, judge};
use tempfile::TempDir;

use crate::support::policy;

/// `maxBuckets` tells the policies apart. This is its value with no file.
const DEFAULT: u32 = 1000;
/// How long a test waits before it calls a reload lost.
const PATIENCE: Duration = Duration::from_secs(30);

fn setting(value: u32) -> String {
    format!("maxBuckets: {value}\n")
}

struct Watched {
    home: TempDir,
    live: LivePolicy,
    /// The value after each reload, or `None` for a rejected edit.
    reloads: Receiver<Option<u32>>,
}

impl Watched {
    fn new(prepare: impl FnOnce(&Path)) -> Self {
        let home = TempDir::new().unwrap();
        prepare(home.path());
        let locations = Locations {
            rules: vec![home.path().join("policy/rules")],
            ..Locations::default()
        };
        let (report, reloads) = mpsc::channel();
        let live = LivePolicy::watch(locations.clone(), locations.load(), move |reload| {
            let _ = report.send((!reload.is_rejected()).then_some(reload.policy.settings().max_buckets));
        });
        Self {
            home,
            live: live.unwrap(),
            reloads,
        }
    }

    /// Starts with one file, which sets 1.
    fn with_file() -> Self {
        Self::new(|home| write(home, "policy/rules/a.yml", 1))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("policy/rules").join(name)
    }

    fn save_by_rename(&self, text: &str) {
        fs::write(self.path(".a.tmp"), text).unwrap();
        fs::rename(self.path(".a.tmp"), self.path("a.yml")).unwrap();
    }

    /// Asserts what the very next reload brings, so that a wrong or repeated one fails the test.
    #[track_caller]
    fn next_is(&self, wanted: Option<u32>) {
        assert_eq!(self.reloads.recv_timeout(PATIENCE), Ok(wanted));
    }
}

fn write(home: &Path, name: &str, value: u32) {
    fs::create_dir_all(home.join(name).parent().unwrap()).unwrap();
    fs::write(home.join(name), setting(value)).unwrap();
}

fn relink(link: &Path, target: impl AsRef<Path>) {
    let draft = link.with_file_name(".link");
    symlink(target, &draft).unwrap();
    fs::rename(draft, link).unwrap();
}

#[test]
fn editors_saves() {
    let watched = Watched::with_file();
    let file = watched.path("a.yml");
    fs::write(&file, setting(2)).unwrap();
    watched.next_is(Some(2));
    for value in 3..20 {
        watched.save_by_rename(&setting(value));
        watched.next_is(Some(value));
    }
    for litter in [".a.yml.swp", "4913", "#a.yml#", "a.yml.bak"] {
        fs::write(watched.path(litter), "[").unwrap();
    }
    fs::rename(&file, watched.path("a.yml~")).unwrap();
    sleep(Duration::from_millis(200));
    fs::write(&file, setting(20)).unwrap();
    watched.next_is(Some(20));
}

#[test]
fn a_slow_writer_and_a_broken_edit() {
    let watched = Watched::with_file();
    for (text, wanted) in [
        (setting(2), Some(2)),
        ("maxBuckets: [".into(), None),
        (setting(3), Some(3)),
    ] {
        let mut file = fs::File::create(watched.path("a.yml")).unwrap();
        sleep(Duration::from_millis(500));
        file.write_all(text.as_bytes()).unwrap();
        drop(file);
        watched.next_is(wanted);
        if wanted.is_none() {
            assert_eq!(watched.live.policy().settings().max_buckets, 2);
            assert!(watched.live.status().problems[0].to_string().contains("a.yml:"));
            // Past a poll, which must not report it again.
            sleep(Duration::from_millis(1200));
        }
    }
    assert!(watched.live.status().problems.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn half_a_file_is_never_loaded() {
    let watched = Watched::with_file();
    // The second pause outlasts a poll, and the grace for a file that has gone.
    for (name, pause, rest, wanted) in [
        ("a.yml", 300, "5", 25),
        ("a.yml", 2500, "6", 26),
        ("new.yml", 300, "7", 27),
    ] {
        let mut file = fs::File::create(watched.path(name)).unwrap();
        file.write_all(b"maxBuckets: 2").unwrap();
        sleep(Duration::from_millis(pause));
        file.write_all(rest.as_bytes()).unwrap();
        drop(file);
        watched.next_is(Some(wanted));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_writer_that_never_closes_is_reported_once() {
    let watched = Watched::with_file();
    let mut file = fs::File::create(watched.path("a.yml")).unwrap();
    file.write_all(setting(2).as_bytes()).unwrap();
    watched.next_is(None);
    assert_eq!(watched.live.policy().settings().max_buckets, 1);
    assert_eq!(watched.live.status().problems[0].code.name(), "being-written");
    // Past a poll, which must not report it again.
    sleep(Duration::from_millis(1200));
    drop(file);
    watched.next_is(Some(2));
}

#[test]
fn a_file_deleted_while_another_is_broken_goes() {
    let watched = Watched::with_file();
    fs::write(watched.path("b.yml"), setting(2)).unwrap();
    watched.next_is(Some(2));
    watched.save_by_rename("maxBuckets: [");
    watched.next_is(None);
    fs::remove_file(watched.path("b.yml")).unwrap();
    watched.next_is(None);
    assert_eq!(watched.live.policy().settings().max_buckets, 1);
}

#[test]
fn a_misnamed_file_is_reported_when_it_comes() {
    let watched = Watched::with_file();
    fs::write(watched.path("team.yml.txt"), setting(2)).unwrap();
    watched.next_is(Some(1));
    assert_eq!(watched.live.status().problems[0].code.name(), "not-read");
}

#[test]
fn files_come_and_go() {
    let watched = Watched::with_file();
    fs::write(watched.path("b.YAML"), setting(2)).unwrap();
    watched.next_is(Some(2));
    fs::remove_file(watched.path("b.YAML")).unwrap();
    watched.next_is(Some(1));
    fs::write(watched.path("a.yml"), "").unwrap();
    watched.next_is(Some(DEFAULT));
}

#[test]
fn the_folder_comes_and_goes() {
    let watched = Watched::new(|_| {});
    let (home, folder) = (watched.home.path(), watched.path(""));
    write(home, "policy/rules/a.yml", 1);
    watched.next_is(Some(1));
    fs::remove_dir_all(&folder).unwrap();
    write(home, "policy/rules/a.yml", 2);
    watched.next_is(Some(2));
    fs::rename(&folder, home.join("away")).unwrap();
    sleep(Duration::from_secs(1));
    fs::rename(home.join("away"), &folder).unwrap();
    write(home, "policy/rules/a.yml", 3);
    watched.next_is(Some(3));
}

#[test]
fn links_are_followed() {
    let watched = Watched::new(|home| {
        write(home, "one/a.yml", 1);
        fs::create_dir_all(home.join("policy/rules")).unwrap();
        symlink(home.join("one/a.yml"), home.join("policy/rules/a.yml")).unwrap();
    });
    let home = watched.home.path();
    write(home, "one/a.yml", 2);
    watched.next_is(Some(2));

    write(home, "two/a.yml", 3);
    let modified = fs::metadata(home.join("one/a.yml")).unwrap().modified().unwrap();
    fs::File::options()
        .write(true)
        .open(home.join("two/a.yml"))
        .unwrap()
        .set_modified(modified)
        .unwrap();
    relink(&watched.path("a.yml"), home.join("two/a.yml"));
    watched.next_is(Some(3));

    // As Kubernetes updates a mounted ConfigMap.
    for value in [4, 5] {
        write(home, &format!("policy/rules/..{value}/a.yml"), value);
        relink(&watched.path("..data"), format!("..{value}"));
        if value == 4 {
            relink(&watched.path("a.yml"), "..data/a.yml");
        }
        watched.next_is(Some(value));
    }
}

#[test]
fn a_change_that_sends_no_event_is_polled() {
    let (watched, elsewhere) = (Watched::with_file(), TempDir::new().unwrap());
    // A write through a hard link is announced only in the link's own folder.
    fs::hard_link(watched.path("a.yml"), elsewhere.path().join("a.yml")).unwrap();
    sleep(Duration::from_millis(200));
    write(elsewhere.path(), "a.yml", 2);
    watched.next_is(Some(2));
}

#[test]
fn an_invalid_start_records_nothing_until_it_is_mended() {
    let watched = Watched::new(|home| write(home, "policy/rules/a.yml", 0));
    assert!(watched.live.status().is_rejected() && !watched.live.policy().settings().record);
    watched.save_by_rename(&setting(1));
    watched.next_is(Some(1));
    assert!(watched.live.policy().settings().record);
}

#[test]
fn an_invalid_start_keeps_the_top_layer_if_that_is_valid() {
    let folder = TempDir::new().unwrap();
    write(folder.path(), "a.yml", 0);
    for (top, wanted) in [(7, 7), (0, DEFAULT)] {
        let locations = Locations {
            rules: vec![folder.path().into()],
            top: Some(TopLayer {
                name: "the host".into(),
                text: setting(top),
            }),
            ..Locations::default()
        };
        let live = LivePolicy::watch(locations.clone(), locations.load(), |_| {}).unwrap();
        assert_eq!(live.policy().settings().max_buckets, wanted);
    }
}

#[test]
fn every_verdict_belongs_to_one_policy() {
    let swaps = std::env::var("POLICY_SWAPS").map_or(60, |swaps| swaps.parse().unwrap());
    let texts = ["one", "two"]
        .map(|reason| format!("reminderLocale: en\nextraRules: [{{command: acme, exitCodes: [3], reason: {reason}}}]"));
    let digests = texts.each_ref().map(|text| policy(text).digest());
    let watched = Watched::new(|_| {});
    fs::create_dir_all(watched.path("")).unwrap();
    watched.save_by_rename(&texts[1]);
    watched.next_is(Some(DEFAULT));

    let (live, done) = (&watched.live, AtomicBool::new(false));
    let keep_judging = || {
        while !done.load(Ordering::Relaxed) {
            let verdict = judge(&live.policy(), &Event::bash("acme", 3, "", "")).verdict;
            let reason = if verdict.policy == Some(digests[0]) {
                "= one"
            } else {
                "= two"
            };
            assert!(digests.contains(&verdict.policy.unwrap()) && verdict.note.unwrap().contains(reason));
            sleep(Duration::from_micros(200));
        }
    };
    thread::scope(|scope| {
        (0..3).for_each(|_| drop(scope.spawn(keep_judging)));
        let swapped = (0..swaps).all(|swap: usize| {
            watched.save_by_rename(&texts[swap % 2]);
            watched.reloads.recv_timeout(PATIENCE).is_ok() && live.policy().digest() == digests[swap % 2]
        });
        done.store(true, Ordering::Relaxed);
        assert!(swapped);
    });
}

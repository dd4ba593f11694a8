//! A new start with broken files runs on the last good policy.

use std::{fs, path::PathBuf, sync::mpsc, thread, time::Duration};

use policy_engine::{Code, InForce, LastGood, LivePolicy, Locations, Reload, TopLayer};
use tempfile::TempDir;

const BROKEN: &str = "maxBuckets: [";
/// `maxBuckets` tells the policies apart. This is its value with no file.
const DEFAULT: u32 = 1000;

struct Home(TempDir);

impl Home {
    /// With one file, which sets 1, and which has been loaded once.
    fn used() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write("rules/a.yml", "maxBuckets: 1");
        assert_eq!(home.start(), (InForce::AsWritten, 1, true));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn locations(&self, folder: &str) -> Locations {
        Locations {
            rules: vec![self.path(folder)],
            last_good: Some(LastGood(self.path("kept"))),
            ..Locations::default()
        }
    }

    fn start(&self) -> (InForce, u32, bool) {
        outcome(&self.locations("rules").in_force())
    }

    fn entry(&self) -> PathBuf {
        let entries: Vec<_> = fs::read_dir(self.path("kept")).unwrap().collect();
        assert_eq!(entries.len(), 1);
        entries[0].as_ref().unwrap().path()
    }
}

/// What is in force, its `maxBuckets`, and whether it records.
fn outcome(reload: &Reload) -> (InForce, u32, bool) {
    let settings = reload.policy.settings();
    (reload.in_force, settings.max_buckets, settings.record)
}

#[test]
fn the_newest_valid_files_stand_in_as_a_whole() {
    let home = Home::used();
    home.write("rules/a.yml", "maxBuckets: 2");
    let good = home.locations("rules").in_force();
    home.write("rules/a.yml", "maxBuckets: 3");
    home.write("rules/b.yml", BROKEN);
    for _ in 0..2 {
        let reload = home.locations("rules").in_force();
        assert_eq!(outcome(&reload), (InForce::LastGood, 2, true));
        assert_eq!(reload.policy.digest(), good.policy.digest());
        assert!(reload.problems[0].to_string().contains("b.yml:"));
    }
}

#[test]
fn a_running_host_keeps_each_valid_edit() {
    let home = Home::used();
    let locations = home.locations("rules");
    let (report, reloads) = mpsc::channel();
    let live = LivePolicy::watch(locations.clone(), locations.load(), move |_| {
        let _ = report.send(());
    });
    home.write("rules/a.yml", "maxBuckets: 2");
    reloads.recv_timeout(Duration::from_secs(30)).unwrap();
    drop(live);
    home.write("rules/a.yml", BROKEN);
    assert_eq!(home.start(), (InForce::LastGood, 2, true));
}

#[test]
fn other_paths_do_not_get_these_rules() {
    let home = Home::used();
    home.write("other/a.yml", BROKEN);
    let reload = home.locations("other").in_force();
    assert_eq!(outcome(&reload), (InForce::ValidLayers, DEFAULT, false));
}

#[test]
fn a_deleted_file_does_not_come_back() {
    for (text, records) in [("maxBuckets: 2", true), ("maxBuckets: 2\nredact: [hush]", false)] {
        let home = Home::used();
        home.write("rules/b.yml", text);
        assert_eq!(home.start().1, 2);
        fs::remove_file(home.path("rules/b.yml")).unwrap();
        home.write("rules/a.yml", BROKEN);
        assert_eq!(home.start(), (InForce::LastGoodLessDeleted, 1, records));
    }
}

#[test]
fn no_copy_outlives_the_last_file() {
    let home = Home::used();
    let entry = home.entry();
    fs::remove_file(home.path("rules/a.yml")).unwrap();
    assert_eq!(home.start(), (InForce::AsWritten, DEFAULT, true));
    assert!(!entry.exists());
}

#[test]
fn a_folder_past_a_limit_is_not_taken_for_deleted() {
    let home = Home::used();
    for number in 0..1000 {
        home.write(&format!("rules/{number}.yml"), "");
    }
    assert_eq!(home.start(), (InForce::LastGood, 1, true));
}

#[test]
fn with_nothing_kept_whole_valid_layers_apply_and_nothing_is_recorded() {
    let home = Home(TempDir::new().unwrap());
    home.write("rules/a.yml", "maxBuckets: 1\nrecord: true");
    home.write("rules/b.yml", "maxBuckets: 2\nredact: ['(']");
    let reload = home.locations("rules").in_force();
    assert_eq!(outcome(&reload), (InForce::ValidLayers, 1, false));
    assert_eq!(reload.policy.files(), [home.path("rules/a.yml").display().to_string()]);
}

#[test]
fn a_bad_top_layer_costs_no_file() {
    let home = Home(TempDir::new().unwrap());
    let mut locations = home.locations("rules");
    locations.top = Some(TopLayer {
        name: "the host".into(),
        text: "maxBukets: 7".into(),
    });
    home.write("rules/a.yml", "maxBuckets: 1");
    assert_eq!(outcome(&locations.in_force()), (InForce::ValidLayers, 1, false));
    home.write("rules/a.yml", BROKEN);
    assert_eq!(outcome(&locations.in_force()), (InForce::LastGoodFilesAlone, 1, false));
}

#[test]
fn a_damaged_copy_is_ignored_and_then_replaced() {
    let damages: [fn(&str) -> String; 4] = [
        |_| String::new(),
        |entry| entry.replace("maxBuckets: 1", "maxBuckets: 9"),
        |entry| entry.replace("maxBuckets: 1", "max"),
        |entry| entry.replace("last-good-1", "last-good-2"),
    ];
    for damage in damages {
        let home = Home::used();
        let whole = fs::read_to_string(home.entry()).unwrap();
        fs::write(home.entry(), damage(&whole)).unwrap();
        home.write("rules/a.yml", BROKEN);
        assert_eq!(home.start(), (InForce::ValidLayers, DEFAULT, false));
        home.write("rules/a.yml", "maxBuckets: 1");
        home.start();
        assert_eq!(fs::read_to_string(home.entry()).unwrap(), whole);
    }
}

#[test]
fn a_copy_that_cannot_be_written_is_a_warning_for_hosts_alone() {
    let home = Home(TempDir::new().unwrap());
    home.write("rules/a.yml", "maxBuckets: 1");
    home.write("kept", "a file in the folder's place");
    let reload = home.locations("rules").in_force();
    assert_eq!(outcome(&reload), (InForce::AsWritten, 1, true));
    assert_eq!(reload.problems[0].code, Code::NotKept);
    assert!(home.locations("rules").load().problems.is_empty());
}

#[cfg(unix)]
#[test]
fn the_copy_is_private_and_written_only_when_it_changes() {
    use std::os::unix::fs::MetadataExt;

    let home = Home::used();
    let before = fs::metadata(home.entry()).unwrap();
    assert_eq!(before.mode() & 0o777, 0o600);
    assert_eq!(fs::metadata(home.path("kept")).unwrap().mode() & 0o777, 0o700);
    home.write("rules/a.yml", "maxBuckets: 1");
    home.start();
    assert_eq!(fs::metadata(home.entry()).unwrap().ino(), before.ino());
}

#[test]
fn racing_starts_leave_one_whole_copy() {
    let home = Home::used();
    for value in 2..10 {
        home.write("rules/a.yml", &format!("maxBuckets: {value}"));
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(home.locations("rules").in_force().problems.is_empty()));
            }
        });
        home.write("rules/a.yml", BROKEN);
        assert_eq!(home.start(), (InForce::LastGood, value, true));
        assert!(home.entry().is_file());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_start_in_mid_write_neither_loads_nor_keeps_the_half() {
    use std::io::Write;

    let home = Home::used();
    let mut file = fs::File::create(home.path("rules/a.yml")).unwrap();
    assert_eq!(home.start(), (InForce::LastGood, 1, true));
    file.write_all(b"maxBuckets: 2").unwrap();
    for _ in 0..2 {
        let reload = home.locations("rules").in_force();
        assert_eq!(outcome(&reload), (InForce::LastGood, 1, true));
        assert_eq!(reload.problems[0].code, Code::BeingWritten);
    }
    file.write_all(b"5").unwrap();
    drop(file);
    assert_eq!(home.start(), (InForce::AsWritten, 25, true));

    // Having it open is no fault, as long as it reads as it did.
    let _held = fs::File::options().append(true).open(home.path("rules/a.yml")).unwrap();
    assert_eq!(home.start(), (InForce::AsWritten, 25, true));
}

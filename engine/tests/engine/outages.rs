//! Things that happen to the ledger's file while a process is using it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use policy_engine::{Change, Event, Filter, Ledger, LedgerError, Policy, Verdict, judge};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{missing, policy, settled};

/// A process with the ledger open. It has met `rg` once and `fd` once, and `fd` is muted.
struct Process {
    folder: TempDir,
    path: PathBuf,
    policy: Arc<Policy>,
    ledger: Ledger,
}

impl Process {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("policy/ledger.db");
        let mut process = Self {
            ledger: Ledger::at(&path),
            policy: policy(""),
            folder,
            path,
        };
        process.fail("rg");
        process.fail("fd");
        process.mute("fd").unwrap();
        process
    }

    fn fail(&mut self, program: &str) -> Verdict {
        settled(&self.policy, &mut self.ledger, missing(program))
    }

    fn mute(&mut self, program: &str) -> Result<usize, LedgerError> {
        let filter = Filter {
            signature: Some(format!("bash:command-not-found:{program}")),
            ..Filter::default()
        };
        self.ledger.change(&self.policy, &filter, Change::Mute(true))
    }

    /// Each subject with its count, as another process finds them in a file.
    fn counts_in(&self, path: &Path) -> String {
        let buckets = Ledger::only_at(path).buckets(&self.policy, &Filter::default(), None);
        let mut counts = Vec::new();
        for bucket in buckets.unwrap() {
            counts.push(format!("{} {}", bucket.subject.unwrap(), bucket.count));
        }
        counts.sort();
        counts.join(", ")
    }

    fn on_disk(&self) -> String {
        self.counts_in(&self.path)
    }
}

fn set_read_only(path: &Path, is_read_only: bool) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions).unwrap();
}

#[cfg(unix)]
#[test]
fn a_deleted_ledger_or_folder_is_made_again() {
    let deletions: [fn(&Path); 3] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
        |path| fs::write(path, "").unwrap(),
    ];
    for delete in deletions {
        let mut process = Process::new();
        delete(&process.path);
        assert_eq!(process.ledger.total(&process.policy, &Filter::default()).unwrap(), 0);
        assert_eq!(process.fail("rg").count, Some(1));
        assert_eq!(process.on_disk(), "rg 1");
        assert_eq!(process.ledger.storage(), "sqlite");
    }
}

#[cfg(unix)]
#[test]
fn a_copy_of_an_open_ledger_is_whole_and_can_be_restored_over_it() {
    let restorations: [fn(&Path, &Path); 2] = [
        |backup, path| assert!(fs::copy(backup, path).is_ok()),
        |backup, path| fs::rename(backup, path).unwrap(),
    ];
    for restore in restorations {
        let mut process = Process::new();
        let backup = process.folder.path().join("backup.db");
        fs::copy(&process.path, &backup).unwrap();
        assert_eq!(process.counts_in(&backup), "fd 1, rg 1");

        // One write to each, so that SQLite's own counter of changes is the same in both.
        process.fail("jq");
        settled(&process.policy, &mut Ledger::at(&backup), missing("uv"));
        restore(&backup, &process.path);
        assert_eq!(process.fail("rg").count, Some(2));
        assert_eq!(process.on_disk(), "fd 1, rg 2, uv 1");
    }
}

#[test]
fn no_file_beside_the_ledger_is_needed() {
    let mut process = Process::new();
    let lock = process.path.with_extension("db-lock");
    let files = fs::read_dir(process.path.parent().unwrap()).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.sort();
    assert_eq!(files, [process.path.clone(), lock.clone()]);

    fs::write(&lock, "").unwrap();
    process.fail("rg");
    fs::remove_file(&lock).unwrap();
    process.fail("rg");
    assert_eq!(process.on_disk(), "fd 1, rg 3");
}

/// Checks all that must hold during a fault and after it. `rg_meanwhile` is the count that memory gives to `rg`.
#[track_caller]
fn assert_outage_loses_nothing(mut process: Process, rg_meanwhile: u32, mend: impl FnOnce(&Path)) {
    assert_eq!(process.fail("rg").count, Some(rg_meanwhile));
    assert_eq!((process.ledger.storage(), process.ledger.path()), ("memory", None));
    assert!(process.ledger.new_problem().is_some());
    for _ in 0..3 {
        assert_eq!(process.fail("fd").reminder, None, "it is muted");
    }
    process.fail("jq");
    assert!(process.fail("jq").reminder.is_some());
    process.fail("uv");
    settled(
        &process.policy,
        &mut process.ledger,
        Event::bash("uv --version", 0, "", ""),
    );
    assert!(process.mute("jq").is_err());
    assert!(process.ledger.clear(&process.policy).is_err());
    assert_eq!(process.ledger.new_problem(), None);

    mend(&process.path);
    settled(&process.policy, &mut Ledger::at(&process.path), missing("rg"));
    let after = process.fail("jq");
    assert_eq!((after.count, after.reminder), (Some(3), None), "its cooldown goes on");
    assert_eq!((process.ledger.storage(), process.ledger.problem()), ("sqlite", None));
    assert_eq!(process.on_disk(), "fd 4, jq 3, rg 3, uv 1");

    let all = Filter::default();
    assert_eq!(process.ledger.trend(&process.policy, &all, 2).unwrap().total, 11);
    let buckets = process.ledger.buckets(&process.policy, &all, None).unwrap();
    let resolved: Vec<_> = buckets.iter().filter(|bucket| bucket.resolved).collect();
    assert_eq!((resolved.len(), resolved[0].subject.as_deref()), (1, Some("uv")));
}

#[test]
fn after_a_long_lock_it_goes_back_to_the_file() {
    let process = Process::new();
    let holder = Connection::open(&process.path).unwrap();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert_outage_loses_nothing(process, 2, |_| drop(holder));
}

#[test]
fn it_goes_back_to_a_file_that_is_writable_again() {
    let process = Process::new();
    set_read_only(&process.path, true);
    assert_outage_loses_nothing(process, 2, |path| set_read_only(path, false));
}

#[test]
fn it_goes_back_to_a_corrupt_file_that_is_restored() {
    let process = Process::new();
    let backup = fs::read(&process.path).unwrap();
    fs::write(&process.path, "no database ".repeat(100)).unwrap();
    assert_outage_loses_nothing(process, 1, |path| fs::write(path, backup).unwrap());
}

#[test]
fn what_waits_for_the_file_is_bounded() {
    const FAILURES: u32 = 200;
    let mut process = Process::new();
    process.policy = policy("maxDetailChars: 100000");
    let mut failure = missing("jq");
    failure.stderr.extend(b"and so on\n".repeat(10_000));
    let mut failures = vec![judge(&process.policy, &failure); FAILURES as usize];

    set_read_only(&process.path, true);
    process.ledger.settle(&process.policy, &mut failures);
    assert_eq!(failures.last().unwrap().verdict.count, Some(FAILURES));
    set_read_only(&process.path, false);
    let count = process.fail("jq").count.unwrap();
    assert!((150..170).contains(&count), "{count} failures of 100 kB were kept");
}

//! The ledger's file.

use std::{collections::BTreeSet, fs, path::Path};

use policy_engine::{Change, Event, Filter, Format, Ledger};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{builtin, missing, policy, settled};

fn record(path: &Path, program: &str) -> (Option<u32>, Ledger) {
    let mut ledger = Ledger::at(path);
    (settled(&builtin(), &mut ledger, missing(program)).count, ledger)
}

#[test]
fn it_is_made_by_the_first_failure_and_is_private() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/ledger.db");
    settled(&builtin(), &mut Ledger::at(&path), Event::bash("true", 0, "", ""));
    assert!(!path.exists());
    assert_eq!(record(&path, "rg").0, Some(1));
    let (count, _open) = record(&path, "rg");
    assert_eq!(count, Some(2));
    #[cfg(unix)]
    for file in fs::read_dir(path.parent().unwrap()).unwrap().flatten() {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
    }
}

#[test]
fn a_success_resolves_what_another_process_recorded() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("ledger.db");
    let (_, mut first) = record(&path, "rg");
    settled(&builtin(), &mut first, Event::bash("true", 0, "", ""));
    let (_, mut second) = record(&path, "fd");
    settled(&builtin(), &mut first, Event::bash("fd --version", 0, "", ""));
    let buckets = second.buckets(&builtin(), &Filter::default(), None).unwrap();
    assert_eq!(
        buckets.iter().map(|bucket| bucket.resolved).collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn a_file_that_cannot_be_used_is_left_untouched() {
    type Spoil = fn(&Path);
    let spoilers: [(Spoil, &str); 7] = [
        (
            |path| fs::write(path, "notes, not a database, and long enough to have a header").unwrap(),
            "not a database",
        ),
        (
            |path| {
                Connection::open(path)
                    .unwrap()
                    .execute_batch("PRAGMA user_version = 3")
                    .unwrap()
            },
            "newer",
        ),
        (
            |path| {
                Connection::open(path)
                    .unwrap()
                    .execute_batch("PRAGMA application_id = 0")
                    .unwrap()
            },
            "other program",
        ),
        (
            |path| {
                let mut bytes = fs::read(path).unwrap();
                bytes[4096..8192].fill(0xff);
                fs::write(path, bytes).unwrap();
            },
            "cannot use",
        ),
        (
            // No statement of a failure reads this page.
            |path| {
                let root = "SELECT rootpage FROM sqlite_schema WHERE name = 'cover_by_owner'";
                let page: u32 = Connection::open(path)
                    .unwrap()
                    .query_row(root, [], |row| row.get(0))
                    .unwrap();
                let mut bytes = fs::read(path).unwrap();
                bytes[(page as usize - 1) * 4096..][..4096].fill(0xff);
                fs::write(path, bytes).unwrap();
            },
            "cannot use",
        ),
        (
            |path| {
                let db = Connection::open(path).unwrap();
                db.execute_batch("UPDATE bucket SET history = 'no list'").unwrap();
            },
            "cannot use",
        ),
        (
            |path| {
                let mut permissions = fs::metadata(path).unwrap().permissions();
                permissions.set_readonly(true);
                fs::set_permissions(path, permissions).unwrap();
            },
            "read-only",
        ),
    ];
    for (spoil, why) in spoilers {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("ledger.db");
        record(&path, "rg");
        spoil(&path);
        let before = fs::read(&path).unwrap();
        let (count, mut ledger) = record(&path, "rg");
        let count_carries_on = why == "read-only";
        assert_eq!(count, Some(1 + u32::from(count_carries_on)), "{why}");
        assert_eq!(ledger.storage(), "memory");
        assert!(ledger.problem().unwrap().contains(why), "{:?}", ledger.problem());
        settled(&builtin(), &mut ledger, missing("fd"));
        assert!(settled(&builtin(), &mut ledger, missing("fd")).reminder.is_some());
        drop(ledger);
        assert!(fs::read(&path).unwrap() == before, "{why}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn opening_reads_the_whole_file_only_after_someone_else_has_written_to_it() {
    let bytes_read = || -> u64 {
        let counters = fs::read_to_string("/proc/thread-self/io").unwrap();
        counters.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("ledger.db");
    let policy = builtin();
    let failure = |n| policy_engine::judge(&policy, &missing(&format!("tool{n}")));
    Ledger::at(&path).settle(&policy, &mut (0..1000).map(failure).collect::<Vec<_>>());
    let size = fs::metadata(&path).unwrap().len();
    let read_by_one_failure = || {
        let before = bytes_read();
        Ledger::at(&path).settle(&policy, &mut [failure(7)]);
        bytes_read() - before
    };

    assert!(read_by_one_failure() < size / 4);
    fs::write(&path, fs::read(&path).unwrap()).unwrap();
    assert!(read_by_one_failure() > size / 2);
    assert!(read_by_one_failure() < size / 4);
}

#[test]
fn what_a_later_version_adds_is_kept_and_goes_with_its_bucket() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("ledger.db");
    record(&path, "rg");
    let later = Connection::open(&path).unwrap();
    let additions = "
        ALTER TABLE bucket ADD COLUMN briefed INTEGER NOT NULL DEFAULT 0;
        UPDATE bucket SET briefed = 7;
        CREATE TABLE remedy (bucket INTEGER REFERENCES bucket (id) ON DELETE CASCADE, words TEXT);
        INSERT INTO remedy SELECT id, 'grep' FROM bucket;
        CREATE TABLE imported (session INTEGER);
        INSERT INTO imported VALUES (1);";
    later.execute_batch(additions).unwrap();
    let number = |sql| later.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();

    let (count, mut ledger) = record(&path, "rg");
    assert_eq!(count, Some(2));
    assert_eq!(number("SELECT briefed FROM bucket JOIN remedy ON bucket = id"), 7);
    ledger.change(&builtin(), &Filter::default(), Change::Delete).unwrap();
    assert_eq!(number("SELECT count(*) FROM remedy"), 0);
    ledger.clear(&builtin()).unwrap();
    assert_eq!(number("SELECT count(*) FROM imported"), 0);
}

#[test]
fn text_that_is_deleted_evicted_or_overwritten_is_in_no_file() {
    let folder = TempDir::new().unwrap();
    let mut ledger = Ledger::at(folder.path().join("ledger.db"));
    let policy = policy("maxBuckets: 150\nmaxDetailChars: 9000");
    let marks = regex::bytes::Regex::new("(tool|mark)[0-9]{5}").unwrap();
    let marks_in = |bytes: &[u8]| -> BTreeSet<String> {
        let found = marks.find_iter(bytes);
        found
            .map(|mark| String::from_utf8_lossy(mark.as_bytes()).into())
            .collect()
    };
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let mut failures = Vec::new();
        for n in 0..50 {
            let mut failure = missing(&format!("tool{:05}", random.u32(..400)));
            // Rows of many sizes, so that pages split, join and overflow.
            let words = random.choice([1, 5, 20, 60, 500]).unwrap();
            failure
                .stderr
                .extend(format!("mark{:05} ", round * 50 + n).repeat(words).bytes());
            failures.push(policy_engine::judge(&policy, &failure));
        }
        ledger.settle(&policy, &mut failures);
        let some = Filter {
            text: Some(format!("tool00{:02}", random.u32(..40))),
            ..Filter::default()
        };
        if round % 10 == 9 {
            ledger.change(&policy, &some, Change::Delete).unwrap();
        }

        let kept = marks_in(
            ledger
                .export(&policy, &Filter::default(), Format::Json)
                .unwrap()
                .as_bytes(),
        );
        for file in fs::read_dir(folder.path()).unwrap().flatten() {
            let stored = marks_in(&fs::read(file.path()).unwrap());
            assert_eq!(stored.difference(&kept).collect::<Vec<_>>(), [""; 0], "round {round}");
        }
    }
}

#[test]
fn a_spreadsheet_opens_the_csv_as_text() {
    let mut ledger = Ledger::in_memory();
    settled(
        &builtin(),
        &mut ledger,
        Event::bash("+cmd|calc", 2, "", "@找不到, \"它\"\n"),
    );
    let csv = ledger.export(&builtin(), &Filter::default(), Format::Csv).unwrap();
    assert!(csv.starts_with("\u{feff}\"signature\",\"category\""), "{csv}");
    assert!(
        csv.contains(",\"'+cmd | calc\",\"'@找不到, \"\"它\"\"\",") && csv.ends_with("\r\n"),
        "{csv}"
    );
}

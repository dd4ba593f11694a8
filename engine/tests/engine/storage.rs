//! The ledger's file.

use std::{fs, path::Path};

use policy_engine::{Event, Filter, Format, Ledger};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{builtin, missing, settled};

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
    let spoilers: [(Spoil, &str); 5] = [
        (
            |path| fs::write(path, "notes, not a database, and long enough to have a header").unwrap(),
            "not a database",
        ),
        (
            |path| {
                Connection::open(path)
                    .unwrap()
                    .execute_batch("PRAGMA user_version = 2")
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
        assert_eq!((count, ledger.storage()), (Some(1), "memory"));
        assert!(ledger.problem().unwrap().contains(why), "{:?}", ledger.problem());
        assert!(settled(&builtin(), &mut ledger, missing("rg")).reminder.is_some());
        drop(ledger);
        assert!(fs::read(&path).unwrap() == before, "{why}");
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
    assert!(csv.ends_with(",\"'+cmd | calc\",\"'@找不到, \"\"它\"\"\"\r\n"), "{csv}");
}

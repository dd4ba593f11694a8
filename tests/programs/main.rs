//! Runs real programs, and holds the built-in facts about them to what they do.
//!
//! `bring_programs` in `tests/tools.sh` installs those in `needs.txt`.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod table;

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    process::{Command, Stdio},
};

use policy_engine::{Event, Locations, judge};
use serde_json::json;
use table::Row;
use tempfile::TempDir;

/// A small project, and the shell and programs that run in it.
struct Machine {
    home: TempDir,
    shell: &'static str,
    userland: &'static str,
    path: OsString,
}

impl Machine {
    /// The arguments are as an event names them.
    fn new(shell: &'static str, userland: &'static str) -> Self {
        let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
        for program in include_str!("needs.txt")
            .lines()
            .flat_map(|line| line.split(' ').next())
            .chain(["pwsh"])
        {
            assert!(
                folders.iter().any(|folder| folder.join(program).exists()),
                "{program} is missing: run `source tests/tools.sh && bring_programs`"
            );
        }
        let home = TempDir::new().unwrap();
        let applets = home.path().join("applets");
        fs::create_dir(&applets).unwrap();
        fs::create_dir(home.path().join("project")).unwrap();
        folders.insert(0, applets);

        let machine = Self {
            home,
            shell,
            userland,
            path: env::join_paths(folders).unwrap(),
        };
        machine.prepare(include_str!("project.sh"));
        if userland == "busybox" {
            machine.prepare("\"$(command -v busybox)\" --install -s ~/applets");
        }
        machine
    }

    fn prepare(&self, script: &str) {
        let output = self.command("bash", script).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn command(&self, shell: &str, line: &str) -> Command {
        let mut command = Command::new(if shell == "sh" { "dash" } else { shell });
        if shell == "pwsh" {
            command.args(["-NoLogo", "-NoProfile", "-NonInteractive"]);
        }
        command
            .args(["-c", line])
            .current_dir(self.home.path().join("project"))
            .stdin(Stdio::null())
            .env_clear()
            .env("PATH", &self.path)
            .env("HOME", self.home.path())
            .env("LANG", "C.UTF-8")
            .env("POWERSHELL_TELEMETRY_OPTOUT", "1")
            .env("POWERSHELL_UPDATECHECK", "Off")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_OPTIONAL_LOCKS", "0");
        command
    }

    fn run_apart(&self, line: &str) -> Event {
        let output = self.command(self.shell, line).output().unwrap();
        let status = output.status.code().unwrap();
        Event::bash(line, status.into(), output.stdout, output.stderr)
    }

    fn run_merged(&self, line: &str) -> Event {
        let path = self.home.path().join("output");
        let file = File::create(&path).unwrap();
        let mut command = self.command(self.shell, line);
        let status = command.stdout(file.try_clone().unwrap()).stderr(file).status().unwrap();
        Event {
            output: Some(fs::read(path).unwrap().into()),
            ..Event::bash(line, status.code().unwrap().into(), "", "")
        }
    }

    fn assert_rows(&self, rows: &[Row]) {
        let policy = Locations::default().load().policy;
        let mut wrong = Vec::new();
        for &(line, status, wanted) in rows {
            for run in [self.run_apart(line), self.run_merged(line)] {
                let event = Event {
                    shell: serde_json::from_value(json!(self.shell)).unwrap(),
                    userland: serde_json::from_value(json!(self.userland)).unwrap(),
                    ..run
                };
                let note = judge(&policy, &event).verdict.note;
                let holds = match wanted {
                    Some(text) => note.as_ref().is_some_and(|note| note.contains(text)),
                    None => note.is_none(),
                };
                if !holds || event.exit_code != Some(status.into()) {
                    wrong.push(format!(
                        "{line}\n  wanted {status} and {wanted:?}, got {note:?}\n  {event:?}"
                    ));
                }
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

#[test]
fn searching_and_comparing() {
    Machine::new("bash", "gnu").assert_rows(table::SEARCH);
}

#[test]
fn git() {
    Machine::new("bash", "gnu").assert_rows(table::GIT);
}

#[test]
fn processes_and_the_system() {
    Machine::new("bash", "gnu").assert_rows(table::SYSTEM);
}

#[test]
fn everyday_programs() {
    Machine::new("bash", "gnu").assert_rows(table::EVERYDAY);
}

#[test]
fn bash_builtins() {
    Machine::new("bash", "gnu").assert_rows(table::BASH);
}

#[test]
fn busybox() {
    Machine::new("bash", "busybox").assert_rows(table::BUSYBOX);
}

#[test]
fn zsh() {
    Machine::new("zsh", "gnu").assert_rows(table::ZSH);
}

#[test]
fn dash() {
    Machine::new("sh", "gnu").assert_rows(table::DASH);
}

#[test]
fn powershell() {
    Machine::new("pwsh", "gnu").assert_rows(table::POWERSHELL);
}

#[test]
fn closed_pipes_and_printed_statuses() {
    Machine::new("bash", "gnu").assert_rows(table::STATUSES);
}

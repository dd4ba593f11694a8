use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const POLICY: &str = env!("CARGO_BIN_EXE_policy");
pub const ACME_RULE: &str = "extraRules: [{command: acme, exitCodes: [3], reason: already there}]";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// An empty current folder, with the user's home in `user/` and DSH's in `home/` inside it.
pub struct User(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl User {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            // No variable may lead to the agents of whoever runs the tests.
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.path("user"))
            .env("DSH_HOME", self.path("home"))
            .env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Sends a payload to `policy hook`, and gives what the model is told.
    pub fn hook(&self, agent: &str, payload: &Value) -> String {
        let ran = self.send(&["hook", agent], payload.to_string().as_bytes());
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
        if ran.out.is_empty() {
            return String::new();
        }
        let answer = ran.json();
        let text = answer
            .get("reason")
            .unwrap_or(&answer["hookSpecificOutput"]["additionalContext"]);
        text.as_str().unwrap().into()
    }

    pub fn send(&self, args: &[&str], input: &[u8]) -> Ran {
        self.write("input", input);
        let input = fs::File::open(self.path("input")).unwrap();
        Ran::given(self.command(POLICY).args(args), input.into())
    }

    pub fn policy(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(POLICY).args(args))
    }

    /// Runs `policy eval` on these events, with the user's ledger.
    pub fn record(&self, events: &[Value]) -> Vec<Value> {
        self.write("events.jsonl", lines(events));
        self.policy(&["eval", "events.jsonl", "--ledger", "home/policy/ledger.db"])
            .json_lines()
    }

    pub fn stream(&self, args: &[&str]) -> Stream {
        let mut command = self.command(POLICY);
        let mut child = command
            .arg("eval")
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Stream {
            verdicts: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        Self::given(command, Stdio::null())
    }

    pub fn given(command: &mut Command, input: Stdio) -> Self {
        let output = command.stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Asserts the status, and that each of the texts was printed.
    #[track_caller]
    pub fn gives(&self, status: i32, texts: &[&str]) {
        assert_eq!(self.status, status, "{self:#?}");
        for text in texts {
            assert!(
                self.out.contains(text) || self.err.contains(text),
                "no {text:?} in\n{}{}",
                self.out,
                self.err
            );
        }
    }
}

/// A running `policy eval`.
pub struct Stream {
    pub child: Child,
    verdicts: BufReader<ChildStdout>,
}

impl Stream {
    /// Sends one event and waits for its verdict, with the input still open.
    pub fn ask(&mut self, event: &Value) -> Value {
        writeln!(self.child.stdin.as_mut().unwrap(), "{event}").unwrap();
        let mut line = String::new();
        self.verdicts.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

pub fn bash(command: &str, status: i32) -> Value {
    json!({ "tool": "bash", "command": command, "exitCode": status })
}

/// A call of a program that is not installed.
pub fn missing(program: &str, session: &str) -> Value {
    let stderr = format!("bash: line 1: {program}: command not found\n");
    json!({ "tool": "bash", "command": program, "exitCode": 127, "stderr": stderr, "session": session, "workspace": "/w" })
}

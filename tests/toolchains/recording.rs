//! What a real tool printed, and the events that an agent gets from it behind each kind of pipe.

use std::fs;

use policy_engine::Event;
use regex::Regex;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Passes,
    Fails,
    Idles,
}

#[derive(Debug, Deserialize)]
pub struct Recording {
    #[serde(default)]
    pub tool: String,
    pub state: String,
    pub outcome: Ending,
    pub command: String,
    status: i64,
    #[serde(default)]
    stdout: String,
    #[serde(default)]
    stderr: String,
    /// Absent if only one stream was written.
    merged: Option<String>,
}

/// What follows the command in the agent's line.
#[derive(Debug, Clone, Copy)]
pub enum Form {
    Bare,
    Echo,
    Tail(usize),
    Head(usize),
    Grep,
}

pub fn all() -> Vec<Recording> {
    let files = fs::read_dir("../tests/toolchains/recordings").unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut recordings = Vec::new();
    for path in paths {
        for line in fs::read_to_string(&path).unwrap().lines() {
            let tool = path.file_stem().unwrap().to_str().unwrap().into();
            recordings.push(Recording {
                tool,
                ..serde_json::from_str(line).unwrap()
            });
        }
    }
    recordings
}

impl Recording {
    /// `None` where `grep` finds nothing, since the line then exits 1.
    pub fn event(&self, form: Form) -> Option<Event> {
        let lines = self.lines();
        let (filter, kept) = match form {
            Form::Bare => return Some(self.call("", self.status, &self.stdout, &self.stderr)),
            Form::Echo => return Some(self.call("; echo done", 0, &format!("{}done\n", self.stdout), &self.stderr)),
            Form::Tail(count) => (
                format!("tail -{count}"),
                lines[lines.len().saturating_sub(count)..].concat(),
            ),
            Form::Head(count) => (format!("head -{count}"), lines[..count.min(lines.len())].concat()),
            Form::Grep => (format!("grep -iE \"{WORDS}\""), matching(&lines)?),
        };
        Some(self.call(&format!(" 2>&1 | {filter}"), 0, &kept, ""))
    }

    /// As `2>&1` gives them.
    pub fn lines(&self) -> Vec<&str> {
        match &self.merged {
            Some(merged) => merged.split_inclusive('\n').collect(),
            None => [&self.stdout, &self.stderr]
                .into_iter()
                .flat_map(|stream| stream.split_inclusive('\n'))
                .collect(),
        }
    }

    fn call(&self, rest: &str, status: i64, stdout: &str, stderr: &str) -> Event {
        Event {
            workspace: "/home/user/project".into(),
            ..Event::bash(&format!("{}{rest}", self.command), status, stdout, stderr)
        }
    }
}

const WORDS: &str = "error|fail|passed";

fn matching(lines: &[&str]) -> Option<String> {
    static PATTERN: std::sync::LazyLock<Regex> =
        std::sync::LazyLock::new(|| Regex::new(&format!("(?i){WORDS}")).unwrap());
    let kept: String = lines.iter().copied().filter(|line| PATTERN.is_match(line)).collect();
    (!kept.is_empty()).then_some(kept)
}

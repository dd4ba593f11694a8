//! `policy explain`

use std::{
    io::{self, Write},
    ops::Range,
};

use anyhow::Result;
use miette::{MietteDiagnostic, Severity};
use policy_engine::{Diagnosis, Event, Obstacle, Proof, Reasoning, Verdict, explain};
use serde_json::json;

use super::Exit;
use crate::{diagnostics, layers::Layers, terminal::table};

const LONGEST_DRAWN: usize = 4000;

#[derive(clap::Args)]
pub struct Args {
    /// The line, in quotes
    #[arg(allow_hyphen_values = true)]
    line: String,
    /// Its exit status
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    exit: i64,
    /// What it wrote to stdout
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stdout: Option<String>,
    /// What it wrote to stderr
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stderr: Option<String>,
    /// What it wrote to both, merged
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["stdout", "stderr"])]
    output: Option<String>,
    /// Its stderr may be incomplete
    #[arg(long)]
    partial: bool,
    /// The tool that ran it
    #[arg(long, default_value = "bash")]
    tool: String,
    /// The shell that ran it [default: that of --tool]
    #[arg(long, value_parser = ["bash", "zsh", "sh", "pwsh"])]
    shell: Option<String>,
    /// Whose standard programs the machine has
    #[arg(long, default_value = "gnu", value_parser = ["gnu", "bsd", "busybox"])]
    userland: String,
    /// It ran in a sandbox
    #[arg(long)]
    confined: bool,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let policy = layers.load()?.policy;
        let event = self.event()?;
        let (verdict, reasoning) = explain(&policy, &event);

        // A line that holds a secret is not drawn.
        let can_draw = self.line.len() <= LONGEST_DRAWN && policy.redact(&self.line) == self.line;
        let mut account = Account {
            can_draw,
            ..Account::default()
        };
        account.fact("verdict", verdict.outcome.name());
        match reasoning {
            Reasoning::Opened | Reasoning::Succeeded => {
                account.fact(
                    "why",
                    "the status is 0, and the output shows no failure whose status was dropped",
                );
            }
            Reasoning::Ignored(why) => account.fact("why", why),
            Reasoning::Unsettled(obstacle) => account.obstacle(&obstacle),
            Reasoning::Answered(proof) => account.proof(&proof, self.exit),
            Reasoning::Failed(diagnosis, obstacle) => {
                account.failure(&verdict, &diagnosis);
                if let Some(obstacle) = obstacle.filter(Obstacle::is_in_line) {
                    account.obstacle(&obstacle);
                }
            }
        }
        account.fact("note", verdict.note.as_deref().unwrap_or_default());

        table(out, "", account.facts)?;
        if !account.labels.is_empty() {
            writeln!(out)?;
            self.draw(out, account.labels)?;
        }
        Ok(Exit::Success)
    }

    fn event(&self) -> Result<Event> {
        let event = json!({
            "tool": self.tool,
            "command": self.line,
            "exitCode": self.exit,
            "stdout": self.stdout,
            "stderr": self.stderr,
            "output": self.output,
            "partial": self.partial,
            "shell": self.shell,
            "userland": self.userland,
            "confined": self.confined,
        });
        Ok(serde_json::from_str(&event.to_string())?)
    }

    fn draw(&self, out: &mut impl Write, labels: Vec<Label>) -> io::Result<()> {
        let byte_at = |character: usize| {
            let found = self.line.char_indices().nth(character);
            found.map_or(self.line.len(), |(offset, _)| offset)
        };
        let labels = labels
            .into_iter()
            .map(|label| (byte_at(label.part.start)..byte_at(label.part.end), Some(label.text)));
        let heading = MietteDiagnostic::new(format!("exit {}", self.exit)).with_severity(Severity::Advice);
        diagnostics::draw(out, heading, "line", &self.line, labels)
    }
}

/// What is said of a verdict: a table of facts, and labels under the line.
#[derive(Default)]
struct Account {
    can_draw: bool,
    facts: Vec<[String; 2]>,
    labels: Vec<Label>,
}

struct Label {
    /// Characters of the line.
    part: Range<usize>,
    text: String,
}

impl Account {
    fn fact(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.facts.push([format!("{name}:"), value.into()]);
        }
    }

    fn obstacle(&mut self, obstacle: &Obstacle) {
        match obstacle.part() {
            Some(part) if self.can_draw => self.labels.push(Label {
                part,
                text: obstacle.why.into(),
            }),
            _ => self.fact("why", &obstacle.sentence(name_by_place)),
        }
    }

    fn proof(&mut self, proof: &Proof<'_>, status: i64) {
        let gave = if proof.candidates.len() == 1 {
            "gave"
        } else {
            "may have given"
        };
        for candidate in &proof.candidates {
            let answer = candidate.answer;
            self.fact("rule", &format!("{} ({})", answer.rule.id(), answer.origin.place()));
            let part = candidate.span.clone();
            let text = format!("{gave} exit {status}: {}", candidate.reason);
            if self.can_draw {
                self.labels.push(Label { part, text });
            } else {
                self.fact("why", &format!("{} {text}", name_by_place(part)));
            }
        }
    }

    fn failure(&mut self, verdict: &Verdict, diagnosis: &Diagnosis) {
        let id = verdict.rule_id.as_deref().unwrap_or_default();
        match &diagnosis.origin {
            Some(origin) => self.fact("rule", &format!("{id} ({})", origin.place())),
            None => self.fact("rule", id),
        }
        self.fact("signature", verdict.signature.as_deref().unwrap_or_default());
        self.fact("kind", verdict.kind.unwrap_or_default().name());
        self.fact("advice", diagnosis.advice().english());
    }
}

fn name_by_place(part: Range<usize>) -> String {
    format!("the part from character {}", part.start + 1)
}

//! `policy explain`

use std::{io::Write, ops::Range};

use anyhow::Result;
use miette::{MietteDiagnostic, Severity};
use policy_engine::{Event, Obstacle, Policy, Reasoning, judge, reason};

use super::Status;
use crate::{diagnostics, layers::Layers, terminal::table};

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
}

/// A remark on some characters of the line, or on the event as a whole.
type Remark = (Option<Range<usize>>, String);

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Status> {
        let policy = layers.load()?.policy;
        let streams = Event::bash(
            &self.line,
            self.exit,
            self.stdout.unwrap_or_default(),
            self.stderr.unwrap_or_default(),
        );
        let event = Event {
            tool: self.tool,
            output: self.output.map(Into::into),
            partial: self.partial,
            ..streams
        };
        let verdict = judge(&policy, event.clone()).verdict;

        let mut facts = Vec::new();
        let mut fact = |name: &str, value: String| facts.push([format!("{name}:"), value]);
        fact("verdict", verdict.outcome.name().into());
        let from_obstacle = |obstacle: Obstacle| (obstacle.span, obstacle.why.to_owned());
        let remarks: Vec<Remark> = match reason(&policy, &event) {
            Reasoning::Succeeded => {
                vec![(
                    None,
                    "the status is 0, and the output shows no failure whose status was dropped".into(),
                )]
            }
            Reasoning::Ignored(why) => vec![(None, why.into())],
            Reasoning::Unsettled(obstacle) => vec![from_obstacle(obstacle)],
            Reasoning::Answered(proof) => {
                let certainty = if proof.candidates.len() == 1 {
                    "gave"
                } else {
                    "may have given"
                };
                let remarks = proof.candidates.into_iter().map(|candidate| {
                    let rule = &candidate.answer.rule;
                    fact(
                        "rule",
                        format!("{} ({})", rule.command, candidate.answer.origin.place()),
                    );
                    (
                        Some(candidate.span),
                        format!("{certainty} exit {}: {}", self.exit, rule.reason),
                    )
                });
                remarks.collect()
            }
            Reasoning::Failed(diagnosis, obstacle) => {
                let place = diagnosis
                    .origin
                    .map(|origin| format!(" ({})", origin.place()))
                    .unwrap_or_default();
                fact("rule", format!("{}{place}", verdict.rule.unwrap_or_default()));
                fact("signature", diagnosis.signature);
                fact("kind", verdict.kind.unwrap_or_default().name().into());
                fact(
                    "advice",
                    if diagnosis.advice.en.is_empty() {
                        diagnosis.advice.zh
                    } else {
                        diagnosis.advice.en
                    },
                );
                obstacle
                    .filter(|obstacle| obstacle.span.is_some())
                    .map(from_obstacle)
                    .into_iter()
                    .collect()
            }
        };
        let (labels, plain) = place(&policy, &self.line, remarks);
        fact("why", plain.join("; "));
        fact("note", verdict.note.unwrap_or_default());
        facts.retain(|[_, value]| !value.is_empty());
        table(out, "", facts)?;
        if !labels.is_empty() {
            let heading = MietteDiagnostic::new(format!("exit {}", self.exit)).with_severity(Severity::Advice);
            writeln!(out)?;
            diagnostics::draw(
                out,
                heading,
                "line",
                &self.line,
                labels.into_iter().map(|(span, label)| (span, Some(label))),
            )?;
        }
        Ok(Status::Success)
    }
}

/// Splits remarks into labels on the line's bytes and plain sentences. A line that holds a secret is not drawn.
fn place(policy: &Policy, line: &str, remarks: Vec<Remark>) -> (Vec<(Range<usize>, String)>, Vec<String>) {
    const LONGEST_DRAWN: usize = 4000;
    let can_draw = line.len() <= LONGEST_DRAWN && policy.redact(line) == line;
    let byte = |at: usize| line.char_indices().nth(at).map_or(line.len(), |(offset, _)| offset);
    let (mut labels, mut plain) = (Vec::new(), Vec::new());
    for (span, remark) in remarks {
        match span {
            Some(span) if span.is_empty() => plain.push(format!("the line {remark}")),
            Some(span) if can_draw => labels.push((byte(span.start)..byte(span.end), remark)),
            Some(span) => plain.push(format!("the part from character {} {remark}", span.start + 1)),
            None => plain.push(remark),
        }
    }
    (labels, plain)
}

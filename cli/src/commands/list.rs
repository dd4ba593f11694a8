//! `policy list`

use std::io::{self, Write};

use anyhow::Result;
use policy_engine::{Answer, Failure, Filing, Origin, Policy, Tool, one_line};
use serde_json::{Map, Value, json};

use super::{Exit, Format};
use crate::{
    layers::Layers,
    terminal::{json, table},
};

#[derive(clap::Args)]
pub struct Args {
    /// How to show it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let policy = layers.load()?.policy;
        let mut settings: Map<String, Value> = serde_json::from_value(json!(policy.settings()))?;
        settings.insert("excludeTools".into(), json!(policy.exclude_tools()));
        match self.format {
            Format::Text => write_text(out, &policy, &settings)?,
            Format::Json => json(out, &document(&policy, &settings))?,
        }
        Ok(Exit::Success)
    }
}

fn document(policy: &Policy, settings: &Map<String, Value>) -> Value {
    let exit = |answer: &Answer| placed(json!(answer.rule), answer.rule.id(), &answer.origin, answer.builtin);
    let failure = |failure: &Failure| placed(json!(failure.rule), failure.rule.id(), &failure.origin, failure.builtin);
    let tool = |tool: &Tool| placed(json!(tool.facts), tool.facts.id.clone(), &tool.origin, true);
    let stated = |filing: &Filing| Filing {
        id: Some(filing.id()),
        ..filing.clone()
    };
    json!({
        "policy": policy.digest(),
        "files": policy.files(),
        "settings": settings,
        "exits": policy.answers().map(exit).collect::<Vec<_>>(),
        "failures": policy.failures().map(failure).collect::<Vec<_>>(),
        "tools": policy.tools().map(tool).collect::<Vec<_>>(),
        "stated": policy.filings().into_iter().map(stated).collect::<Vec<_>>(),
    })
}

/// A rule with its id and where it was written.
fn placed(mut rule: Value, id: String, origin: &Origin, builtin: bool) -> Value {
    if let Some(keys) = rule.as_object_mut() {
        keys.insert("id".into(), json!(id));
        keys.insert("at".into(), json!(origin.place().to_string()));
        keys.insert("builtin".into(), json!(builtin));
    }
    rule
}

fn write_text(out: &mut impl Write, policy: &Policy, settings: &Map<String, Value>) -> io::Result<()> {
    writeln!(out, "Policy {}\n\nLayers\n  built-in", policy.digest())?;
    for file in policy.files() {
        writeln!(out, "  {}", one_line(file))?;
    }
    writeln!(out, "\nSettings")?;
    table(out, "  ", settings.iter().map(|(key, value)| setting_row(key, value)))?;
    writeln!(out, "\nStatuses that are answers")?;
    table(out, "  ", policy.answers().map(answer_row))?;
    writeln!(out, "\nFailure patterns")?;
    table(out, "  ", policy.failures().map(failure_row))?;
    writeln!(out, "\nTools")?;
    table(out, "  ", policy.tools().map(tool_row))?;
    writeln!(out, "\nFailures with no general pattern")?;
    table(out, "  ", policy.filings().into_iter().map(filing_row))
}

fn setting_row(key: &str, value: &Value) -> [String; 2] {
    match value {
        Value::String(text) => [key.into(), text.clone()],
        other => [key.into(), other.to_string()],
    }
}

fn answer_row(answer: &Answer) -> [String; 5] {
    let rule = &answer.rule;
    let call = [rule.command.clone(), rule.flags.join("|"), rule.and_flags.join("|")].join(" ");
    let statuses: Vec<_> = rule.exit_codes.iter().map(u8::to_string).collect();
    [
        rule.id(),
        call,
        statuses.join(","),
        rule.reason.clone(),
        answer.origin.place().to_string(),
    ]
}

fn failure_row(failure: &Failure) -> [String; 4] {
    let rule = &failure.rule;
    [
        rule.id(),
        rule.category.clone(),
        rule.kind.name().into(),
        failure.origin.place().to_string(),
    ]
}

fn tool_row(tool: &Tool) -> [String; 3] {
    let facts = &tool.facts;
    [
        facts.id.clone(),
        facts.commands.join(", "),
        tool.origin.place().to_string(),
    ]
}

fn filing_row(filing: &Filing) -> [String; 3] {
    [filing.id(), filing.category.clone(), filing.kind.name().into()]
}

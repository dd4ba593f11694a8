//! `policy list`

use std::io::{self, Write};

use anyhow::Result;
use policy_engine::{Origin, Policy, one_line};
use serde_json::{Map, Value, json};

use super::{Format, Status};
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
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Status> {
        let policy = layers.load()?.policy;
        let mut settings: Map<String, Value> = serde_json::from_value(json!(policy.settings()))?;
        settings.insert("excludeTools".into(), json!(policy.exclude_tools()));
        match self.format {
            Format::Text => text(out, &policy, &settings)?,
            Format::Json => {
                let exits: Vec<_> = policy
                    .answers()
                    .map(|answer| placed(json!(answer.rule), &answer.origin, answer.builtin))
                    .collect();
                let failures: Vec<_> = policy
                    .failures()
                    .map(|failure| placed(json!(failure.rule), &failure.origin, failure.builtin))
                    .collect();
                let (digest, files) = (policy.digest(), policy.files());
                json(
                    out,
                    &json!({ "policy": digest, "files": files, "settings": settings, "exits": exits, "failures": failures }),
                )?;
            }
        }
        Ok(Status::Success)
    }
}

fn placed(mut rule: Value, origin: &Origin, builtin: bool) -> Value {
    if let Some(rule) = rule.as_object_mut() {
        rule.extend([
            ("at".into(), json!(origin.place().to_string())),
            ("builtin".into(), json!(builtin)),
        ]);
    }
    rule
}

fn text(out: &mut impl Write, policy: &Policy, settings: &Map<String, Value>) -> io::Result<()> {
    writeln!(out, "Policy {}\n\nLayers\n  built-in", policy.digest())?;
    policy
        .files()
        .iter()
        .try_for_each(|file| writeln!(out, "  {}", one_line(file)))?;

    writeln!(out, "\nSettings")?;
    table(
        out,
        "  ",
        settings.iter().map(|(key, value)| {
            [
                key.clone(),
                value.as_str().map_or_else(|| value.to_string(), String::from),
            ]
        }),
    )?;

    writeln!(out, "\nStatuses that are answers")?;
    let answers = policy.answers().map(|answer| {
        let rule = &answer.rule;
        let statuses: Vec<_> = rule.exit_codes.iter().map(u8::to_string).collect();
        let call = [rule.command.clone(), rule.flags.join("|"), rule.and_flags.join("|")].join(" ");
        [
            call,
            statuses.join(","),
            rule.reason.clone(),
            answer.origin.place().to_string(),
        ]
    });
    table(out, "  ", answers)?;

    writeln!(out, "\nFailure patterns")?;
    let failures = policy.failures();
    table(
        out,
        "  ",
        failures.map(|failure| {
            [
                failure.rule.category.clone(),
                failure.rule.kind.name().into(),
                failure.origin.place().to_string(),
            ]
        }),
    )
}

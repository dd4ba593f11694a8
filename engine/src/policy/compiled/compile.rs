//! Puts the user's layers on the built-in one.

use std::sync::Arc;

use globset::{Glob, GlobSet};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::{Builtin, Policy, Table, rules::Compiler};
use crate::{
    limits::RULES,
    policy::{
        format::Settings,
        layer::{Layer, schema},
        source::{Code, Problem},
    },
    verdict::Digest,
};

/// Compiles what is valid and reports the rest. The caller decides whether such a policy may be used.
pub fn compile(builtin: Arc<Builtin>, layers: &[Layer], problems: &mut Vec<Problem>) -> Policy {
    let mut compiler = Compiler::for_user();
    let layers = within_limit(layers, &mut compiler);

    let mut table = Table::default();
    for (origin, rule) in layers
        .iter()
        .flat_map(|layer| layer.entries("extraRules", &layer.rules.extra_rules))
    {
        if let Some((claim, what)) = builtin.rules.table.claim_on(&rule.command) {
            let message = format!(
                "the rule for `{}` shadows a built-in one and has no effect",
                rule.command
            );
            let help = "remove it: only the built-in layer may say what this command's status means";
            compiler.problems.push(
                Problem::new(Code::Shadowing, origin.at("command").place(), message, help).with(claim.place(), what),
            );
            continue;
        }
        let mut answer = compiler.answer(origin, rule);
        answer.rule.command = builtin.program_name(&answer.rule.command).into();
        table.add_answer(answer);
    }
    let user = compiler.rule_set(table, layers);

    let exclude_tools = compiler
        .tool_globs(layers)
        .unwrap_or_else(|| builtin.exclude_tools.clone());
    let excluded = GlobSet::new(exclude_tools.iter().filter_map(|glob| Glob::new(glob).ok())).unwrap_or_else(|_| {
        let at = layers
            .iter()
            .rfind(|layer| layer.rules.exclude_tools.is_some())
            .map(|layer| layer.origin.at("excludeTools"));
        at.inspect(|at| {
            compiler.report(
                Code::Limit,
                at,
                "these globs are together too large",
                "use fewer and simpler ones",
            )
        });
        GlobSet::empty()
    });
    problems.append(&mut compiler.problems);

    let mut scalars = builtin.scalars.clone();
    scalars.extend(
        layers
            .iter()
            .flat_map(Layer::scalars)
            .map(|(key, value)| (key.clone(), value.clone())),
    );
    let settings = Settings::deserialize(&scalars).unwrap_or_default();

    let answers: Vec<_> = user.table.answers().iter().map(|answer| &answer.rule).collect();
    let failures: Vec<_> = user.failures.rules().iter().map(|failure| &failure.rule).collect();
    let redact: Vec<_> = layers.iter().flat_map(|layer| &layer.rules.redact).collect();
    let content = serde_json::to_vec(&(builtin.digest, settings, &exclude_tools, answers, failures, redact));
    let digest = Digest(xxh3_64(&content.unwrap_or_default()) as u32);

    let files = layers.iter().map(|layer| layer.origin.file().into()).collect();
    Policy {
        settings,
        builtin,
        user,
        excluded,
        exclude_tools,
        digest,
        files,
        loaded_at: Timestamp::now(),
    }
}

/// The layers as one document, with its keys in the schema's order: lists add up, and a later scalar wins.
pub fn merged(layers: &[Layer]) -> Map<String, Value> {
    let keys = schema()
        .get("properties")
        .and_then(Value::as_object)
        .into_iter()
        .flat_map(Map::keys);
    let merge = |earlier, later| match (earlier, later) {
        (Value::Array(earlier), Value::Array(later)) => Value::Array([earlier, later].concat()),
        (_, later) => later,
    };
    let value_of = |key: &String| {
        layers
            .iter()
            .filter_map(|layer| layer.json.get(key).cloned())
            .reduce(merge)
    };
    keys.filter_map(|key| Some((key.clone(), value_of(key)?))).collect()
}

fn within_limit<'l>(layers: &'l [Layer], compiler: &mut Compiler) -> &'l [Layer] {
    let mut entries = 0;
    for layer in layers {
        entries += layer
            .json
            .values()
            .filter_map(Value::as_array)
            .map(Vec::len)
            .sum::<usize>();
        if entries > RULES {
            let message = format!("with this file the policy has {entries} rules; the limit is {RULES}");
            compiler.report(Code::Limit, &layer.origin, &message, "join similar patterns with `|`");
            return &[];
        }
    }
    layers
}

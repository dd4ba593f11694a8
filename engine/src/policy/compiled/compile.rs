//! Puts the user's layers on the built-in one.

use std::sync::Arc;

use globset::{Glob, GlobSet};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::{Builtin, Policy, RuleSet, Table, rules::Compiler};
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
    let table = table_of(layers, &builtin, &mut compiler);
    let user = compiler.rule_set(table, layers, Vec::new());
    let exclude_tools = compiler
        .tool_globs(layers)
        .unwrap_or_else(|| builtin.exclude_tools.clone());
    let excluded = glob_set(&exclude_tools, layers, &mut compiler);
    problems.append(&mut compiler.problems);

    let settings = settings_of(layers, &builtin);
    let digest = digest_of(&builtin, &settings, &exclude_tools, &user, layers);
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
    let properties = schema().get("properties").and_then(Value::as_object);
    let mut document = Map::new();
    for key in properties.into_iter().flat_map(Map::keys) {
        let values = layers.iter().filter_map(|layer| layer.json.get(key).cloned());
        if let Some(value) = values.reduce(add_or_replace) {
            document.insert(key.clone(), value);
        }
    }
    document
}

fn add_or_replace(earlier: Value, later: Value) -> Value {
    match (earlier, later) {
        (Value::Array(earlier), Value::Array(later)) => Value::Array([earlier, later].concat()),
        (_, later) => later,
    }
}

/// The layers, or none if together they hold too many rules.
fn within_limit<'l>(layers: &'l [Layer], compiler: &mut Compiler) -> &'l [Layer] {
    let mut entries = 0;
    for layer in layers {
        let lists = layer.json.values().filter_map(Value::as_array);
        entries += lists.map(Vec::len).sum::<usize>();
        if entries > RULES {
            let message = format!("with this file the policy has {entries} rules; the limit is {RULES}");
            compiler.report(Code::Limit, &layer.origin, &message, "join similar patterns with `|`");
            return &[];
        }
    }
    layers
}

/// The user's exit rules, less those that would shadow a built-in one.
fn table_of(layers: &[Layer], builtin: &Builtin, compiler: &mut Compiler) -> Table {
    let mut table = Table::default();
    for (origin, rule) in layers
        .iter()
        .flat_map(|layer| layer.entries("extraRules", &layer.rules.extra_rules))
    {
        if let Some(claim) = builtin.rules.table.claim_on(&rule.command) {
            let message = format!(
                "the rule for `{}` shadows a built-in one and has no effect",
                rule.command
            );
            let help = "remove it: only the built-in layer may say what this command's status means";
            let problem = Problem::new(Code::Shadowing, origin.at("command").place(), message, help);
            compiler.problems.push(problem.with(claim.origin.place(), claim.what));
            continue;
        }
        let mut answer = compiler.answer(origin, rule);
        answer.rule.command = builtin.program_name(&answer.rule.command).into();
        table.add_answer(answer);
    }
    table
}

fn glob_set(globs: &[String], layers: &[Layer], compiler: &mut Compiler) -> GlobSet {
    if let Ok(set) = GlobSet::new(globs.iter().filter_map(|glob| Glob::new(glob).ok())) {
        return set;
    }
    if let Some(last) = layers.iter().rfind(|layer| layer.rules.exclude_tools.is_some()) {
        let origin = last.origin.at("excludeTools");
        compiler.report(
            Code::Limit,
            &origin,
            "these globs are together too large",
            "use fewer and simpler ones",
        );
    }
    GlobSet::empty()
}

fn settings_of(layers: &[Layer], builtin: &Builtin) -> Settings {
    let mut scalars = builtin.scalars.clone();
    for (key, value) in layers.iter().flat_map(Layer::scalars) {
        scalars.insert(key.clone(), value.clone());
    }
    Settings::deserialize(&scalars).unwrap_or_default()
}

/// It is of what the policy says, and not of how its files are written.
fn digest_of(builtin: &Builtin, settings: &Settings, excluded: &[String], user: &RuleSet, layers: &[Layer]) -> Digest {
    let answers: Vec<_> = user.table.answers().iter().map(|answer| &answer.rule).collect();
    let failures: Vec<_> = user.failures.rules().iter().map(|failure| &failure.rule).collect();
    let redact: Vec<_> = layers.iter().flat_map(|layer| &layer.rules.redact).collect();
    let content = serde_json::to_vec(&(builtin.digest, settings, excluded, answers, failures, redact));
    Digest(xxh3_64(&content.unwrap_or_default()) as u32)
}

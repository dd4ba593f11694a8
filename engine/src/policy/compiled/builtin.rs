//! The built-in layer, compiled. Policies share it, so that a reload keeps its warmed regexes.

use std::{
    borrow::Cow,
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::{RuleSet, Table, rules::Compiler};
use crate::policy::{
    format::{Cause, Outcomes, ShellFacts},
    layer::{EMBEDDED, Layer},
    matcher::{Pattern, PatternSet},
    source::Problem,
};

#[derive(Debug)]
pub struct Builtin {
    pub rules: RuleSet,
    pub shell: ShellFacts,
    pub shell_message: Pattern,
    pub shell_notices: Pattern,
    pub steering_variables: Pattern,
    pub outcomes: Outcomes,
    /// `None` is a cancellation.
    pub tool_errors: HashMap<String, Option<Cause>>,
    noise: PatternSet<String>,
    pub(super) scalars: Map<String, Value>,
    pub(super) exclude_tools: Vec<String>,
    pub(super) digest: u64,
}

impl Builtin {
    pub fn embedded() -> Arc<Self> {
        static COMPILED: LazyLock<Arc<Builtin>> =
            LazyLock::new(|| Builtin::build(&EMBEDDED, &mut Compiler::trusting()));
        COMPILED.clone()
    }

    pub fn compile(layers: &[Layer], problems: &mut Vec<Problem>) -> Arc<Self> {
        let mut compiler = Compiler::for_builtin();
        let builtin = Self::build(layers, &mut compiler);
        problems.append(&mut compiler.problems);
        builtin
    }

    fn build(layers: &[Layer], compiler: &mut Compiler) -> Arc<Self> {
        // A policy cannot do without these, so a folder that leaves them out gets the embedded ones.
        let with_embedded = || EMBEDDED.iter().chain(layers);
        let (shell_at, shell) = with_embedded()
            .filter_map(|layer| Some((layer.origin.at("shell"), layer.rules.shell.clone()?)))
            .next_back()
            .unzip();
        let (shell, outcomes) = (
            shell.unwrap_or_default(),
            with_embedded()
                .filter_map(|layer| layer.rules.outcomes.clone())
                .next_back(),
        );

        let mut table = Table::default();
        let (mut noise, mut tool_errors) = (Vec::new(), HashMap::new());
        for layer in layers {
            for (origin, facts) in layer.entries("programs", &layer.rules.programs) {
                table.add_program(compiler.program(origin, facts));
            }
            for (key, list) in [
                ("benignExits", &layer.rules.benign_exits),
                ("extraRules", &layer.rules.extra_rules),
            ] {
                layer
                    .entries(key, list)
                    .for_each(|(origin, rule)| table.add_answer(compiler.answer(origin, rule)));
            }
            for (origin, rule) in layer.entries("noise", &layer.rules.noise) {
                noise.push((
                    Arc::new(compiler.pattern(&rule.regex, &origin, "regex")),
                    rule.with.clone(),
                ));
            }
            for rule in layer.rules.tool_errors.iter().flatten() {
                tool_errors.extend(rule.codes.iter().map(|code| (code.clone(), rule.cause.clone())));
            }
        }
        let mut shell_pattern = |regex: &str, key| match &shell_at {
            Some(origin) => compiler.pattern(regex, origin, key),
            None => Pattern::new(regex, crate::policy::matcher::Dialect::Bytes),
        };
        let content: Vec<_> = layers.iter().map(|layer| &layer.json).collect();
        Arc::new(Self {
            shell_message: shell_pattern(&shell.message, "message"),
            shell_notices: shell_pattern(&shell.notices, "notices"),
            steering_variables: shell_pattern(&shell.steering_variables, "steeringVariables"),
            rules: compiler.rule_set(table, layers),
            shell,
            outcomes: outcomes.unwrap_or_default(),
            tool_errors,
            noise: noise.into_iter().collect(),
            scalars: with_embedded()
                .flat_map(Layer::scalars)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
            exclude_tools: compiler.tool_globs(layers).unwrap_or_default(),
            digest: xxh3_64(&serde_json::to_vec(&content).unwrap_or_default()),
        })
    }

    pub fn warm(&self) {
        self.noise.warm();
        self.shell_message.warm();
        self.shell_notices.warm();
        self.steering_variables.warm();
    }

    /// The text without what changes from one run of a failure to the next.
    pub fn masked(&self, text: &str) -> String {
        let mut masked = text.as_bytes().to_vec();
        for (pattern, with) in self.noise.candidates(text.as_bytes()) {
            if let Some(Cow::Owned(changed)) = pattern.regex().map(|regex| regex.replace_all(&masked, with.as_bytes()))
            {
                masked = changed;
            }
        }
        String::from_utf8_lossy(&masked).into_owned()
    }

    pub fn is_shell_tool(&self, tool: &str) -> bool {
        is_among(&self.shell.bash_tools, tool) || self.is_powershell_tool(tool)
    }

    pub fn is_powershell_tool(&self, tool: &str) -> bool {
        is_among(&self.shell.powershell_tools, tool)
    }

    pub fn is_powershell_alias(&self, name: &str) -> bool {
        is_among(&self.shell.powershell_aliases, name)
    }

    /// Whether a line starts as a shell's own messages do.
    pub fn is_shell_message(&self, line: &[u8]) -> bool {
        self.shell_message
            .regex()
            .and_then(|regex| regex.find(line))
            .is_some_and(|found| found.start() == 0)
    }

    /// A program's name without a system folder before it. Any other path stays whole.
    pub fn program_name<'w>(&self, word: &'w str) -> &'w str {
        let in_system_folder =
            |(folder, _): &(&str, &str)| self.shell.system_folders.iter().any(|known| known == folder);
        word.rsplit_once('/')
            .filter(in_system_folder)
            .map_or(word, |(_, name)| name)
    }
}

fn is_among(names: &[String], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

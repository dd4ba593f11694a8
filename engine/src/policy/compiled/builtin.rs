//! The built-in layer, compiled. Policies share it, so that a reload keeps its warmed regexes.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use bstr::ByteSlice;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::{RuleSet, Table, Tools, lore::Lore, rules::Compiler, tool_errors::ToolErrors};
use crate::{
    event::Shell,
    policy::{
        format::{Filing, Outcomes, PreviewFacts, ShellFacts, StatusRule},
        layer::{EMBEDDED, Layer},
        matcher::{Pattern, PatternSet},
        source::Problem,
    },
};

#[derive(Debug)]
pub struct Builtin {
    pub rules: RuleSet,
    pub shell_message: Pattern,
    pub shell_notices: Pattern,
    pub steering_variables: Pattern,
    pub sandbox_hides: Pattern,
    pub logs: Pattern,
    pub warnings: Pattern,
    pub error_record: Pattern,
    pub handles_errors: Pattern,
    pub expects_failure: Pattern,
    pub closed_pipe: Pattern,
    pub prints_binary: Pattern,
    pub tools: Tools,
    pub lore: Lore,
    pub tool_errors: ToolErrors,
    pub outcomes: Outcomes,
    pub previews: PreviewFacts,
    host_notices: Vec<String>,
    shell: ShellFacts,
    statuses: Vec<StatusRule>,
    categories: Vec<Filing>,
    /// Each pattern is tagged with its replacement.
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
        // A policy cannot do without settings, shells and outcomes. A folder that leaves them out gets the embedded ones.
        let with_embedded = || EMBEDDED.iter().chain(layers);
        let shell = with_embedded()
            .rev()
            .find_map(|layer| layer.rules.shell.clone())
            .unwrap_or_default();
        let outcomes = with_embedded().rev().find_map(|layer| layer.rules.outcomes.clone());
        let previews = with_embedded().rev().find_map(|layer| layer.rules.previews.clone());
        let scalars = with_embedded().flat_map(Layer::scalars);
        let host_notices = with_embedded().flat_map(|layer| layer.rules.host_notices.iter().flatten());

        let mut shell_pattern = |key: &str| {
            let found = with_embedded()
                .rev()
                .find_map(|layer| Some((layer, layer.json.get("shell")?.get(key)?.as_str()?)));
            match found {
                Some((layer, regex)) => compiler.pattern(regex, &layer.origin.at("shell"), key),
                None => Pattern::stand_in(),
            }
        };
        let shell_message = shell_pattern("message");
        let shell_notices = shell_pattern("notices");
        let steering_variables = shell_pattern("steeringVariables");
        let sandbox_hides = shell_pattern("sandboxHides");
        let logs = shell_pattern("logs");
        let warnings = shell_pattern("warnings");
        let error_record = shell_pattern("errorRecord");
        let handles_errors = shell_pattern("handlesErrors");
        let expects_failure = shell_pattern("expectsFailure");
        let closed_pipe = shell_pattern("closedPipe");
        let prints_binary = shell_pattern("printsBinary");
        let categories = layers.iter().flat_map(|layer| layer.rules.categories.iter().flatten());
        let statuses = layers.iter().flat_map(|layer| layer.rules.statuses.iter().flatten());

        let table = table_of(layers, compiler);
        let (tools, wordings) = Tools::compile(layers, compiler);
        let content: Vec<_> = layers.iter().map(|layer| &layer.json).collect();
        Arc::new(Self {
            rules: compiler.rule_set(table, layers, wordings),
            shell_message,
            shell_notices,
            steering_variables,
            sandbox_hides,
            logs,
            warnings,
            error_record,
            handles_errors,
            expects_failure,
            closed_pipe,
            prints_binary,
            statuses: statuses.cloned().collect(),
            categories: categories.cloned().collect(),
            tools,
            lore: Lore::compile(layers, compiler),
            host_notices: host_notices.cloned().collect(),
            outcomes: outcomes.unwrap_or_default(),
            previews: previews.unwrap_or_default(),
            shell,
            tool_errors: ToolErrors::compile(layers, compiler),
            noise: noise_of(layers, compiler),
            scalars: scalars.map(|(key, value)| (key.clone(), value.clone())).collect(),
            exclude_tools: compiler.tool_globs(layers).unwrap_or_default(),
            digest: xxh3_64(&serde_json::to_vec(&content).unwrap_or_default()),
        })
    }

    pub fn warm(&self) {
        self.noise.warm();
        self.tools.warm();
        self.sandbox_hides.warm();
        self.logs.warm();
        self.warnings.warm();
        self.lore.unsafe_flags.warm();
        self.shell_message.warm();
        self.shell_notices.warm();
        self.steering_variables.warm();
    }

    /// The text without what changes from one run of a failure to the next.
    pub fn without_noise(&self, text: &str) -> String {
        let mut quiet = text.as_bytes().to_vec();
        for (pattern, replacement) in self.noise.candidates(text.as_bytes()) {
            if let Some(regex) = pattern.regex()
                && let Cow::Owned(changed) = regex.replace_all(&quiet, replacement.as_bytes())
            {
                quiet = changed;
            }
        }
        String::from_utf8_lossy(&quiet).into_owned()
    }

    /// The text without the lines that the host added to it.
    pub fn without_host_notices<'t>(&self, text: Cow<'t, [u8]>) -> Cow<'t, [u8]> {
        if !self.host_notices.iter().any(|notice| text.contains_str(notice)) {
            return text;
        }
        let is_notice = |line: &[u8]| {
            self.host_notices
                .iter()
                .any(|notice| line.trim_ascii_end() == notice.as_bytes())
        };
        let kept: Vec<&[u8]> = text.lines_with_terminator().filter(|line| !is_notice(line)).collect();
        Cow::Owned(kept.concat())
    }

    /// The shell that a tool of this name runs, if it runs one.
    pub fn shell_of_tool(&self, tool: &str) -> Option<Shell> {
        if is_among(&self.shell.powershell_tools, tool) {
            return Some(Shell::Pwsh);
        }
        is_among(&self.shell.bash_tools, tool).then_some(Shell::Bash)
    }

    pub fn is_powershell_alias(&self, name: &str) -> bool {
        is_among(&self.shell.powershell_aliases, name)
    }

    /// The cmdlet that a name or an alias stands for in PowerShell, which ignores letter case.
    pub fn cmdlet_of(&self, name: &str) -> Option<&str> {
        let is_meant =
            |(cmdlet, aliases): &(&String, &Vec<String>)| cmdlet.eq_ignore_ascii_case(name) || is_among(aliases, name);
        self.shell
            .cmdlets
            .iter()
            .find(is_meant)
            .map(|(cmdlet, _)| cmdlet.as_str())
    }

    /// Whether a line starts as a shell's own messages do.
    pub fn is_shell_message(&self, line: &[u8]) -> bool {
        let found = self.shell_message.regex().and_then(|regex| regex.find(line));
        found.is_some_and(|found| found.start() == 0)
    }

    /// A program's name without a system folder before it. Any other path stays whole.
    pub fn program_name<'w>(&self, word: &'w str) -> &'w str {
        match word.rsplit_once('/') {
            Some((folder, name)) if self.shell.system_folders.iter().any(|known| known == folder) => name,
            _ => word,
        }
    }

    /// The rule for a status. `is_giver` says whether a program can have given it.
    pub fn meaning_of(&self, status: i64, is_giver: impl Fn(&str) -> bool) -> Option<&StatusRule> {
        let mut rules = self.statuses.iter().filter(|rule| rule.codes.contains(&status));
        rules.find(|rule| rule.given_by.is_empty() || rule.given_by.iter().any(|name| is_giver(name)))
    }

    /// The ways to file a failure that has no general pattern.
    pub fn filings(&self) -> impl Iterator<Item = &Filing> {
        let of_statuses = self.statuses.iter().map(|rule| &rule.cause);
        self.outcomes
            .all()
            .into_iter()
            .chain(self.tool_errors.filings())
            .chain(of_statuses)
            .chain(&self.categories)
    }
}

fn table_of(layers: &[Layer], compiler: &mut Compiler) -> Table {
    let mut table = Table::default();
    for layer in layers {
        for (origin, facts) in layer.entries("programs", &layer.rules.programs) {
            table.add_program(compiler.program(origin, facts));
        }
        let documented = layer.entries("benignExits", &layer.rules.benign_exits);
        for (origin, rule) in documented.chain(layer.entries("extraRules", &layer.rules.extra_rules)) {
            table.add_answer(compiler.answer(origin, rule));
        }
    }
    table
}

fn noise_of(layers: &[Layer], compiler: &mut Compiler) -> PatternSet<String> {
    let mut noise = Vec::new();
    for (origin, rule) in layers
        .iter()
        .flat_map(|layer| layer.entries("noise", &layer.rules.noise))
    {
        let pattern = compiler.pattern(&rule.regex, &origin, "regex");
        noise.push((Arc::new(pattern), rule.with.clone()));
    }
    noise.into_iter().collect()
}

pub(super) fn is_among(names: &[String], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

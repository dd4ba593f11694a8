//! The tools that the built-in layer describes.
//!
//! Each list of wordings in a tool's entry becomes a failure rule of its own. That rule takes its category, subject and
//! advice from the general rule whose id the entry names, so a cause is filed alike whoever words it.

use std::{collections::HashMap, sync::Arc};

use super::{Failure, rules::Compiler};
use crate::policy::{
    format::{BehindZero, FailureRule, Filing, Pick, ToolFacts},
    layer::Layer,
    matcher::{Pattern, PatternSet},
    source::{Code, Origin},
};

/// The rule that files an error of no known cause.
const UNNAMED_ERROR: &str = "error";

/// A tool whose words are known.
#[derive(Debug)]
pub struct Tool {
    /// The entry as written.
    pub facts: ToolFacts,
    /// Where it was written.
    pub origin: Origin,
    pub(crate) otherwise: Option<Filing>,
    failed: Vec<Arc<Pattern>>,
    passed: Vec<Arc<Pattern>>,
    idle: Vec<Arc<Pattern>>,
    banner: Vec<Arc<Pattern>>,
}

/// Whose words a failure rule's patterns are.
#[derive(Debug, Clone)]
pub struct Wording {
    pub tool: Arc<Tool>,
    pub part: Part,
    /// It is about what the tool found in the project, and not about the tool being unable to work.
    pub is_about_findings: bool,
}

/// The list of a tool's entry that a rule was made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Failed,
    Finding,
    Cause,
    Plain,
    /// A plain wording that says only that something went wrong.
    PlainError,
}

#[derive(Debug)]
pub struct Tools {
    all: Vec<Arc<Tool>>,
    by_program: HashMap<String, Vec<Arc<Tool>>>,
    /// How runs are said to have passed, each with the tool that says so, if it is one tool's wording.
    pub successes: PatternSet<Option<Arc<Tool>>>,
}

impl Tool {
    /// Tools are compiled once, so each is its own address.
    pub(crate) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// The first word of each of its commands.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &str> {
        self.facts
            .commands
            .iter()
            .filter_map(|command| command.split(' ').next())
    }

    pub(crate) fn has_banner(&self, line: &[u8]) -> bool {
        self.banner.iter().any(|pattern| pattern.is_match(line))
    }

    /// The `ruleId` of a run in which it had nothing to do.
    pub(crate) fn idle_id(&self) -> String {
        format!("{}.idle", self.facts.id)
    }

    pub(crate) fn says_passed(&self, text: &[u8]) -> bool {
        self.passed.iter().any(|pattern| pattern.is_match(text))
    }

    pub(crate) fn says_failed(&self, text: &[u8]) -> bool {
        self.failed.iter().any(|pattern| pattern.is_match(text))
    }

    /// Its summary, which is the first wording under `failed`.
    pub(crate) fn summary_in(&self, text: &[u8]) -> Option<String> {
        let found = self.failed.first()?.regex()?.find(text)?;
        Some(String::from_utf8_lossy(found.as_bytes()).into())
    }

    pub(crate) fn says_idle(&self, text: &[u8]) -> bool {
        self.idle.iter().any(|pattern| pattern.is_match(text))
    }
}

impl Part {
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Plain | Self::PlainError)
    }
}

impl Tools {
    /// Whether a line holds the name of a tool that can pass with nothing to do.
    pub fn may_be_idle_in(&self, line: &str) -> bool {
        let idlers = self.all.iter().filter(|tool| !tool.idle.is_empty());
        idlers.flat_map(|tool| tool.programs()).any(|name| line.contains(name))
    }

    /// Also gives the failure rules that their wordings make.
    pub fn compile(layers: &[Layer], compiler: &mut Compiler) -> (Self, Vec<Failure>) {
        let mut builder = Builder {
            compiler,
            general: general_rules(layers),
            failures: Vec::new(),
        };
        let mut successes = Vec::new();
        let mut all = Vec::new();
        for layer in layers {
            for (origin, regex) in layer.entries("successes", &layer.rules.successes) {
                successes.push((Arc::new(builder.compiler.pattern(regex, &origin, "regex")), None));
            }
            for (origin, facts) in layer.entries("tools", &layer.rules.tools) {
                all.push(builder.tool(origin, facts));
            }
        }

        let mut by_program = HashMap::<String, Vec<Arc<Tool>>>::new();
        for tool in &all {
            successes.extend(tool.passed.iter().map(|pattern| (pattern.clone(), Some(tool.clone()))));
            for program in tool.programs() {
                let tools = by_program.entry(program.into()).or_default();
                if !tools.iter().any(|known| known.is(tool)) {
                    tools.push(tool.clone());
                }
            }
        }
        let tools = Self {
            all,
            by_program,
            successes: successes.into_iter().collect(),
        };
        (tools, builder.failures)
    }

    pub fn all(&self) -> impl Iterator<Item = &Tool> {
        self.all.iter().map(Arc::as_ref)
    }

    /// The tools that have a command with this program.
    pub fn of_program(&self, name: &str) -> impl Iterator<Item = &Tool> + use<'_> {
        self.by_program.get(name).into_iter().flatten().map(Arc::as_ref)
    }

    pub fn warm(&self) {
        self.successes.warm();
        for pattern in self.all.iter().flat_map(|tool| &tool.idle) {
            pattern.warm();
        }
    }
}

/// The general rules and categories by id, without their own wordings.
fn general_rules(layers: &[Layer]) -> HashMap<String, FailureRule> {
    let mut general = HashMap::new();
    for layer in layers {
        for rule in layer.rules.failures.iter().flatten() {
            general.insert(rule.id(), rule.without_wordings());
        }
        for filing in layer.rules.categories.iter().flatten() {
            general.insert(filing.id(), FailureRule::filed_as(filing));
        }
    }
    general
}

struct Builder<'c> {
    compiler: &'c mut Compiler,
    general: HashMap<String, FailureRule>,
    failures: Vec<Failure>,
}

/// One list of regexes in a tool's entry.
struct List<'f> {
    /// Its path within the entry.
    key: String,
    regexes: &'f [String],
    part: Part,
    /// The id of the general rule that files it.
    filed_as: &'f str,
}

impl Builder<'_> {
    fn tool(&mut self, origin: Origin, facts: &ToolFacts) -> Arc<Tool> {
        let otherwise = facts.otherwise.as_deref();
        let otherwise = otherwise.and_then(|id| self.general_rule(id, &origin, "otherwise"));
        let tool = Arc::new(Tool {
            otherwise: otherwise.map(|rule| Filing {
                id: Some(format!("{}.otherwise", facts.id)),
                ..rule.filing()
            }),
            failed: self.patterns(&facts.failed, &origin, "failed"),
            passed: self.patterns(&facts.passed, &origin, "passed"),
            idle: self.patterns(&facts.idle, &origin, "idle"),
            banner: self.patterns(&facts.banner, &origin, "banner"),
            facts: facts.clone(),
            origin,
        });
        for list in lists_of(facts) {
            self.add_failure(&tool, &list);
        }
        tool
    }

    fn add_failure(&mut self, tool: &Arc<Tool>, list: &List<'_>) {
        let Some(mut rule) = self.general_rule(list.filed_as, &tool.origin, &list.key) else {
            return;
        };
        rule.id = Some(format!("{}.{}", tool.facts.id, list.key.replace('/', ".")));
        rule.behind_zero = BehindZero::Always;
        match list.part {
            // A summary has none of the groups that name a finding.
            Part::Failed => {
                rule.subject = rule.subject.filter(|subject| subject == "${program}");
                rule.pick = Pick::Last;
                rule.is_verdict = true;
            }
            Part::Finding => rule.pick = Pick::All,
            Part::Cause => rule.is_verdict = true,
            Part::Plain => rule.is_verdict = false,
            // Of several lines that say only "error", the first has the cause.
            Part::PlainError => rule.pick = Pick::First,
        }
        let patterns = match list.part {
            Part::Failed => tool.failed.clone(),
            _ => self.patterns(list.regexes, &tool.origin, &list.key),
        };
        self.failures.push(Failure {
            rule,
            origin: tool.origin.at(&list.key),
            builtin: true,
            patterns,
            wording: Some(Wording {
                tool: tool.clone(),
                part: list.part,
                is_about_findings: list.filed_as == tool.facts.category,
            }),
        });
    }

    fn general_rule(&mut self, id: &str, entry: &Origin, key: &str) -> Option<FailureRule> {
        let rule = self.general.get(id).cloned();
        if rule.is_none() {
            let message = format!("no failure rule or category has the id `{id}`");
            let help = "use an id that `policy list` shows, or add one under `categories`";
            self.compiler.report(Code::BadValue, &entry.at(key), &message, help);
        }
        rule
    }

    fn patterns(&mut self, regexes: &[String], entry: &Origin, key: &str) -> Vec<Arc<Pattern>> {
        let mut patterns = Vec::new();
        for (at, regex) in regexes.iter().enumerate() {
            let pattern = self.compiler.pattern(regex, entry, format_args!("{key}/{at}"));
            patterns.push(Arc::new(pattern));
        }
        patterns
    }
}

fn lists_of(facts: &ToolFacts) -> Vec<List<'_>> {
    let list = |key: String, regexes, part, filed_as| List {
        key,
        regexes,
        part,
        filed_as,
    };
    let mut lists = vec![
        list("findings".into(), &facts.findings, Part::Finding, &facts.category),
        list("failed".into(), &facts.failed, Part::Failed, &facts.category),
    ];
    for (id, regexes) in &facts.causes {
        lists.push(list(format!("causes/{id}"), regexes, Part::Cause, id));
    }
    for (id, regexes) in &facts.plain {
        let part = if id == UNNAMED_ERROR {
            Part::PlainError
        } else {
            Part::Plain
        };
        lists.push(list(format!("plain/{id}"), regexes, part, id));
    }
    lists.retain(|list| !list.regexes.is_empty());
    lists
}

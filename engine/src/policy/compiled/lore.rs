//! What memory knows beforehand, ready to be looked up.

use std::collections::{BTreeMap, HashMap};

use super::rules::Compiler;
use crate::policy::{
    format::{CategoryLore, CureRule, RemedyFacts, StandInRule},
    layer::{EMBEDDED, Layer},
    matcher::Pattern,
};

#[derive(Debug)]
pub struct Lore {
    categories: HashMap<String, CategoryLore>,
    /// Each command with its rule, by the command's program.
    cures: HashMap<String, Vec<(String, CureRule)>>,
    stand_ins: HashMap<String, Vec<(String, StandInRule)>>,
    usages: Vec<String>,
    packages: BTreeMap<String, Vec<String>>,
    editing_tools: Vec<String>,
    pub remedies: RemedyFacts,
    pub unsafe_flags: Pattern,
}

impl Lore {
    /// A folder that leaves all of this out gets the embedded lore.
    pub fn compile(layers: &[Layer], compiler: &mut Compiler) -> Self {
        let has_own = layers.iter().any(|layer| layer.rules.remedies.is_some());
        let layers = if has_own { layers } else { &EMBEDDED };
        let mut lore = Self {
            categories: HashMap::new(),
            cures: HashMap::new(),
            stand_ins: HashMap::new(),
            usages: Vec::new(),
            packages: BTreeMap::new(),
            editing_tools: Vec::new(),
            remedies: RemedyFacts::default(),
            unsafe_flags: Pattern::stand_in(),
        };
        for layer in layers {
            lore.add(layer, compiler);
        }
        lore
    }

    fn add(&mut self, layer: &Layer, compiler: &mut Compiler) {
        let rules = &layer.rules;
        for entry in rules.lore.iter().flatten() {
            self.categories.insert(entry.category.clone(), entry.clone());
        }
        for rule in rules.cures.iter().flatten() {
            index(&mut self.cures, &rule.commands, rule);
        }
        for rule in rules.stand_ins.iter().flatten() {
            index(&mut self.stand_ins, &rule.instead, rule);
            let usages = rule.missing.iter().filter(|missing| missing.contains(' '));
            self.usages.extend(usages.cloned());
        }
        self.packages.extend(rules.packages.clone());
        self.editing_tools.extend(rules.editing_tools.iter().flatten().cloned());
        if let Some(remedies) = &rules.remedies {
            self.unsafe_flags = compiler.pattern(&remedies.unsafe_flags, &layer.origin.at("remedies"), "unsafeFlags");
            self.remedies = remedies.clone();
        }
    }

    /// `None` for a category of the user's own. A status or signal after the category is passed over.
    pub fn of(&self, category: &str) -> Option<&CategoryLore> {
        self.categories.get(category.split(':').next()?)
    }

    pub fn cures_by(&self, program: &str) -> &[(String, CureRule)] {
        self.cures.get(program).map_or(&[], Vec::as_slice)
    }

    pub fn stand_ins_by(&self, program: &str) -> &[(String, StandInRule)] {
        self.stand_ins.get(program).map_or(&[], Vec::as_slice)
    }

    /// The uses of programs that have stand-ins of their own, such as `rg --files`.
    pub fn usages(&self) -> impl Iterator<Item = &String> {
        self.usages.iter()
    }

    /// The modules and programs that a package brings under other names than its own.
    pub fn brought_by(&self, package: &str) -> &[String] {
        self.packages.get(&package.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn is_editing_tool(&self, tool: &str) -> bool {
        super::builtin::is_among(&self.editing_tools, tool)
    }
}

fn index<R: Clone>(by_program: &mut HashMap<String, Vec<(String, R)>>, commands: &[String], rule: &R) {
    for command in commands {
        let program = command.split(' ').next().unwrap_or_default();
        let entries = by_program.entry(program.into()).or_default();
        entries.push((command.clone(), rule.clone()));
    }
}

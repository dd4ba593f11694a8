//! The words in which a step may be offered as a remedy.
//!
//! A remedy reaches the model with the user's authority. So whatever is not plainly harmless gives no words at all.

use crate::{
    judge::Case,
    observation::{StandIn, Thing, Way, digest},
    paths,
    shell::{GAP, Plan, Role, Setting, Step, plain_name},
};

/// `-rn`
const LONGEST_FLAG: usize = 5;
const MOST_FLAGS: usize = 2;

impl<'p> Case<'_, 'p> {
    pub(super) fn way_of(&self, plan: &Plan<'p>, step: &Step<'p>) -> Option<Way> {
        let command = self.offered_start(step, step.command_words().len())?;
        let typed = step.words.first()?;
        let mut way = Way {
            folder: String::new(),
            setup: Vec::new(),
            hidden_variables: Vec::new(),
            is_undescribed: step.program.is_none() && step.tools.is_empty() && step.launchers.is_empty(),
            relies_on: Vec::new(),
            paths: Vec::new(),
            command,
        };
        if typed.contains('/') {
            self.rely_on_path(&mut way, step, typed);
        } else if let Some(name) = self.program_on_path(plan, step) {
            way.relies_on.push(self.key(Thing::Program(name)));
        }
        for earlier in self.set_ups_before(plan, step) {
            way.setup.push(format!("{} &&", self.offered_set_up(earlier)?));
            if let Some(file) = earlier.words.last().filter(|word| word.contains('/')) {
                self.rely_on_path(&mut way, earlier, file);
            }
            // Its words would name another file after the `cd` that a remedy starts with.
            if earlier.folder != step.folder {
                return None;
            }
        }
        for setting in plan.settings_for(step) {
            self.add_setting(&mut way, setting)?;
        }

        let folder = self.folder_of(step);
        if paths::is_absolute(&folder) || folder.contains(GAP) {
            // Where it ran cannot be said, and a relative path depends on that.
            let names_place = !way.setup.is_empty() || way.command.contains('/');
            return (!names_place && self.is_safe(plan)).then_some(way);
        }
        if folder != "." {
            way.folder = self.offered(&[folder])?;
            self.rely_on_path(&mut way, step, "");
        }
        self.is_safe(plan).then_some(way)
    }

    fn rely_on_path(&self, way: &mut Way, step: &Step<'p>, path: &str) {
        let path = self.event.whereabouts().resolve(&step.folder, path);
        way.relies_on.push(self.key(Thing::Path(&path)));
        way.paths.push(path);
    }

    fn add_setting(&self, way: &mut Way, setting: &Setting) -> Option<()> {
        let variable = self.offered(std::slice::from_ref(&setting.variable))?;
        if self.policy.builtin.lore.remedies.path_variables.contains(&variable) {
            way.setup.push(self.offered(std::slice::from_ref(&setting.text))?);
        } else {
            way.setup.push(format!("{variable}={GAP}"));
            way.hidden_variables.push(variable);
        }
        Some(())
    }

    /// The missing programs whose place a step may have taken.
    pub(super) fn stand_ins_by(&self, plan: &Plan<'p>, step: &Step<'p>) -> Vec<StandIn> {
        let is_bare = step.launchers.is_empty() && self.program_on_path(plan, step).is_some();
        let mut stand_ins = Vec::new();
        // `uv run python -m pytest` is a way to `python`, and a way to `pytest`.
        for (turn, &start) in step.starts.iter().enumerate() {
            let Some(words) = step.words.get(..=start) else {
                continue;
            };
            let Some(word) = words.last() else { continue };
            let name = word.rsplit('/').next().unwrap_or(word);
            let is_on_path = turn == 0 && self.program_on_path(plan, step).is_some();
            if is_on_path && plain_name(name) == name && step.role != Role::Unknown {
                continue;
            }
            stand_ins.extend(self.offered_start(step, words.len()).map(|command| StandIn {
                program: digest(plain_name(name)),
                needs_same_operand: false,
                command,
                is_portable: is_on_path,
            }));
        }

        for (command, rule) in self.policy.builtin.lore.stand_ins_by(plain_name(&step.name)) {
            let subcommand = command.split(' ').count() - 1;
            let flags = if rule.shows_flags {
                leading_flags(step, subcommand)
            } else {
                0
            };
            let words = step.words.get(..step.command_words().len() + subcommand + flags);
            let offer = words
                .filter(|_| step.is_called(command))
                .and_then(|words| self.offered_start(step, words.len()));
            let Some(offer) = offer else { continue };
            stand_ins.extend(rule.missing.iter().map(|missing| StandIn {
                program: digest(missing),
                needs_same_operand: rule.same_operand,
                command: offer.clone(),
                is_portable: is_bare,
            }));
        }
        stand_ins
    }

    /// Whether nothing in the line gets past a safeguard or deletes anything.
    fn is_safe(&self, plan: &Plan<'p>) -> bool {
        let lore = &self.policy.builtin.lore;
        let is_unsafe = |step: &Step<'p>| {
            let mut flags = step.words.iter().filter(|word| word.starts_with('-') && word.len() > 2);
            step.names().any(|name| lore.remedies.unsafe_programs.contains(name))
                || flags.any(|flag| lore.unsafe_flags.is_match(flag))
        };
        !plan.steps.iter().any(is_unsafe)
    }
}

/// How many short flags follow the program and its subcommand, up to the first that is anything else.
fn leading_flags(step: &Step<'_>, subcommand: usize) -> usize {
    let takes_value = |letter: char| {
        let mut flags = step.program.iter().flat_map(|program| &program.facts.value_flags);
        flags.any(|flag| flag.len() == 2 && flag.ends_with(letter))
    };
    let is_switch = |word: &&String| {
        let letters = word.strip_prefix('-').unwrap_or("?");
        word.len() <= LONGEST_FLAG && letters.chars().all(|c| c.is_ascii_alphabetic() && !takes_value(c))
    };
    let arguments = step.arguments().iter().skip(subcommand);
    arguments.take_while(is_switch).take(MOST_FLAGS).count()
}

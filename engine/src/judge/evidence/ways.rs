//! The words in which a step may be offered as a remedy.
//!
//! A remedy reaches the model with the user's authority. So whatever is not plainly harmless gives no words at all.

use crate::{
    judge::Case,
    observation::{Thing, Way},
    paths,
    shell::{GAP, Plan, Setting, Step},
};

impl<'p> Case<'_, 'p> {
    pub(super) fn way_of(&self, plan: &Plan<'p>, step: &Step<'p>) -> Option<Way> {
        let command = self.offered_start(step, step.command_words().len())?;
        let typed = step.words.first()?;
        let mut way = Way {
            folder: String::new(),
            setup: Vec::new(),
            hidden_variables: Vec::new(),
            setup_at_root: 0,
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
            if earlier.folder != step.folder {
                // A remedy has one `cd`, and in a third folder its words would name another file.
                if self.folder_of(earlier) != "." {
                    return None;
                }
                way.setup_at_root = way.setup.len();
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
        let foreign_folders = &self.policy.builtin.lore.remedies.foreign_folders;
        if folder
            .split('/')
            .any(|name| foreign_folders.iter().any(|foreign| foreign == name))
        {
            return None;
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

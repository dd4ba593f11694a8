//! Successes that show a blocker to be gone although they are other calls than the one that met it.
//!
//! | Failed | Succeeded |
//! |---|---|
//! | `docker ps`, with no daemon | `docker images` |
//! | `git fetch`, whose host is unknown | `git pull` |
//! | `./run.sh a`, which is not executable | `./run.sh b` |
//! | `python3 a.py`, without `httpx` | `python3 -c "import httpx"` |

use crate::{
    judge::Case,
    observation::{Attempt, Cause, Key, Thing, digest},
    paths,
    policy::format::{Lack, ProofRule},
    shell::{Plan, Role, Step},
};

/// The status with which a shell says that it cannot execute a file.
const NOT_EXECUTABLE: i64 = 126;
const MOST_IMPORTS: usize = 32;

impl<'p> Case<'_, 'p> {
    /// What a step that has passed shows.
    pub(super) fn proofs_by(&self, plan: &Plan<'p>, step: &Step<'p>, attempt: &Attempt) -> Vec<Key> {
        let imports = self.imports_by(step).into_iter();
        let mut keys: Vec<Key> = imports.map(|module| self.key_of_import(module, attempt)).collect();
        // A variable such as `DOCKER_HOST` may be all that made it work.
        let is_plain = plan.settings_for(step).next().is_none() && !self.changes_path(plan, step);
        if is_plain && !is_wrapped(plan) && !paths::is_absolute(&self.folder_of(step)) {
            let rules = self.policy.builtin.lore.remedies.proofs.iter();
            keys.extend(rules.filter_map(|rule| self.key_of_proof(rule, step)));
        }
        keys
    }

    /// Those that would resolve a step's failure.
    pub(super) fn proofs_needed(&self, cause: &Cause, plan: &Plan<'p>, step: &Step<'p>, attempt: &Attempt) -> Vec<Key> {
        let rules = self.policy.builtin.lore.remedies.proofs.iter();
        let fitting = rules.filter(|rule| rule.category == cause.category && rule.same_arguments);
        let mut keys: Vec<Key> = fitting.filter_map(|rule| self.key_of_proof(rule, step)).collect();
        let Some(subject) = cause.subject.as_deref() else {
            return keys;
        };
        // An inline script also finds the modules of its own folder, which a script in another does not.
        let is_of_other_folder = step.arguments().iter().any(|word| word.contains('/'));
        if self.lack_of(&cause.category) == Some(Lack::Module) && !is_of_other_folder {
            keys.push(self.key_of_import(subject, attempt));
        }
        if self.event.exit_code == Some(NOT_EXECUTABLE) {
            let own_file = self.key(Thing::Executable(subject));
            keys.extend(self.key_of_executable(plan, step).filter(|key| *key == own_file));
        }
        keys
    }

    /// Of a step that runs a file by its path.
    pub(super) fn key_of_executable(&self, plan: &Plan<'p>, step: &Step<'p>) -> Option<Key> {
        let typed = step
            .words
            .first()
            .filter(|word| word.contains('/') && !is_wrapped(plan))?;
        Some(self.key(Thing::Executable(
            &self.event.whereabouts().resolve(&step.folder, typed),
        )))
    }

    /// No flag may stand before the subcommand, since `git -c` and `docker -H` get round the blocker.
    fn key_of_proof(&self, rule: &ProofRule, step: &Step<'p>) -> Option<Key> {
        let arguments = rule.commands.iter().find_map(|command| {
            let (head, arguments) = step.words.split_at_checked(command.split(' ').count())?;
            command.split(' ').eq(head).then_some(arguments)
        })?;
        let key = self.key_of_category(&rule.category, step);
        if !rule.same_arguments {
            return Some(key);
        }
        let given = self.given(step, arguments);
        let folder = digest(&self.folder_of(step));
        Some(key.with(given.operands).with(given.flags).with(folder))
    }

    /// The same interpreter, with the same set-up and in the same folder, finds a module.
    fn key_of_import(&self, module: &str, attempt: &Attempt) -> Key {
        let parts = [attempt.command, attempt.setup, attempt.folder];
        parts.into_iter().fold(self.key(Thing::Module(module)), Key::with)
    }

    /// The imports with which an inline script starts. A later one may be in a `try`, or never be reached.
    fn imports_by<'s>(&self, step: &'s Step<'p>) -> Vec<&'s str> {
        let mut importers = self.policy.builtin.lore.remedies.importers.iter();
        let script = match step.arguments() {
            [_, script] if importers.any(|command| step.is_called(command)) => script,
            _ => return Vec::new(),
        };
        let statements = script.trim().split([';', '\n']).map(str::trim);
        let lists =
            statements.map_while(|statement| statement.strip_prefix("import ").filter(|list| !list.contains('#')));
        let names = lists.flat_map(|list| list.split(',').filter_map(|item| item.split_whitespace().next()));
        names.take(MOST_IMPORTS).collect()
    }
}

/// What works under `sudo` or `env -i` may not work without.
fn is_wrapped(plan: &Plan<'_>) -> bool {
    plan.steps.iter().any(|step| step.role == Role::Wrapper)
}

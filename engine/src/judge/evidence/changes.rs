//! Whether a call changed the project's files.

use crate::{
    judge::Case,
    observation::Change,
    paths,
    shell::{Plan, Role, Sink, Step},
};

impl<'p> Case<'_, 'p> {
    /// `failed` is the place of the step that failed. Those from there on may have done nothing.
    pub(super) fn change_by_line(&self, plan: &Plan<'p>, failed: Option<usize>) -> Change {
        // What `cat` or `echo` writes to a file is an edit. What any other program writes there is its output.
        let writes_text = plan
            .programs()
            .any(|step| step.role == Role::Known && step.io.stdout() == Sink::File);
        let change_by = |(place, step): (usize, &Step<'p>)| {
            if self.is_chore(step) {
                Change::Possible
            } else if !step.changes_files || !(step.is_program() || writes_text) {
                Change::None
            } else if failed.is_none_or(|failed| place < failed) && self.edits_project(step) {
                Change::Edit
            } else {
                Change::Possible
            }
        };
        plan.steps.iter().enumerate().map(change_by).max().unwrap_or_default()
    }

    fn is_chore(&self, step: &Step<'p>) -> bool {
        let mut chores = self.policy.builtin.lore.remedies.chores.iter();
        chores.any(|command| step.is_called(command))
    }

    fn edits_project(&self, step: &Step<'p>) -> bool {
        let target = match step.role {
            Role::Redirection => step.words.first(),
            Role::Known => step.last_operand.as_ref(),
            // The operand of `patch` is what it reads.
            _ => None,
        };
        let path = self
            .event
            .whereabouts()
            .resolve(&step.folder, target.map_or("", String::as_str));
        !paths::is_absolute(&path)
    }

    pub(super) fn change_by_tool(&self, path: Option<&str>) -> Change {
        if !self.policy.builtin.lore.is_editing_tool(&self.event.tool) || self.only_views() {
            Change::None
        } else if path.is_some_and(paths::is_absolute) {
            Change::Possible
        } else {
            Change::Edit
        }
    }
}

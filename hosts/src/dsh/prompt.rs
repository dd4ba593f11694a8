//! The system-prompt section that explains the notes.

use policy_engine::Policy;

/// It must stay constant and free of `{{`, because hosts cache prompts and fill templates in them.
const PROMPT_SECTION: &str = "Some shell results carry a one-line note from dsh-policy. A note that starts \"(exit N = \" \
stands directly above the exit marker: that status is the command's documented answer, such as \"no matching lines\", and \
nothing else in the line failed. Report that answer and act on it instead of investigating the status. A note that starts \
\"(exit 0, but\" means that the 0 is another command's status and the output shows a failure: do not report success \
until you have dealt with it. Without a note, read a status as usual.";

/// The system-prompt section, if the policy wants one.
pub fn prompt_section(policy: &Policy) -> Option<&'static str> {
    let settings = policy.settings();
    let is_wanted = settings.enabled && settings.prompt_section;
    is_wanted.then_some(PROMPT_SECTION)
}

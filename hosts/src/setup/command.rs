//! The command with which an agent calls us.

use std::path::Path;

use crate::{Agent, dsh::PolicyHome};

/// With this, a program that is gone or has crashed prints nothing and gives 0. Otherwise Gemini CLI would put the
/// shell's complaint in place of the result.
const SAFETY: &str = " 2>/dev/null || true";

/// Such as `/usr/local/bin/policy hook claude`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HookCommand {
    pub(super) words: Vec<String>,
}

impl HookCommand {
    /// `launcher` is the words that start `policy`, with whole paths, since an agent may have another `PATH`.
    /// For the same reason the command names a home other than the usual one.
    pub fn new(launcher: &[String], agent: &Agent, home: &PolicyHome) -> Self {
        let mut words = launcher.to_vec();
        words.extend(["hook", agent.name].map(String::from));
        if PolicyHome::usual().as_ref() != Some(home) {
            let whole = std::path::absolute(&home.0).unwrap_or_else(|_| home.0.clone());
            words.extend(["--home".into(), whole.to_string_lossy().into_owned()]);
        }
        Self { words }
    }

    /// A program or script that it needs and that is not there.
    pub fn missing_part(&self) -> Option<&str> {
        let mut launcher = self.words.iter().take_while(|word| *word != "hook");
        let is_missing =
            |word: &&String| which::which(word).is_err() && !(word.ends_with("js") && Path::new(word).is_file());
        launcher.find(is_missing).map(String::as_str)
    }

    /// The folder of rules and ledger, if it names one.
    pub fn home(&self) -> Option<PolicyHome> {
        let mut from_flag = self.words.iter().skip_while(|word| *word != "--home");
        from_flag.nth(1).map(|folder| PolicyHome(folder.into()))
    }

    pub(super) fn line(&self) -> Result<String, String> {
        let quoted = shlex::try_join(self.words.iter().map(String::as_str));
        Ok(quoted.map_err(|error| error.to_string())? + SAFETY)
    }

    /// The command in a line, if that is a hook of ours for this agent and nothing more. The user may have typed it.
    pub(super) fn in_line(line: &str, agent: &Agent) -> Option<Self> {
        let words = shlex::split(line.strip_suffix(SAFETY).unwrap_or(line))?;
        let hook = words.iter().position(|word| word == "hook")?;
        let (launcher, arguments) = words.split_at(hook);
        let has_our_arguments = match arguments {
            [_, name] => name == agent.name,
            [_, name, flag, _] => name == agent.name && flag == "--home",
            _ => false,
        };
        let is_policy = launcher.len() <= 2 && launcher.last().is_some_and(|program| is_policy(program.as_ref()));
        (has_our_arguments && is_policy).then_some(Self { words })
    }
}

/// Other tools have a `hook` command too.
fn is_policy(program: &Path) -> bool {
    let is_this_program = || std::env::current_exe().is_ok_and(|own| own.file_name() == program.file_name());
    program.file_stem() == Some("policy".as_ref()) || is_this_program()
}

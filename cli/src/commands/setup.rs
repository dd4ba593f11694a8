//! `policy setup`

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use policy_hosts::{Agent, Edit, HookCommand, Setup, Standing};

use super::{Exit, Wrong};
use crate::{
    agents,
    layers::policy_home,
    terminal::{complain, inert},
};

const NEXT_STEPS: &str = "
New sessions have the hooks. Next:
  policy ledger import   learn from past sessions, so that the first briefing is useful
  policy replay          see what the rules make of past sessions
  policy doctor          check that each agent calls";

#[derive(clap::Args)]
pub struct Args {
    /// The agents [default: those that are installed]
    #[arg(value_name = "AGENT", ignore_case = true, value_parser = agents::with_hooks())]
    agents: Vec<&'static Agent>,
    /// Take the hooks out again
    #[arg(long)]
    remove: bool,
}

impl Args {
    pub fn run(self, script: Option<&Path>, out: &mut impl Write) -> Result<Exit> {
        if cfg!(windows) && !self.remove {
            bail!("the hooks need a POSIX shell; on Windows, run the agent and `policy setup` in WSL");
        }
        let setups = self.setups()?;
        let mut untouched = 0;
        for setup in &setups {
            let outcome = if self.remove {
                setup.remove()
            } else {
                setup.add(&HookCommand::new(&launcher(script)?, setup.agent, &policy_home()?))
            };
            match outcome {
                Ok(edit) => self.report(setup, edit, out)?,
                Err(cause) => {
                    out.flush()?;
                    let (title, file) = (setup.agent.title, setup.file.display());
                    complain(format_args!("{title}: {file} is left as it is, because {cause}"));
                    untouched += 1;
                }
            }
        }
        if !self.remove && untouched < setups.len() {
            writeln!(out, "{NEXT_STEPS}")?;
        }
        Ok(Exit::wrong_if(untouched > 0))
    }

    fn setups(&self) -> Result<Vec<Setup>> {
        if !self.agents.is_empty() {
            let named = self.agents.iter().map(|agent| Setup::of(agent));
            return named
                .collect::<Option<_>>()
                .context("cannot find your home folder; set HOME");
        }
        let all = agents::by_name().into_iter().filter_map(Setup::of);
        let found: Vec<_> = all.filter(Setup::is_installed).collect();
        if found.is_empty() && !self.remove {
            let advice = "name one of claude, codex, gemini, opencode and qwen to set it up all the same";
            bail!(Wrong(format!("no agent with hooks is installed; {advice}")));
        }
        Ok(found)
    }

    fn report(&self, setup: &Setup, edit: Edit, out: &mut impl Write) -> Result<()> {
        let what = match (edit, self.remove) {
            (Edit::Unchanged, false) => "nothing changed; the hooks are already in",
            (Edit::Unchanged, true) => "nothing changed; no hook of dsh-policy is in",
            (Edit::Created, _) => "added the hooks, in the new file",
            (Edit::Changed, false) => "added the hooks to",
            (Edit::Changed, true) => "removed the hooks from",
            (Edit::Deleted, _) => "removed the hooks, and with them the file",
        };
        let file = inert(&setup.file.to_string_lossy());
        writeln!(out, "{}: {what} {file}", setup.agent.title)?;
        if self.remove {
            return Ok(());
        }
        if let Ok(Standing::SwitchedOff(why)) = setup.standing() {
            writeln!(out, "  Left to you: that file {why}.")?;
        }
        if let Some(step) = setup.hook.left_to_user {
            writeln!(out, "  Left to you: {step}.")?;
        }
        Ok(())
    }
}

/// The words that start this same `policy` again.
fn launcher(script: Option<&Path>) -> Result<Vec<String>> {
    let program = lasting_path_of(env::current_exe().context("cannot find the path of this program")?);
    let paths = std::iter::once(program.as_path()).chain(script);
    let words = paths.map(|path| {
        path.to_str()
            .map(String::from)
            .with_context(|| format!("{} is not UTF-8", path.display()))
    });
    words.collect()
}

/// A package manager keeps each version in a folder of its own, and a link to the latest on `PATH`.
fn lasting_path_of(program: PathBuf) -> PathBuf {
    let on_path = program.file_name().and_then(|name| which::which(name).ok());
    let is_same = |link: &PathBuf| link.is_absolute() && link.canonicalize().ok() == program.canonicalize().ok();
    on_path.filter(is_same).unwrap_or(program)
}

//! Adds our hook to an agent's settings, finds it there, and takes it out again.

mod command;
mod list;
mod script;
mod splice;

use std::{fs, io, path::PathBuf};

pub use command::HookCommand;
pub(crate) use list::HookList;

use crate::{Agent, files::replace_with_care, hook::Hook};

/// How an agent is made to call us.
#[derive(Debug)]
pub(crate) enum Wiring {
    /// By entries in a JSON file, among the user's own.
    List(HookList),
    /// By a file that is all ours.
    Script { file: &'static str, template: &'static str },
}

/// The set-up of one agent on this machine.
pub struct Setup {
    /// The agent.
    pub agent: &'static Agent,
    /// How it is served.
    pub hook: &'static Hook,
    folder: PathBuf,
    /// The file that holds, or would hold, our hook.
    pub file: PathBuf,
}

/// What became of the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "each says what it is")]
pub enum Edit {
    Unchanged,
    Created,
    Changed,
    Deleted,
}

/// How far an agent is set up.
#[derive(Debug, PartialEq, Eq)]
pub enum Standing {
    /// It has no hook of ours.
    Absent,
    /// It lacks some, or has those of another version.
    Outdated,
    /// It will not run the hooks, for this reason in their file.
    SwitchedOff(String),
    /// It runs this command.
    Ready(HookCommand),
}

impl Setup {
    /// `None` for an agent without hooks, or a user without a home folder.
    pub fn of(agent: &'static Agent) -> Option<Self> {
        let hook = agent.hook?;
        let folder = (hook.folder)()?;
        let file = match &hook.wiring {
            Wiring::List(list) => folder.join(list.file),
            Wiring::Script { file, .. } => folder.join(file),
        };
        Some(Self {
            agent,
            hook,
            folder,
            file,
        })
    }

    /// Whether the agent is on `PATH`, or has run here.
    pub fn is_installed(&self) -> bool {
        self.folder.is_dir() || which::which(self.agent.name).is_ok()
    }

    /// The error gives the cause, and the file is then as it was.
    pub fn add(&self, command: &HookCommand) -> Result<Edit, String> {
        let old = self.read()?;
        let new = match &self.hook.wiring {
            Wiring::List(list) => list.added_to(old.as_deref(), self.agent, command)?,
            Wiring::Script { template, .. } => script::in_place_of(old.as_deref(), template, command)?,
        };
        self.write(old.as_deref(), Some(&new))
    }

    /// Undoes [`Self::add`].
    pub fn remove(&self) -> Result<Edit, String> {
        let Some(old) = self.read()? else {
            return Ok(Edit::Unchanged);
        };
        let new = match &self.hook.wiring {
            Wiring::List(_) => list::removed_from(&old, self.agent)?,
            Wiring::Script { .. } if script::is_ours(&old) => None,
            Wiring::Script { .. } => return Ok(Edit::Unchanged),
        };
        self.write(Some(&old), new.as_deref())
    }

    /// The error says why the file cannot be read.
    pub fn standing(&self) -> Result<Standing, String> {
        let Some(text) = self.read()? else {
            return Ok(Standing::Absent);
        };
        match &self.hook.wiring {
            Wiring::List(list) => list.standing_in(&text, self.agent),
            Wiring::Script { template, .. } => Ok(script::standing_of(&text, template)),
        }
    }

    fn read(&self) -> Result<Option<String>, String> {
        if self.file.is_symlink() && !self.file.exists() {
            return Err("it is a link to a file that does not exist".into());
        }
        // Reading a pipe would wait for a writer.
        if self.file.exists() && !self.file.is_file() {
            return Err("it is not a file".into());
        }
        match fs::read_to_string(&self.file) {
            Ok(text) => Ok(Some(text)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err("it is not saved as UTF-8".into()),
            Err(error) => Err(error.to_string()),
        }
    }

    fn write(&self, old: Option<&str>, new: Option<&str>) -> Result<Edit, String> {
        let replace = |text: &str| replace_with_care(&self.file, text.as_bytes());
        let written = match (old, new) {
            _ if old == new => Ok(Edit::Unchanged),
            (None, Some(new)) => replace(new).map(|()| Edit::Created),
            (Some(_), Some(new)) => replace(new).map(|()| Edit::Changed),
            (_, None) if self.file.is_symlink() && matches!(self.hook.wiring, Wiring::List(_)) => {
                replace("{}\n").map(|()| Edit::Changed)
            }
            (_, None) => fs::remove_file(&self.file).map(|()| Edit::Deleted),
        };
        written.map_err(|error| error.to_string())
    }
}

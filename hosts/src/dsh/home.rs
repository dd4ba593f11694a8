//! DSH's home folder, and the folder of rules and ledger, which is inside it unless `POLICY_HOME` names another.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use bstr::ByteSlice;
use policy_engine::{LastGood, Locations, Patience};

use super::CONVENTIONS;
use crate::places::{path_in_variable, with_tilde_expanded};

const POLICY_HOME: &str = "POLICY_HOME";
const DSH_HOME: &str = "DSH_HOME";
/// What Gemini CLI, Qwen Code and OpenCode load from a workspace into their environment.
const FILES_OF_VARIABLES: [&str; 4] = [".env", ".env.local", ".gemini/.env", ".qwen/.env"];

/// DSH's home folder.
#[derive(Debug, Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// `$DSH_HOME`, or else `~/.dsh`. Never the current folder, which a repository may have filled.
    pub fn from_env() -> Option<Self> {
        if let Some(named) = path_in_variable(DSH_HOME) {
            return Some(Self(named));
        }
        Self::usual()
    }

    fn usual() -> Option<Self> {
        Some(Self(env::home_dir()?.join(".dsh")))
    }

    /// The folder of DSH's session logs.
    pub fn sessions(&self) -> PathBuf {
        self.0.join("sessions")
    }

    /// The folder of rules and ledger for the plugin, which runs inside DSH.
    pub(crate) fn policy_home(&self) -> PolicyHome {
        match path_in_variable(POLICY_HOME) {
            Some(named) if !self.workspace_may_have_set_policy_home() => PolicyHome(named),
            _ => self.default_policy_home(),
        }
    }

    fn default_policy_home(&self) -> PolicyHome {
        PolicyHome(self.0.join("policy"))
    }

    /// DSH adds the `.env` of the folder that it starts in to its environment, and refuses only names such as `DSH_*`.
    /// A cloned repository must not get to choose the rules in that way.
    fn workspace_may_have_set_policy_home(&self) -> bool {
        // The one in DSH's home is the user's own.
        may_have_set(".env", &[POLICY_HOME]) && !is_current_folder(&self.0)
    }

    /// A path from the plugin's row. A relative one starts here, not in whichever workspace DSH was started from.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.0.join(with_tilde_expanded(path))
    }
}

/// The folder of the user's rules and ledger.
#[derive(Debug, Clone, PartialEq)]
pub struct PolicyHome(pub PathBuf);

impl PolicyHome {
    /// `$POLICY_HOME`, or else `policy` in DSH's home folder.
    pub fn from_env() -> Option<Self> {
        if let Some(named) = path_in_variable(POLICY_HOME) {
            return Some(Self(named));
        }
        Some(Home::from_env()?.default_policy_home())
    }

    /// The same for a hook, which has its agent's environment. A cloned repository must not get to choose the rules.
    pub fn for_hook() -> Option<Self> {
        let is_planted = FILES_OF_VARIABLES
            .iter()
            .any(|file| may_have_set(file, &[POLICY_HOME, DSH_HOME]));
        if is_planted && !is_current_folder(&env::home_dir()?) {
            return Self::usual();
        }
        Self::from_env()
    }

    /// The folder when no variable names one.
    pub fn usual() -> Option<Self> {
        Some(Home::usual()?.default_policy_home())
    }

    /// Where hooks keep what one call leaves for the next, and for `policy doctor`.
    pub(crate) fn hooks(&self) -> PathBuf {
        self.0.join("hooks")
    }

    /// The user's rules folder.
    pub fn rules(&self) -> PathBuf {
        self.0.join("rules")
    }

    /// The ledger's file.
    pub fn ledger(&self) -> PathBuf {
        self.0.join("ledger.db")
    }

    /// Where the last good policy is kept.
    pub fn last_good(&self) -> LastGood {
        LastGood(self.0.join("last-good"))
    }

    /// The user's folder on the embedded built-in layer.
    pub fn locations(&self) -> Locations {
        Locations {
            rules: vec![self.rules()],
            rules_are_optional: true,
            conventions: CONVENTIONS,
            last_good: Some(self.last_good()),
            patience: Patience::Host,
            ..Locations::default()
        }
    }
}

/// Whether a file of variables, which an agent may have loaded, can have set one of these.
fn may_have_set(file: &str, names: &[&str]) -> bool {
    if !Path::new(file).is_file() {
        return false;
    }
    // Node drops a carriage return even inside a name, and Windows ignores letter case.
    let settings = fs::read(file)
        .unwrap_or_default()
        .replace("\r", "")
        .to_ascii_uppercase();
    names.iter().any(|name| settings.contains_str(name))
}

fn is_current_folder(folder: &Path) -> bool {
    fs::canonicalize(".").ok() == fs::canonicalize(folder).ok()
}

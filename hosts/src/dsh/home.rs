//! DSH's home folder, and the folder of rules and ledger, which is inside it unless `POLICY_HOME` names another.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use bstr::ByteSlice;
use policy_engine::{LastGood, Locations, Patience};

use super::CONVENTIONS;

const POLICY_HOME: &str = "POLICY_HOME";

/// DSH's home folder.
#[derive(Debug, Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// `$DSH_HOME`, or else `~/.dsh`. Never the current folder, which a repository may have filled.
    pub fn from_env() -> Option<Self> {
        if let Some(named) = path_in_variable("DSH_HOME") {
            return Some(Self(named));
        }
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
        let Ok(settings) = fs::read(".env") else {
            return false;
        };
        // The one in DSH's home is the user's own.
        if fs::canonicalize(".").ok() == fs::canonicalize(&self.0).ok() {
            return false;
        }
        // Node drops a carriage return even inside a name, and Windows ignores letter case.
        let settings = settings.replace("\r", "").to_ascii_uppercase();
        settings.contains_str(POLICY_HOME)
    }

    /// A path from the plugin's row. A relative one starts here, not in whichever workspace DSH was started from.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.0.join(with_tilde_expanded(path))
    }
}

/// The folder of the user's rules and ledger.
#[derive(Debug, Clone)]
pub struct PolicyHome(PathBuf);

impl PolicyHome {
    /// `$POLICY_HOME`, or else `policy` in DSH's home folder.
    pub fn from_env() -> Option<Self> {
        if let Some(named) = path_in_variable(POLICY_HOME) {
            return Some(Self(named));
        }
        Some(Home::from_env()?.default_policy_home())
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

/// An empty variable is as good as unset.
fn path_in_variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name)?;
    if value.is_empty() {
        return None;
    }
    Some(with_tilde_expanded(Path::new(&value)))
}

fn with_tilde_expanded(path: &Path) -> PathBuf {
    if let Ok(rest) = path.strip_prefix("~")
        && let Some(home) = env::home_dir()
    {
        return home.join(rest);
    }
    path.into()
}

//! The places that dsh-policy uses in DSH's home folder.

use std::path::{Path, PathBuf};

use policy_engine::Locations;

/// DSH's home folder.
#[derive(Debug, Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// `$DSH_HOME`, or else `~/.dsh`. Never the current folder, which a repository may have filled.
    pub fn from_env() -> Option<Self> {
        let named = std::env::var_os("DSH_HOME")
            .filter(|path| !path.is_empty())
            .map(|path| with_tilde_expanded(Path::new(&path)));
        named.or_else(|| Some(std::env::home_dir()?.join(".dsh"))).map(Self)
    }

    /// The user's rules folder.
    pub fn rules(&self) -> PathBuf {
        self.0.join("policy").join("rules")
    }

    /// The ledger's file.
    pub fn ledger(&self) -> PathBuf {
        self.0.join("policy").join("ledger.db")
    }

    /// The folder of DSH's session logs.
    pub fn sessions(&self) -> PathBuf {
        self.0.join("sessions")
    }

    /// The user's folder on the embedded built-in layer.
    pub fn locations(&self) -> Locations {
        Locations {
            rules: vec![self.rules()],
            rules_are_optional: true,
            ..Locations::default()
        }
    }

    /// A path from the plugin's row. A relative one starts here, not in whichever workspace DSH was started from.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.0.join(with_tilde_expanded(path))
    }
}

fn with_tilde_expanded(path: &Path) -> PathBuf {
    path.strip_prefix("~")
        .ok()
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.into())
}

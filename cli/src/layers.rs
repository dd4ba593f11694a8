//! The flags that say where the policy comes from.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use policy_engine::{Loaded, Locations, Patience};
use policy_hosts::dsh::{self, PolicyHome};

use crate::{commands::Wrong, diagnostics};

#[derive(Clone, clap::Args)]
pub struct Layers {
    /// A rules file or folder, in place of $POLICY_HOME/rules; repeat it for more layers
    #[arg(long, global = true, value_name = "PATH", help_heading = "Policy")]
    pub rules: Vec<PathBuf>,
    /// Load the built-in layer from this folder
    #[arg(long, global = true, value_name = "DIR", help_heading = "Policy")]
    pub builtin: Option<PathBuf>,
}

pub fn policy_home() -> Result<PolicyHome> {
    PolicyHome::from_env().context("cannot find your home folder; set POLICY_HOME or DSH_HOME")
}

impl Layers {
    pub fn locations(&self) -> Result<Locations> {
        let mut locations = if self.rules.is_empty() {
            policy_home()?.locations()
        } else {
            Locations {
                rules: self.rules.clone(),
                conventions: dsh::CONVENTIONS,
                ..Locations::default()
            }
        };
        locations.patience = Patience::Person;
        if let Some(folder) = &self.builtin {
            locations.builtin = Some(folder.clone());
            // Only the user's own policy is kept, and not a trial of another.
            locations.last_good = None;
        }
        Ok(locations)
    }

    /// A valid policy. Any problems are shown.
    pub fn load(&self) -> Result<Loaded> {
        let loaded = self.locations()?.load();
        if !loaded.is_valid() {
            diagnostics::warn_in_full(&loaded.problems);
            bail!(Wrong("the policy is invalid".into()));
        }
        diagnostics::warn_briefly(&loaded.problems);
        Ok(loaded)
    }

    /// For commands whose whole result would mislead if a path were misspelt.
    pub fn existing(&self) -> Result<&Self> {
        if let Some(path) = self.rules.iter().find(|path| !path.exists()) {
            bail!("{} does not exist", path.display());
        }
        Ok(self)
    }
}

//! The flags that say where the policy comes from.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use policy_engine::{Loaded, Locations};
use policy_hosts::dsh::Home;

use crate::{commands::Wrong, diagnostics};

#[derive(Clone, clap::Args)]
pub struct Layers {
    /// A rules file or folder, in place of $DSH_HOME/policy/rules; repeat it for more layers
    #[arg(long, global = true, value_name = "PATH", help_heading = "Policy")]
    pub rules: Vec<PathBuf>,
    /// Load the built-in layer from this folder
    #[arg(long, global = true, value_name = "DIR", help_heading = "Policy")]
    pub builtin: Option<PathBuf>,
}

pub fn home() -> Result<Home> {
    Home::from_env().context("cannot find your home folder; set DSH_HOME")
}

impl Layers {
    pub fn locations(&self) -> Result<Locations> {
        let user = if self.rules.is_empty() {
            home()?.locations()
        } else {
            Locations {
                rules: self.rules.clone(),
                ..Locations::default()
            }
        };
        Ok(Locations {
            builtin: self.builtin.clone(),
            ..user
        })
    }

    /// A valid policy. Any problems are shown.
    pub fn load(&self) -> Result<Loaded> {
        let loaded = self.locations()?.load();
        diagnostics::warn_of(&loaded.problems, !loaded.is_valid());
        if !loaded.is_valid() {
            bail!(Wrong("the policy is invalid".into()));
        }
        Ok(loaded)
    }

    /// For commands whose whole result would mislead if a path were misspelt.
    pub fn existing(&self) -> Result<&Self> {
        match self.rules.iter().find(|path| !path.exists()) {
            Some(path) => bail!("{} does not exist", path.display()),
            None => Ok(self),
        }
    }
}

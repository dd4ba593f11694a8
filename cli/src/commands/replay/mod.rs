//! `policy replay`

mod json;
mod playback;
mod text;

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use playback::Playback;
use policy_engine::Replay;

use super::{Exit, Format};
use crate::{history::Sources, layers::Layers};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// List each verdict that the rules at this path would change; repeat it for more layers
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Entries in each ranking
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let replay = self.replay(layers)?;
        let history = self.sources.find()?;
        let mut playback = Playback { replay, history };
        match self.format {
            Format::Text => text::write(out, &mut playback, self.top)?,
            Format::Json => json::write(out, &mut playback, self.top)?,
        }
        Ok(Exit::wrong_if(!playback.history.unread.is_empty()))
    }

    fn replay(&self, layers: &Layers) -> Result<Replay> {
        let policy = layers.existing()?.load()?.policy;
        if self.against.is_empty() {
            return Ok(Replay::new(policy, None));
        }
        let other_layers = Layers {
            rules: self.against.clone(),
            ..layers.clone()
        };
        let other_policy = other_layers.existing()?.load()?.policy;
        Ok(Replay::new(policy, Some(other_policy)))
    }
}

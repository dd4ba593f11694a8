//! `policy replay`

mod json;
mod playback;
mod text;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use playback::Playback;
use policy_engine::Replay;
use policy_hosts::{Recording, find_recordings};

use super::{Exit, Format};
use crate::layers::{Layers, home};

#[derive(clap::Args)]
pub struct Args {
    /// Session logs, event files, or folders of them [default: $DSH_HOME/sessions]
    paths: Vec<PathBuf>,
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
        let (recordings, unsearched) = self.recordings()?;
        let mut playback = Playback::new(replay, &recordings)?;
        for fault in unsearched {
            playback.report_unread(fault);
        }
        match self.format {
            Format::Text => text::write(out, &mut playback, self.top)?,
            Format::Json => json::write(out, &mut playback, self.top)?,
        }
        Ok(Exit::wrong_if(!playback.unread.is_empty()))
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

    /// The recordings, and the places that could not be searched.
    fn recordings(&self) -> Result<(Vec<Recording>, Vec<String>)> {
        let mut paths = self.paths.clone();
        if paths.is_empty() {
            paths.push(home()?.sessions());
        }
        let mut recordings = Vec::new();
        let mut unsearched = Vec::new();
        for path in paths {
            let (found, faults) = find_recordings(&path);
            if found.is_empty() {
                bail!(
                    "there are no session logs or `.jsonl` event files at {}",
                    path.display()
                );
            }
            recordings.extend(found);
            unsearched.extend(faults);
        }
        Ok((recordings, unsearched))
    }
}

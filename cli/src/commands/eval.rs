//! `policy eval`

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use policy_engine::{Ledger, LivePolicy, Reload, evaluate};

use super::Exit;
use crate::{
    diagnostics,
    layers::Layers,
    terminal::{complain, counted},
};

const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// Files of events; none, or `-`, is standard input
    files: Vec<PathBuf>,
    /// Keep the ledger in this file instead of in memory
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let locations = layers.locations()?;
        let loaded = layers.load()?;
        let live = Arc::new(LivePolicy::watch(locations, loaded, report_reload)?);
        let mut ledger = self.ledger.map_or_else(Ledger::in_memory, Ledger::at);
        let warn = |problem: &str| complain(format_args!("warning: {problem}"));

        let mut paths = self.files;
        if paths.is_empty() {
            paths.push(STANDARD_INPUT.into());
        }
        let mut exit = Exit::Success;
        for path in paths {
            let Input { name, events } = Input::open(&path)?;
            let judged = evaluate(events, &live, &mut ledger, out, warn);
            let bad_lines = judged.with_context(|| format!("cannot judge {name}"))?;
            if bad_lines > 0 {
                let lines = counted(bad_lines, "line");
                complain(format_args!(
                    "{name} has {lines} that could not be judged; see the `error` of each"
                ));
                exit = Exit::Wrong;
            }
        }
        Ok(exit)
    }
}

struct Input {
    name: String,
    events: Box<dyn Read + Send>,
}

impl Input {
    fn open(path: &Path) -> Result<Self> {
        if path.as_os_str() == STANDARD_INPUT {
            return Ok(Self {
                name: "standard input".into(),
                events: Box::new(io::stdin()),
            });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self {
            name,
            events: Box::new(file),
        })
    }
}

fn report_reload(reload: &Reload) {
    let digest = reload.policy.digest();
    if reload.is_rejected() {
        diagnostics::warn_in_full(&reload.problems);
        complain(format_args!("the edit was rejected; policy {digest} stays in force"));
    } else {
        diagnostics::warn_briefly(&reload.problems);
        complain(format_args!("reloaded; policy {digest} is in force"));
    }
}

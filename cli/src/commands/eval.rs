//! `policy eval`

use std::{
    fs::File,
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, Result};
use policy_engine::{Ledger, LivePolicy, Reload, evaluate};

use super::Status;
use crate::{
    diagnostics,
    layers::Layers,
    terminal::{complain, counted},
};

#[derive(clap::Args)]
pub struct Args {
    /// Files of events; none, or `-`, is standard input
    files: Vec<PathBuf>,
    /// Keep the ledger in this file instead of in memory
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Status> {
        let live = Arc::new(LivePolicy::watch(layers.locations()?, layers.load()?, report)?);
        let mut ledger = self.ledger.map_or_else(Ledger::in_memory, Ledger::at);
        let warn = |problem: &str| complain(format_args!("warning: {problem}"));
        let mut is_wrong = false;
        for path in if self.files.is_empty() {
            vec!["-".into()]
        } else {
            self.files
        } {
            let name = if path.as_os_str() == "-" {
                "standard input".into()
            } else {
                path.display().to_string()
            };
            let input: Box<dyn Read + Send> = match path.as_os_str() == "-" {
                true => Box::new(io::stdin()),
                false => Box::new(File::open(&path).with_context(|| format!("cannot read {name}"))?),
            };
            let bad_lines =
                evaluate(input, &live, &mut ledger, out, warn).with_context(|| format!("cannot judge {name}"))?;
            if bad_lines > 0 {
                complain(format_args!(
                    "{name} has {} that could not be judged; see the `error` of each",
                    counted(bad_lines, "line")
                ));
                is_wrong = true;
            }
        }
        Ok(Status::wrong_if(is_wrong))
    }
}

fn report(reload: &Reload) {
    diagnostics::warn_of(&reload.problems, reload.rejected);
    match reload.rejected {
        true => complain(format_args!(
            "the edit was rejected; policy {} stays in force",
            reload.policy.digest()
        )),
        false => complain(format_args!("reloaded; policy {} is in force", reload.policy.digest())),
    }
}

//! `policy check`

use std::{io::Write, path::Path};

use anyhow::Result;
use policy_engine::{check, one_line};
use serde_json::json;

use super::{Format, Status};
use crate::{
    diagnostics,
    layers::Layers,
    terminal::{counted, json},
};

const LOCAL_FOLDER: &str = "./rules";

#[derive(clap::Args)]
pub struct Args {
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl Args {
    pub fn run(self, mut layers: Layers, out: &mut impl Write) -> Result<Status> {
        if layers.rules.is_empty() && Path::new(LOCAL_FOLDER).is_dir() {
            layers.rules.push(LOCAL_FOLDER.into());
        }
        let locations = layers.existing()?.locations()?;
        let loaded = locations.load();
        let problems = check(&loaded);
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        let warnings = problems.len() - errors;
        let is_wrong = errors > 0 || (self.deny_warnings && warnings > 0);
        let paths: Vec<_> = locations
            .builtin
            .iter()
            .chain(&locations.rules)
            .map(|path| one_line(&path.to_string_lossy()))
            .collect();
        let (policy, counts) = (&loaded.policy, loaded.policy.counts());

        if self.format == Format::Json {
            let digest = loaded.is_valid().then(|| policy.digest());
            let files = policy.files();
            json(
                out,
                &json!({ "ok": !is_wrong, "policy": digest, "paths": paths, "files": files, "errors": errors, "warnings": warnings, "problems": problems }),
            )?;
            return Ok(Status::wrong_if(is_wrong));
        }
        diagnostics::show(out, &problems)?;
        write!(out, "Read {}", paths.join(", "))?;
        if loaded.is_valid() {
            let rules = counted(counts.extra_rules + counts.user_failures, "rule");
            write!(
                out,
                ": {rules} of yours in {}, policy {}",
                counted(policy.files().len(), "file"),
                policy.digest()
            )?;
        }
        match problems.is_empty() {
            true => writeln!(out, ". No problems.")?,
            false => writeln!(out, ". {}, {}.", counted(errors, "error"), counted(warnings, "warning"))?,
        }
        Ok(Status::wrong_if(is_wrong))
    }
}

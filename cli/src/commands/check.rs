//! `policy check`

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Result;
use policy_engine::{Loaded, Locations, Problem, check, one_line};
use serde_json::json;

use super::{Exit, Format};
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
    pub fn run(self, mut layers: Layers, out: &mut impl Write) -> Result<Exit> {
        if layers.rules.is_empty() && Path::new(LOCAL_FOLDER).is_dir() {
            layers.rules.push(LOCAL_FOLDER.into());
        }
        let locations = layers.existing()?.locations()?;
        let mut report = Report::on(&locations);
        // Having no rules is fine, but a gate that checked nothing must not pass.
        if self.deny_warnings {
            report.problems.extend(locations.lack_of_files(&report.loaded));
        }
        let is_wrong = report.errors() > 0 || (self.deny_warnings && report.warnings() > 0);
        match self.format {
            Format::Text => report.write_text(out)?,
            Format::Json => report.write_json(out, !is_wrong)?,
        }
        Ok(Exit::wrong_if(is_wrong))
    }
}

struct Report {
    paths: Vec<String>,
    loaded: Loaded,
    problems: Vec<Problem>,
}

impl Report {
    fn on(locations: &Locations) -> Self {
        let loaded = locations.load();
        Self {
            paths: locations
                .paths()
                .map(|path| one_line(&path.to_string_lossy()))
                .collect(),
            problems: check(&loaded),
            loaded,
        }
    }

    fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }

    fn warnings(&self) -> usize {
        self.problems.len() - self.errors()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        diagnostics::show(out, &self.problems)?;
        write!(out, "Read {}", self.paths.join(", "))?;
        if self.loaded.is_valid() {
            let policy = &self.loaded.policy;
            let counts = policy.counts();
            let rules = counted(counts.extra_rules + counts.user_failures, "rule");
            let files = counted(policy.files().len(), "file");
            write!(out, ": {rules} of yours in {files}, policy {}", policy.digest())?;
        }
        if self.problems.is_empty() {
            return writeln!(out, ". No problems.");
        }
        let errors = counted(self.errors(), "error");
        let warnings = counted(self.warnings(), "warning");
        writeln!(out, ". {errors}, {warnings}.")
    }

    fn write_json(&self, out: &mut impl Write, is_ok: bool) -> io::Result<()> {
        let policy = &self.loaded.policy;
        let digest = self.loaded.is_valid().then(|| policy.digest());
        let document = json!({
            "ok": is_ok,
            "policy": digest,
            "paths": self.paths,
            "files": policy.files(),
            "errors": self.errors(),
            "warnings": self.warnings(),
            "problems": self.problems,
        });
        json(out, &document)
    }
}

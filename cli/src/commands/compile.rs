//! `policy compile`

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use policy_engine::{Loaded, Locations, Patience, Problem, check, one_line};
use tempfile::TempPath;

use super::{Exit, Wrong};
use crate::{diagnostics, layers::Layers};

const HEADER: &str = "# Written by `policy compile`. Edit its sources, not this file.";

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let locations = layers.existing()?.locations()?;
        let loaded = locations.load();
        let problems = check(&loaded);
        diagnostics::warn_in_full(&problems);
        if problems.iter().any(Problem::is_error) {
            bail!(Wrong("the policy has errors, so nothing was written".into()));
        }

        let output = self.output.display().to_string();
        let cannot_write = || format!("cannot write {output}");
        let target = resolved(&self.output).with_context(cannot_write)?;
        let folder = target.parent().with_context(cannot_write)?;
        if is_among_sources(&target, folder, &locations, &loaded) {
            bail!("{output} would replace its own sources or be loaded with them; write it elsewhere");
        }

        let draft = write_draft(folder, &loaded.to_yaml()?).with_context(cannot_write)?;
        ensure_loads(&draft, locations)?;
        draft.persist(&target).with_context(cannot_write)?;

        writeln!(out, "Wrote policy {} to {}.", loaded.policy.digest(), one_line(&output))?;
        Ok(Exit::Success)
    }
}

/// Follows links if the file exists, so that it is replaced and a link to it is kept.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// Whether the target is one of the policy's files, or its folder is one of the policy's folders.
fn is_among_sources(target: &Path, folder: &Path, locations: &Locations, loaded: &Loaded) -> bool {
    let folder = fs::canonicalize(folder).ok();
    let named = locations.rules.iter().map(PathBuf::as_path);
    let found = loaded.policy.files().iter().map(Path::new);
    named
        .chain(found)
        .filter_map(|source| fs::canonicalize(source).ok())
        .any(|source| source == target || Some(&source) == folder.as_ref())
}

/// A dot-file, which a running plugin does not load, with the usual permissions and not a temporary file's.
fn write_draft(folder: &Path, yaml: &str) -> io::Result<TempPath> {
    let mut draft = tempfile::Builder::new()
        .prefix(".policy")
        .make_in(folder, |path| File::create_new(path))?;
    write!(draft, "{HEADER}\n{yaml}")?;
    draft.as_file().sync_all()?;
    // Closed, because a file that is open for writing does not load.
    Ok(draft.into_temp_path())
}

/// Files that are each within the limits may not be so together.
fn ensure_loads(draft: &Path, mut locations: Locations) -> Result<()> {
    locations.rules = vec![draft.into()];
    locations.last_good = None;
    locations.patience = Patience::OwnFiles;
    let loaded = locations.load();
    if let Some(problem) = loaded.problems.iter().find(|problem| problem.is_error()) {
        let message = format!("as one file the policy would not load: {}", problem.message);
        bail!(Wrong(message));
    }
    Ok(())
}

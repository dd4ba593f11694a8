//! `policy compile`

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use policy_engine::{Locations, Problem, check, one_line};

use super::{Status, Wrong};
use crate::{diagnostics, layers::Layers};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Status> {
        let locations = layers.existing()?.locations()?;
        let loaded = locations.load();
        let problems = check(&loaded);
        diagnostics::warn_of(&problems, true);
        if problems.iter().any(Problem::is_error) {
            bail!(Wrong("the policy has errors, so nothing was written".into()));
        }
        let cannot_write = || format!("cannot write {}", self.output.display());
        let target = fs::canonicalize(&self.output)
            .or_else(|_| std::path::absolute(&self.output))
            .with_context(cannot_write)?;
        let folder = target.parent().with_context(cannot_write)?;
        let is_target = |path: &Path| {
            fs::canonicalize(path)
                .is_ok_and(|path| path == target || fs::canonicalize(folder).is_ok_and(|folder| folder == path))
        };
        if locations
            .rules
            .iter()
            .map(PathBuf::as_path)
            .chain(loaded.policy.files().iter().map(Path::new))
            .any(is_target)
        {
            bail!(
                "{} would replace its own sources or be loaded with them; write it elsewhere",
                self.output.display()
            );
        }

        // A dot-file, which a running plugin does not load, with the usual permissions and not a temporary file's.
        let mut draft = tempfile::Builder::new()
            .prefix(".policy")
            .make_in(folder, |path| File::create_new(path))
            .with_context(cannot_write)?;
        write!(
            draft,
            "# Written by `policy compile`. Edit its sources, not this file.\n{}",
            loaded.to_yaml()?
        )
        .with_context(cannot_write)?;
        draft.as_file().sync_all().with_context(cannot_write)?;
        // Files that are each within the limits may not be so together.
        if let Some(problem) = (Locations {
            rules: vec![draft.path().into()],
            ..locations
        })
        .load()
        .problems
        .first()
        {
            bail!(Wrong(format!(
                "as one file the policy would not load: {}",
                problem.message
            )));
        }
        draft.persist(&target).with_context(cannot_write)?;
        writeln!(
            out,
            "Wrote policy {} to {}.",
            loaded.policy.digest(),
            one_line(&self.output.to_string_lossy())
        )?;
        Ok(Status::Success)
    }
}

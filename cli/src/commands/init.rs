//! `policy init`

use std::{
    fs,
    io::{ErrorKind, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use policy_engine::{one_line, schema};

use super::Status;
use crate::layers::{Layers, home};

const SCHEMA_FILE: &str = "policy.schema.json";
const STARTERS: [(&str, &str); 3] = [
    ("exits.yml", include_str!("../../../rules/exits.yml")),
    ("failures.yml", include_str!("../../../rules/failures.yml")),
    ("settings.yml", include_str!("../../../rules/settings.yml")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder [default: --rules, or else $DSH_HOME/policy/rules]
    folder: Option<PathBuf>,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Status> {
        let folder = self
            .folder
            .or_else(|| layers.rules.first().cloned())
            .map_or_else(|| home().map(|home| home.rules()), Ok)?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let starters = STARTERS.map(|(name, text)| (name, text.replace("../schema/", "./")));
        for (name, text) in starters.into_iter().chain([(SCHEMA_FILE, format!("{:#}\n", schema()))]) {
            let path = folder.join(name);
            let done = match fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Ok(()) => "wrote",
                Err(error) if error.kind() == ErrorKind::AlreadyExists => "kept ",
                Err(error) => return Err(error).with_context(|| format!("cannot write {}", path.display())),
            };
            writeln!(out, "{done} {}", one_line(&path.to_string_lossy()))?;
        }
        Ok(Status::Success)
    }
}

//! `policy init`

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use policy_engine::{one_line, schema};

use super::Exit;
use crate::layers::{Layers, policy_home};

const SCHEMA_FILE: &str = "policy.schema.json";
const STARTERS: [(&str, &str); 3] = [
    ("exits.yml", include_str!("../../../rules/exits.yml")),
    ("failures.yml", include_str!("../../../rules/failures.yml")),
    ("settings.yml", include_str!("../../../rules/settings.yml")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder [default: --rules, or else $POLICY_HOME/rules]
    folder: Option<PathBuf>,
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let folder = match self.folder.as_ref().or(layers.rules.first()) {
            Some(named) => named.clone(),
            None => policy_home()?.rules(),
        };
        fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for (name, text) in STARTERS {
            // In the repository the schema has a folder of its own. Here it lies beside the starters.
            let text = text.replace("../schema/", "./");
            write_if_absent(&folder.join(name), &text, out)?;
        }
        write_if_absent(&folder.join(SCHEMA_FILE), &format!("{:#}\n", schema()), out)?;
        Ok(Exit::Success)
    }
}

fn write_if_absent(path: &Path, text: &str, out: &mut impl Write) -> Result<()> {
    let written = fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    let verb = match written {
        Ok(()) => "wrote",
        Err(error) if error.kind() == ErrorKind::AlreadyExists => "kept",
        Err(error) => return Err(error).with_context(|| format!("cannot write {}", path.display())),
    };
    writeln!(out, "{verb:5} {}", one_line(&path.to_string_lossy()))?;
    Ok(())
}

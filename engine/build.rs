//! Embeds `rules/builtin/*.yml`, each with its JSON form, so that start-up parses no YAML.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../rules/builtin");
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut paths = fs::read_dir(&folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yml"));
    paths.sort();

    let mut table = String::from("&[");
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = fs::read_to_string(&path)?.replace("\r\n", "\n");
        let mut yaml: serde_yaml::Value = serde_yaml::from_str(&text).map_err(|error| format!("{name}: {error}"))?;
        // One pass leaves the merge keys of what it merged in.
        while serde_json::to_string(&yaml)?.contains("\"<<\":") {
            yaml.apply_merge()?;
        }
        write!(
            table,
            "({:?}, {text:?}, {:?}),",
            format!("builtin/{name}"),
            serde_json::to_string(&yaml)?
        )?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("builtin.rs"), table + "]")?;
    Ok(())
}

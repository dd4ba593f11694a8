//! Embeds `rules/builtin/*.yml`, each with its JSON form, so that start-up parses no YAML.

#[path = "src/policy/layer/to_json.rs"]
mod to_json;

use std::{
    env,
    error::Error,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../rules/builtin");
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut entries = String::new();
    for path in yaml_files(&folder)? {
        let name = format!("builtin/{}", path.file_name().unwrap_or_default().display());
        let yaml = fs::read_to_string(&path)?.replace("\r\n", "\n");
        let json = to_json::convert(&yaml).map_err(|error| format!("{name}: {error}"))?;
        let json = json.to_string();
        writeln!(
            entries,
            "EmbeddedFile {{ name: {name:?}, yaml: {yaml:?}, json: {json:?} }},"
        )?;
    }
    let output = Path::new(&env::var("OUT_DIR")?).join("builtin.rs");
    fs::write(output, format!("&[{entries}]"))?;
    Ok(())
}

fn yaml_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yml") {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

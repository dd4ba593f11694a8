//! Embeds `rules/builtin/*.yml`, each with its JSON form, and the needles of their regexes. Start-up then parses neither.

#[path = "src/policy/layer/to_json.rs"]
mod to_json;

#[path = "src/policy/matcher/needles.rs"]
#[allow(dead_code, reason = "searching for needles is the library's part")]
mod needles;
#[path = "src/policy/matcher/syntax.rs"]
mod syntax;

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
};

use serde_json::Value;

/// The keys whose regexes are searched as sets.
const KEYS_OF_SETS: [&str; 5] = ["failures", "tools", "successes", "noise", "redact"];
/// The keys below those that hold none.
const KEYS_OF_TEXT: [&str; 5] = ["id", "category", "commands", "advice", "examples"];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../rules/builtin");
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut entries = String::new();
    let mut regexes = BTreeSet::new();
    for path in yaml_files(&folder)? {
        let name = format!("builtin/{}", path.file_name().unwrap_or_default().display());
        let yaml = fs::read_to_string(&path)?.replace("\r\n", "\n");
        let json = to_json::convert(&yaml).map_err(|error| format!("{name}: {error}"))?;
        for list in KEYS_OF_SETS.iter().filter_map(|key| json.get(key)) {
            gather_regexes(list, &mut regexes);
        }
        let json = json.to_string();
        writeln!(
            entries,
            "EmbeddedFile {{ name: {name:?}, yaml: {yaml:?}, json: {json:?} }},"
        )?;
    }
    let output = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(output.join("builtin.rs"), format!("&[{entries}]"))?;
    fs::write(output.join("needles.rs"), table_of_needles(&regexes)?)?;
    Ok(())
}

/// A text that is no regex only costs a row of the table.
fn gather_regexes(value: &Value, regexes: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => {
            regexes.insert(text.clone());
        }
        Value::Array(items) => items.iter().for_each(|item| gather_regexes(item, regexes)),
        Value::Object(entries) => {
            for (_, item) in entries.iter().filter(|(key, _)| !KEYS_OF_TEXT.contains(&key.as_str())) {
                gather_regexes(item, regexes);
            }
        }
        _ => {}
    }
}

fn table_of_needles(regexes: &BTreeSet<String>) -> Result<String, std::fmt::Error> {
    let mut rows = String::new();
    for regex in regexes {
        let Some(found) = syntax::parse(regex, false).ok().and_then(|hir| needles::needles(&hir)) else {
            continue;
        };
        write!(rows, "({regex:?}, &[")?;
        for needle in found {
            write!(rows, "(b\"{}\", {}),", needle.text.escape_ascii(), needle.any_case)?;
        }
        writeln!(rows, "]),")?;
    }
    Ok(format!("&[{rows}]"))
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

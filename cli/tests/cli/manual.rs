//! Holds the manual to the product. `UPDATE_GENERATED=1 cargo test -p policy-cli manual` rewrites what is generated.

use std::{fmt::Write, fs, path::Path};

use policy_engine::{Code, Locations, Severity};
use serde_json::Value;

use crate::support::{POLICY, Ran, User, repository};

const MARK: &str = "<!-- Generated from here on; see cli/tests/cli/manual.rs. -->\n";

fn read(name: &str) -> String {
    fs::read_to_string(repository().join(name)).unwrap()
}

/// `generated` is the whole file, or in a page all that follows the mark.
fn assert_current(name: &str, generated: &str) {
    let committed = read(name);
    let wanted = committed
        .split_once(MARK)
        .map_or(generated.into(), |(written, _)| format!("{written}{MARK}{generated}"));
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        return fs::write(repository().join(name), wanted).unwrap();
    }
    assert!(
        committed == wanted,
        "{name} is stale; run `UPDATE_GENERATED=1 cargo test -p policy-cli manual`"
    );
}

fn row(cells: &[&str]) -> String {
    format!(
        "| {} |\n",
        cells
            .iter()
            .map(|cell| cell.replace('|', "\\|"))
            .collect::<Vec<_>>()
            .join(" | ")
    )
}

fn heading(title: &str, columns: &[&str]) -> String {
    format!("\n## {title}\n\n{}{}|\n", row(columns), "|---".repeat(columns.len()))
}

fn code_list(items: &[String], separator: &str) -> String {
    items
        .iter()
        .map(|item| format!("`{item}`"))
        .collect::<Vec<_>>()
        .join(separator)
}

#[test]
fn the_schema_is_current_and_describes_every_field() {
    fn assert_described(schema: &Value) {
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            assert!(field["description"].is_string(), "{key}");
            [field, &field["items"]].into_iter().for_each(assert_described);
        }
    }
    let printed = User::new().policy(&["schema"]);
    assert_described(&printed.json());
    assert_current("schema/policy.schema.json", &printed.out);
}

#[test]
fn the_reference_is_current() {
    let (schema, defaults) = (
        policy_engine::schema(),
        &User::new().policy(&["list", "--format", "json"]).json()["settings"],
    );
    let fields = |pointer: &str| schema.pointer(pointer).unwrap()["properties"].as_object().unwrap();
    let mut page = heading("Top-level keys", &["Key", "Default", "Meaning"]);
    for (key, field) in fields("") {
        let default = defaults
            .get(key)
            .map(|value| format!("`{}`", value.to_string().replace('"', "")))
            .unwrap_or_default();
        page += &row(&[&format!("`{key}`"), &default, field["description"].as_str().unwrap()]);
    }
    let lists = [
        ("`extraRules` and `benignExits`", "extraRules/items"),
        ("`failures`", "failures/items"),
        ("`tools`", "tools/items"),
        ("`programs`", "programs/items"),
        ("`lore`", "lore/items"),
        ("`cures`", "cures/items"),
        ("`standIns`", "standIns/items"),
        ("`reasons`", "extraRules/items/properties/reasons/items"),
        ("`input`", "programs/items/properties/input"),
        ("`wraps`", "programs/items/properties/wraps"),
        ("`launcher`", "programs/items/properties/launcher"),
    ];
    for (title, pointer) in lists {
        page += &heading(&format!("Keys of {title}"), &["Key", "Meaning"]);
        for (key, field) in fields(&format!("/properties/{pointer}")) {
            page += &row(&[&format!("`{key}`"), field["description"].as_str().unwrap()]);
        }
    }
    assert_current("docs/policy-reference.md", &page);
}

#[test]
fn the_builtin_table_is_current() {
    let policy = Locations::default().load().policy;
    let mut page = heading(
        "Statuses that are answers",
        &["Id", "Command", "With", "Status", "Meaning", "Source"],
    );
    for rule in policy.answers().map(|answer| &answer.rule) {
        let mut flags = code_list(&rule.flags, " or ");
        if !rule.and_flags.is_empty() {
            write!(flags, ", and {}", code_list(&rule.and_flags, " or ")).unwrap();
        }
        let statuses = rule.exit_codes.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
        page += &row(&[
            &format!("`{}`", rule.id()),
            &format!("`{}`", rule.command),
            &flags,
            &statuses,
            &rule.reason,
            rule.source.as_deref().unwrap(),
        ]);
    }
    page += &heading("Failure patterns", &["Id", "Kind", "Advice"]);
    for rule in policy.failures().map(|failure| &failure.rule) {
        page += &row(&[&format!("`{}`", rule.id()), rule.kind.name(), &rule.advice.en]);
    }
    page += &heading("Tools", &["Id", "Commands", "Files its findings as"]);
    for tool in policy.tools().map(|tool| &tool.facts) {
        let commands = code_list(&tool.commands, ", ");
        page += &row(&[&format!("`{}`", tool.id), &commands, &format!("`{}`", tool.category)]);
    }
    page += &heading("Failures with no general pattern", &["Id", "Kind", "Advice"]);
    for filing in policy.filings() {
        page += &row(&[&format!("`{}`", filing.id()), filing.kind.name(), &filing.advice.en]);
    }
    assert_current("docs/builtin-rules.md", &page);
}

#[test]
fn every_lint_code_is_documented() {
    let page = read("docs/lints.md");
    for code in Code::ALL {
        let level = match code.severity() {
            Severity::Invalid => "invalid",
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        assert!(
            page.contains(&format!("| `{}` | {level} |", code.name())),
            "{}",
            code.name()
        );
    }
}

/// In each page, a `yaml` block that starts with `# NAME.yml` is saved as that file and must be clean. Then each
/// command of a `console` block is run, and must print the lines below it. `…` stands for any text.
#[test]
fn the_examples_do_what_the_pages_say() {
    let docs = fs::read_dir(repository().join("docs"))
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    let pages = docs.chain(["README.md", "README.zh.md"].map(|name| repository().join(name)));
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let user = User::new();
        for (language, body) in fs::read_to_string(&page)
            .unwrap()
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            let file = body
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| name.ends_with(".yml") && !name.contains("cordis"));
            if let ("yaml", Some(name)) = (language, file) {
                user.write(name, body);
                user.policy(&["check", "--deny-warnings", "--rules", name])
                    .gives(0, &[]);
            }
            for example in format!("\n{body}")
                .split("\n$ ")
                .skip(1)
                .filter(|_| language == "console")
            {
                assert_example(&user, example, &page);
                commands += 1;
            }
        }
    }
    assert!(commands > 15);
}

fn assert_example(user: &User, example: &str, page: &Path) {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let path = format!(
        "{}:{}",
        Path::new(POLICY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let printed = Ran::of(
        user.command("bash")
            .env("PATH", path)
            .args(["-c", &format!("exec 2>&1; {command}")]),
    )
    .out;
    let mut rest = printed.trim_end();
    for (at, piece) in shown.trim_end().split('…').enumerate() {
        let found = rest
            .split_once(piece.trim_matches('\n'))
            .filter(|(before, _)| at > 0 || before.is_empty());
        rest = found
            .unwrap_or_else(|| panic!("{}: `{command}` printed\n{printed}\nand not\n{shown}", page.display()))
            .1;
    }
    assert!(
        rest.is_empty() || shown.trim_end().ends_with('…'),
        "{}: `{command}` also printed\n{rest}",
        page.display()
    );
}

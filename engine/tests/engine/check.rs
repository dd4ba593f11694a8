//! Loading files, and what is said about them.

use std::path::Path;

use policy_engine::{Code, Conventions, HostKey, Locations, Lookalike, TopLayer, check};

use crate::support::{builtin, load};

const RULE: &str = "extraRules:\n  - command: acme\n    exitCodes: [3]\n    reason: 已存在\n";

/// A file, and its one problem: the code, the underlined text, and words of the message or help.
#[rustfmt::skip]
const PROBLEMS: &[(&str, Code, &str, &str)] = &[
    ("extraRules:\n\t- command: a\n", Code::Syntax, "\t- command: a", "tab"),
    ("extraRules:\n\u{a0}\u{a0}- command: a\n", Code::Syntax, "\u{a0}\u{a0}- command: a", "no-break"),
    ("record:\u{a0}false\n", Code::Syntax, "record:\u{a0}false", "no-break"),
    ("record：false\n", Code::Syntax, "record：false", "full-width colon"),
    ("```yaml\nrecord: false\n```\n", Code::Syntax, "```yaml", "Markdown"),
    ("excludeTools:\n  - *_write\n", Code::Syntax, "*", "quotes"),
    ("redact: [\"\\d+\"]\n", Code::Syntax, "\"", "single quotes"),
    ("extraRules:\n  - command: [\n    exitCodes: [1]\n    reason: x\n", Code::Syntax, "[", "quote it"),
    ("record: true\n---\nbriefing: true\n", Code::Syntax, "", "second YAML document"),
    ("- command: acme\n", Code::WrongType, "", "under a key"),
    ("patterns: ['a:\x1b[31mno']\n", Code::Encoding, "", "control character"),
    ("record: true\nrecord: false\n", Code::DuplicateKey, "record", "twice"),
    ("# 注释 ✓\nretryGuardTreshold: 3\n", Code::UnknownKey, "retryGuardTreshold", "`retryGuardThreshold`"),
    ("extraRules:\n  - {command: a, exitcodes: [3], reason: x}\n", Code::UnknownKey, "exitcodes", "`exitCodes`"),
    ("Record: true\n", Code::UnknownKey, "Record", "`record`"),
    ("a/b~: 1\n", Code::UnknownKey, "a/b~", "lists the keys"),
    ("benignExits: []\n", Code::MisplacedKey, "benignExits", "built-in"),
    ("programs: [{names: [make], loud: true}]\n", Code::MisplacedKey, "programs", "built-in"),
    ("extraRules:\n  - command: a\n    exitCodes: [3]\n", Code::MissingKey, "command", "`reason`"),
    ("record: no\n", Code::WrongType, "no", "`true` or `false`"),
    ("patterns:\n  - build: BUILD FAILED\n", Code::WrongType, "build", "quotes"),
    ("extraRules: [{command: a, exitCodes: 3, reason: x}]", Code::WrongType, "3", "brackets"),
    ("extraRules: [{command: a, exitCodes: [300], reason: x}]", Code::BadValue, "300", "255"),
    ("maxBuckets: 0\n", Code::BadValue, "0", "least is 1"),
    ("scope: Proven\n", Code::BadValue, "Proven", "proven, simple"),
    ("patterns: [BUILD FAILED]\n", Code::BadValue, "BUILD FAILED", "category:regex"),
    ("patterns: ['a:(oops']\n", Code::BadRegex, "'a:(oops'", "unclosed group"),
    ("failures: [{category: a, regex: 'x(?!y)'}]\n", Code::BadRegex, "'x(?!y)'", "lookaround"),
    ("excludeTools: ['mcp_[']\n", Code::BadGlob, "'mcp_['", "closed"),
    ("redact: ['(\\w{100}){100}']\n", Code::Limit, "'(\\w{100}){100}'", "too large"),
    ("extraRules: [{command: git, exitCodes: [1], reason: x}]", Code::Shadowing, "git", "shadows"),
    ("extraRules: [{command: cd, exitCodes: [1], reason: x}]", Code::Shadowing, "cd", "shadows"),
    ("extraRules: [{command: a, exitCodes: [1], reason: x, stderr: '(?i)not found'}]", Code::Weakening, "'(?i)not found'", "stays a failure"),
    ("extraRules: [{command: a, exitCodes: [3], reason: x, examples: {match: [b]}}]", Code::FailedExample, "b", "misses"),
    ("extraRules: [{command: a, exitCodes: [3], reason: x, examples: {noMatch: [a -v]}}]", Code::FailedExample, "a -v", "should not"),
    ("failures: [{category: a, regex: Oops, examples: {match: [oops]}}]", Code::FailedExample, "oops", "misses"),
    ("patterns: ['a:OOPS', 'b:OOPS']\n", Code::DuplicateRule, "'b:OOPS'", "tried first"),
    ("extraRules: [{command: a, exitCodes: [3, 4], reason: x}, {command: a, exitCodes: [4, 3], reason: y}]", Code::DuplicateRule, "", "earlier rule"),
    ("patterns: ['a:oops|']\n", Code::MatchesEverything, "'a:oops|'", "any output"),
    ("patterns: ['a:.+']\n", Code::MatchesEverything, "'a:.+'", "any output"),
    ("patterns: ['a:costs $5']\n", Code::NeverMatches, "'a:costs $5'", "no text"),
    ("extraRules: [{command: a, exitCodes: [3, 127], reason: x}]", Code::NeverMatches, "127", "never an answer"),
    ("extraRules: [{command: a | b, exitCodes: [3], reason: x}]", Code::NeverMatches, "a | b", "not a shell line"),
    ("failures: [{category: a, regex: oops, subject: '${x}'}]", Code::UnknownGroup, "'${x}'", "no group"),
    ("patterns: [\"a:\\boops\\b\"]\n", Code::OddCharacter, "\"a:\\boops\\b\"", "backspace"),
    ("failures:\n  - category: a\n    regex: oops #1\n", Code::CutByComment, "oops", "comment"),
];

#[test]
fn each_problem_has_its_place_and_its_fix() {
    let mut wrong = Vec::new();
    for &(yaml, code, underlined, words) in PROBLEMS {
        let problems = check(&load(&[("a.yml", yaml.as_bytes())]));
        let said: Vec<_> = problems
            .iter()
            .map(|problem| {
                (
                    problem.code,
                    problem.place.text(),
                    format!("{} {}", problem.message, problem.help),
                )
            })
            .collect();
        if !matches!(&said[..], [(found, text, said)] if *found == code && (*text == underlined || underlined.is_empty()) && said.contains(words))
        {
            wrong.push(format!("{yaml:?}: {said:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn one_run_reports_every_problem() {
    let first = "recrod: true\r\nscope: all\r\nextraRules:\r\n  - {command: 1, exitCodes: [3], reason: 中}\r\n  - {command: rg, exitCodes: [2], reason: x}\r\nbriefing: true\r\n";
    let problems = check(&load(&[
        ("a.yml", first.as_bytes()),
        ("b.yml", b"briefing: false\npatterns: ['a:(']\n"),
        ("c.yml", b"["),
    ]));
    let found: Vec<_> = problems
        .iter()
        .map(|problem| (problem.code.name(), problem.place.line_and_column().0))
        .collect();
    let wanted = [
        ("unknown-key", 1),
        ("bad-value", 2),
        ("wrong-type", 4),
        ("shadowing", 5),
        ("conflicting-setting", 1),
        ("bad-regex", 2),
        ("yaml-syntax", 1),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn shadowing_drops_one_rule_and_shows_both() {
    let shadowing = [
        "grep",
        "/usr/bin/grep",
        "git",
        "git diff",
        "git diff --stat",
        "git --no-pager diff",
        "comm",
        "env",
        "bash",
        "zsh",
        "xargs wc",
    ];
    for (command, shadows) in shadowing
        .map(|command| (command, true))
        .into_iter()
        .chain([("git lfs", false), ("make", false)])
    {
        let yaml = format!("{RULE}  - {{command: {command}, exitCodes: [2], reason: x}}");
        let loaded = load(&[("a.yml", yaml.as_bytes())]);
        assert!(loaded.is_valid());
        assert_eq!(
            loaded.policy.counts().extra_rules,
            if shadows { 1 } else { 2 },
            "{command}"
        );
        let related: Vec<_> = loaded
            .problems
            .iter()
            .map(|problem| problem.related.as_ref().unwrap().0.to_string())
            .collect();
        assert_eq!(
            related.iter().filter(|place| place.starts_with("builtin/")).count(),
            usize::from(shadows),
            "{command}"
        );
    }
}

#[test]
fn files_as_people_save_them_give_one_policy() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{RULE}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let indented = RULE.lines().map(|line| format!("  {line}\n")).collect::<String>();
    let variants: [(&str, Vec<u8>); 8] = [
        ("a.yml", format!("\u{feff}{RULE}record: true").into()),
        ("A.YML", RULE.replace('\n', "\r\n").into()),
        ("a.yaml", RULE.replace('\n', "\r").into()),
        ("a.yml", utf16(u16::to_le_bytes)),
        ("a.yml", utf16(u16::to_be_bytes)),
        ("a.yml", format!("---\n\n{RULE}\npatterns:\n---\n").into()),
        ("a.yml", indented.into()),
        (
            "a.yml",
            "extraRules: [{<<: {<<: &a {exitCodes: [3.0]}, reason: 已存在}, command: acme}]".into(),
        ),
    ];
    let clean = load(&[("a.yml", RULE.as_bytes())]).policy.digest();
    assert_ne!(clean, builtin().digest());
    for (name, bytes) in variants {
        let others: [(&str, &[u8]); 4] = [
            ("empty.yml", b""),
            ("notes.yml", b"# nothing\n"),
            (".a.yml", b"["),
            ("a.yml~", b"["),
        ];
        let loaded = load(&[&[(name, &bytes[..])], &others[..]].concat());
        assert_eq!(
            (loaded.policy.digest(), check(&loaded).len()),
            (clean, 0),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    let gbk = load(&[("a.yml", b"record: true\n# \xd6\xd0\xce\xc4\n")]);
    assert_eq!(
        (gbk.problems[0].code, gbk.problems[0].place.line_and_column().0),
        (Code::Encoding, 2)
    );
}

#[test]
fn layers_add_up_and_the_later_scalar_wins() {
    let loaded = load(&[
        ("B.yml", b"maxBuckets: 2\nexcludeTools: [b]"),
        ("a.yml", b"maxBuckets: 1\nexcludeTools: [a]"),
    ]);
    assert_eq!(
        (loaded.policy.settings().max_buckets, loaded.policy.exclude_tools()),
        (2, &["a".into(), "b".into()][..])
    );
}

#[test]
fn a_host_adds_a_top_layer_and_its_own_words() {
    const HOST: Conventions = Conventions {
        heading: Some("acme"),
        host_keys: &[HostKey {
            name: "store",
            if_misplaced: "tell Acme",
            if_wrong_type: "give a path",
        }],
        lookalikes: &[Lookalike {
            matches: |file| file.get("widgets").is_some(),
            message: "this is Acme's file",
            help: "use another",
        }],
    };
    let folder = tempfile::TempDir::new().unwrap();
    let load = |conventions, file: &str, top: &str| {
        std::fs::write(folder.path().join("a.yml"), file).unwrap();
        let top = TopLayer {
            name: "Acme's settings".into(),
            text: top.into(),
        };
        let locations = Locations {
            rules: vec![folder.path().into()],
            top: Some(top),
            conventions,
            ..Locations::default()
        };
        locations.load()
    };

    let loaded = load(HOST, "acme: {maxBuckets: 1, stuckThreshold: 9}", "maxBuckets: 2");
    let settings = loaded.policy.settings();
    assert_eq!((settings.max_buckets, settings.stuck_threshold), (2, 9));
    assert_eq!(loaded.policy.files()[1], "Acme's settings");

    let cases = [
        ("store: x", "", Code::MisplacedKey, "tell Acme"),
        ("", "store: 1", Code::WrongType, "give a path"),
        ("widgets: 1", "", Code::WrongType, "use another"),
    ];
    for (file, top, code, help) in cases {
        let problems = load(HOST, file, top).problems;
        let said: Vec<_> = problems.iter().map(|problem| (problem.code, &*problem.help)).collect();
        assert_eq!(said, [(code, help)]);
        assert_eq!(
            load(Conventions::default(), file, top).problems[0].code,
            Code::UnknownKey
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let bomb = (1..30).fold("a0: &a0 [x]\n".to_owned(), |yaml, n| {
        format!("{yaml}a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)
    });
    let files = [
        "#".repeat(5 << 20),
        format!("a: {}", "[".repeat(100_000)),
        bomb,
        "a: &a [*a]".into(),
        format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(5000)),
        format!("excludeTools: [{}]", "a,".repeat(20_001)),
        format!("extraRules: [{}]", "{},".repeat(20_001)),
        format!("redact: [{}]", r"'\w{99}',".repeat(100)),
    ];
    for yaml in files {
        let codes: Vec<_> = load(&[("a.yml", yaml.as_bytes())])
            .problems
            .iter()
            .map(|problem| problem.code)
            .collect();
        assert_eq!(codes, [Code::Limit], "{}", yaml.chars().take(30).collect::<String>());
    }
}

#[test]
fn the_files_together_are_bounded_too() {
    let comment = "#".repeat(3 << 20);
    let aliases = format!("a: &a [{}]\nb: [{}]", "x,".repeat(500), "*a,".repeat(600));
    for (count, text, words) in [
        (1001, "", "more files than the limit of 1000"),
        (3, &comment, "together past the limit of 8 MiB"),
        (50, &aliases, "all aliases expanded"),
    ] {
        let names: Vec<_> = (0..count).map(|number| format!("{number}.yml")).collect();
        let files: Vec<_> = names.iter().map(|name| (name.as_str(), text.as_bytes())).collect();
        let mut problems = load(&files).problems;
        problems.retain(|problem| problem.code == Code::Limit);
        assert_eq!(problems.len(), 1, "{words}");
        assert!(problems[0].message.contains(words), "{}", problems[0]);
    }
}

#[test]
fn problems_are_bounded_and_each_broken_file_still_has_one() {
    let many = format!("extraRules: [{}]", "{},".repeat(4000));
    let problems = load(&[("a.yml", many.as_bytes()), ("b.yml", many.as_bytes())]).problems;
    assert_eq!(problems.len(), 10_001);
    assert!(problems[10_000].place.source.name().ends_with("b.yml"));
}

#[test]
fn what_looks_like_rules_and_is_not_read_is_named() {
    let cases = [
        ("team.yml.txt", RULE, true),
        ("Team.YAML.json", "", true),
        ("team.yml (1)", RULE, true),
        ("team.ymal", RULE, true),
        ("team", RULE, true),
        ("rules.json", r#"{"extraRules": []}"#, true),
        ("rules.toml", "[[extraRules]]", true),
        ("team/a.yml", RULE, true),
        ("teams/web/a.yaml", RULE, true),
        ("builtin/mine.yml", RULE, true),
        ("builtin/defaults.yml", RULE, false),
        ("also-read/a.yml", RULE, false),
        ("team.yml.bak", RULE, false),
        ("team.yml.off", RULE, false),
        ("team.yml.2817", RULE, false),
        ("team.yml~", RULE, false),
        (".team.yml.swp", RULE, false),
        ("#team.yml#", RULE, false),
        ("..data/a.yml", RULE, false),
        ("old/a.yml", RULE, false),
        ("README.md", RULE, false),
        ("package.json", r#"{"name": "rules"}"#, false),
        ("policy.schema.json", r#"{"extraRules": {}}"#, false),
    ];
    for (name, text, is_named) in cases {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        let locations = Locations {
            rules: vec![folder.path().into(), folder.path().join("also-read")],
            rules_are_optional: true,
            ..Locations::default()
        };
        let problems = locations.load().problems;
        let found: Vec<_> = problems
            .iter()
            .map(|it| (it.code, Path::new(it.place.source.name())))
            .collect();
        let wanted = is_named.then_some((Code::NotRead, path.as_path()));
        assert_eq!(found, wanted.as_slice(), "{name}");
    }
}

#[test]
fn the_shipped_rules_are_clean_and_embedded_whole() {
    let rules = Path::new(env!("CARGO_MANIFEST_DIR")).join("../rules");
    let loaded = Locations {
        builtin: Some(rules.join("builtin")),
        rules: vec![rules],
        ..Locations::default()
    }
    .load();
    assert_eq!(
        check(&loaded).iter().map(ToString::to_string).collect::<Vec<_>>(),
        [""; 0]
    );
    assert_eq!(loaded.policy.digest(), builtin().digest());
    for answer in loaded.policy.answers() {
        let examples = &answer.rule.examples;
        assert!(
            answer.rule.source.is_some() && examples.matching.len() + examples.no_match.len() > 0,
            "{}",
            answer.rule.command
        );
    }
    for rule in loaded.policy.failures().map(|failure| &failure.rule) {
        assert!(
            !rule.examples.matching.is_empty() && !rule.advice.en.is_empty() && !rule.advice.zh.is_empty(),
            "{}",
            rule.category
        );
    }
}

//! The ledger keeps a call's shape and none of its values, and its previews show what failed.

use policy_engine::{Bucket, Event, Filter, Format, Ledger};
use serde_json::json;

use crate::support::{builtin, event, settled};

fn bucket_of(event: Event) -> Bucket {
    let (policy, mut ledger) = (builtin(), Ledger::in_memory());
    settled(&policy, &mut ledger, event);
    ledger.buckets(&policy, &Filter::default(), None).unwrap().remove(0)
}

fn shape(line: &str) -> String {
    bucket_of(Event::bash(line, 3, "", "it went badly")).args
}

#[test]
fn what_is_known_to_be_harmless_is_kept() {
    for line in [
        "cd web && npm run -s lint 2>&1 | tail -n 20",
        "uv run --frozen python -m pytest -x tests/test_cart.py::test_total shop",
        "git -C api diff --stat -- src/main.rs",
        "python3 tools/migrate.py --dry-run",
        "cat docs/Überblick.md 'My Notes.txt' > /tmp/all.md",
        "timeout 30 make -j8 release-notes",
        "find . -name *.py -exec wc -l {} +",
        "if test -d build; then rm -rf build; fi; ./configure &",
        "curl -sSL http://localhost:3000",
    ] {
        assert_eq!(shape(line), line);
    }
}

#[test]
fn all_else_is_a_gap() {
    #[rustfmt::skip]
    let cases = [
        ("DB_URL=postgres://a:b@c/d ./migrate --to 2031", "DB_URL=… ./migrate --to …"),
        ("echo hunter | docker login -u bob --password-stdin", "echo … | docker login -u … --password-stdin"),
        ("curl https://bob:pw@api.example/bot123/getMe?k=v", "curl https://…@api.example/…"),
        ("psql postgres://app:pa/ss@db/shop", "psql postgres://…"),
        ("mysql -u bob -phunter shop", "mysql -u … -p… …"),
        ("mvn -Ddb.url=jdbc verify", "mvn -Ddb… verify"),
        ("cargo login hunter", "cargo login …"),
        ("kubectl --as hunter get pods", "kubectl --as … get pods"),
        ("grep -rn hunter src", "grep -rn … src"),
        ("python3 x.py docs/a.md", "python3 x.py …"),
        ("pytest t.py::test_in[hunter]", "pytest t.py::test_in…"),
        ("cat > c.yml <<'END'\npwd: hunter\nEND", "cat > c.yml << …"),
        ("bash -c 'deploy hunter'", "bash -c (deploy …)"),
        ("deploy -H \"X: $(printf hunter | base64)\" $TOKEN", "deploy -H $(printf … | base64) $TOKEN"),
        ("PIN= hunter ./deploy", "PIN= … …"),
        ("deploy 'hunter", "deploy …"),
    ];
    for (line, expected) in cases {
        assert_eq!(shape(line), expected, "{line}");
    }
}

#[test]
fn of_another_tool_the_keys_and_a_path_are_kept() {
    let arguments = json!({ "file_path": "src/a.rs", "text": "hunter", "pin": 4711, "url": "https://a.example/k" });
    let bucket = bucket_of(event(
        json!({ "tool": "fill", "arguments": arguments, "error": { "message": "no hunter" } }),
    ));
    let kept: serde_json::Value = serde_json::from_str(&bucket.args).unwrap();
    assert_eq!(
        kept,
        json!({ "file_path": "src/a.rs", "text": "…", "pin": "…", "url": "https://a.example/…" })
    );
    assert_eq!(bucket.detail, "no [redacted]");
}

#[test]
fn what_is_missing_keeps_its_name_unless_it_is_marked() {
    let signature = |line, stderr| bucket_of(Event::bash(line, 1, "", stderr)).signature;
    let missing = "report: tulips: No such file or directory";
    assert_eq!(signature("report --from tulips", missing), "bash:file-not-found:tulips");
    assert_eq!(
        signature("report --password tulips", missing),
        "bash:file-not-found:[redacted]"
    );
    assert_eq!(
        signature(
            "pip install shoplib==9.0",
            "ERROR: No matching distribution found for shoplib==9.0"
        ),
        "bash:package-not-found:shoplib"
    );
}

#[test]
fn a_preview_shows_the_part_of_a_long_line_that_failed() {
    let line = format!("{}./gen.sh --all && ls", "mkdir -p build/out && ".repeat(12));
    assert_eq!(shape(&line), "… ./gen.sh --all && ls");

    let stderr = format!(
        "{} cat: conf/a.yml: No such file or directory",
        "step done;".repeat(200)
    );
    let detail = bucket_of(Event::bash("./x", 1, "", stderr)).detail;
    assert!(
        detail.starts_with('…') && detail.ends_with("conf/a.yml: No such file or directory"),
        "{detail}"
    );
}

#[test]
fn a_preview_shows_a_tracebacks_innermost_frame() {
    let outer = "  File \"main.py\", line 3, in <module>\n    run()\n".repeat(30);
    let inner = "  File \"shop/cart.py\", line 9, in total\n    return rows[key]\n           ~~~~^^^^^\n";
    let stderr = format!("Traceback (most recent call last):\n{outer}{inner}KeyError: 'net'\n");
    assert_eq!(
        bucket_of(Event::bash("python3 main.py", 1, "", stderr)).detail,
        "File \"shop/cart.py\", line 9, in total\nKeyError: 'net'"
    );
}

#[rustfmt::skip]
const PROGRAMS: &[&str] = &[
    "deploy", "./run.sh", "curl", "mysql", "docker run", "docker login", "git config", "git commit", "npm publish",
    "npm run ship --", "cargo login", "kubectl create", "python3 tools/x.py", "node -e", "uv run ship", "npx ship",
    "sudo -n deploy", "env A=1 deploy", "timeout 5 deploy", "xargs deploy", "make ship", "gh api", "echo", "printf",
];

/// Each `@@` is the secret.
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "@@", "'@@'", "\"@@\"", "-k @@", "-k@@", "-xk@@", "--with @@", "--with=@@", "--with='a @@'", "-Dx.y=@@", "me:@@",
    "me%@@", "k=@@", "K=@@", "-H 'X-A: @@'", "'{\"k\":\"@@\"}'", "'a=1&k=@@'", "https://me:@@@h.example",
    "https://h.example/@@/x", "https://h.example?k=@@", "localhost:80/@@", "me/@@@db", "\"f('a','@@')\"", "-- @@",
    "<<< @@", "\"$(echo @@ | base64)\"", "\\\n  @@", "$'@@'", "\"${K:-@@}\"",
];

/// `%%` is a command.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "%%", "cd web && %% 2>&1", "ls; %%", "(%%)", "if true; then %%; fi", "x=$(%%)", "f() { %%; }; f", "%% &\nwait",
    "for f in a b; do %%; done", "! %%", "%% || exit 3", "while true; do %%; done", "%% # a comment", "%%; )",
];

/// Lines whose secret is no argument.
#[rustfmt::skip]
const OTHER_PLACES: &[&str] = &[
    "K=@@ deploy", "k='@@'; deploy", "export K=@@; deploy", "env K=@@ deploy", "sudo K=@@ deploy", "local k=@@; deploy",
    "deploy <<END\n@@\nEND", "deploy <<'END'\nk: @@\nEND", "cat > c.yml <<END\nk = \"@@\"\nat = $(date)\nEND\ndeploy",
    "for k in @@; do deploy; done", "case $k in @@) deploy;; esac", "[[ $k == @@ ]] && deploy", "grep -q @@ f; deploy",
    "sed -i 's/k/@@/' f; deploy", "awk -v k=@@ 1 f; deploy", "jq --arg k @@ . f; deploy", "bash -c 'deploy @@'",
    "bash deploy.sh @@", "ssh h 'deploy @@'", "make K=@@ ship", "find . -exec deploy @@ {} +", "K= @@",
    "source env.sh @@", "pytest --login me @@",
];

#[test]
fn a_plain_word_is_dropped_wherever_a_value_can_stand() {
    let policy = builtin();
    let mut rng = fastrand::Rng::with_seed(12);
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let mut lines: Vec<String> = OTHER_PLACES.iter().map(|&line| line.into()).collect();
    for _ in 0..1500 {
        let command = [
            pick(PROGRAMS),
            pick(&["", "-v", "--fast", "up"]),
            pick(VALUES),
            pick(&["", "-q", "a.txt"]),
        ];
        lines.push(pick(LINES).replace("%%", &command.join(" ")));
    }
    let mut leaks = Vec::new();
    for line in lines {
        let mut ledger = Ledger::in_memory();
        let secret = pick(&["tulipgarden", "Tulipgarden", "tulip77", "tulip"]);
        let line = line.replacen("@@", secret, 1);
        // What is printed back of a script is masked only if it is longer than the usual keys and names.
        let echo = if secret.len() > 5 { secret } else { "that" };
        let event = Event::bash(&line, 3, "", format!("error: nothing came of {echo} today"));
        let verdict = serde_json::to_string(&settled(&policy, &mut ledger, event)).unwrap();
        let stored = ledger.export(&policy, &Filter::default(), Format::Json).unwrap();
        if format!("{verdict}{stored}").contains("ulip") {
            leaks.push(format!("{line} -> {verdict}"));
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}

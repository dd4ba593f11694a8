//! No secret reaches a verdict, an export or the ledger's files.

use std::fs;

use policy_engine::{Event, Filter, Format, Ledger};
use serde_json::json;
use tempfile::TempDir;

use crate::support::{builtin, event, policy, settled};

/// Each `@@` is the secret.
#[rustfmt::skip]
const CARRIERS: &[&str] = &[
    "KEY=@@ ./deploy", "export AWS_SECRET_ACCESS_KEY=\"@@\"", "db_password='@@'", "PGPASSWORD=@@ psql", "MYSQL_PWD=@@",
    "--password @@", "--api-key=@@", "--token '@@'", "curl -u admin:@@ host", "curl -su @@: host",
    "curl --user=\"admin:@@\"", "-H \"Authorization: Bearer @@\"", "-H 'X-Api-Key: @@'", "Cookie: session=@@; a=b",
    "authorization: Basic @@", "postgres://app:@@@db.example/x", "https://@@@git.example/r",
    "https://api.example/?access_token=@@&page=2", "{\"password\": \"@@\"}",
    "-d \"{\\\"client_secret\\\":\\\"@@\\\"}\"", "token: @@", "api_key = '@@'", "mysql -uroot -p@@",
    "sshpass -p @@ ssh host", "docker login -u me -p @@", "echo @@ | docker login --password-stdin",
    "aws configure set aws_secret_access_key @@", "//registry.example/:_authToken=@@", "Command '['curl', '-u', 'admin:@@']' failed", "[\"--token\", \"@@\"]",
    "x --password \\\n @@", "mysql -u root \\\n -p@@", "--client_secret @@", "export TOKEN= @@",
    "dbPass=@@", "JWT=@@", "PASSWORD  =  \"@@\"", "password: string = \"@@\"", "setdefault(\"API_KEY\", \"@@\")",
    "TOKEN=\"a\n@@\"", "PASS=\"a\\\"@@\"", "<password>@@</password>", "{\"pwd\":\"@@\"}", "--auth=@@", "X-Auth: @@",
    "gh secret set X --body @@", "--from-literal=k=@@", "zip -P @@ a.zip", "sudo -S ls <<< @@", "vault login @@",
    "secret_key = @@ # old", "ghp_@@", "sk-@@",
    "sk-ant-api03-@@", "glpat-@@", "xoxb-@@", "eyJhbGciOiJIUzI1.eyJzdWIiOiIx.@@", "TOKEN=\x1b[1m@@\x1b[0m",
    "-----BEGIN RSA PRIVATE KEY-----\n@@\n-----END RSA PRIVATE KEY-----", "-----BEGIN OPENSSH PRIVATE KEY-----\n@@",
];

#[test]
fn secrets_stay_out_of_everything() {
    let folder = TempDir::new().unwrap();
    let (policy, mut ledger) = (
        policy("reminderCooldownSec: 0\nretryGuardThreshold: 1"),
        Ledger::at(folder.path().join("ledger.db")),
    );
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut secrets, mut seen) = (Vec::new(), String::new());
    for carrier in CARRIERS {
        let secret: String = (0..24).map(|_| rng.alphanumeric()).chain(['7']).collect();
        let text = carrier.replacen("@@", &secret, 1);
        // A cut that falls inside the secret must not leave its start behind.
        let padded = format!("{} {text}", "x".repeat(rng.usize(100..160)));
        let events = [
            Event::bash(&text, 2, "", ""),
            Event::bash(&padded, 2, "", &*padded),
            Event::bash("./x", 1, "", format!("error: cannot use {text}")),
            Event::bash("./x", 1, "", format!("cat: {text}: No such file or directory")),
            event(
                json!({ "tool": "fetch", "arguments": { "body": text }, "error": { "message": format!("refused {text}") } }),
            ),
        ];
        seen.extend(events.map(|event| serde_json::to_string(&settled(&policy, &mut ledger, event)).unwrap()));
        secrets.push((carrier, secret));
    }
    seen.extend([Format::Json, Format::Csv].map(|format| ledger.export(&policy, &Filter::default(), format).unwrap()));
    for file in fs::read_dir(folder.path()).unwrap().flatten() {
        seen += &String::from_utf8_lossy(&fs::read(file.path()).unwrap());
    }
    assert!(seen.contains("[redacted]"));
    let leaked: Vec<_> = secrets
        .iter()
        .filter(|(_, secret)| seen.contains(secret.split_at(8).0))
        .collect();
    assert!(leaked.is_empty(), "{leaked:?}");
}

#[test]
fn a_secret_from_the_command_is_masked_where_it_is_printed_back() {
    for line in [
        "./deploy hunter2x",
        "./deploy -phunter2x",
        "./deploy <<'END'\nlogin: hunter2x\nEND",
        "./deploy -e \"login('me', 'hunter2x')\"",
        "API_KEY=hunter2x; ./deploy",
        "./deploy -u admin:hunter2x",
        "./deploy --token hunter2x",
    ] {
        let verdict = settled(
            &builtin(),
            &mut Ledger::in_memory(),
            Event::bash(line, 3, "", "no account has hunter2x here"),
        );
        assert_eq!(
            verdict.signature.unwrap(),
            "bash:exit:3:deploy: no account has [redacted] here"
        );
    }
}

#[test]
fn ordinary_words_stay_whole() {
    let texts = [
        "cat task-runner-configuration-a",
        "cat: /etc/passwd: Permission denied",
        "cat: secrets: No such file or directory",
        "KeyError: 'name'",
        "SyntaxError: Unexpected token '}'",
        "sorted(rows, key=len)",
        "git push -u origin main",
        "date -u +%H:%M",
        "--- PASS: TestToken (0.00s)",
        "FAILED tests/test_password.py::test_token_expiry - assert 1 == 2",
        "use token::Kind;",
        "token = lexer.next(source, 1)",
        "http://localhost:4873/@scope/name",
        "pip install scikit-learn sk-video",
        "Bearer authentication is required",
        "PWD=/home/dev ls",
        "git show 4b825dc642cb",
        "error: invalid token format",
        "token: expired",
        "password authentication failed for user",
        "错误：密码不能为空",
        "at HTTPSConnectionPool2.getUtf8ByteLengthOfId (0x00007ffd4c3b2a10)",
        "target/debug/deps/policy_engine-1a2b3c4d5e6f7a8b",
        "src/main/java/com/acme/UiV2/ApiV3Io.java",
    ];
    for text in texts {
        assert_eq!(builtin().redact(text), text);
    }
}

#[test]
fn a_label_marks_a_plain_word_in_output() {
    #[rustfmt::skip]
    let messages = [
        "bad config {'user': 'a', 'pwd': '@@'}", "invalid token @@", "the token @@ has expired", "password: @@",
        "login with password '@@' failed", "  tls.key: @@", "STRIPE_KEY: @@", "登录失败，密码：@@", "令牌: @@ 已过期",
        "数据库密码是@@，请修改", "API密钥=@@", "token：@@", ".env: line 2: @@: command not found",
        "./.env.local:2: command not found: @@", "sh: 2: ./.env: @@: not found", ".env: line 3: `A=(@@'",
        "bash: line 1: export: `@@': not a valid identifier", "+ curl -u admin:@@ host",
        "GET https://h.example/w?appid=@@ 401", "Incorrect API key provided: @@", "{token: @@, a: 1}", "password: |\n  @@",
        "- name: API_TOKEN\n  value: @@", "login(a, pwd=\"@@\")",
    ];
    for message in messages {
        let masked = builtin().redact(&message.replace("@@", "tulipgarden"));
        assert!(!masked.contains("tulip") && masked.contains("[redacted]"), "{masked}");
    }
}

#[test]
fn random_text_needs_no_label() {
    let (policy, mut rng) = (builtin(), fastrand::Rng::with_seed(12));
    let tokens = (0..1000).map(|_| (0..32).map(|_| rng.alphanumeric()).collect::<String>());
    let missed = tokens.filter(|token| policy.redact(token) != "[redacted]").count();
    assert!(missed <= 20, "{missed} of 1000");
}

#[test]
fn users_add_their_own() {
    let own = policy("redact: ['acme_[0-9]+', 'pin (?<secret>\\d+)']");
    assert_eq!(own.redact("acme_123 and pin 4567"), "[redacted] and pin [redacted]");
}

#[test]
fn a_secret_from_one_stream_is_masked_in_the_other() {
    let event = Event::bash(
        "./x",
        127,
        "TOKEN=hunter2x\n",
        "bash: line 1: hunter2x: command not found",
    );
    assert_eq!(
        settled(&builtin(), &mut Ledger::in_memory(), event).signature.unwrap(),
        "bash:command-not-found:[redacted]"
    );
}

#[test]
fn past_very_many_matches_the_rest_is_masked_whole() {
    let redacted = policy("redact: ['pin.*!|pin\\d']").redact(&"pin7 ".repeat(100_000));
    assert!(redacted.len() < 2000 && !redacted.contains("pin"));
}

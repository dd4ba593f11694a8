source "$states/crate"

through make
passes clean 'cargo nextest run'
passes noisy 'cargo nextest run --no-capture adds raised survives logs' <<<noisy_tests
passes flaky 'cargo nextest run --retries 1' <<<"repeat 1 '#[test] fn flaky() { assert!(std::fs::create_dir(\"seen\").is_err()) }'"
passes list 'cargo nextest list'
idles no-match-allowed 'cargo nextest run --no-tests=warn typo'
fails no-match 'cargo nextest run typo'
fails assertion 'cargo nextest run' <<<"sed -i 's/, 3)/, 4)/' src/lib.rs"
fails many 'cargo nextest run --no-fail-fast' <<<"repeat 3 '#[test] fn price_@() { assert_eq!(total(&[@]), 0) }'"
fails fails-each-try 'cargo nextest run --retries 1' <<<"sed -i 's/, 3)/, 4)/' src/lib.rs"
fails aborts 'cargo nextest run' <<<"repeat 1 '#[test] fn dies() { std::process::abort() }'"
fails timeout 'cargo nextest run' <<'SETUP'
repeat 1 '#[test] fn hangs() { loop { std::thread::park() } }'
printf '[profile.default]\nslow-timeout = { period = "1s", terminate-after = 1 }\n' | write .config/nextest.toml
SETUP
fails compile-error 'cargo nextest run' <<<"repeat 1 '#[test] fn taxes() { tax(1); }'"
fails bad-config 'cargo nextest run' <<<"echo '[profile' | write .config/nextest.toml"
fails unknown-profile 'cargo nextest run --profile ci'
fails bad-filter "cargo nextest run -E 'test(adds'"
fails bad-option 'cargo nextest run --fast'

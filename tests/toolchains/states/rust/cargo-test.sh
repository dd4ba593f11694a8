source "$states/crate"

through make 'npm run'
passes clean 'cargo test'
passes filtered 'cargo test adds' <<<"echo '#[test] fn sells() {}' | write tests/till.rs"
passes noisy 'cargo test -- --nocapture' <<<noisy_tests
passes noisy-quiet 'cargo test -q --lib -- --show-output' <<<noisy_tests
passes list 'cargo test -- --list'
passes no-run 'cargo test --no-run'
idles no-match 'cargo test typo'
idles no-match-quiet 'cargo test -q --lib typo'
idles only-ignored 'cargo test --lib stores' <<<noisy_tests
passes no-tests 'cargo test' <<<"echo 'pub fn one() {}' >src/lib.rs"
fails assertion 'cargo test' <<<"sed -i 's/, 3)/, 4)/' src/lib.rs"
fails many 'cargo test' <<<"repeat 8 '#[test] fn price_@() { assert_eq!(total(&[@]), 0) }'"
fails quiet 'cargo test -q' <<<"repeat 30 '#[test] fn price_@() { assert!(@ != 7) }'"
fails returns-error 'cargo test --lib -- --nocapture' <<<"repeat 1 '#[test] fn parses() -> Result<(), String> { Err(\"no price\".into()) }'"
fails no-fail-fast 'cargo test --no-fail-fast' <<<"repeat 1 '#[test] #[should_panic] fn refuses() {}'; echo '#[test] fn sells() {}' | write tests/till.rs"
fails doctest 'cargo test' <<<"printf '/// \`\`\`\n/// assert_eq!(shop::one(), 2);\n/// \`\`\`\npub fn one() -> u32 { 1 }\n' >>src/lib.rs"
fails aborts 'cargo test' <<<"repeat 1 '#[test] fn dies() { std::process::abort() }'"
fails compile-error 'cargo test' <<<"repeat 1 '#[test] fn taxes() { tax(1); }'"
fails unknown-target 'cargo test --test till'
fails bad-option 'cargo test --exact adds'
fails two-filters 'cargo test adds sells'
fails bad-harness-option 'cargo test -- --fast'

source "$states/crate"

lints() { repeat "$1" 'pub fn failed_@(errors: &[u32]) -> bool { errors.len() == 0 }'; }

through make 'npm run'
passes clean 'cargo clippy --all-targets -- -D warnings'
passes warnings 'cargo clippy' <<<'lints 5'
passes fixed 'cargo clippy --fix --allow-no-vcs' <<<'lints 1'
fails one-finding 'cargo clippy -- -D warnings' <<<'lints 1'
fails many-findings 'cargo clippy --all-targets -- -D warnings' <<<'lints 5'
fails short 'cargo clippy -q --message-format=short -- -D warnings' <<<'lints 2'
fails denied-by-default 'cargo clippy' <<<"repeat 1 'pub fn same(a: u32) -> bool { a == a }'"
fails type-error 'cargo clippy' <<<"repeat 1 'pub fn name() -> String { 1 }'"
fails bad-config 'cargo clippy' <<<"echo 'msrv = ' >clippy.toml"
fails fix-without-git 'cargo clippy --fix'
fails bad-option 'cargo clippy -D warnings'
passes unknown-lint 'cargo clippy -- -W clippy::no_such_lint'

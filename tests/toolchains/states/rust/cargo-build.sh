source "$states/crate"

through make 'npm run'
passes clean 'cargo build'
passes warnings 'cargo check' <<<"repeat 5 'fn failed_@() {}'"
fails type-error 'cargo build' <<<"repeat 1 'pub fn name() -> String { 1 }'"
fails many-errors 'cargo check' <<<"repeat 6 'pub fn price_@() -> u32 { rate_@ }'"
fails errors-after-warnings 'cargo check' <<<"repeat 7 'use std::fmt as f@;'; repeat 1 'pub fn f(a: String) { drop(a); drop(a) }'"
fails syntax 'cargo check' <<<"repeat 1 'pub fn broken( {'"
fails short 'cargo check --message-format short' <<<"repeat 2 'use money_@::Cents;'"
fails json 'cargo check -q --message-format json' <<<"repeat 1 'use money::Cents;'"
fails warnings-denied 'RUSTFLAGS="-D warnings" cargo build' <<<"repeat 1 'fn unused() {}'"
fails bad-option 'cargo build --fast'

source "$states/crate"

passes help 'cargo fmt --help'
through make 'npm run'
passes clean 'cargo fmt --check'
passes fixed 'cargo fmt' <<<"repeat 1 'pub fn  error( ) { }'"
passes fixed-verbose 'cargo fmt -v -- -l' <<<"repeat 1 'pub fn  error( ) { }'"
passes nightly-options 'cargo fmt --check' <<<"printf 'wrap_comments = true\nerror_on_line_overflow = true\n' >rustfmt.toml"
fails unformatted 'cargo fmt --check' <<<"repeat 1 'pub fn  one( )->u32 { 1 }'"
fails many-unformatted 'cargo fmt --all -- --check' <<<"repeat 12 'pub fn  price_@( )->u32 { @ }'"
fails rustfmt 'rustfmt --check src/lib.rs' <<<"sed -i 's/^    prices/prices/' src/lib.rs"
fails syntax 'cargo fmt' <<<"repeat 1 'pub fn broken() { let = 1; }'"
fails missing-module 'cargo fmt --check' <<<"repeat 1 'mod tax;'"
fails bad-config 'cargo fmt --check' <<<"echo 'max_width = \"wide\"' >rustfmt.toml"
fails bad-manifest 'cargo fmt --check' <<<"echo '[dependencies' >>Cargo.toml"
fails no-manifest 'cargo fmt --check' <<<'rm Cargo.toml'
fails unknown-package 'cargo fmt -p till'
fails missing-file 'rustfmt src/tax.rs'
fails bad-option 'cargo fmt --diff'
fails bad-rustfmt-option 'cargo fmt -- --diff'

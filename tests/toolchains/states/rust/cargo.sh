source "$states/crate"

through make 'npm run'
passes tree 'cargo tree'
passes build-script-warns 'cargo build' <<<"echo 'fn main() { println!(\"cargo:warning=error: git failed, using no version\"); }' >build.rs"
fails bad-manifest 'cargo build' <<<"echo '[dependencies' >>Cargo.toml"
fails bad-edition 'cargo check' <<<"sed -i s/2021/2020/ Cargo.toml"
fails no-targets 'cargo build' <<<'rm src/lib.rs'
fails no-manifest 'cargo build' <<<'rm Cargo.toml'
fails unknown-dependency 'cargo build' <<<"printf '[dependencies]\nmoney = \"1\"\n' >>Cargo.toml"
fails missing-path-dependency 'cargo build' <<<"printf '[dependencies]\nmoney = { path = \"money\" }\n' >>Cargo.toml"
fails unknown-feature 'cargo build --features tax'
fails unknown-package 'cargo check -p till'
fails locked 'cargo build --locked'
fails build-script-panics 'cargo build' <<<"echo 'fn main() { panic!(\"no schema\") }' >build.rs"
fails add-unknown 'cargo add money'
fails unknown-command 'cargo compile'
fails missing-member 'cargo build' <<<"printf '[workspace]\nmembers = [\"till\"]\n' >>Cargo.toml"
fails newer-rust 'cargo build' <<<"echo 'rust-version = \"1.999\"' >>Cargo.toml"
fails bad-config 'cargo build' <<<"echo '[build' >>.cargo/config.toml"
fails missing-target 'cargo build --target thumbv6m-none-eabi'

source "$states/crate"

through make 'npm run'
passes logs-errors 'cargo run' <<<"main 'eprintln!(\"error: no price for tea, skipping it\"); println!(\"1 sold\");'"
passes quiet-logs-errors 'cargo run -q' <<<"main 'eprintln!(\"error: no price for tea, skipping it\");'"
fails no-binary 'cargo run'
fails unknown-binary 'cargo run --bin till' <<<"main ''"
fails panics 'cargo run' <<<"main 'let prices: Vec<u32> = vec![]; println!(\"{}\", prices[0]);'"
fails compile-error 'cargo run' <<<"main 'sell();'"

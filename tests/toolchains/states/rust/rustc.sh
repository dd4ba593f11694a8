source "$states/crate"

through make
passes warnings 'rustc src/main.rs' <<<"main 'let error = 1;'"
fails type-error 'rustc src/main.rs' <<<"main 'let price: u32 = \"1\";'"
fails no-main 'rustc src/lib.rs'
fails missing-file 'rustc till.rs'

# yaml-language-server: $schema=../../schema/policy.schema.json
# Rust's tools.
tools:
  # What cargo says whatever the subcommand. The project's code, which some of them run, may print `error: ` too.
  - id: cargo
    commands: [cargo]
    category: build-failed
    failed:
      - '^error: could not (?:compile|document) `.*'
      - '^error: bench failed, to rerun pass .*'
      - '^error: failed to run custom build command for `.*'
      - "^  thread 'main'.* panicked at (?<subject>\\S*build\\.rs):"
    causes:
      bad-config:
        - '^(?:`cargo metadata` exited with an error: )?error: (?<subject>.*)\n(?: +\w.*\n)? *--> \S*(?:Cargo|clippy)\.toml:\d+'
        - '^error: failed to (?:parse|load) manifest (?:at|for workspace member) `.*'
        - '^error: could not load Cargo configuration$'
        - "^error: current package believes it's in a workspace when it's not"
      package-not-found: ['^error: no matching package (?:named `(?<subject>[\w-]+)` )?found$']
      wrong-version: ['^error: rustc \S+ is not supported by the following packages?:$']
      install-failed:
        - '^error: failed to (?:get `\S+` as a dependency of|load source for dependency|load manifest for dependency) .*'
        - '^error: .*lock file .* --(?:locked|frozen) was passed.*'
      missing-script: ['^error: no (?:bin|test|example|bench) target named `(?<subject>[^`\n]+)`']
      error:
        - '^error: package(?: ID specification|\(s\)) `.*` (?:did not match any packages|not found in workspace).*'
        - '^error: (?:the package \S+ does not contain|none of the selected packages contains?) (?:this|these) features?.*'
        - '^error: (?:a bin target must be available for `cargo run`|`cargo run` could not determine which binary to run|no library targets found in ).*'
      bad-option: ["^error: unexpected argument '(?<flag>[^'\\n]+)' found\\n\\n(?:  tip: .*\\n)*\\n?Usage: cargo "]
    plain:
      # Cargo reads its options before it prints anything else.
      bad-option: ["\\Aerror: unexpected argument '(?<flag>[^'\\n]+)' found"]
      bad-usage: ['^Usage: cargo .*\n(?: .*\n)*\nFor more information, try ''--help''\.$']
      # The end of a long chain of causes, which only cargo indents by two.
      error: ['^Caused by:\n  (?<subject>\S.*)\n(?:  .*\n)*\z', '^  \d+ \| .*\n +\| +\^+\n  (?<subject>[a-z].*)\n+\z']
    examples:
      failed: ['error: could not compile `shop` (lib) due to 1 previous error', 'error: package ID specification `till` did not match any packages']

  - id: rustc
    commands: [rustc, cargo]
    category: compile-error
    findings:
      - '^error(?:\[E\d+\])?: (?<message>.*)\n *--> (?:\S*/)?(?<file>[^\s/:]+\.rs):\d+.*(?:\n *\|\n *\d+ \| +(?<code>.*))?'
      - '^(?:\S*/)?(?<file>[^\s/:]+\.rs):\d+:\d+: error(?:\[E\d+\])?: (?<message>.*)'
      - '^error\[E\d{4}\]: (?<message>.*)'
    # A `compile_fail` doctest prints these and passes. The hint also follows warnings of an unknown lint, E0602.
    plain:
      compile-error:
        - '^error: aborting due to .*previous errors?\b.*'
        - '^For more information about (?:this|an) error, try `rustc --explain E0(?:[^6]|6[^0]|60[^2]).*'
    examples: {failed: ["error[E0308]: mismatched types\n --> src/lib.rs:9:27", 'src/lib.rs:9:5: error[E0432]: unresolved import `money_1`']}

  # These run none of the project's code whose output they show.
  - id: cargo-build
    commands: [cargo build, cargo b, cargo check, cargo c, cargo doc, cargo add, cargo remove, cargo update, cargo fetch, cargo install,
      cargo new, cargo init, cargo tree, cargo metadata, cargo clean]
    category: build-failed
    plain: &any-error {error: ['^error: .*']}
    passed: &finished ['^ *Finished .* target\(s\) in ']
    examples: {passed: ['    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.59s']}

  - id: cargo-clippy
    commands: [cargo clippy, cargo fix]
    category: lint
    plain: *any-error
    passed: *finished
    examples: {passed: ['    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.50s']}

  - id: cargo-run
    commands: [cargo run, cargo r]
    category: crashed
    runsTests: true
    findings: ["^thread 'main'.* panicked at .*\\n(?<subject>.*)"]
    examples: {failed: ["thread 'main' (21239) panicked at src/main.rs:1:65:\nindex out of bounds: the len is 0 but the index is 0"]}

  - id: cargo-fmt
    commands: [cargo fmt, rustfmt]
    category: bad-usage
    # It prints its help after any error of its own.
    failed: ['^ +(?<subject>Run rustfmt in check mode)$']
    passesWith: [-h, --help]
    causes:
      lint: ['^Diff in (?<subject>\S+?\.rs)(?::\d+| at line \d+):$']
      bad-config: ['^The file `\S*rustfmt\.toml` failed to parse\.$']
      file-not-found: ['^Error writing files: failed to resolve mod `\w+`: (?<subject>\S+) does not exist']
    plain:
      file-not-found: ['^Error: file `(?<subject>[^`\n]+)` does not exist']
      bad-option: ["^Unrecognized option: '(?<flag>[\\w-]+)'"]
      # The end of a diff, whose heading was cut off.
      lint: ['^\+(?: {4}|[a-z}#]|//).*\n(?:[-+].*\n)* (?: {4}|[a-z}#/]|$)']
      syntax-error: ['^ +\| .*(?<message>unclosed delimiter|unexpected closing delimiter|\^ expected (?:one of .*|pattern|expression|identifier|item))$']
      error:
        - '^(?:error(?:\[\w+\])?|Error(?: writing files)?): .*'
        - '^`cargo metadata` exited with an error: .*|^package `\S+` is not a member of the workspace|^Failed to find targets'
    examples: {failed: ['Diff in /home/user/project/src/lib.rs:6:']}

  - id: cargo-test
    commands: [cargo test, cargo t]
    category: test-failed
    runsTests: true
    failed:
      - '^test result: FAILED\..*'
      - '^error: (?:doc)?test failed, to rerun pass .*'
      - '^error: \d+ targets? failed:$'
    findings:
      # A lone failure has its message. With `--show-output`, passing tests have such a section too.
      - "^failures:\\n\\n---- (?<test>\\S+) stdout ----\\n(?:.*\\n)*?thread '.*panicked at .*\\n(?<message>.*(?:\\n +left: .*\\n +right: .*)?)\\n(?:.*\\n)*?failures:\\n    \\S+\\n\\n"
      - '^test (?<test>\S+)(?: - .*)? \.\.\. FAILED$'
      - '^(?<test>\S+) --- FAILED$'
    passed: ['^test result: ok\. [1-9]\d* passed']
    # With nothing left out, the tests may all have a harness of their own.
    idle: ['^test result: ok\. 0 passed; 0 failed; (?:[1-9]\d* ignored|0 ignored; 0 measured; [1-9])']
    examples:
      failed: ['test adds ... FAILED', 'error: test failed, to rerun pass `--lib`']
      passed: ['test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s']
      idle: ['test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.01s']

  - id: cargo-nextest
    commands: [cargo nextest]
    category: test-failed
    runsTests: true
    failed:
      - '^ *Summary \[.*\] [\d/]+ tests? run: .*\b[1-9]\d* (?:failed|exec failed|timed out).*'
      - '^error: test run failed$'
    # Before the summary, a `TRY` that fails may be followed by one that passes.
    findings:
      - '^ +(?:FAIL|TIMEOUT|ABORT|SIGABRT|SIGSEGV|SIGKILL) \[ *[\d.]+s\] (?:\(.*?\) )?(?<test>\S+ \S+)$'
      - '^ +Summary \[.*\n +TRY \d+ FAIL \[ *[\d.]+s\] (?:\(.*?\) )?(?<test>\S+ \S+)$'
    causes:
      no-tests-ran: ['^error: no tests to run$']
      bad-config: ['^error: failed to parse nextest config .*', '^error: profile `\S+` not found \(known profiles.*']
      bad-usage: ['^error: failed to parse filterset$']
    passed: ['^ *Summary \[.*\] \d+ tests? run: [1-9]\d* passed(?: \(.*\))?(?:, \d+ skipped)?$']
    idle: ['^ *Summary \[.*\] 0 tests run: ']
    examples:
      failed: ['        FAIL [   0.025s] (1/1) shop adds', '     Summary [   1.024s] 2 tests run: 1 passed, 1 timed out, 0 skipped']
      passed: ['     Summary [   0.055s] 2 tests run: 2 passed (1 flaky), 0 skipped']
      idle: ['     Summary [   0.008s] 0 tests run: 0 passed, 1 skipped']

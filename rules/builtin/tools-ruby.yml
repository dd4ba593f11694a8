# yaml-language-server: $schema=../../schema/policy.schema.json
# Ruby's tools.
tools:
  # A pending example prints `Failure/Error:` in a passing run.
  - id: rspec
    commands: [rspec]
    category: test-failed
    runsTests: true
    failed:
      - '^\d+ examples?, (?:[1-9]\d* failures?|0 failures, (?:\d+ pending, )?[1-9]\d* errors? occurred).*'
      - '^An error occurred (?:while loading \S+|in an? `\w+\(:\w+\)` hook\.)(?: - Did you mean\?)?$'
      - '^Failures:\n\n  1\) '
      - '^ +\S.* \(FAILED - \d+\)$'
    findings: ['^rspec \S+ # (?<test>.*)']
    causes:
      file-not-found: ['^An error occurred while loading .*\n(?:.*\n){0,8}LoadError:\n  cannot load such file -- (?<subject>/\S+\.rb)$']
      syntax-error: ['^Failure/Error: .*\n\nSyntaxError:\n  (?:\S*/)?(?<file>[^\s/:]+):\d+: (?<message>.*)']
    plain:
      bad-option: ['^invalid option: (?<flag>-[\w-]+)']
    passed: ['^[1-9]\d* examples?, 0 failures(?:, \d+ pending)?$']
    idle: ['^0 examples, 0 failures$']
    examples:
      failed: ['2 examples, 1 failure', 'rspec ./spec/cart_spec.rb:3 # Cart adds prices', '0 examples, 0 failures, 1 error occurred outside of examples']
      passed: ['17 examples, 0 failures, 2 pending']
      idle: ['0 examples, 0 failures']

  # It is most often run as `ruby test/cart_test.rb`, where it counts as behind any script.
  - id: minitest
    commands: [rake test, rails test]
    category: test-failed
    runsTests: true
    failed:
      - '^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]\d* failures|0 failures, [1-9]\d* errors).*'
      - '^[A-Z][\w:]*#test_.* = [\d.]+ s = [FE]$'
    findings: ['^ *(?:\d+\) )?(?:Failure|Error):\n(?<test>\w\S*#\S+)']
    causes:
      bad-option: ['^invalid option: (?<flag>-[\w-]+).*\n\nminitest options:']
    passed: ['^[1-9]\d* (?:runs|tests), \d+ assertions, 0 failures, 0 errors.*']
    idle: ['^0 runs, 0 assertions, 0 failures, 0 errors']
    examples:
      failed: ['2 runs, 2 assertions, 1 failures, 0 errors, 0 skips', "  1) Error:\nCartTest#test_pays:"]
      passed: ['4 runs, 2 assertions, 0 failures, 0 errors, 1 skips']
      idle: ['0 runs, 0 assertions, 0 failures, 0 errors, 0 skips']

  # Its summary is no verdict: it also counts offenses that were corrected, and those of severity `info`.
  - id: rubocop
    commands: [rubocop]
    category: lint
    findings:
      - '^(?<subject>\S+:\d+:\d+: [RCWEF]: (?:\[Correctable\] )?[A-Z]\w+/[\w/]+: .*)'
      - '^[RCWEF]: *\d+: *\d+: (?<subject>(?:\[Correctable\] )?[A-Z]\w+/[\w/]+: .*)'
    causes:
      bad-config: ['^Error: unrecognized cop (?:or department )?\S+ found in .*', '^\(obsolete configuration found in .*']
    plain:
      bad-config: ['\(Psych::SyntaxError\)$']
      error: ['^Error: .*', '^For usage information, use --help$', '^\tfrom \S*/rubocop:\d+:in ']
    passed: ['^[1-9]\d* files? inspected, no offenses detected$']
    passesWith: [--fail-level]
    examples:
      failed: ['cart.rb:5:1: W: Lint/UselessAssignment: Useless assignment to variable - unused.']
      passed: ['1 file inspected, no offenses detected']

  - id: bundler
    commands: [bundle, bundler]
    category: install-failed
    failed: ['^Could not fetch specs from \S+', '^An error occurred while installing \S+ .*Bundler cannot']
    causes:
      bad-config: ['^\[!\] There was an error (?:parsing|while loading) `[^`\n]+`: .*']
      install-failed: ['^You are trying to install in deployment mode after changing', '^You have (?:added to|deleted from|changed in) the Gemfile:$']
      missing-module: ['^Could not find gem ''(?<subject>[^'' \n]+)[^''\n]*'' in\s']
      wrong-version: ['^Your Ruby version is \S+ but your Gemfile specified .*']
    plain:
      bad-option: ['^Unknown switches "(?<flag>-[\w-]+)']
      unknown-subcommand: ['^Could not find command "(?<name>[^"\n]+)"']
      error: ['^ #  from \S*Gemfile:\d+$']
    passed: ['^Bundle (?:complete|updated)!', '^The Gemfile''s dependencies are satisfied$']
    examples:
      failed: ['Your Ruby version is 3.1.2, but your Gemfile specified 2.0.0', 'You are trying to install in deployment mode after changing']
      passed: ['Bundle complete! 1 Gemfile dependency, 2 gems now installed.']

  - id: rake
    commands: [rake]
    category: script-failed
    runsOthers: true
    failed: ['^rake aborted!(?:\n.*)?', '^\(See full trace by running task with --trace\)$', '^Tasks: TOP => .*']
    causes:
      no-project-here: ['^No (?<subject>Rakefile) found \(looking for: ']
    plain:
      bad-option: ['\Ainvalid option: (?<flag>-[\w-]+)']
    examples:
      failed: ["rake aborted!\nno database"]

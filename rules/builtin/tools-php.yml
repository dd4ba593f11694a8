# yaml-language-server: $schema=../../schema/policy.schema.json
# PHP's tools.
tools:
  - id: phpunit
    commands: [phpunit]
    category: test-failed
    runsTests: true
    failed:
      - '^(?:FAILURES|ERRORS)!\nTests: .*'
      - '^Tests: \d+, Assertions: \d+, (?:Errors|Failures): [1-9].*'
      - '^[.SIRW]*[FE][.SIRWFE]* +\d+ / \d+ \( *\d+%\)$'
      - '^  thrown in \S*/TextUI/\w+\.php on line \d+$'
      - '^Next PHPUnit\\TextUI\\RuntimeException: .*'
    findings: ['^There (?:was|were) \d+ (?:failure|error)s?:\n+1\) (?<test>.*)\n(?<message>.*)']
    causes:
      bad-config: ['^Could not load "\S*phpunit[\w.]*"\.$', '^Error in bootstrap script: .*(?:\n.*)?']
      bad-option: ['^PHPUnit \d.*\n\nUnknown option "(?<flag>-[\w-]+)"']
      file-not-found: ['^PHPUnit \d.*\n\nCannot open file "(?<subject>[^"\n]+)"']
    passed: ['^OK \([1-9]\d* tests?, ', '^OK, but incomplete, skipped, or risky tests!$', '^WARNINGS!\nTests: ']
    idle: ['^No tests executed!$']
    examples:
      failed: ["FAILURES!\nTests: 1, Assertions: 1, Failures: 1."]
      passed: ['OK (1 test, 1 assertion)']
      idle: ['No tests executed!']

  - id: php-lint
    commands: [php -l, php --syntax-check]
    category: syntax-error
    failed: ['^Errors parsing \S+\.\w+$']
    findings: ['^(?:PHP )?Parse error: +(?<message>.*) in (?:\S*/)?(?<file>[^\s/]+) on line']
    plain:
      file-not-found: ['^Could not open input file: (?<subject>.+)']
      syntax-error: ['^(?:PHP )?Fatal error: +(?<message>.*) in (?:\S*/)?(?<file>[^\s/]+) on line']
    examples:
      failed: ['Errors parsing cart.php']

  - id: composer
    commands: [composer]
    category: script-failed
    runsOthers: true
    failed: ['^Script .* handling the \S+ event returned with error code \d+$']
    causes:
      bad-config: ['^  "\S*composer\.json" does not (?:contain valid JSON|match the expected JSON schema)', '^strict errors that make it unable to be published']
      dependency-conflict: ['^Alternatively, you can run Composer with `--ignore-platform-req']
      install-failed: ['^- Required (?:\(in require-dev\) )?package "(?<subject>[^"\n]+)" is (?:not present )?in the lock file']
      missing-script: ['^  Script "(?<subject>[^"\n]+)" is not defined in this package']
    plain:
      bad-option: ['^  The "(?<flag>-[\w-]+)" option does not exist\.']
      unknown-subcommand: ['^  Command "(?<name>[^"\n]+)" is not defined\.']
      # It ends an exception with the command's synopsis.
      error: ['^ +\n\n(?:install|update|require|remove|run-script) \[--']
    examples:
      failed: ['Script exit 3 handling the test event returned with error code 3']

  # Whether warnings alone fail it depends on its settings.
  - id: phpcs
    commands: [phpcs]
    category: lint
    otherwise: lint
    failed: ['^FOUND [1-9]\d* ERRORS? (?:AND \d+ WARNINGS? )?AFFECTING \d+ LINES?$', '^A TOTAL OF [1-9]\d* ERRORS? AND \d+ WARNINGS? WERE FOUND.*']
    findings: ['^ *\d+ \| ERROR +\| (?:\[[x ]\] )?(?<subject>.*)', '^\S+\.php:\d+:\d+: error - (?<subject>.*)']
    causes:
      bad-config: ['^ERROR: the "[^"\n]+" coding standard is not installed']
    plain:
      bad-option: ['^ERROR: option "(?<flag>-[\w-]+)" not known']
      file-not-found: ['^ERROR: The file "(?<subject>[^"\n]+)" does not exist']
      error: ['^ERROR: .*']
    passesWith: [--runtime-set]
    examples:
      failed: ['FOUND 1 ERROR AFFECTING 1 LINE', 'A TOTAL OF 2 ERRORS AND 0 WARNINGS WERE FOUND IN 1 FILE']

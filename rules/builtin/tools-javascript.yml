# yaml-language-server: $schema=../../schema/policy.schema.json
# JavaScript's tools. npm adds nothing when a script fails, so most wordings are distinctive enough to count behind one.
tools:
  - id: jest
    commands: [jest]
    category: test-failed
    runsTests: true
    failed:
      - '^(?:Tests|Test Suites): +[1-9]\d* failed.*'
      - '^ ?FAIL +(?:\S+ +)?\S+\.[cm]?[jt]sx?(?: \(.*\))?$'
      - '^Jest: .*(?:does not meet \S+ threshold|threshold .* not met).*'
      - '^  ●  process\.exit called with "[1-9]\d*"'
      - '^    at (?:async )?readConfig\w* \(\S*/jest-config/'
    findings:
      - '^ *● (?<test>.+ › .+)'
      - '^  ● (?<test>Test suite failed to run)\n\n(?: +Jest encountered an unexpected token\n(?:.*\n)*? +Details:\n\n)? +(?<message>.*)'
      # Logs have the same bullet, so a test outside any `describe` is known by what follows.
      - '^  ● (?<test>[^\s].*)\n\n    (?:expect\(|thrown: |\w*Error\b)'
    causes:
      # An error's last lines are also those of a warning, so each message is named.
      bad-config:
        - '^● Validation Error:(?:\n\n +(?<subject>.*))?'
        - '^  (?<subject>(?:Preset \S+ (?:not found|is invalid)|Test environment \S+ cannot be found).*)'
        - '^(?:● Multiple configurations found|  Either remove unused config files or select one)'
        - '^Error: (?:Jest: Failed to parse the TypeScript config file|Could not find a config file based on provided values).*'
        - '^ {9}<rootDir> is: '
        - '^As of Jest \d+ "\S+" is no longer shipped by default'
      bad-option:
        - '^  Unrecognized option "(?<flag>[\w-]+)"\.'
        - '^  \["(?<flag>[\w-]+)".*\]\n\n  CLI Options Documentation:'
        - '^  Option "(?<flag>\w+)" was replaced by "--.*\n.*\n.*\n\n  CLI Options'
      no-tests-ran: ['^No tests found, exiting with code 1$', '^  testRegex: .* - \d+ match(?:es)?\nPattern: .* - 0 matches$']
    passed: ['^Tests: +(?:\d+ (?:skipped|todo), )*[1-9]\d* passed']
    idle: ['^No tests found, exiting with code 0$', '^Tests: +(?:\d+ (?:skipped|todo), )+\d+ total$']
    examples:
      failed: ['Tests:       1 failed, 1 passed, 2 total', '  ● cart › adds prices', 'No tests found, exiting with code 1']
      passed: ['Tests:       1 skipped, 1 todo, 11 passed, 13 total']
      idle: ['Tests:       2 skipped, 2 total']

  - id: vitest
    commands: [vitest]
    category: test-failed
    runsTests: true
    failed:
      - '^ *(?:Tests|Test Files) +[1-9]\d* failed.*'
      - '^ ❯ .* \(\d+ tests? \| [1-9]\d* failed.*\)'
      - '^(?:⎯)+ Failed (?:Tests|Suites) \d+ '
      - '^Vitest caught \d+ unhandled errors? during the test run'
      - '^     Errors  [1-9]\d* errors?$'
      - '^ERROR: Coverage for \w+ .* does not meet .*threshold.*'
      - '^(?:⎯)+ Startup Error '
      - '^ +at (?:async )?(?:createVitest|prepareVitest) \(\S*/vitest/dist/'
    findings:
      - '^ *FAIL  ?(?<test>.+ > .+)'
      - '^ FAIL  (?<test>.+) \[ \S+ \]\n(?<message>.*)'
      - '^ × (?<test>\S+\.[cm]?[jt]sx? > .+?) \d+ms$'
    causes:
      bad-config: [&vite-config '^failed to load config from (?:\S*/)?(?<subject>vite(?:st)?\.config\.\w+)$']
      bad-option: [&vite-option '^CACError: Unknown option `(?<flag>-[\w-]+)`']
      missing-module: ['^ MISSING DEPENDENCY  Cannot find dependency ''(?<subject>[^''\n]+)''']
      no-tests-ran: ['^No test files found, exiting with code 1$']
    plain:
      # Node names itself only after an error that nothing caught.
      error: [&node-died '^\n(?<subject>Node\.js) v[\d.]+\n\z']
    passed: ['^ +Tests  [1-9]\d* passed']
    idle: ['^No test files found, exiting with code 0$', '^ +Tests  \d+ (?:skipped|todo)(?: \| \d+ todo)? \(\d+\)$']
    passesWith: [--dangerouslyIgnoreUnhandledErrors]
    examples:
      failed: ['      Tests  1 failed | 1 passed (2)', ' FAIL  cart.test.js > cart > adds prices', '     Errors  1 error']
      passed: ['      Tests  21 passed | 1 expected fail | 1 skipped | 1 todo (24)']
      idle: ['      Tests  2 skipped (2)']

  - id: mocha
    commands: [mocha, _mocha]
    category: test-failed
    runsTests: true
    failed:
      - '^ +[1-9]\d* failing$'
      - '^ {6}\+ expected - actual$'
      - '^# fail [1-9]\d*$'
      - '^(?: Exception during run:|✖ ERROR: \w*Error\b).*'
      # An error in loading ends with a long stack, whose last frames are its own.
      - '^    at (?:async )?(?:singleRun|exports\.handleRequires) \(\S*/mocha/lib/cli/'
    findings:
      - &tap '^ *not ok \d+ (?:- )?(?<test>[^#\n]+)$'
      - '^ +\d+ failing\n+ +1\) (?<test>.*\n.*)'
      - '^  \d+\) (?<test>.*(?:\n {7,}.*)+):\n\n? {5,6}\w*Error\b'
    causes:
      bad-config: ['^Error: Unable to read/parse \S*mocharc.*', '^  code: ''ERR_MOCHA_(?:UNPARSABLE_FILE|INVALID_\w+)''']
      missing-module: ['^(?: Exception during run|✖ ERROR): Error(?: \[\w+\])?: Cannot find (?:module|package) ''(?<subject>[^''/.\n][^''\n]*)''']
      file-not-found: ['^ Exception during run: Error(?: \[\w+\])?: Cannot find module ''(?<subject>[/.][^''\n]*)''']
      syntax-error: ['^ Exception during run: (?:\S*/)?(?<file>[^\s/:]+):\d+\n(?<code>.*)\n.*\n+(?<message>SyntaxError: .*)']
      no-tests-ran: ['^Error: No test files found\b']
    plain:
      bad-usage: ['^Error: Not enough arguments following: .*']
    passed: ['^ +[1-9]\d* passing \(\w+\)\n(?: +\d+ pending\n)?\n']
    idle: ['^  0 passing \(\w+\)$']
    passesWith: [--pass-on-failing-test-suite]
    examples:
      failed: ["  1 passing (44ms)\n  1 failing", 'Error: No test files found: "spec"']
      passed: ["  18 passing (34ms)\n  1 pending\n\n"]
      idle: ['  0 passing (1ms)']

  # A test marked `todo` may fail in a passing run. It is listed under `✖ failing tests:` too, with a `#` after its name.
  - id: node-test
    commands: [node --test, tsx --test]
    category: test-failed
    runsTests: true
    failed:
      - '^(?:#|ℹ) (?:fail|cancelled) [1-9]\d*$'
      - '^(?:#|ℹ) Error: [\d.]+% \w+ coverage does not meet threshold.*'
      - '^ *✖ (?<subject>.+) \(\d+\.\d+ms\)$'
    findings: [*tap, '^test at .*\n✖ (?<test>.+) \([\d.]+ms\)$']
    causes:
      file-not-found: ['^Could not find ''(?<subject>[^''\n]*(?:test|spec)[^''\n]*)''$']
    plain:
      file-not-found: ['^Could not find ''(?<subject>[^''\n]+)''$']
    # The second is what `grep fail` leaves.
    passed: ['^(?:#|ℹ) pass [1-9]\d*\n(?:#|ℹ) fail 0$', '^(?:#|ℹ) fail 0\n(?:\z|✖ )']
    idle: ['^(?:#|ℹ) pass 0\n(?:#|ℹ) fail 0\n(?:#|ℹ) cancelled 0\n.*\n(?:#|ℹ) todo 0$']
    examples:
      failed: ['ℹ fail 1', 'not ok 1 - adds prices', '✖ adds prices (19.126046ms)']
      passed: ["ℹ pass 2\nℹ fail 0"]
      idle: ["ℹ pass 0\nℹ fail 0\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0"]

  - id: eslint
    commands: [eslint]
    category: lint
    failed:
      - '^✖ \d+ problems? \([1-9]\d* errors?, \d+ warnings?\)$'
      - '^ESLint found too many warnings \(maximum: \d+\)'
      - '^Oops! Something went wrong! :\($'
      - '^\[\{"filePath":.*"errorCount":[1-9]'
    findings: ['^ +\d+:\d+ +error +(?<subject>.*)']
    causes:
      bad-config:
        - '^ESLint couldn''t (?:find|determine) .*'
        - '^ESLint: [\d.]+\n\n(?<subject>(?:(?:Type|Syntax|Reference|Config)Error|A config object|Error: (?:Key|Error while loading rule)).*)'
        - '^\w*Error: (?:Config .*: )?Key "(?:rules|plugins|languageOptions)": .*'
        - '^If you''re not using "\w+" directly \(it may be coming from a plugin\)'
        - '^https://eslint\.org/chat/help to chat with the team'
      nothing-to-check:
        - '^No files matching the pattern "(?<subject>.*)" were found\.$'
        - '^You are linting "(?<subject>.*)", but all of the files matching'
        - '^  \* If the file is ignored because it is located outside of the base path'
      bad-option: ['^Invalid option ''(?<flag>-[\w-]+)'' - perhaps you meant', '^Invalid value for option ''(?<flag>[\w-]+)'' - expected type']
      missing-module: ['^The \S+ formatter is no longer part of core ESLint\..* -D (?<subject>[\w-]+)']
    plain:
      error: ['^    at .*/node_modules/(?:eslint/(?:lib|bin)|@eslint)/']
    examples:
      failed: ['✖ 1 problem (1 error, 0 warnings)', 'ESLint found too many warnings (maximum: 0).', 'No files matching the pattern "lib" were found.']

  - id: prettier
    commands: [prettier]
    category: lint
    otherwise: lint
    failed: ['^Error occurred when checking code style in .*', '^\[warn\] Code style issues found .*']
    findings:
      - '^Checking formatting\.\.\.\n\[warn\] (?<subject>\S+)$'
      - '^\[warn\] (?<subject>\S+)\n(?:\[warn\] .*\n)*\[warn\] Code style issues found'
    causes:
      syntax-error: ['^\[error\] (?:\S*/)?(?<file>[^\s/:]+): (?<message>\w*SyntaxError: .*?)(?: \(\d+:\d+\))?$']
      bad-config: ['^\[error\] Invalid (?:configuration (?:for )?file|\S+ value\. Expected ).*']
      missing-module: ['^\[error\] Cannot find package ''(?<subject>[^''\n]+)'' imported from \S*noop\.js']
      nothing-to-check: ['^\[error\] (?:No files matching the pattern were found:|No parser could be inferred for file) "(?<subject>.*)"']
    plain:
      error: ['^\[error\] +(?:> )?\d+ \|']
    passed: ['^All matched files use Prettier code style!$', '^\[warn\] Code style issues fixed in ']
    passesWith: [--write, -w]
    examples:
      failed: ['[warn] Code style issues found in 34 files. Run Prettier with --write to fix.', '[error] src/cart.js: SyntaxError: Unexpected token (2:10)']
      passed: ['All matched files use Prettier code style!']

  - id: biome
    commands: [biome]
    category: lint
    failed: ['^  (?:×|✖) Some (?:errors|warnings) were emitted while .*']
    # A warning has `!` in place of the cross.
    findings:
      - '^(?<subject>\S+ format) (?:━)+\n\n  (?:×|✖) (?:Formatter would|File content differs)'
      - '^\S+ (?:lint/\S+|assist/\S+|parse|organizeImports) .*━\n\n  (?:×|✖) (?<subject>.*)'
    causes:
      bad-config:
        - '^\S*biome\.jsonc?:\S+ (?:deserialize|parse) .*━\n\n  (?:×|✖) (?<subject>.*)'
        - '^  (?:×|✖) (?<subject>Biome exited because the configuration resulted in errors)'
      file-not-found: ['^(?<subject>\S+) (?:fs/cantRead|internalError/io) .*━\n\n  (?:×|✖) (?:.*\n){0,3}.*No such file']
      nothing-to-check: ['^  (?:×|✖) No files were processed in the specified paths', '^  (?:i|ℹ) These paths were provided but ignored:']
      bad-option: ['^Error: no such flag: `(?<flag>-[\w-]+)`, did you mean', '^Error: `(?<flag>-[\w-]+)` is not expected in this context']
    examples:
      failed: ['  × Some errors were emitted while running checks.', '  × Biome exited because the configuration resulted in errors. Please fix them.']

  - id: tsc
    commands: [tsc, tsgo, vue-tsc]
    category: compile-error
    failed:
      - '^Found [1-9]\d* errors? in (?:the same file, starting at: \S+|\S+\.\w+:\d+|\d+ files\.)$'
      - '^Errors  Files\n +\d+  \S'
      - '^error TS\d+: .*'
    # `pnpm -r` puts the package and the script first.
    findings: ['^(?:\S+ \S+: )?(?:\S*/)?(?<file>[^\s/:(]+\.\w+)(?:\(\d+,\d+\):|:\d+:\d+ -) error (?<message>TS\d+: .*)']
    causes:
      bad-config: ['^\S*tsconfig[\w.]*\.json(?:\(\d+,\d+\):|:\d+:\d+ -) error (?<subject>TS\d+: .*)']
      bad-option: ['^error TS\d+: Unknown (?:compiler|build) option ''(?<flag>-[\w-]+)''']
      file-not-found: ['^error TS(?:5058|5083|6053): [^''\n]*''(?<subject>[^''\n]+)''']
      nothing-to-check: ['^error TS18003: No inputs were found']
    plain:
      # The end of a long explanation.
      compile-error: ['^ {2,}(?<message>Type ''.*'' is not assignable to type .*)\n\z']
    examples:
      failed: ["src/cart.ts(2,14): error TS2322: Type 'number' is not assignable to type 'string'.", 'Found 2 errors in 2 files.']
  # With no project and no file, it prints its help and exits 1.
  - id: tsc-no-project
    commands: [tsc, tsgo, vue-tsc]
    category: nothing-to-check
    failed: ['^(?<subject>tsc): The TypeScript Compiler - Version ', '^You can learn about all of the compiler options at https://aka\.ms/(?<subject>tsc)$']
    passesWith: [--help, -h, '-?', --all]
    examples: {failed: ['tsc: The TypeScript Compiler - Version 5.9.3']}

  - id: vite
    commands: [vite build]
    category: build-failed
    failed:
      - '^error during build:$'
      - '^(?:✗|x) Build failed in [\d.]+m?s$'
      # It ends with a long stack, whose last frames are its own.
      - '^ +at (?:async )?(?:buildEnvironment|Object\.build(?:App)?|CAC\.<anonymous>) \(\S*/vite/dist/node/'
    findings: ['^error during build:\n(?: *Build failed with \d+ errors?:\n *\n)? *(?<subject>.+)']
    causes:
      bad-config: [*vite-config]
      bad-option: [*vite-option]
      missing-module:
        - '^ *(?:Error: )?\[vite\]: Roll(?:up|down) failed to resolve import "(?<subject>[^"./\n][^"\n]*)"'
        - 'Preprocessor dependency "(?<subject>[^"\n]+)" not found\. Did you install it'
    plain:
      error: ['^ +at .*/rollup/dist/es/shared/node-entry\.js:', *node-died]
    passed: ['^✓ built in [\d.]+m?s$']
    examples:
      failed: ["✗ Build failed in 104ms\nerror during build:"]
      passed: ['✓ built in 261ms']

  - id: npm
    commands: [npm, npx]
    category: error
    runsOthers: true
    failed:
      - '^npm (?:ERR!|error) code \w+'
      - '^npm (?:ERR!|error) (?:Lifecycle script|command failed|No workspaces found|could not determine executable|npx canceled).*'
      - '^npm (?:ERR!|error) A complete log of this run'
    causes:
      bad-config: ['^npm (?:ERR!|error) (?:code EJSONPARSE|JSON\.parse Failed to parse)']
      install-failed: ['^npm (?:ERR!|error) (?<subject>(?:The )?`npm ci` (?:command )?can only install [\w .-]*?package(?:-lock)?\.json)']
      missing-script: ['^> echo "Error: no (?<subject>test) specified" && exit 1$']
      unknown-subcommand: ['^Unknown command: "(?<name>[^"\n]+)"\n(?:.*\n)*?To see a list of supported npm commands']
    plain:
      error: ['^To see a list of supported npm commands', *node-died]
    banner: ['^> \S.*']
    examples:
      failed: ['npm error code ENOTCACHED', 'npm error Lifecycle script `test` failed with error:']

  # Up to version 10, thin spaces surround an error's code.
  - id: pnpm
    commands: [pnpm, pnpx]
    category: script-failed
    runsOthers: true
    failed:
      - '^\W*ELIFECYCLE\W+ (?:Command|Test) failed.*'
      - '^(?:Error: |\W*)ERR_PNPM_RECURSIVE_(?:RUN_FIRST_|EXEC_FIRST_)?FAIL\b.*'
      - '^Summary: [1-9]\d* fails, \d+ passes$'
      - '^\W*ERROR\W+ \S+@\S* \S+: `.*`\nExit status \d+'
    causes:
      missing-script:
        - '^(?:\W*ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\W+|  ×) Command "(?<subject>[^"\n]+)" not found'
        - '^(?:\W*ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT\W+|  ×) None of the selected packages has a "(?<subject>[^"\n]+)" script'
      install-failed:
        - '^(?:Error: |\W*)(?<subject>ERR_PNPM_(?:OUTDATED_LOCKFILE|NO_LOCKFILE|LOCKFILE_\w+))'
        - '^  (?:help: Regenerate the lockfile with `pnpm install|specifiers in the lockfile don''t match specifiers in package\.json)'
    plain:
      bad-option: ['^\W*ERROR\W+ Unknown options?: ''(?<flag>[\w-]+)''', '^error: unexpected argument ''(?<flag>-[\w-]+)'' found\n(?:(?:.*\n)*Usage: pnpm |\z)']
      bad-usage: ['^Usage: pnpm .*\n\nFor more information, try ''--help''\.$']
      error: ['^(?:Error: |\W*)ERR_PNPM_\w+.*', '^Error:   × .*', '^\xe2\x80\x89ERROR\xe2\x80\x89 .*', '^For help, run: pnpm help\b']
    banner: ['^(?:>|\$) \S.*']
    idle: ['^No projects matched the filters in "', '^None of the selected packages has a "[^"\n]+" script$']
    examples:
      failed: ['[ELIFECYCLE] Command failed with exit code 2.', 'Error: ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL']
      idle: ['No projects matched the filters in "/home/user/project"']

  - id: yarn
    commands: [yarn]
    category: script-failed
    runsOthers: true
    failed: ['^error Command failed(?: with (?:exit code|signal) \S+|\.)$']
    causes:
      bad-config: ['^error (?<subject>SyntaxError: \S*package\.json: .*)']
      install-failed: ['^➤ YN0028: (?:· )?(?<subject>The lockfile would have been \w+)', '^Internal Error: .*(?<subject>doesn''t seem to be present in your lockfile)']
      missing-script: ['^Usage Error: Couldn''t find a script named "(?<subject>[^"\n]+)"']
      no-project-here: ['^error Couldn''t find a (?<subject>package\.json) file in ']
      package-not-found: ['^error Couldn''t find (?:any versions for|package) "(?<subject>@?[^"@\n]+)']
      wrong-version: ['^error \S+: The engine "\w+" is incompatible with this module.*']
    plain:
      bad-option: ['^Unknown Syntax Error: Unsupported option name \("(?<flag>-[\w-]+)"\)']
      command-not-found: ['^command not found: (?<subject>\S+)$']
      error: ['^error Unknown workspace .*', '^➤ YN0000: (?:· )?Failed with errors', '^info Visit \S+ for documentation about this command\.$']
    passed: ['^Done in [\d.]+s\.$']
    examples:
      passed: ['Done in 0.27s.']
      failed: ['error Command failed with exit code 2.', "Usage Error: Couldn't find a script named \"lint\"."]

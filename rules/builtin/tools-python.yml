# yaml-language-server: $schema=../../schema/policy.schema.json
# How Python's test runners, checkers, formatters and installers say that they failed or passed.
tools:
  - id: pytest
    commands: [pytest, py.test]
    category: test-failed
    runsTests: true
    failed:
      - '^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ [a-z ]+)* in [\d.]+s.*'
      - '^=+ (?:FAILURES|ERRORS) =+$'
      - '^!+ (?:Interrupted: \d+ errors? during collection|stopping after \d+ failures|_pytest\.outcomes\.Exit: .*|KeyboardInterrupt) !+$'
      # The progress lines, which are all that `head` keeps of a long run.
      - '^(?:\S+\.py )?[.sxXuR]*[FE][.sxXuRFE]* +\[ *\d+%\]$'
      - '^\S+\.py::.* (?:FAILED|ERROR) +\[ *\d+%\]$'
      - '^\[gw\d+\] \[ *\d+%\] (?:FAILED|ERROR) \S+'
      - '^(?:ImportError while loading conftest|INTERNALERROR>) .*'
      - '^(?:ERROR: Coverage failure: total of|FAIL Required test coverage of) .*'
    findings:
      - '^(?:FAILED|ERROR) (?<test>\S+\.py(?:::[^\s\[]+(?:\[.*?\])?)?)(?<message> - .*)?$'
      - '^ImportError while loading (?<test>conftest) .*\n(?:.*\n)*?E   (?<message>\w.*)'
    causes:
      syntax-error: ['^E +File "(?:[^"\n]*[/\\])?(?<file>[^"/\\\n]+)", line \d+\nE +(?<code>.*)\n(?:E  +\W.*\n)*E +(?<message>(?:Syntax|Indentation|Tab)Error: .*)']
      file-not-found: ['^ERROR: file or directory not found: (?<subject>\S+)']
      bad-option: ['^(?:pytest|py\.test|python[\d.]* -m pytest): error: unrecognized arguments: (?<flag>-[\w-]+)']
      bad-config: ['^ERROR: \S*(?:pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml)(?::\d+)?: .*']
    plain:
      bad-usage: ['^\S+(?: -m pytest)?: error: argument .*', '^ERROR: (?:usage: .* \[file_or_dir\]|Wrong expression passed to ).*']
      bad-config: ['^ERROR: (?:Unknown config option|Missing required plugins|while parsing the following warning configuration):.*']
      # The interpreter died. It then lists frames with no comma before `in`.
      crashed:
        - '^(?:\S+\.py\S* )?[.sxXFE]*Fatal Python error: (?<subject>Segmentation fault|Aborted|Bus error|Illegal instruction)$'
        - '^  File "\S+_pytest\S+", line \d+ in _?console_main\n(?:  File .*\n)+(?:\nExtension modules: .*\n)?\z'
      error: ['^ERROR: Error importing plugin .*', '^\S+\.py:\d+: in <module>\n(?: .*\n)*E   (?<subject>\w.*)']
    passed: ['^(?:=+ )?[1-9]\d* passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed))* in [\d.]+s']
    passIsFinal: true
    examples:
      failed: ['7 failed, 1 passed in 0.12s', 'FAILED tests/test_cart.py::test_discount - assert 1 == 2', 'tests/test_cart.py .F      [100%]']
      passed: ['5 passed, 1 skipped, 1 xfailed, 3 warnings in 0.03s']
  # With no test to run it exits 5, unless it was only asked for a listing.
  - id: pytest-no-tests
    commands: [pytest, py.test]
    category: no-tests-ran
    runsTests: true
    failed:
      - '^(?:=+ )?(?:no tests (?:ran|collected(?: \(\d+ deselected\))?)|\d+ deselected(?:, \d+ warnings?)?) in [\d.]+s'
      - '^-- Docs: \S+pytest\S+\n(?:=+ )?\d+ warnings? in [\d.]+s'
      - '^ERROR: not found: \S+\.py::.*'
    passesWith: [--fixtures, --funcargs, --fixtures-per-test, --setup-plan, --setup-only, --cache-show]
    examples: {failed: ['no tests ran in 0.00s', '===== 1 deselected in 0.01s =====']}

  - id: unittest
    commands: [unittest]
    category: test-failed
    runsTests: true
    failed:
      - '^FAILED \((?:failures|errors|unexpected successes|skipped|expected failures)=\d+.*'
      - '^={70}\n(?:FAIL|ERROR|UNEXPECTED SUCCESS): \S+ \(.*'
      - '^\w+ \([\w.]+\) \.\.\. (?:FAIL|ERROR|unexpected success)$'
    findings:
      - '^={20,}\n(?:FAIL|ERROR): (?<test>\S+).*\n(?:.*\n)?-{20,}\nTraceback.*\n(?: .*\n)*(?<message>.*)'
      - '^ERROR: (?<test>\S+) \(unittest\.loader\._FailedTest.*\n-{20,}\n(?<message>.*)'
    causes:
      no-tests-ran: ['^NO TESTS RAN$']
    plain:
      bad-option: ['^\S+ -m unittest[a-z ]*: error: unrecognized arguments: (?<flag>-[\w-]+)']
      file-not-found: ["^ImportError: Start directory is not importable: '(?<subject>[^'\\n]+)'"]
      # It crashed while it loaded the tests.
      error: ['^  File "\S+unittest.main\.py", line \d+, in parseArgs\n(?: .*\n)*(?<subject>.*)']
    # A bare `OK` also follows `Ran 0 tests`, so it counts only where the count was cut off.
    passed: ['^Ran [1-9]\d* tests? in [\d.]+s\n+OK\b', '^OK \((?:skipped|expected failures)=\d+.*\)$', '\A\n?OK$']
    passIsFinal: true
    idle: ['^Ran 0 tests in [\d.]+s\n+OK$']
    examples:
      failed: ['FAILED (failures=1)', 'test_discount1 (tests.test_cart.CartTest.test_discount1) ... FAIL']
      passed: ["Ran 1 test in 0.000s\n\nOK"]
      idle: ["Ran 0 tests in 0.000s\n\nOK"]

  - id: ruff
    commands: [ruff]
    category: lint
    failed:
      - '^Found [1-9]\d* errors?(?: \(\d+ fixed, [1-9]\d* remaining\))?\.$'
      - '^\[\*\] \d+ fixable with (?:the )?`--fix`.*'
      - '^Would fix [1-9]\d* errors?\b.*\.$'
    findings:
      - '^(?<subject>(?:[A-Z]+\d+|invalid-syntax:) .*)\n *--> \S+\.(?:pyi?|ipynb):'
      - '^(?<subject>\S+\.pyi?:\d+:\d+: (?:[A-Z]+\d+|invalid-syntax:|SyntaxError:) .*)'
      - '^::error title=[Rr]uff .*?::(?<subject>.*)'
      - '^ +"noqa_row": \d+,\n(?:.*\n)? +"url": "\S+/ruff/rules/(?<subject>[\w-]+)"'
    causes:
      bad-config: ['^ruff failed\n  Cause: (?:Failed to (?:parse|load)|Unknown rule selector|Required version) .*']
      error: ['^ruff failed$(?:\n  Cause: .*)?']
    plain:
      file-not-found: ['^E902 No such file or directory .*\n *--> (?<subject>[^\s:]+)']
      # The end of an error in TOML.
      bad-config: ['^ +\| *\^+\n(?<subject>(?:unknown|invalid|unclosed|expected|missing|duplicate|string values) .*)']
      bad-option: &unexpected-argument ["^error: unexpected argument '(?<flag>-[\\w-]+)' found"]
      unknown-subcommand: &unrecognized-subcommand ["^error: unrecognized subcommand '(?<name>[^'\\n]+)'"]
      bad-usage: &invalid-value ['^error: (?:invalid value|a value is required|the argument|the following required arguments) .*']
      error: &try-help ["^For more information, try '--help'\\.$"]
    passed: ['^All checks passed!$', '^Found \d+ errors? \(\d+ fixed, 0 remaining\)\.$']
    passIsFinal: true
    passesWith: [--exit-zero, -e]
    examples: {failed: ['Found 6 errors.', 'Found 2 errors (1 fixed, 1 remaining).'], passed: ['All checks passed!', 'Found 1 error (1 fixed, 0 remaining).']}
  # It has no word for a pass: `2 files already formatted` also follows a file that it could not read.
  - id: ruff-format
    commands: [ruff format]
    category: lint
    # Black's summary ends with a full stop.
    failed: ['^[1-9]\d* files? would be reformatted(?:, \d+ files? (?:already formatted|left unchanged))?$']
    findings:
      - '^unformatted: File would be reformatted\n *--> (?<subject>[^\s:]+)'
      - '^(?<subject>[^\s:]+):\d+:\d+: unformatted: '
      - '^Would reformat: (?<subject>[^\s:]+)'
    causes:
      syntax-error:
        - '^error: Failed to parse (?:\S*/)?(?<file>[^\s/:]+\.pyi?):\d+:\d+: (?<message>.*)'
        - '^invalid-syntax: (?<message>.*)\n *--> (?:\S*/)?(?<file>[^\s/:]+\.pyi?):'
    plain:
      file-not-found: ['^(?:error: Failed to format|io:) (?<subject>[^\s:]+): No such file or directory']
      lint: ['^--- (?<subject>\S+\.pyi?)\n\+\+\+ \S+\.pyi?\n@@ ']
      error: ['^(?:error: Failed to |io: ).*']
    examples: {failed: ['8 files would be reformatted, 2 files already formatted', 'Would reformat: shop/part1.py']}

  - id: mypy
    commands: [mypy, dmypy]
    category: lint
    failed: ['^Found [1-9]\d* errors? in \d+ files? \((?:checked \d+ source files?|errors prevented further checking)\)$']
    findings: ['^(?<subject>\S+\.pyi?(?::\d+){1,4}: error: .*)']
    causes:
      file-not-found:
        - '^(?<subject>[^\s:]+): error: Cannot read file: No such file'
        - "^mypy: (?:error: )?(?:Cannot find config file|[Cc]an(?:no|')t read file) '(?<subject>[^'\\n]+)'"
    plain:
      # With no line number, this is also how a script complains of its arguments.
      lint: ['^(?<subject>\S+\.pyi?: error: .*)']
      bad-config: ['^\S+\.(?:ini|toml|cfg):\d+: error: .*']
      nothing-to-check: ['^There are no \.py\[i\] files in directory .*', "^Can't find (?:package|module) '.*"]
      bad-option: ['^mypy: error: unrecognized arguments: (?<flag>-[\w-]+)']
      error: ['^mypy: error: .*', '^\S* ?error: INTERNAL ERROR .*']
    passed: ['^Success: no issues found in \d+ source files?$']
    passIsFinal: true
    examples: {failed: ['Found 1 error in 1 file (checked 3 source files)'], passed: ['Success: no issues found in 2 source files']}

  - id: pyright
    commands: [pyright, basedpyright]
    category: lint
    failed: ['^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?) ?$']
    findings: ['^ +\S+\.pyi?:\d+:\d+ - (?<subject>error: .*)']
    causes:
      # A clean count follows this.
      bad-config: ['^Config file ".*" could not be (?:parsed\. Verify that format is correct|read)\.$']
    plain:
      file-not-found: ['^File or directory "(?:file://)?(?<subject>[^"\n]+)" does not exist$']
      bad-option: ['^Unexpected option (?<flag>-[\w-]+)']
      lint: ['^ +"severity": "error",\n +"message": (?<subject>.*)', '^ +"errorCount": [1-9]\d*,$']
    passed: ['^0 errors, 0 warnings, \d+ (?:informations?|notes?) ?$']
    examples: {failed: ['1 error, 0 warnings, 0 informations'], passed: ['0 errors, 0 warnings, 0 informations']}
  - id: pyright-warnings
    commands: [pyright --warnings]
    category: lint
    plain:
      lint: ['^ +\S+\.pyi?:\d+:\d+ - (?<subject>warning: .*)', '^0 errors, [1-9]\d* warnings?, .*']
    examples: {failed: ['0 errors, 1 warning, 0 informations']}

  - id: black
    commands: [black]
    category: lint
    failed: ['^Oh no! 💥 💔 💥.*', '^(?:\d+ files? [a-z ]+, )*\d+ files? (?:failed|would fail) to reformat\.$']
    # `--diff` alone prints `would reformat` too, and passes.
    findings: ['^would reformat (?<subject>[^\s:]+)\n(?:.*\n)*?Oh no! ']
    causes:
      syntax-error:
        - '^error: cannot parse: (?:\S*/)?(?<file>[^\s/:]+\.pyi?):\d+:\d+(?:\n +(?<code>.*))?'
        - '^error: cannot format (?:\S*/)?(?<file>[^\s/:]+\.pyi?): Cannot parse.*?: \d+:\d+: (?<code>.*)'
    plain:
      file-not-found: ["^Error: Invalid value for 'SRC \\.\\.\\.': Path '(?<subject>[^'\\n]+)' does not exist"]
      bad-config: ['^Error: .*: Error reading configuration file: .*']
      bad-option: ["^Error: No such option:? '?(?<flag>-[\\w-]+)"]
      bad-usage: ["^One of 'SRC' or 'code' is required"]
      error: ['^(?:Error: |error: cannot ).*']
    passed: ['^All done! ✨ 🍰 ✨$']
    examples: {failed: ['Oh no! 💥 💔 💥', '2 files left unchanged, 1 file failed to reformat.'], passed: ['All done! ✨ 🍰 ✨']}
  - id: black-check
    commands: [black --check]
    category: lint
    plain:
      lint: ['^would reformat (?<subject>[^\s:]+)', '^[1-9]\d* files? would be reformatted\b.*']
    examples: {failed: ['would reformat shop/part1.py']}

  - id: flake8
    commands: [flake8]
    category: lint
    failed:
      - '^There was a critical error during execution of Flake8:(?:\n.*)?'
      # `--statistics` come last, and push the findings out of `tail`.
      - '^(?:[1-9] {5}|\d\d {4}|\d{3} {3})[BCEFW]\d{3} \S.*'
    findings: ['^(?<subject>\S+\.pyi?:\d+(?::\d+: [A-Z]+\d+|: \[[A-Z]+\d+\]) .*)', '^(?<subject>\S+:0:1: E902 .*)']
    plain:
      file-not-found: ['^The specified config file does not exist: (?<subject>\S+)']
      bad-option: ['^flake8: error: unrecognized arguments: (?<flag>-[\w-]+)']
      bad-config: ['^ValueError: invalid literal for int\(\).*']
      error: ['^flake8: error: .*', &own-crash '^Traceback \(most recent call last\):\n(?: .*\n)*(?<subject>.*)']
    passesWith: [--exit-zero]
    examples: {failed: ["shop/part1.py:1:1: F401 'os' imported but unused"]}

  # A project's `fail-under` can let it pass with any message but a fatal one, so the others count only with the verdict.
  - id: pylint
    commands: [pylint]
    category: lint
    failed: ['^Your code has been rated at .* below fail-under threshold.*']
    findings:
      - '^(?<subject>\S+:\d+:\d+: F\d{4}: .*)'
      - '^(?<subject>\S+\.pyi?:\d+:\d+: [CRWE]\d{4}: (?:.*\n)*?)\n-+\nYour code has been rated at .* below fail-under threshold'
    plain:
      # Where no statement could be parsed, there is no score to follow.
      syntax-error: ['^(?:\S*/)?(?<file>[^\s/:]+\.pyi?):\d+:\d+: E0001: (?<message>.*)\n(?:[^-\n].*\n)*\z']
      nothing-to-check: ['^No files to lint: exiting\.$']
      file-not-found: ["^The config file (?<subject>\\S+) doesn't exist!$"]
      bad-option: ['^pylint: error: Unrecognized option found: (?<flag>[\w-]+)']
      error: ['^pylint: error: .*']
    passed: ['^Your code has been rated at 10\.00/10(?: \(previous run: .*\))?$']
    passesWith: [--exit-zero]
    examples: {failed: ['Your code has been rated at 6.67/10 -- below fail-under threshold (10)'], passed: ['Your code has been rated at 10.00/10']}
  # It gives no score, so any error fails it.
  - id: pylint-errors-only
    commands: [pylint -E, pylint --errors-only]
    category: lint
    plain:
      lint: ['^(?<subject>\S+\.pyi?:\d+:\d+: E\d{4}: .*)']
    passesWith: [--exit-zero]
    examples: {failed: ["shop/part1.py:1:6: E0602: Undefined variable 'price' (undefined-variable)"]}

  # `Broken 1 paths` proves nothing: it fails only if every path is missing.
  - id: isort
    commands: [isort]
    category: lint
    findings: ['^ERROR: (?<subject>\S+) Imports are incorrectly sorted and/or formatted\.$']
    plain:
      bad-option: ['^isort: error: unrecognized arguments: (?<flag>-[\w-]+)']
      bad-config: ['^isort\.exceptions\.(?:ProfileDoesNotExist|InvalidSettingsPath|UnsupportedSettings): .*']
      error: ['^(?:isort: error|Error): .*', *own-crash]
    examples: {failed: ['ERROR: shop/part1.py Imports are incorrectly sorted and/or formatted.']}

  - id: pip
    commands: [pip, pip3]
    category: install-failed
    failed:
      - '^ERROR: (?:Could not install packages due to|Invalid requirement:|THESE PACKAGES DO NOT MATCH THE HASHES|Hashes are required in) .*'
      - '^ERROR: \S+ is not a (?:valid editable requirement|supported wheel on this platform).*'
      - '^note: This is an issue with the package mentioned above, not pip\.'
    causes:
      managed-environment: ['^hint: See PEP 668 for the detailed specification\.']
      dependency-conflict: ['^ERROR: Cannot install .* because these package versions have conflicting dependencies']
      package-not-found: ['^ *ERROR: Could not find a version that satisfies the requirement (?<subject>[\w.-]+)']
      file-not-found: ["^ERROR: Could not open requirements file: .*No such file or directory: '(?<subject>[^'\\n]+)'"]
      no-project-here: ["^ERROR: .* [Nn]either 'setup\\.py' nor '(?<subject>pyproject\\.toml)' found"]
      wrong-version: ["^ERROR: Package '\\S+' requires a different Python.*"]
    plain:
      bad-option: ['^no such option: (?<flag>-[\w-]+)']
      unknown-subcommand: ['^ERROR: unknown command "(?<name>[\w-]+)"']
      install-failed: ['^ *× (?<subject>.* did not run successfully)', '^ +(?<subject>Expected sha\d+) \w+\n +Got +\w+', '^ *error: [a-z]+(?:-[a-z]+){2,}$']
      # Not `ERROR: pip's dependency resolver…`, after which it installs and exits 0, nor `ERROR: Pipe to stdout…`, which `head` causes.
      error: ['^ERROR: (?:[A-OQ-Z]|P[^i]).*']
    passed: ['^Successfully (?:installed|built|downloaded) ']
    examples:
      failed: ['hint: See PEP 668 for the detailed specification.', "ERROR: Invalid requirement: 'money=1.0': Expected semicolon"]
      passed: ['Successfully installed money-2.0']
  - id: pip-check
    commands: [pip check, pip3 check]
    category: dependency-conflict
    plain:
      dependency-conflict: ['^\S+ \S+ (?:requires \S+, which is not installed|has requirement .*, but you have .*)\.$']
    passed: ['^No broken requirements found\.$']
    examples: {failed: ['taxes 1.0 requires money, which is not installed.'], passed: ['No broken requirements found.']}

  # These can come before the program that `uv run` starts. Older releases draw `×` where newer ones write `error:`.
  - id: uv
    commands: [uv, uvx]
    category: install-failed
    failed:
      - '^(?:error:|  ×|  cause:) Failed to (?:add dependencies|(?:build|download|download and build) `).*'
      - '^(?:error:|  ×|  cause:) No solution found when resolving .*'
      - '^(?:  | {6,9}).* requirements are unsatisfiable\.$'
      - '^(?:hint|  help): If you want to add the package regardless of the failed resolution'
      - '^ *hint: (?:Build failures usually indicate|This usually indicates) a problem with the package or the build'
      - '^(?:error: )?(?:The lockfile|Unable to find lockfile) at `uv\.lock`.*'
    causes:
      command-not-found: ['^error: Failed to spawn: `?(?<subject>[\w+-]+(?:\.\d+)?)`?\n(?:  (?:cause|Caused by): No such file|\z)']
      file-not-found: ['^error: Failed to spawn: `?(?<subject>[^\s`]+)`?\n(?:  (?:cause|Caused by): No such file|\z)']
      not-executable: ['^error: Failed to spawn: `?(?<subject>[^\s`]+)`?\n  (?:cause|Caused by): Permission denied']
      package-not-found:
        - '^  (?:cause:|╰─▶) Because (?<subject>[\w.-]+) was not found in the '
        - '^  (?:cause:|╰─▶) Because there (?:is no version|are no versions) of (?<subject>[\w.-]+)'
      dependency-conflict: ['^  (?:cause:|╰─▶) Because (?:all versions of|only|your project|you require|\S+ depends on) ']
      managed-environment: ['^error: The interpreter at \S+ is externally managed', '^hint: Consider creating a virtual environment, e\.g\., with `uv venv`']
      no-project-here: ['^error: No `(?<subject>pyproject\.toml)` found in current directory']
      wrong-version: ['^error: No interpreter found for .*', "^error: .* is incompatible with the project's Python requirement.*"]
      bad-config: ['^error: Failed to parse: `?(?:\S*/)?(?:pyproject\.toml|uv\.toml|uv\.lock)\b.*']
      error: ['^error: (?:No virtual environment found|(?:Group|Extra) `\S+` is not defined in ).*']
    plain:
      bad-option: *unexpected-argument
      unknown-subcommand: *unrecognized-subcommand
      bad-usage: *invalid-value
      error: *try-help
    examples: {failed: ["error: Failed to spawn: alembic\n  cause: No such file or directory (os error 2)", 'error: No solution found when resolving dependencies']}
  # In these, every `error:` is its own.
  - id: uv-sync
    commands: [uv sync, uv add, uv remove, uv lock, uv pip, uv venv, uv init, uv build, uv export, uv tool install, uv python]
    category: install-failed
    plain:
      file-not-found: ['^error: File not found: `?(?<subject>[^\s`]+)']
      bad-config: ['^  (?:cause|Caused by): (?<subject>TOML parse error) at .*\n(?: {4,}.*\n)+\z']
      error: ['^(?:error:|  ×) .*']
    examples: {failed: ['error: The dependency `stripe` could not be found in `project.dependencies`']}

  - id: poetry
    commands: [poetry]
    category: install-failed
    failed:
      - '^(?:Error: )?pyproject\.toml changed significantly since poetry\.lock was last generated.*'
      - '^Error: The current project could not be installed: .*'
      - '^PEP517 build of a dependency failed$'
      - '^You can verify this by running pip wheel .*'
    causes:
      # Too plain to trust unless it is all that was printed.
      command-not-found: ['\A(?:Creating virtualenv .*\n)?Command not found: (?<subject>\S+)\n\z']
      dependency-conflict: ['\bversion solving failed\.$', "^The current project's supported Python range .* is not compatible with"]
      no-project-here: ['^Poetry could not find a (?<subject>pyproject\.toml) file']
      bad-config: ['^Invalid TOML file \S+pyproject\.toml: .*', '^The Poetry configuration is invalid:(?:\n.*)?']
      wrong-version: ['^Poetry was unable to find a compatible version\.']
    plain:
      bad-option: ['^The option "(?<flag>-[\w-]+)" does not exist']
      unknown-subcommand: ['^The (?:requested )?command "?(?<name>[\w:-]+)"? does not exist']
      # With no empty line before it, it is only a warning.
      file-not-found: ['^\nPath (?<subject>\S+) for \S+ does not exist$']
      package-not-found: ['^Could not find a matching version of package (?<subject>[\w.-]+)']
      error:
        - '^(?:Error:|Group\(s\) not found:|The following packages were not found:|All attempts to connect to|Unable to find installation candidates) .*'
        - '^You can also run your poetry command with -v to see more information'
    examples: {failed: ['pyproject.toml changed significantly since poetry.lock was last generated. Run `poetry lock` to fix the lock file.']}

  - id: pre-commit
    commands: [pre-commit]
    category: hook-refused
    runsOthers: true
    failed:
      - '\.Failed\n- hook id: (?<subject>\S+)'
      # It pads a hook's name to 79 columns.
      - '^.{70,}\.{3}Failed$'
      - '^(?:- files were modified by this hook|pre-commit hook\(s\) made changes\.)$'
    causes:
      command-not-found: ['^- exit code: 1\n+Executable `(?<subject>[^`\n]+)` not found$']
      bad-config:
        - '^An error has occurred: Invalid(?:Config|Manifest)Error: .*(?:\n==> .*)*(?:\n=====> (?<subject>.*))?'
        - '^(?<subject>No \.pre-commit-config\.yaml file was found)$'
      not-a-repository: ['^An error has occurred: FatalError: git failed\. Is it installed, and are you in a Git repository directory\?']
      error: ['^\[ERROR\] Your pre-commit configuration is unstaged\.', '^No hook with id `.*` in stage `.*']
    plain:
      bad-option: ['^pre-commit[a-z -]*: error: unrecognized arguments: (?<flag>-[\w-]+)']
      error: ['^(?:An (?:unexpected )?error has occurred|pre-commit[a-z -]*: error): .*', '^Check the log at \S+pre-commit\.log$']
    examples: {failed: ['lint.....................................................................Failed']}

# yaml-language-server: $schema=../../schema/policy.schema.json
# Findings: ordinary work. A subject holds the message, so that a failure that changes counts as progress.
# `tools-*.yml` has the wordings of the tools that are described, and those use the same subjects.
failures:
  - category: syntax-error
    kind: finding
    regex: '^(?:E +)? *File "(?:[^"\n]*[/\\])?(?<file>[^"/\\\n]+)", line \d+\n(?:(?:E +)? +(?<code>.*)\n)?(?:(?:E +)? .*\n)*(?:E +)?(?<message>(?:Syntax|Indentation|Tab)Error: .*)'
    also:
      - '^Sorry: (?<message>\w+Error: .*) \((?<file>[^,\n]+), line \d+\)'
      - '^(?:\S*/)?(?<file>[^\s/:]+):\d+\n(?<code>.*)\n.*\n+(?<message>SyntaxError: .*)'
      - '^(?:\S*/)?(?<file>[^\s/:]+): (?:line )?\d+: (?:[Ss]yntax error|unexpected EOF)'
      - '^(?:PHP )?Parse error: +(?<message>.*) in (?:\S*/)?(?<file>[^\s/]+) on line'
      - '^(?:\S+: )?(?:\S*/)?(?<file>[^\s/:]+):\d+: (?<message>syntax errors?\b.*)'
    subject: '${file}: ${message} ${code}'
    behindZero: always
    advice: &reread {en: Read the lines around the error as they are now before you edit again., zh: 请先重新阅读出错位置附近的当前内容，再继续修改。}
    examples:
      match: ["  File \"/p/a.py\", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax", 'bad.sh: line 3: syntax error: unexpected end of file',
        'PHP Parse error:  syntax error, unexpected end of file in /p/a.php on line 3']
  - category: syntax-error
    id: syntax-error.json
    kind: finding
    regex: '^(?:jq: (?:error \(at [^)\n]*\): )?)?parse error: .* at line \d+, column \d+|^(?:Expecting .*|Extra data|Unterminated string.*|Invalid .*|Illegal trailing .*): line \d+ column \d+ \(char'
    subject: '${operand}'
    subjectIsPath: true
    behindZero: always
    advice: *reread
    examples: {match: ["parse error: Expected value before ',' at line 1, column 17", 'Expecting value: line 1 column 1 (char 0)']}

  - category: link-error
    kind: finding
    regex: "undefined reference to (?:`|‘)(?<subject>[^'\\n]+?)(?:'|’)"
    also: ['undefined symbol: (?<subject>\S+)', 'Undefined symbols for architecture .*\n +"(?<subject>[^"\n]+)"', "multiple definition of `(?<subject>[^'\\n]+)'"]
    behindZero: always
    advice: {en: Find which file or library defines the symbol and add it to the link., zh: 请查明该符号由哪个文件或库定义，并将其加入链接。}
    examples: {match: ["link.c:(.text+0x5): undefined reference to `helper'"]}

  - &compile
    category: compile-error
    kind: finding
    regex: '^(?:\S*/)?(?<file>[^\s/:]+\.(?:m|mm|swift|kt|scala|dart|zig|cu)):\d+(?::\d+)?: (?:fatal )?[Ee]rror: (?<message>.*)'
    also: ['^(?:\S*/)?(?<file>[^\s/:]+\.(?:c|cc|cpp|cxx|h|hpp|java)):\d+(?::\d+)?: 错误：(?<message>.*)']
    subject: '${file}: ${message} ${code}'
    behindZero: always
    advice: {en: Read the whole diagnostic and the definitions that it names before you edit again., zh: 请先完整阅读诊断信息及其涉及的定义，再继续修改。}
    examples:
      match: ["a.swift:3:5: error: cannot find 'x' in scope", "lib/a.dart:3:5: Error: Undefined name 'x'."]
      noMatch: ["a.c:3:5: warning: unused variable 'x'"]

  - &test
    category: test-failed
    kind: finding
    regex: '^\[  FAILED  \] (?<test>\w+[./]\S*\w)'
    also:
      - '^ *not ok \d+ (?:- )?(?<test>[^#\n]+)$'
      - '^\d\d:\d\d \+\d+(?: ~\d+)? -\d+: (?<test>.*) \[E\]$'
    subject: '${test} ${message}'
    pick: all
    behindZero: always
    isVerdict: true
    advice: {en: Check your assumption by printing the actual values or by running this test alone., zh: 请打印实际值或单独运行该测试，以核实你的假设。}
    examples:
      match: ['not ok 1 - adds', '[  FAILED  ] Calc.Adds', '00:02 +3 -1: calc adds [E]']
      noMatch: ['not ok 2 - later # TODO']

  # These say nothing in their first line, so the subject takes the assertion or its values.
  - <<: *test
    id: test-failed.assertion
    regex: '^ +(?<subject>assert .*)\n(?: .*\n)*AssertionError$'
    also: ['^AssertionError \[ERR_ASSERTION\]: .*\n+(?<subject>(?:.+\n+){1,3}?) +at ']
    subject:
    pick: last
    behindZero: never
    examples: {match: ["    assert total == 3\nAssertionError", "AssertionError [ERR_ASSERTION]: Expected values to be equal:\n\n1 !== 2\n\n    at a.js:1"]}

  - &crash
    category: crashed
    kind: finding
    regex: '^(?<subject>(?:\w+)?(?:Error|Exception)\b.*)\n(?:.*\n)*?Node\.js v\d+'
    also:
      - "^thread 'main'.* panicked at .*\\n(?<subject>.*)"
      - '^(?:panic|fatal error): (?<subject>.*)\n(?:.*\n){1,5}goroutine \d+'
      - '^Exception in thread "main" (?<subject>.*)'
      - '^(?:PHP )?Fatal error: +(?<subject>.*?)(?: in /\S+(?: on line \d+)?)?$'
      - "^\\S+:\\d+:in (?:`|')[^\\n]*?': (?<subject>.* \\([A-Z][\\w:]*\\))$"
      - '^Unhandled [Ee]xception[.:]\s(?<subject>.*)'
    behindZero: always
    advice: {en: Look at the values at the innermost frame of your own code before you edit again., zh: 请先查看调用栈中自己代码最内层位置的实际值，再继续修改。}
    examples:
      match: ["TypeError: x is not a function\n    at a.js:1:1\n\nNode.js v22.1.0", "thread 'main' panicked at src/main.rs:2:5:\nboom",
        'Exception in thread "main" java.lang.NullPointerException', "a.rb:1:in `<main>': undefined method `x' for nil (NoMethodError)"]
  # A script can catch an exception, print its traceback and go on, so behind exit 0 it must be the last thing printed.
  - <<: *crash
    id: crashed.traceback
    regex: '^  File ".*", line \d+.*\n(?: .*\n)*(?<subject>[A-Za-z_][\w.]*(?:: .*)?)$'
    also: ["^thread '[^'\\n]*'.* panicked at .*\\n(?<subject>.*)(?:\\nnote: run with .*)?"]
    pick: last
    behindZero: last
    examples: {match: ["Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n    1 / 0\nZeroDivisionError: division by zero"]}
  # A program that goes on logs an error in just this way.
  - <<: *crash
    id: crashed.stack
    regex: '^(?<subject>\w*(?:Error|Exception)(?: \[\w+\])?: .*)(?:\n +at .*)+'
    also: []
    pick: last
    behindZero: alone
    examples: {match: ["TypeError: x is not a function\n    at main (/app/a.js:1:15)"]}
  - <<: *crash
    id: crashed.signal
    regex: 'Segmentation fault|\(core dumped\)|段错误|ERROR: \w+Sanitizer'
    also: []
    subject: '${program}'
    behindZero: never
    examples: {match: ['bash: line 1: 4242 Segmentation fault      ./app']}

  # Summaries, for output that was cut down to its end.
  - <<: *test
    id: test-failed.summary
    regex: '^\d\d:\d\d \+\d+.* Some tests failed\.$'
    also: ['^\d+ tests, [1-9]\d* failures?.*', '^Tests run: \d+, +Failures: [1-9].*']
    subject:
    pick: last
    examples:
      match: ['00:02 +3 -1: Some tests failed.', '3 tests, 1 failure', 'Tests run: 2,  Failures: 1']
      noMatch: ['3 tests, 0 failures']
  - <<: *compile
    id: compile-error.go
    regex: '^(?:\S*/)?(?<file>[^\s/:]+\.go):\d+:\d+: (?<message>.*)'
    also: []
    subject: '${file}: ${message}'
    behindZero: never
    examples: {match: ['./main.go:7:2: "os" imported and not used']}

  - category: no-tests-ran
    kind: finding
    regex: '^No tests? (?:found|executed|files found)'
    subject: '${program}'
    advice: {en: List the tests and correct the path or the filter., zh: 请先列出测试，再修正路径或过滤条件。}
    examples: {match: ['No tests found']}

  - category: lint
    kind: finding
    regex: '^(?<subject>\S+\.pyi?:\d+(?::\d+)?: (?:[A-Z]+\d+|error:).*)'
    pick: all
    advice: {en: 'Read what the rule asks for, or let the tool fix it.', zh: 请查看该规则的要求，或使用工具的自动修复。}
    examples: {match: ["a.py:1: C0114 missing docstring"]}

  - category: merge-conflict
    kind: finding
    regex: '^冲突（.+?）：(?:合并冲突于 )?(?<subject>\S+)'
    behindZero: always
    isVerdict: true
    advice: {en: Resolve the conflict in the file or abort the merge., zh: 请解决文件中的冲突，或中止合并。}
    examples: {match: ['冲突（内容）：合并冲突于 a.txt']}

  - category: nothing-to-commit
    kind: finding
    regex: '^(?:nothing to commit|nothing added to commit|no changes added to commit)'
    exitCodes: [1]
    fallback: true
    subject: ''
    advice: {en: Look at `git status` and stage the changes first., zh: 请查看 `git status` 并先暂存改动。}
    examples: {match: ['nothing to commit, working tree clean']}

  - category: patch-failed
    kind: finding
    regex: '^patch: \*\*\*\* (?<subject>[a-zA-Z ]*[a-z])'
    also: ['hunks? (?:FAILED|ignored|failed) ?-- ?saving rejects to (?:file )?(?<subject>\S+)']
    behindZero: always
    isVerdict: true
    advice: {en: 'Edit the file directly, since a hand-written patch must match it to the letter.', zh: 手写补丁必须与文件完全一致，请改为直接编辑文件。}
    examples: {match: ['patch: **** malformed patch at line 45: x', '1 out of 1 hunk FAILED -- saving rejects to file a.py.rej']}

# yaml-language-server: $schema=../../schema/policy.schema.json
# Go's tools.
tools:
  # What `go` says while it loads and compiles packages.
  - id: go-build
    commands: [go build, go install, go run, go test, go vet, go generate, go mod, go get, go work]
    category: compile-error
    failed: ['^FAIL\t\S+ \[(?:build|setup) failed\]']
    # `-gcflags=-m` prints notes in the same shape and passes, so the kinds of error are listed.
    findings:
      - |-
        (?x) ^(?:vet:\ )? (?:\S*/)? (?<file>[^\s/:]+\.go):\d+:\d+:\ (?<message>
          (?: syntax\ error: | undefined: | invalid\ \w | expected\ [\w'(] | illegal\ \w | declared\ and\ not\ used: | assignment\ mismatch:
            | too\ many\ \w | not\ enough\ \w | no\ new\ variables | non-boolean\ condition | unknown\ field\ \w | duplicate\ \w+\ \S
            | multiple-value\ \w | impossible\ type | could\ not\ import | use\ of\ (?:package|untyped|internal)
            | missing\ (?:return|function\ body|init\ expr|')
            | cannot\ (?:use|convert|assign|infer|range|index|slice|call|refer|take|embed|define|declare|import)\ \S ) .*
          | .*\ (?: (?:and|is)\ not\ used | redeclared\ in\ this\ block | is\ not\ (?:a\ type|an\ interface|an\ expression|constant)
            | used\ as\ value | not\ terminated | undefined\ \(.*\) | already\ declared\ .* | does\ not\ (?:implement|satisfy)\ .*\) ) )$
      # Only vet's reports have a heading in brackets.
      - '^# \[\S+\]\n(?:\S*/)?(?<file>[^\s/:]+\.go):\d+:\d+: (?<message>.*)'
    causes:
      missing-module:
        - '^\S+\.go:\d+:\d+: package (?<subject>\S+) is not in (?:std|GOROOT) '
        - '\b(?:missing go\.sum entry for|cannot find) module providing package (?<subject>[^\s;:]+)'
      bad-config: ['^go: errors parsing go\.(?:mod|work):$', '^go: (?:updates to go\.mod needed|inconsistent vendoring in ).*']
      wrong-version: ['^go: .* requires go >= \S+ \(running go .*']
      no-project-here: ['^pattern \S+: directory prefix \S+ does not contain (?<subject>main module)', '^go: cannot find (?<subject>main module)']
      file-not-found: ['^stat (?<subject>\S+): directory not found$', '^pattern \S+: lstat (?<subject>\S+): no such file or directory$']
      nothing-to-check: ['^(?:package \S+: )?(?:no Go files|build constraints exclude all Go files) in .*', '^no packages to (?:test|vet)$']
      build-failed:
        - '^found packages \w+ \(\S+\.go\) and \w+ \(\S+\.go\) in .*'
        - '^(?:\timports |package ).*: import cycle not allowed.*'
        - '^runtime\.main_main\S+: function main is undeclared in the main package$'
        - '^package \S+ is not (?:a main package$|in std \().*'
        - '^\S+\.go:\d+:\d+: pattern \S+: no matching files found$'
      bad-option: ['^(?:flag provided but not defined:|invalid value .* for flag) (?<flag>-[\w-]+).*\n(?:usage: go |Usage of \S+\.test:\n  -test\.)']
    plain:
      bad-option: ['\Ainvalid value .* for flag (?<flag>-[\w-]+): parse error\n\z']
      bad-usage: ["^Run 'go help .*' for (?:details|usage)\\.$"]
      file-not-found: ['^stat (?<subject>\S+\.go): no such file or directory$']
      error: ['^go: (?:no go files listed|cannot run \S+ files).*|^named files must .*|^malformed import path .*']
    examples: {failed: ['cart/tax.go:2:25: undefined: rate', 'cart/tax.go:2:8: "os" imported and not used', 'no Go files in /home/user/project']}

  - id: go-run
    commands: [go run]
    category: error
    runsTests: true
    plain:
      error: ['^exit status [1-9]\d*\n\z']
    examples: {failed: ["exit status 3\n"]}

  - id: go-mod
    commands: [go mod, go get, go install, go work]
    category: install-failed
    failed: ['^diff current/go\.(?:mod|sum) tidy/go\.(?:mod|sum)$']
    plain:
      # News has no second colon, apart from `go: warning:` and `go: creating new go.mod:`, and a deprecation has more words before it.
      install-failed: ['^go: (?:module )?[\w-]+\.[\w.-]+/[^\s:]+: .*', '^go: \S+ (?:imports|requires|tested by)\n\t.*']
      error: ['^go: \S+go\.(?:mod|work) already exists$', '^go: cannot determine module path .*', '^go: ''go install'' requires a version .*']
    passed: ['^all modules verified$']
    examples: {failed: ['go: example.com/money@v1.0.0: module lookup disabled by GOPROXY=off'], passed: ['all modules verified']}

  - id: go-test
    commands: [go test]
    category: test-failed
    runsTests: true
    failed:
      - '^FAIL\t\S+\t[\d.]+s$'
      # After the line of the last package, which may have passed.
      - '^(?:ok  |\?   )?\t\S+\t.*\n(?<subject>FAIL)$'
      - '^panic: test timed out after .*'
      - '^\{"Time":"[^"\n]+","Action":"fail","Package":'
    findings: ['^--- FAIL: (?<test>\S+) .*(?:\n(?: +--- FAIL.*\n)* +\S+\.go:\d+:(?<message>.*))?']
    passed:
      - '^--- PASS: '
      # Inside a package's folder `ok` follows `testing: warning: no tests to run`, `PASS` and `coverage:` too, hence the first letters.
      - '(?:\A|^(?:[^tPc\n].*)?\n)(?:PASS\n(?:coverage: .*\n)?)?ok  \t\S+\t(?:[\d.]+s|\(cached\))(?:\tcoverage: (?:[^\[\n]*|\[no statements\]))?$'
    idle: ['^ok  \t.* \[no tests to run\]$', '^testing: warning: no tests to run$']
    examples:
      failed: ["--- FAIL: TestTotal (0.00s)\n    cart_test.go:3: wrong total", "FAIL\texample.com/shop/cart\t0.007s"]
      passed: ["ok  \texample.com/shop/cart\t0.013s"]
      idle: ["ok  \texample.com/shop/cart\t0.009s [no tests to run]"]

  - id: go-vet
    commands: [go vet]
    category: lint
    findings:
      - '^(?<subject>\S+\.go:\d+:\d+: (?:\S+ (?:format %|call (?:needs|has) |arg list ends with)|self-assignment of |struct field \S+ .*tag).*)'
      - '^(?<subject>\S+\.go:\d+:\d+: (?:.* (?:passes|copies) lock\b.*|unreachable code|.* uses unkeyed fields|the \w+ function .* context leak.*))$'
    plain:
      # Any message but the C compiler's `warning:` and `note:`, for cgo.
      lint: ['^(?:vet: )?(?<subject>\S+\.go:\d+:\d+: (?:\S*[^:\s]|undefined:)(?: .*)?)$']
      bad-usage: ["^Run 'go tool vet .*"]
    examples: {failed: ['cart/tax.go:3:26: fmt.Printf format %d has arg "tea" of wrong type string', 'tax.go:2:34: unreachable code']}

  - id: golangci-lint
    commands: [golangci-lint]
    category: lint
    passesWith: [--issues-exit-code]
    failed: ['^[1-9]\d* issues:\n\* \w+: \d+$', '^\* (?<subject>errcheck|govet|ineffassign|staticcheck|unused|typecheck): [1-9]\d*$']
    findings: ['^(?<subject>\S+\.go:\d+:\d+: .* \([a-z][a-z0-9_]+\))$']
    causes:
      bad-config: ["^The command is terminated due to an error: can't load config: .*"]
      nothing-to-check: ['^level=error msg="Running error: context loading failed: no go files to analyze.*']
      # It goes on to print `0 issues.`
      build-failed: ['^level=error msg="\[linters_context\] typechecking error: .*']
    plain:
      error: ['^The command is terminated due to an error: .*', '^level=error msg="(?:Running error|Timeout exceeded).*']
    passed: ['^0 issues\.$']
    examples: {failed: ["1 issues:\n* errcheck: 1"], passed: ['0 issues.']}

  - id: staticcheck
    commands: [staticcheck]
    category: lint
    passesWith: [-fail]
    findings: ['^(?<subject>(?:\S+:\d+:\d+|-): .* \((?:(?:SA|ST|S|QF|U)\d{4}|compile|config)\))$']
    plain:
      lint: ['^ ✖ \d+ problems \([1-9]\d* errors, .*']
      bad-option: ['^flag provided but not defined: (?<flag>\S+)']
    examples: {failed: ['cart/tax.go:2:6: func tax1 is unused (U1000)']}

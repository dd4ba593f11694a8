# yaml-language-server: $schema=../../schema/policy.schema.json
# The commands of the .NET SDK.
tools:
  # MSBuild and the compilers, which most commands run first.
  - id: dotnet-build
    commands: [dotnet build, dotnet run, dotnet test, dotnet restore, dotnet publish, dotnet pack, dotnet clean, dotnet msbuild]
    category: compile-error
    failed: ['^Build FAILED\.', '^ {4}[1-9]\d* Error\(s\)$', '^The build failed\. Fix the build errors and run again\.$']
    findings: ['^(?:\S*/)?(?<file>[^\s/:(]+\.\w+)\(\d+,\d+\): error (?<message>(?:CS|FS|BC|CA|IDE)\d+: .*)']
    causes:
      package-not-found: [': error NU110[1-3]: Unable to find (?:a stable )?package (?<subject>[\w.-]*\w)']
      wrong-version: [': error NETSDK1045: (?<subject>.*?)\. ']
      bad-config: [': error MSB4025: (?<subject>The project file could not be loaded.*)']
      no-project-here: ['^MSBUILD : error MSB1003: Specify a (?<subject>project) ', "^Couldn't find a (?<subject>project) to run\\. "]
      bad-option: ['^MSBUILD : error MSB1001: Unknown switch\.\n(?: .*\n)*Switch: (?<flag>\S+)']
    plain:
      install-failed: ['^  Failed to restore (?:\S*/)?(?<subject>\S+proj) ']
      error: ['^\S.*: error (?:MSB|NU|NETSDK|CS)\d+: .*', '^For switch syntax, type "MSBuild -help"$']
    passed: ['^Build succeeded\.']
    examples:
      failed: ["/home/user/project/Program.cs(2,13): error CS1525: Invalid expression term ';' [/home/user/project/Shop.csproj]", 'Build FAILED.']
      passed: ['Build succeeded.']

  - id: dotnet
    commands: [dotnet]
    category: crashed
    runsTests: true
    findings: ['^Unhandled [Ee]xception[.:]\s(?<subject>.*)']
    causes:
      unknown-subcommand: ['^  \* You intended to execute a \.NET program, but (?:dotnet-)?(?<name>\S+) does not exist\.$']
    examples: {failed: ['Unhandled exception. System.InvalidOperationException: no bank']}

  # While it mends a file it prints the same `error` lines and passes.
  - id: dotnet-format
    commands: [dotnet format --verify-no-changes]
    category: lint
    plain:
      lint: ['^(?:\S*/)?(?<subject>[^\s/(]+)\(\d+,\d+\): error [A-Z]+\d*: ']
    examples: {failed: ['/home/user/project/Program.cs(2,5): error WHITESPACE: Fix whitespace formatting. Delete 1 characters.']}

  - id: dotnet-test
    commands: [dotnet test, dotnet vstest]
    category: test-failed
    runsTests: true
    failed:
      - '^Failed! +- Failed: +[1-9]\d*, Passed: +\d+'
      - '^Test Run (?:Failed|Aborted)\.$'
      - '^Total tests: \d+\n(?: +Passed: \d+\n)? +Failed: [1-9]\d*$'
    findings: ['^  Failed (?<test>\S.*) \[[^\]\n]*s\]\n  Error Message:\n +(?<message>.*)']
    passed: ['^Passed! +- Failed: +0, Passed: +[1-9]', '^Test Run Successful\.$']
    idle: ['^No test matches the given testcase filter ', '^No test is available in ']
    examples:
      failed: ["  Failed Tests.Pays [2 ms]\n  Error Message:\n   no bank", 'Test Run Aborted.']
      passed: ['Passed!  - Failed:     0, Passed:     1, Skipped:     0, Total:     1, Duration: 2 ms - Shop.TestAdapter.dll (net10.0)']
      idle: ['No test matches the given testcase filter `Typo` in /home/user/project/bin/Debug/net10.0/Shop.TestAdapter.dll']

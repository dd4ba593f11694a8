# yaml-language-server: $schema=../../schema/policy.schema.json
# Java's compiler and build tools.
tools:
  # Gradle passes the compiler's words on as they are.
  - id: javac
    commands: [javac, gradle, gradlew]
    category: compile-error
    failed: ['^error: warnings found and -Werror specified$']
    findings:
      - '^(?:\S*/)?(?<file>[^\s/:]+\.java):\d+: (?:error: |错误: ?|错误：)(?<message>.*)'
      - '^e: \S*/(?<file>[^\s/:]+\.kts?):\S+ (?<message>.*)'
    plain:
      file-not-found: ['^error: file not found: (?<subject>.+)']
      bad-option: ['^error: invalid flag: (?<flag>\S+)']
      bad-usage: ['^(?<subject>.*)\nUsage: javac <options> <source files>\nuse --help for a list of possible options$']
      error: ['^[1-9]\d* errors?$', '^error: (?:no source files|invalid (?:source|target) release.*|release version .*|invalid flag.*|Class names, .*)$']
    examples: {failed: ['src/main/java/Cart.java:2: error: cannot find symbol']}

  - id: maven
    commands: [mvn, mvnw]
    category: build-failed
    runsTests: true
    failed:
      - '^\[INFO\] BUILD FAILURE$'
      - '^\[ERROR\] Failed to execute goal .*'
      - '^\[ERROR\] (?:Re-run Maven using the .*|\[Help \d+\] http.*|After correcting the problems, you can resume .*|COMPILATION ERROR : ?)$'
    causes:
      bad-config: ['^\[ERROR\] The build could not read \d+ projects?\b']
      missing-script: ['^\[ERROR\] Unknown lifecycle phase "(?<subject>[^"\n]+)"', "^\\[ERROR\\] No plugin found for prefix '(?<subject>[^'\\n]+)'"]
      package-not-found: ['^\[ERROR\] .* in offline mode and the artifact (?<subject>\S+) has not been downloaded']
      bad-option: ['^Unable to parse command line options: Unrecognized option: (?<flag>\S+)']
      compile-error: ['^\[ERROR\] (?:\S*/)?(?<file>[^\s/:]+\.java):\[\d+,\d+\] (?<message>.*)']
    passed: ['^\[INFO\] BUILD SUCCESS$']
    examples: {failed: ['[INFO] BUILD FAILURE'], passed: ['[INFO] BUILD SUCCESS']}

  # Surefire, in whichever phase it runs.
  - id: maven-test
    commands: [mvn, mvnw]
    category: test-failed
    runsTests: true
    passesWith: [-Dmaven.test.failure.ignore, -DtestFailureIgnore]
    failed: ['^\[ERROR\] Tests run: \d+, Failures: (?:[1-9]\d*, Errors: \d+|0, Errors: [1-9]\d*), Skipped: \d+$']
    findings: ['^\[ERROR\] +(?<test>\S+) +(?:-- )?Time elapsed: .* <<< (?:FAILURE|ERROR)!']
    causes:
      no-tests-ran: ['^\[ERROR\] Failed to execute goal .*: No tests (?:were executed|matching pattern)']
    passed: ['^\[(?:INFO|WARNING)\] Tests run: [1-9]\d*, Failures: 0, Errors: 0, Skipped: \d+(?:, Flakes: \d+)?$']
    idle: ['^\[INFO\] Tests run: 0, Failures: 0, Errors: 0, Skipped: 0$']
    examples:
      failed: ['[ERROR] adds(CartTest)  Time elapsed: 0.012 s  <<< FAILURE!', '[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0']
      passed: ['[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0']
      idle: ['[INFO] Tests run: 0, Failures: 0, Errors: 0, Skipped: 0']

  - id: gradle
    commands: [gradle, gradlew]
    category: build-failed
    runsTests: true
    failed:
      - '^> Task (?<subject>\S+) FAILED$'
      - '^BUILD FAILED\b'
      - '^FAILURE: Build (?:failed with an exception|completed with \d+ failures?)\.$'
    causes:
      # With `ignoreFailures` the same lines are followed by no failure of the task.
      test-failed: ['^(?<test>\S+ > .+) FAILED\n(?:.*\n)*?> Task \S+ FAILED$']
      no-tests-ran: ['^> No tests found for given includes: ']
      bad-config: ['^\* What went wrong:\n(?<subject>Could not compile \w+ file .*|Script compilation errors?:)']
      no-project-here: ["^Directory '.*' does not contain a (?<subject>Gradle build)\\.$"]
    plain:
      package-not-found: ['^ +> (?:Cannot resolve external dependency|Could not find|No cached version of) (?<subject>[\w.-]+:[\w.-]+)']
      bad-option: ["^(?:> )?Unknown command-line option '(?<flag>[\\w-]+)'\\.$"]
    passed: ['^BUILD SUCCESSFUL in ']
    examples: {failed: ['BUILD FAILED in 9s'], passed: ['BUILD SUCCESSFUL in 9s']}

# yaml-language-server: $schema=../../schema/policy.schema.json
# The compilers and build tools of C and C++.
tools:
  - id: gcc
    commands: [gcc, g++, cc, c++, clang, clang++]
    category: compile-error
    findings:
      - '^(?:\S*/)?(?<file>[^\s/:]+\.(?:c|cc|cpp|cxx|h|hh|hpp|tcc|m|mm|cu)):\d+(?::\d+)?: (?:fatal )?(?:[Ee]rror: |错误：)(?<message>.*)'
      # Notes that only follow an error.
      - '^(?:\S*/)?(?<file>[^\s/:]+):\d+:\d+: note: +(?<message>(?:each undeclared identifier|candidate expects \d|no known conversion for|template argument deduction/substitution failed|candidate \w+ not viable).*)'
    failed:
      - '^collect2: error: ld returned \d+ exit status$|^clang\S*: error: linker command failed .*'
      - '^compilation terminated\.$|^cc1\w*: (?:all|some) warnings being treated as errors$'
      - '^(?:\d+ warnings? and )?\d+ errors? generated\.$'
      # The hint under a missing semicolon.
      - '^ +\| +\^\n +\| *    (?<subject>;)$'
    plain:
      file-not-found: ['^(?:cc1\w*|gcc|g\+\+|cc|c\+\+): (?:fatal )?error: (?<subject>\S+): No such file or directory$',
        "^clang\\S*: error: no such file or directory: '(?<subject>[^'\\n]+)'"]
      bad-option: ['^\S+: error: (?:unrecognized command.line option|unsupported option|unknown argument:?) (?:‘|'')(?<flag>-[\w=+-]+)']
      bad-usage: ['^\S+: (?:fatal )?error: no input files$']
      error: ['^[\w+.<>-]+(?::\d+)*: (?:fatal )?error: .*', '^\S+\.[sS]:\d+: Error: (?<subject>.*)']
    examples: {failed: ['main.c:7:28: error: ‘rate_1’ undeclared (first use in this function)', '3 errors generated.', 'collect2: error: ld returned 1 exit status']}

  - id: make
    commands: [make, gmake]
    category: build-failed
    runsOthers: true
    # Only the outermost make counts, since it may ignore an inner one's failure.
    failed:
      - '^g?make: \*\*\* (?:\[(?:\S+:\d+(?:: |：))?(?<subject>[^\]\n]+)\].*|.*)'
      - "^g?make: Target '(?<subject>[^'\\n]+)' not remade because of errors\\.$"
    causes:
      bad-config: ['^(?<subject>\S+:\d+: \*\*\* .*)\.  Stop\.$']
    plain:
      bad-option: ["^g?make: (?:unrecognized option|invalid option --) '(?<flag>[\\w-]+)"]
    passesWith: [-i, --ignore-errors]
    passed: ['^g?make: \[.*\] Error \d+ \(ignored\)$']
    examples:
      failed: ['make: *** [Makefile:2: shop] Error 1', 'Makefile:2: *** missing separator.  Stop.']
      passed: ['make: [Makefile:7: tidy] Error 1 (ignored)']

  - id: cmake
    commands: [cmake]
    category: build-failed
    failed: ['^-- Configuring incomplete, errors occurred!$', '^CMake Generate step failed\..*']
    findings: ['^CMake Error (?:at|in) .*:\n +(?<subject>.*)', '^CMake Error: (?<subject>.*)']
    causes:
      no-project-here: ['^CMake Error: The source directory .* does not appear to contain (?<subject>CMakeLists\.txt)']
      missing-library: ['^CMake Error at .*\(find_package\):\n  By not providing "Find(?<subject>[\w+.-]+)\.cmake"',
        '^CMake Error at .*\(message\):\n  Could NOT find (?<subject>[\w+.-]+)']
      bad-option: ['^CMake Error: Unknown argument:? (?<flag>-[\w-]+)']
    plain:
      bad-option: ['^Unknown argument (?<flag>-[\w-]+)\nUsage: cmake ']
      error: ['^Error: (?:.* is not a directory|not a CMake build directory.*|could not (?:load cache|find CMAKE_\w+ in Cache))$', '^CMake Error\b.*']
    passed: ['^-- Build files have been written to: ']
    examples:
      failed: ['-- Configuring incomplete, errors occurred!', "CMake Error at CMakeLists.txt:4 (add_program):\n  Unknown CMake command \"add_program\"."]
      passed: ['-- Build files have been written to: /home/user/project/build']

  - id: ninja
    commands: [ninja, cmake --build]
    category: build-failed
    runsOthers: true
    failed:
      - '^FAILED: \[code=\d+\] (?<subject>\S+)'
      - '^\[\d+/\d+\] .*\nFAILED: (?<subject>[^\s\[]\S*)'
      - '^ninja: build stopped.*|^ninja: (?:error|fatal): .*'
    causes:
      missing-script: ["^ninja: error: unknown target '(?<subject>[^'\\n]+)'"]
      no-project-here: ["^ninja: error: loading '(?<subject>build\\.ninja)': No such file"]
    plain:
      bad-option: ["^ninja: (?:unrecognized option|invalid option --) '(?<flag>[\\w-]+)"]
    examples: {failed: ['ninja: build stopped: subcommand failed.', 'FAILED: [code=1] shop ']}

  - id: ctest
    commands: [ctest]
    category: test-failed
    runsTests: true
    failed:
      - '^\d+% tests passed, [1-9]\d* tests failed out of \d+$'
      - '^The following tests FAILED:'
      - '^Errors while running CTest$'
      - '^Use "--rerun-failed --output-on-failure" to re-run .*'
    findings:
      - '^\t *\d+ - (?<test>\S+) \((?:Failed|Timeout|Not Run|SEGFAULT|ILLEGAL|NUMERICAL|BAD_COMMAND|OTHER_FAULT|(?:Subprocess|Child) \w+)\)'
      - '^ *\d+/\d+ Test +#\d+: (?<test>\S+) \.* *\*\*\*(?:Failed|Timeout|Exception|Not Run  )'
    # A test that failed may pass on its next try. The plain wordings still tell whether it did.
    passesWith: [--repeat]
    causes:
      no-tests-ran: ['^No tests were found!!!\nErrors while running CTest$']
    plain:
      file-not-found:
        - '^Failed to change working directory to "(?<subject>[^"\n]+)" ?: No such file'
        - '^Could not find executable (?<subject>.+)\nLooked in the following places:'
      error: ['^CMake Error: .*', '^Errors while running CTest$']
    passed: ['^100% tests passed']
    idle: ['^No tests were found!!!$', '^No test configuration file found!$']
    examples:
      failed: ['50% tests passed, 1 tests failed out of 2', "\t  2 - taxes (Failed)"]
      passed: ['100% tests passed out of 1']
      idle: ['No tests were found!!!']

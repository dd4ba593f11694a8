# yaml-language-server: $schema=../../schema/policy.schema.json
# How tools say that a whole run passed. Error text before it was a child's, or was expected.
successes:
  - '^Ran [1-9]\d* tests? in [\d.]+s\n+OK\b|^OK(?: \((?:skipped|expected failures)=\d+.*\))?$'
  - '^(?:=+ )?[1-9]\d* passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed))* in [\d.]+s'
  - '^test result: ok\. '
  - '^ *Summary \[.*\] \d+ tests? run: \d+ passed(?:, \d+ skipped)?$'
  - '^ *Finished .* target\(s\) in '
  - '^PASS$|^ok  \t\S+\t'
  - '^ *Tests:? +(?:\d+ (?:skipped|todo), )*[1-9]\d* passed'
  - '^(?:#|ℹ) fail 0$'
  - '^ +[1-9]\d* passing \(.*\)\n*\z'
  - '^[1-9]\d* (?:examples?|runs|tests), (?:\d+ assertions, )?0 failures(?:, 0 errors.*|, \d+ pending)?$'
  - '^OK \([1-9]\d* tests?, '
  - '\bBUILD SUCCESS(?:FUL)?\b|^Build succeeded\.|^Passed! '
  - '^100% tests passed|^\[  PASSED  \] \d+ tests?\.\n*\z'
  - '^Successfully (?:installed|built) '
  - '(?i)\ball (?:[1-9]\d* )?(?:tests|checks) (?:have )?passed\b'

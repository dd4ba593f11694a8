# yaml-language-server: $schema=../../schema/policy.schema.json
# How programs that `tools-*.yml` does not describe say that a whole run passed. Error text before it was expected.
successes:
  - '^OK$'
  - '^[1-9]\d* tests, 0 failures'
  - '^\[  PASSED  \] \d+ tests?\.\n*\z'
  - '(?i)\ball (?:[1-9]\d* )?(?:tests|checks) (?:have )?passed\b'

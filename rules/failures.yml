# yaml-language-server: $schema=../schema/policy.schema.json
# Failures of your own programs, and your own kinds of secret.
# Put a regex in single quotes: inside double quotes, YAML reads `\` itself.
failures:
#  - category: licence-expired
#    regex: 'licence for (?<subject>\S+) has expired'
#    kind: blocker                  # or finding, for ordinary work such as a failing test
#    advice: {en: Ask the user to renew it., zh: 请用户续期。}
#    examples:
#      match: [licence for acme has expired]

patterns:                           # the short form, category:regex
#  - 'quota:QUOTA EXCEEDED'

redact:
#  - 'acme_[0-9a-f]{32}'

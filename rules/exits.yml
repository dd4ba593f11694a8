# yaml-language-server: $schema=../schema/policy.schema.json
# Exit statuses of your own programs that are answers and not errors.
# Take the `#` off an entry, make it yours, and run `policy check`.
extraRules:
#  - command: my-checker            # a program, or a program and its subcommand
#    exitCodes: [3]
#    reason: resource already provisioned
#    flags: [--check]               # optional: one of these must be given
#    examples:                      # optional: `policy check` runs them
#      match: [my-checker --check db]
#      noMatch: [my-checker db]

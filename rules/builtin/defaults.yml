# yaml-language-server: $schema=../../schema/policy.schema.json
# The default of every setting. A later layer overrides any of them.
enabled: true
annotate: true
promptSection: true
scope: proven
hiddenFailures: true
record: true
briefing: true
retryGuardThreshold: 2
stuckThreshold: 4
reminderCooldownSec: 300
recentWindowSec: 86400
reminderLocale: auto
exitFailureMin: 2
maxArgsChars: 160
maxDetailChars: 400
maxBuckets: 1000
excludeTools: [todo_write]

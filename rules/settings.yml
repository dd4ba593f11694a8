# yaml-language-server: $schema=../schema/policy.schema.json
# Switches and thresholds. `policy list` shows them all with the values in force.

# retryGuardThreshold: 3            # failures of one blocker before a reminder; 0 records only
# reminderLocale: en                # en, zh or auto
# hiddenFailures: false             # say nothing of failures behind exit 0
# excludeTools: [todo_write, 'mcp_*']

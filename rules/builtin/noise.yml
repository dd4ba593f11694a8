# yaml-language-server: $schema=../../schema/policy.schema.json
# Text that changes between two runs of one failure. Codes that name an error are left alone.
noise:
  - {regex: '\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_]\d\d(?:[:_]\d\d)?(?:[.,_]\d+)?(?:Z|[+-]\d\d:?\d\d)?)', with: <time>}
  - {regex: '(^|[\s\[(])\d\d?:\d\d:\d\d(?:[.,]\d+)?', with: '${1}<time>'}
  - {regex: '(^|[\s\[(])\d{4}[-/]\d\d[-/]\d\d([\s\])]|$)', with: '${1}<time>${2}'}
  - {regex: '([\s\[(=])1\d{9}(?:\d{3}|\.\d+)?\b', with: '${1}<time>'}
  - {regex: '([\s(=])\d+(?:\.\d+)? ?(?:ms|us|ns|s|secs?|seconds?|minutes?)\b', with: '${1}<duration>'}
  - {regex: '(?i)\b(pid|ppid|process|thread|tid|job|attempt|retry|try|worker)([ =:#]+\(?)\d+', with: '${1}${2}<n>'}
  - {regex: '(\w)\[\d{2,}\]:', with: '${1}[<n>]:'}
  - {regex: '(^|\s)\[\d{3,}\]', with: '${1}[<n>]'}
  - {regex: '\(node:\d+\)', with: '(node:<n>)'}
  - {regex: ': +\d+ (Killed|Segmentation|Aborted|Terminated|Bus error)', with: ': <n> ${1}'}
  - {regex: '\b0x[0-9a-fA-F]{9,16}\b', with: <address>}
  - {regex: '\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b', with: <id>}
  - {regex: '([\s=])[0-9a-f]{12,}\b', with: '${1}<id>'}
  - {regex: '(?i)\b((?:request|trace|correlation|run)[ _-]?id[ =:]+)[\w-]+', with: '${1}<id>'}
  - {regex: '\b(line|column|char|position) \d+', with: '${1} <n>'}
  - {regex: '(\.[a-zA-Z]{1,5}|Makefile):\d+(?::\d+)?(:|\))', with: '${1}${2}'}
  # Inside a message, any name in a temporary folder. As a whole subject, only one that looks generated.
  - {regex: '([\s''"=(]|‘)(?:/private)?(?:/tmp|/var/tmp|/var/folders/[^/\s]+/[^/\s]+/T)/[^\s/''":,)]+', with: '${1}<tmp>'}
  - {regex: '^(?:/private)?(?:/tmp|/var/tmp|/var/folders/[^/\s]+/[^/\s]+/T)/(?:\.?tmp[\w.]{6,}|[^\s/]*\d{4}[^\s/]*|[\w-]+[.-][a-z\d]*[A-Z]\w{3,})', with: <tmp>}
  - {regex: '\btmp\.[A-Za-z0-9]{10}\b', with: <tmp>}
  - {regex: '/pytest-\d+/', with: '/pytest-<n>/'}

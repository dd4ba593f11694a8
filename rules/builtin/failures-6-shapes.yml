# yaml-language-server: $schema=../../schema/policy.schema.json
# General shapes, tried last. The subject is the program and the line that matched.
failures:
  # In any language, this is how bash reports a name that it cannot find.
  - category: command-not-found
    id: command-not-found.any-language
    regex: '^\S*sh ?: \D*\d+[^:\n]*: (?<subject>[^\s:/]+) ?: [^:\n]+$'
    exitCodes: [127]
    fallback: true
    advice: {en: 'The program is not installed or not on PATH; use another one, or install it first.', zh: 该程序未安装或不在 PATH 中，请改用其他程序或先安装它。}
    examples: {match: ['bash: Zeile 1: pipx: Kommando nicht gefunden.']}

  - category: diagnostic
    kind: finding
    regex: '^(?<subject>[^\s:]+\.\w+:\d+(?::\d+)?: (?:fatal )?(?i:error)\b.*)'
    also: ['^(?<subject>[^\s:]+\.\w+:\d+:\d+: .*)']
    fallback: true
    advice: {en: Read the lines around the error as they are now before you edit again., zh: 请先重新阅读出错位置附近的当前内容，再继续修改。}
    examples: {match: ['config.toml:3:1: expected a value'], noMatch: ['src/a.py:3:import os']}

  - category: build-failed
    kind: finding
    regex: '^ERROR: failed to (?:solve|build).*'
    also:
      - '^error: (?:subprocess-exited-with-error|metadata-generation-failed)|^ERROR: (?:Failed (?:to build|building)|Could not build) .*'
    fallback: true
    behindZero: always
    isVerdict: true
    advice: {en: Find the first error in the output; the later ones follow from it., zh: 请找到输出中的第一个错误，后面的错误多由它引起。}
    examples: {match: ['ERROR: failed to solve: process "/bin/sh -c make" did not complete']}

  - category: crashed
    id: crashed.exception
    kind: finding
    regex: '^(?:E +)?(?<subject>[\w.]+(?:Error|Exception): .*)'
    pick: last
    fallback: true
    advice: {en: Look at the values at the innermost frame of your own code before you edit again., zh: 请先查看调用栈中自己代码最内层位置的实际值，再继续修改。}
    examples: {match: ["KeyError: 'name'"]}

  - &error
    category: error
    regex: '^fatal: .*'
    by: [git]
    fallback: true
    behindZero: always
    advice: {en: Read the message and change what it names before you run this again., zh: 请阅读错误信息并处理其中指出的问题，再重新运行。}
    examples: {match: ['fatal: refusing to merge unrelated histories']}
  - <<: *error
    id: error.curl
    regex: '^(?<message>curl: \(\d+\) .*)'
    subject: '${message} ${url}'
    by: [curl]
    examples: {match: ['curl: (52) Empty reply from server']}
  - <<: *error
    id: error.labelled
    regex: '^(?:\S+ ){0,3}\[?(?:(?i:error|fatal|panic)(?:\[\w+\])?(?:\]|:| - )|ERROR |FATAL |ERR!|E: |错误|致命错误).*'
    also:
      - '^[a-z./][\w./+-]*(?:\[\d+\])?(?:: |：).*(?:(?i:\b(?:cannot|can''t|could not|couldn''t|unable to|fail(?:ed|ure)?|invalid|illegal|unknown|unexpected|unterminated|unmatched|missing|malformed|refus\w+|denied|not|no such|too (?:many|few)|extra|expected|requires?|must|error)\b)|无法|失败|无效|错误|未终止|不匹配|缺少).*'
      - '^(?:\w+: )?(?:✗|✘|✖|❌|(?:Could not|Couldn''t|Cannot|Can''t|Unable to|Failed to) |无法).*'
    pick: last
    behindZero: never
    by: []
    examples:
      match: ['Error: no such table', '2026-03-02 10:00:01 ERROR lock held', 'tar: invalid tar magic', 'Could not find the marker']
      noMatch: ['0 errors', 'src/a.py: ASCII text']

  - category: bad-usage
    regex: '^(?:[Uu]sage|USAGE|用法)(?::|：).*|^Try ''.* --help'' for more information'
    fallback: true
    advice: {en: Read the program's help and correct the arguments., zh: 请查看该程序的帮助并修正参数。}
    examples: {match: ['usage: cat [-belnstuv] [file ...]']}

  - category: check-failed
    kind: finding
    regex: '^.*(?:\bFAIL(?:ED|URE)?\b|\b[1-9]\d* (?:failed|failures?|errors?)\b|(?i:\b(?:tests?|checks?|build|assertion|verification|validation) failed\b)|失败).*'
    pick: last
    fallback: true
    advice: {en: Check your assumption by printing the actual values., zh: 请打印实际值，以核实你的假设。}
    examples: {match: ['3 passed, 1 failed', 'Health check: FAILED'], noMatch: ['12 passed, 0 failed']}

  # A program's last word, signed with its name.
  - <<: *error
    id: error.signed
    regex: '^[a-z][a-z0-9_.-]*(?:: \S+ |：).+\n*\z'
    onlyStderr: true
    behindZero: never
    by: []
    examples: {match: ['acme: the lease has ended'], noMatch: ["status: all good\nDone"]}
  - <<: *error
    id: error.unlabelled
    regex: '^Node\.js v\d+\.'
    behindZero: never
    by: []
    examples: {match: ['Node.js v22.1.0']}

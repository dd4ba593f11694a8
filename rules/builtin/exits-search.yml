# yaml-language-server: $schema=../../schema/policy.schema.json
# Searching and comparing.
programs:
  - &grep
    names: [grep, egrep, fgrep]
    checkedOn: [gnu, bsd]
    loud: true
    errorCodes: [2]
    anyCodeWith: [-d, -D, --directories, --devices, --binary-files]
    silentWith: [-s, --no-messages]
    valueFlags: [-e, -f, -m, -A, -B, -C, -d, -D, --regexp, --file, --include, --exclude, --exclude-dir, --max-count,
      --after-context, --before-context, --context, --directories, --devices, --binary-files, --label, --exclude-from,
      --group-separator]
    showsFrom: 2
    input: &grep-input
      filesFrom: 2
      scriptFlags: [-e, -f, --regexp, --file]
      recursiveWith: [-r, -R, --recursive, --dereference-recursive]
    message: 'grep(?::| :|：)'
    notices: '^\S*grep: warning: [ef]grep is obsolescent.*$'
    omissions: '^\S*grep: .*: binary file matches$'
  # These are scripts, and the programs that they run speak for them.
  - &zgrep
    <<: *grep
    names: [zgrep, zegrep, zfgrep, xzgrep]
    checkedOn: [gnu]
    input: {<<: *grep-input, recursiveWith: [], skipsFolders: true}
    message: '(?:grep|cat|gzip|xz|bzip2|zstd|lzop|lz4)(?::| :|：)'
  # FreeBSD's script stops with 1 at the first file that has no match, and leaves the rest unread.
  - {<<: *zgrep, checkedOn: [bsd], errorCodes: [1, 2], silentCodes: [1]}
  - {<<: *grep, checkedOn: [busybox], errorCodes: [1, 2], input: {<<: *grep-input, skipsFolders: true}}
  # As an agent's shell runs it for `grep`: with `-G -I --ignore-files`.
  - <<: *grep
    names: [ugrep]
    standsInFor: grep
    caveat: in this shell `grep` skips binary files and those that git ignores, which `command grep` searches too
    input: {<<: *grep-input, skipsFolders: true}
  - names: [rg]
    checkedOn: [gnu, bsd, busybox]
    loud: true
    errorCodes: [2]
    # An ignore file that cannot be read leaves the status as it is.
    anyCodeWith: [--ignore-file]
    silentWith: [--no-messages, --no-ignore-messages]
    valueFlags: [-d, -e, -f, -g, -m, -r, -t, -T, -A, -B, -C, -E, -j, -M, --regexp, --file, --glob, --iglob, --type, --type-not,
      --type-add, --replace, --max-count, --max-depth, --max-columns, --max-filesize, --context, --after-context,
      --before-context, --color, --colors, --sort, --sortr, --encoding, --engine, --threads, --ignore-file, --pre, --pre-glob]
    showsFrom: 0
    input: {filesFrom: 2, scriptFlags: [-e, -f, --regexp, --file, --files], recursive: true}
    # Before version 14 it does not mark its messages at all.
    message: '\S'
  - names: [ack]
    loud: true
    silentWith: [-s]
    valueFlags: [-m, -t, -T, -A, -B, --match, --max-count, --type, --ignore-dir, --ignore-file]
    showsFrom: 0
    input: {filesFrom: 2, scriptFlags: [-f, --match], recursive: true}
  - names: [fd, fdfind]
    loud: true
    exact: true
    unknownWith: [-x, -X, --exec, --exec-batch]
    valueFlags: [-e, -t, -d, -E]
    message: 'error\]?:'
  - {names: [look], loud: true, message: '\S'}
  - &diff {names: [diff, diff3], loud: true, errorCodes: [2], showsFrom: 1, message: 'diff(?::| :|：)'}
  # With `-o` it asks questions, and gives up in silence when nobody answers.
  - {<<: *diff, names: [sdiff], unknownWith: &sdiff-runs [-o, --output, --diff-program]}
  # With one file it compares that with stdin.
  - names: [cmp]
    loud: true
    errorCodes: [2]
    silentWith: [-s, --silent, --quiet]
    valueFlags: [-i, -n, --ignore-initial, --bytes]
    input: {filesFrom: 2}
  - names: [zdiff, zcmp, xzdiff, xzcmp]
    loud: true
    errorCodes: [2]
    silentWith: [-s, --silent, --quiet]
    showsFrom: 1
    message: '(?:diff|cmp|gzip|xz)(?::| :|：)'
  - {names: [comm], loud: true, exact: true, showsFrom: 1}
  - names: [sort]
    loud: true
    exact: true
    errorCodes: [2]
    anyCodeWith: [--check, --sort]
    showsFrom: 1
    valueFlags: [-k, -t, -o, -S, -T, --key, --field-separator, --output, --buffer-size, --temporary-directory, --parallel, --sort]
  - names: [jq]
    loud: true
    exact: true
    input: {filesFrom: 2, recursiveWith: [-n, --null-input]}
    showsFrom: 2
    valueFlags: [-L, --indent]
    pairFlags: [--arg, --argjson, --slurpfile, --rawfile]
    unknownWith: [-f, --from-file]
    unknownIf: 'halt|\b(?:include|import) +"'
    message: 'parse error|Usage:'

benignExits:
  - &no-match
    command: grep
    exitCodes: [1]
    reason: no matching lines
    reasons:
      # A limit of 0 selects nothing, whatever matches.
      - &limited {flags: [-m, --max-count], reason: no line was selected}
      # GNU grep gives 1 when no file has a match, and BusyBox's when every file has one.
      - {flags: [-L, --files-without-match], reason: either every file is listed or none is}
      - &inverted {flags: [-v, --invert-match], reason: 'no line is left: every line, if there was any, matched the pattern to leave out'}
    source: grep(1)
    examples:
      match: [grep -rn FIXME src, /usr/bin/grep x f, cd src && grep x f, git log | grep fix, grep -s x f 2>/dev/null]
      noMatch: [./grep x f, make && grep x f, grep -s x f | grep y, cd src 2>/dev/null && grep x f, grep x, grep x $FILE,
        grep -rn "--quiet" src, grep -d recursive x . 2>/dev/null]
  - {<<: *no-match, command: egrep, examples: {match: ["egrep 'a|b' f"], noMatch: [./egrep a f]}}
  - {<<: *no-match, command: fgrep, examples: {match: [fgrep a.b f], noMatch: [./fgrep a f]}}
  - &no-match-in-gzip
    <<: *no-match
    command: zgrep
    # It searches other formats without unpacking them.
    unlessOperand: '\.(?:xz|bz2|zst|lz4|lzma|7z)$|\.(?:[xbz]\w*)[*?]$'
    source: zgrep(1)
    examples: {match: [zgrep ERROR log.gz], noMatch: [zgrep ERROR log.xz, zgrep ERROR logs]}
  - {<<: *no-match-in-gzip, command: zegrep, examples: {match: ["zegrep 'a|b' log.gz"]}}
  - {<<: *no-match-in-gzip, command: zfgrep, examples: {match: [zfgrep a.b log.gz]}}
  - {<<: *no-match, command: xzgrep, source: xzgrep(1), examples: {match: [xzgrep ERROR log.xz]}}
  - <<: *no-match
    command: rg
    reasons:
      - {flags: [--files], reason: no file is listed}
      - *limited
      - {flags: [--files-without-match], reason: no file is without a match}
      - *inverted
    source: rg(1)
    examples: {match: [rg -n FIXME src, rg FIXME], noMatch: [RIPGREP_CONFIG_PATH=rc rg x, rg x $DIR]}
  - <<: *no-match
    command: ack
    reasons:
      - {flags: [-f, -g], reason: no file is listed}
      - {flags: [-L, --files-without-matches], reason: no file is without a match}
      - *inverted
    # The list of files may be empty.
    unlessFlags: [-x, --files-from]
    source: ack(1)
    examples: {match: [ack FIXME], noMatch: [ack -s FIXME nope]}
  - &no-result
    command: fd
    exitCodes: [1]
    reason: no file matches, apart from any that are hidden, ignored or unreadable
    flags: [-q, --quiet, --has-results]
    unlessFlags: [-x, -X, --exec, --exec-batch]
    source: fdfind(1)
    examples: {match: [fd -q Makefile], noMatch: [fd Makefile]}
  - {<<: *no-result, command: fdfind, examples: {match: [fdfind -q Makefile], noMatch: [fdfind -q x 2>/dev/null]}}
  - {command: look, exitCodes: [1], reason: 'no line has the prefix, if the file is sorted', source: look(1), examples: {match: [look zeta words]}}

  - &differ
    command: diff
    exitCodes: [1]
    reason: inputs differ
    source: diff(1)
    examples: {match: [diff -u a b, diff <(sort a) <(sort b)], noMatch: [diff <(./generate) b]}
  - {<<: *differ, command: sdiff, unlessFlags: *sdiff-runs, source: sdiff(1), examples: {match: [sdiff -s a b]}}
  - {<<: *differ, command: zdiff, source: zdiff(1), examples: {match: [zdiff a.gz b.gz]}}
  - {<<: *differ, command: xzdiff, source: xzdiff(1), examples: {match: [xzdiff a.xz b.xz]}}
  - &bytes-differ
    <<: *differ
    command: cmp
    stderr: '^\S*cmp: EOF on .*$'
    source: cmp(1)
    examples: {match: [cmp -s a b], noMatch: [cmp -s a b; grep x f]}
  - {<<: *bytes-differ, command: zcmp, source: zdiff(1), examples: {match: [zcmp a.gz b.gz]}}
  - {<<: *bytes-differ, command: xzcmp, source: xzdiff(1), examples: {match: [xzcmp a.xz b.xz]}}
  - command: diff3
    exitCodes: [1]
    reason: the changes conflict
    flags: [-m, --merge]
    source: diff3(1)
    examples: {match: [diff3 -m mine base yours], noMatch: [diff3 mine base yours]}
  - command: comm
    exitCodes: []
    reason: reserved, because its 1 is always an error
    source: the coreutils manual
    examples: {noMatch: [comm -3 a b]}
  - command: sort
    exitCodes: [1]
    reason: the input is not sorted
    flags: [-c, -C, --check]
    stderr: '^\S*sort: .*:\d+: disorder: .*$|^Check line \d+$'
    source: the coreutils manual
    examples: {match: [sort -c names], noMatch: [sort names, sort -tc names]}

  - &jq
    command: jq
    exitCodes: [1]
    reason: the filter gave false or null
    flags: [-e, --exit-status]
    # After `--args` its operands are no files, so it may have read nothing.
    unlessFlags: [-f, --from-file, --args, --jsonargs]
    source: jq(1)
    examples: {match: [jq -e .debug config.json], noMatch: [jq .debug config.json, jq --arg x -e .a, jq -e 'halt_error(1)']}
  - {<<: *jq, id: jq.no-output, exitCodes: [4], reason: the filter gave no output, examples: {match: [jq -e 'select(.a)' f], noMatch: [jq -e . f 2>/dev/null]}}

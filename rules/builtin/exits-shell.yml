# yaml-language-server: $schema=../../schema/policy.schema.json
# Questions about files, values and names.
programs:
  - {names: [test, '['], builtin: true, loud: true, errorCodes: [2], looksOutsideWith: [-w, -S]}
  - {names: ['[['], builtin: true, loud: true, errorCodes: [1, 2]}
  # A bad regex is a silent 2.
  - {names: ['[[ =~'], builtin: true, loud: true, errorCodes: [1, 2], silentCodes: [2]}
  # `((n++))` gives 1 when n was 0, and is no question.
  - {names: ['((', let], builtin: true, loud: true, unknownIf: '\+\+|--|(?:^|[^=!<>]|<<|>>)=(?:[^=]|$)'}
  - {names: [type], builtin: true, loud: true, errorCodes: [], unknownWith: ['*']}
  - {names: [hash], builtin: true, loud: true, steersWith: [-p]}
  - {names: [setopt, unsetopt, emulate], builtin: true, steers: true}
  - {names: [shopt], builtin: true, loud: true, steersWith: [-s, -u]}
  - {names: [compgen], builtin: true, loud: true, errorCodes: [2], valueFlags: [-G, -A, -W], unknownWith: ['*']}
  - &read {names: [read], builtin: true, loud: true, assigns: true, input: {}, valueFlags: [-a, -d, -n, -N, -p, -t, -u], unknownWith: [-t]}
  # They take a read that fails, as of a folder, for the end of the input.
  - {<<: *read, checkedOn: [zsh, sh], silentCodes: [1]}
  - {names: [which], loud: true, errorCodes: [2], unknownWith: ['*'], message: 'Illegal option'}
  - {names: [expr, tty], loud: true, exact: true, errorCodes: [2, 3]}
  - {names: [printenv], loud: true, exact: true, errorCodes: [2], message: 'printenv --help'}

benignExits:
  - &condition
    command: test
    exitCodes: [1]
    reason: condition is false
    source: bash's `help test`
    examples: {match: [test -f notes.txt], noMatch: ['test "$(./generate)" = x']}
  - {<<: *condition, id: test.bracket, command: '[', examples: {match: ['[ -z "$(git status --porcelain)" ]'], noMatch: ['[ 3 ] 2>/dev/null > out']}}
  - {<<: *condition, id: test.double-bracket, command: '[[', source: "bash's `help [[`", examples: {match: ['[[ -s f ]]', '[[ a =~ b ]]'], noMatch: ['[[ $n -gt 5 ]] 2>/dev/null']}}
  - &zero
    id: arithmetic
    command: '(('
    exitCodes: [1]
    reason: the expression is false or 0
    source: bash's `help ((`
    examples: {match: ['(( 2 > 3 ))'], noMatch: ['(( n++ ))', '(( n = 0 ))']}
  - {<<: *zero, id: let, command: let, source: bash's `help let`, examples: {match: ["let '2 > 3'"], noMatch: [let n=0]}}
  - {command: expr, exitCodes: [1], reason: the result is null or 0, source: expr(1), examples: {match: ["expr abc : 'x.*'"]}}

  - &not-found
    command: which
    exitCodes: [1]
    reason: not found
    reasons: [{minOperands: 2, reason: at least one of the names is not found}]
    onlyFlags: [-a, -s]
    # A file that exists and is not executable gives 1 too.
    unlessOperand: '^\.{1,2}/'
    minOperands: 1
    stderr: '^\S*which: no \S+ in \(.*\)$'
    source: which(1)
    examples: {match: [which pipx, which -a pipx >/dev/null 2>&1], noMatch: [which]}
  - <<: *not-found
    command: type
    onlyFlags: [-a, -f, -p, -P, -t]
    stderr: '^\S+: .*\btype(?:: |：).*(?:: not found|未找到)$'
    source: bash's `help type`
    examples: {match: [type -P pipx], noMatch: [type -z pipx]}
  - <<: *not-found
    command: command
    reasons:
      - {flags: [-p], reason: not found in the system's own folders}
      - {minOperands: 2, reason: at least one of the names is not found}
    flags: [-v, -V]
    onlyFlags: [-p]
    stderr: '^\S+: .*\bcommand(?:: |：).*(?:: not found|未找到)$'
    source: bash's `help command`
    examples: {match: [command -v pipx, command -v a || command -v b &>/dev/null], noMatch: [command ./run -v]}
  - <<: *not-found
    command: hash
    onlyFlags: []
    stderr: '^\S+: .*\bhash(?:: |：).*(?:: not found|未找到)$'
    source: bash's `help hash`
    examples: {match: [hash pipx], noMatch: [hash -t]}
  - command: shopt
    exitCodes: [1]
    reason: the option is off
    reasons: [{minOperands: 2, reason: at least one of the options is off}]
    onlyFlags: [-q, -o, -p]
    minOperands: 1
    source: bash's `help shopt`
    examples: {match: [shopt -q globstar], noMatch: [shopt -s globstar]}
  - command: declare
    exitCodes: [1]
    reason: no such function
    reasons: [{minOperands: 2, reason: at least one of the functions does not exist}]
    flags: [-F, -f]
    onlyFlags: []
    minOperands: 1
    source: bash(1)
    examples: {match: [declare -F deploy], noMatch: [declare -r x=1]}
  - command: compgen
    exitCodes: [1]
    reason: nothing matches
    flags: [-G, -c, -d, -e, -f, -v]
    onlyFlags: []
    source: bash(1)
    examples: {match: ["compgen -G '*.go'"], noMatch: [compgen -C ./list x]}
  - command: read
    exitCodes: [1]
    reason: end of input
    unlessFlags: [-t, -p]
    # Before another command, an empty input usually means that something went wrong earlier.
    alone: true
    source: bash's `help read`
    examples: {match: [read -r line < empty.txt], noMatch: [read answer, 'read -r word < words && grep -e "$word" f']}
  - command: printenv
    exitCodes: [1]
    reason: the variable is not set in the environment
    reasons: [{minOperands: 2, reason: at least one of the variables is not set in the environment}]
    # It does not see a variable that is not exported.
    unlessSet: true
    minOperands: 1
    source: the coreutils manual
    examples: {match: [printenv CI], noMatch: [printenv, X=1; printenv X, printenv "$HOME"]}
  - {command: tty, exitCodes: [1], reason: stdin is not a terminal, source: the coreutils manual, examples: {match: [tty -s]}}

  # It holds for any described program that writes into a pipe and changes no file.
  - id: closed-pipe
    command: '|'
    exitCodes: [141]
    reason: the reader of a pipe had read enough, and its writer was stopped
    source: bash(1), pipefail; pipe(7)
    examples: {match: ['set -o pipefail; cat big.txt | head -2'], noMatch: ['set -o pipefail; ./job | head', 'set -o pipefail; seq 99999 | tee all | head']}

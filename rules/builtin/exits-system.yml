# yaml-language-server: $schema=../../schema/policy.schema.json
# Questions about processes, packages and services.
programs:
  - names: [pgrep]
    loud: true
    looksOutside: true
    errorCodes: [2, 3]
    # A missing pid file is a 1, and a bad namespace a silent 2.
    unknownWith: &unsure-selection [-F, --pidfile, --ns, --nslist]
    valueFlags: [-u, -U, -g, -G, -P, -t, -d]
  - {names: [pkill], loud: true, killsByLineWith: [-f, --full], looksOutside: true, unknownWith: *unsure-selection, valueFlags: [-u, -U, -g, -G, -t]}
  - {names: [pidof], loud: true, looksOutside: true, errorCodes: [127], unknownWith: ['*'], valueFlags: [-o]}
  - {names: [lsof], loud: true, looksOutside: true, message: '\S'}
  - {names: [fuser], loud: true, looksOutside: true, silentWith: [-s, --silent], message: '\S'}
  - {names: [getent], loud: true, looksOutside: true, errorCodes: [1, 3], valueFlags: [-s, --service], message: '\S'}
  - {names: [mountpoint], loud: true, looksOutside: true, errorCodes: [1], silentWith: [-q, --quiet]}
  - {names: [findmnt], loud: true, looksOutside: true, unknownWith: ['*'], valueFlags: [-t, --types, -o, --output]}
  - names: [flock]
    loud: true
    exact: true
    inexactWith: &own-status [-E, --conflict-exit-code]
    wraps: {skip: 1, flags: [-n, -s, -x, -o, --nonblock, --shared, --exclusive]}
    valueFlags: [-w, --timeout]
  - {names: [dpkg, dpkg-query], loud: true, errorCodes: [2], unknownWith: ['*'], message: 'dpkg(?:-query)?(?::| :|：)'}
  # A failed check is a 1 that is reported on stdout.
  - {names: [gh pr checks], loud: true, errorCodes: [1, 2, 4], silentCodes: [1], showsFrom: 0}
  - {names: [terraform], launches: true, globalFlags: [-chdir]}
  - {names: [terraform plan], loud: true, silentWith: [-json, --json], message: 'Error(?::| handling) |(?m)^panic: '}
  - {names: [systemctl], launches: true, globalFlags: [--user, --system, --no-pager, -q, --quiet]}
  - names: [systemctl is-active]
    loud: true
    looksOutside: true
    errorCodes: [1]
    silentCodes: [4]
    # A state is one word in lower case, and a complaint is a sentence.
    message: 'Failed to|System has not|(?m)^[A-Z][a-z]+ '
  - names: [pip show, pip3 show, python -m pip show, python3 -m pip show]
    loud: true
    silentWith: [-q, --quiet]
    message: '(?m)^(?:ERROR|WARNING|Usage|Traceback|no such option)|No module named'
    notices: '^\[notice\] .*$'
  - {names: [uv pip show], loud: true, silentWith: [-q, --quiet], valueFlags: [-p, --python], message: '(?m)^(?:error|warning): ', notices: '^Using Python .*$'}
  - {names: [npm ls, npm list], loud: true, silentWith: [-s, --silent, --loglevel], valueFlags: [-w, --workspace, --prefix], message: 'npm (?:error|ERR!)'}

benignExits:
  - &no-process
    command: pgrep
    exitCodes: [1]
    reason: no process matches
    reasons: [{flags: [-v, --inverse], reason: every process matches the pattern to leave out}]
    unlessFlags: [-F, --pidfile, --ns, --nslist, -f, --full]
    # Linux keeps 15 characters of a name, so a longer one, a path or a whole command is a question that can never be answered yes.
    # A script that is given to its interpreter has the interpreter's name.
    unlessOperand: '[^|]{16}|[\s/]|\$\w|\\\||\.(?:py|[cm]?[jt]s|sh|rb|pl|php|jar)\b'
    source: pgrep(1)
    examples: {match: [pgrep -x nginx], noMatch: [pgrep -F app.pid, pgrep a-very-long-server-name]}
  - &no-command-line
    <<: *no-process
    id: pgrep.full
    flags: [-f, --full]
    unlessFlags: *unsure-selection
    # `\|` is a plain bar here, and no choice as it is in grep.
    unlessOperand: '\\\|'
    examples: {match: [pgrep -af a-very-long-server-name]}
  - {<<: *no-process, command: pkill, examples: {match: [pkill -9 nginx], noMatch: [pkill nginx 2>/dev/null]}}
  - {<<: *no-command-line, id: pkill.full, command: pkill, examples: {match: [pkill -f 'npm run dev']}}
  - command: pidof
    exitCodes: [1]
    reason: no such program is running, unless it is a script
    unlessOperand: '\s'
    onlyFlags: [-s, -x, -q, -o]
    minOperands: 1
    source: pidof(8)
    examples: {match: [pidof nginx], noMatch: [pidof -Z nginx, pidof]}
  - &not-open
    command: lsof
    exitCodes: [1]
    # Only root sees the files and ports of other users' processes.
    reason: &unseen nothing has it open, among the processes that this user may inspect
    reasons: [{flags: [-p, -c, -u, -g], reason: 'no open file matches, among the processes that this user may inspect'}]
    unlessFlags: [-t, -w]
    # It also gives 1 when it lists some of what was asked for, and not all.
    stdout: '\A\s*\z'
    source: lsof(8)
    examples: {match: ['lsof -i :3000'], noMatch: [lsof f 2>/dev/null]}
  # These flags hide the warning that a folder cannot be read.
  - {<<: *not-open, id: lsof.terse, flags: [-t, -w], unlessFlags: [], unlessOperand: '^\+[dD]', examples: {match: ['lsof -ti :3000'], noMatch: [lsof -t +D logs]}}
  - {command: fuser, exitCodes: [1], reason: *unseen, source: fuser(1), examples: {match: [fuser 3000/tcp], noMatch: [fuser -s f]}}
  - command: getent
    exitCodes: [2]
    reason: the key is not found
    reasons: [{minOperands: 3, reason: at least one of the keys is not found}]
    # A source that cannot be read or reached is a silent 2 too.
    unlessFlags: [-s, --service]
    unlessOperand: '^(?:g?shadow|a?hosts(?:v[46])?)$'
    source: getent(1)
    examples: {match: [getent passwd deploy], noMatch: [getent shadow deploy, getent hosts db]}
  - {command: mountpoint, exitCodes: [32], reason: not a mount point, unlessFlags: [-x, --devno], source: mountpoint(1), examples: {match: [mountpoint -q /data]}}
  - command: findmnt
    exitCodes: [1]
    reason: no file system matches
    flags: [-t, --types]
    onlyFlags: [-n, -l, -o, --noheadings, --output]
    # A path that does not exist is a silent 1 too.
    maxOperands: 0
    source: findmnt(8)
    examples: {match: [findmnt -t nfs], noMatch: [findmnt nope]}
  - command: flock
    exitCodes: [1]
    reason: the lock is busy
    flags: [-n, --nonblock, -w, --timeout]
    unlessFlags: *own-status
    source: flock(1)
    examples: {match: [flock -n build.lock true], noMatch: [flock -n build.lock ./build]}

  - &not-installed
    command: dpkg
    exitCodes: [1]
    reason: the package is not installed
    reasons: [{minOperands: 2, reason: at least one of the packages is not installed}]
    flags: [-s, --status, -l, --list]
    onlyFlags: []
    stderr: "^(?:dpkg-query: (?:package '.*' is not installed.*|no packages found matching .*)|(?:Use|and) dpkg --(?:info|contents) .*)$"
    source: dpkg(1)
    examples: {match: [dpkg -s jq, dpkg -l jq], noMatch: [dpkg -i jq.deb]}
  - <<: *not-installed
    command: dpkg-query
    flags: [-s, --status, -l, --list, -W, --show]
    source: dpkg-query(1)
    examples: {match: [dpkg-query -W jq], noMatch: [dpkg-query -W -f x jq]}
  - id: dpkg.compare-versions
    command: dpkg
    exitCodes: [1]
    reason: the relation is false
    flags: [--compare-versions]
    onlyFlags: []
    source: dpkg(1)
    examples: {match: [dpkg --compare-versions 1.0 gt 2.0]}

  - command: gh pr checks
    exitCodes: [8]
    reason: checks are still pending
    source: gh pr checks --help
    examples: {match: [gh pr checks 7], noMatch: [gh pr view 7]}
  - command: terraform plan
    exitCodes: [2]
    reason: the plan has changes
    flags: [-detailed-exitcode, --detailed-exitcode]
    source: terraform plan -help
    examples: {match: [terraform -chdir=infra plan -detailed-exitcode], noMatch: [terraform plan]}
  - command: systemctl is-active
    exitCodes: [3]
    reason: the unit is not active
    source: systemctl(1)
    examples: {match: [systemctl --user is-active nginx], noMatch: [systemctl start nginx]}

  - &no-distribution
    command: pip show
    exitCodes: [1]
    reason: the package is not installed in this environment
    reasons: [{minOperands: 2, reason: none of the packages is installed in this environment}]
    onlyFlags: [-f, --files, -v, --verbose]
    minOperands: 1
    stderr: '^WARNING: Package\(s\) not found: .*$'
    source: pip's own warning
    examples: {match: [pip show fastapi], noMatch: [pip show, pip show -q fastapi]}
  - {<<: *no-distribution, command: pip3 show, examples: {match: [pip3 show fastapi]}}
  - {<<: *no-distribution, id: python-pip-show, command: python -m pip show, examples: {match: [python -m pip show fastapi]}}
  - {<<: *no-distribution, id: python3-pip-show, command: python3 -m pip show, examples: {match: [python3 -m pip show fastapi]}}
  - <<: *no-distribution
    command: uv pip show
    onlyFlags: [-f, --files, -p, --python, --system]
    stderr: '^warning: Package\(s\) not found for: .*$'
    source: uv's own warning
    examples: {match: [uv pip show fastapi], noMatch: [uv pip show]}
  - &not-in-tree
    command: npm ls
    exitCodes: [1]
    reason: no package in the listed tree matches
    onlyFlags: [-g, --global, -a, --all, --depth, --omit, -w, --workspace, --prefix]
    minOperands: 1
    stdout: '-- \(empty\)$|── \(empty\)$'
    source: npm's own `(empty)`
    examples: {match: [npm ls lodash, npm ls -g --depth=0 typescript], noMatch: [npm ls]}
  - {<<: *not-in-tree, command: npm list, examples: {match: [npm list lodash]}}

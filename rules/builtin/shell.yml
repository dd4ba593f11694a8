# yaml-language-server: $schema=../../schema/policy.schema.json
# The shells, their builtins, and the programs that run other commands.
shell:
  bashTools: [bash]
  powershellTools: [pwsh]
  powershellAliases: [ac, cat, cd, chdir, clear, cls, compare, copy, cp, curl, del, diff, dir, echo, erase, fc, foreach, gc,
    group, h, history, kill, ls, man, md, measure, mkdir, more, mount, move, mv, popd, ps, pushd, pwd, r, rd, ren, rm, rmdir,
    sc, select, set, sleep, sls, sort, start, tee, type, wget, where, write]
  cmdlets:
    Set-Location: [cd, chdir, sl]
    Push-Location: [pushd]
    Pop-Location: [popd]
    Get-Location: [pwd, gl]
    Get-ChildItem: [dir, gci]
    Get-Content: [cat, gc, type]
    Select-String: [sls]
    Select-Object: [select]
    Where-Object: [where, '?']
    Tee-Object: []
    Out-String: []
    Out-Host: [oh]
    Out-Null: []
    Start-Sleep: []
    Write-Output: [echo, write]
    Write-Host: []
  # PowerShell 7 heads a record with the cmdlet, the missing command or the kind of error. If the line has several
  # lines, the message follows an excerpt. Windows PowerShell 5.1 ends it with a category, in English in every language,
  # where `NotSpecified` is only a program's stderr.
  errorRecord: '(?x)
    ^(?:(?<command>[A-Z][A-Za-z]+-[A-Z][A-Za-z]+)|Invalid(?:Operation|Argument|Data)|[A-Z][A-Za-z]*Exception|OperationStopped|ResourceUnavailable|WriteError):
      \ (?:.*\nLine\ \|\n(?:.*\n)+?\ +\|\ +~+\n\ +\|\ .+|.+$)
    | The\ term\ .*\ is\ not\ recognized\ as\ .+
    | ^\ +\+\ CategoryInfo\ +:\ (?:[A-MO-Z]|Not[EI]).*'
  handlesErrors: '\|\||\$\?|(?i)\b(?:catch|trap)\s*[{\[]|\$Error\b|-ErrorVariable'
  expectsFailure: '(?i)\b(?:expect|should|want|must)\w*[ :=]+(?:(?:be|to|an?|exit|code|status|rc)[ :=]+)*(?:fail|non-?zero|error|[1-9]\d?\b)'
  closedPipe: 'Broken pipe|\bEPIPE\b'
  printsBinary: '(?x)
    \A(?:\S*/)?(?:(?:[a-z]*cat|head|tail|tac|sed|[gm]?awk|cut|tr|tee|dd|nl|rev|paste|sort|uniq|fold|base64|xxd|g(?:un)?zip|xz|zstd|tar|unzip|iconv|curl|jq)\b
      | git\b.*\b(?:show|cat-file|archive)\b
      | (?:[ef]?grep|rg|diff)\b.*\s(?:-[a-zA-Z]*a|--text|--binary))
    | \s(?:-[a-zA-Z]*[zZ0][a-zA-Z]*|-print0|--null\S*|--zero\S*)(?:\s|\z)
    | \\(?:0|x0|u0)'
  systemFolders: [/bin, /usr/bin, /sbin, /usr/sbin, /usr/local/bin, /opt/homebrew/bin]
  # Inside a function, `bash -c` signs as `environment`. Zsh signs as `(eval)` under some hosts.
  # Each of BusyBox's programs answers bad usage with the same banner, and not with its name.
  message: '(?:/[\w/.-]*/)?(?:(?:bash|dash|\bash|zsh|\bsh|environment|\(eval\))(?::| :|：)|sh: \d|BusyBox v\d)'
  notices: '^\S*sh: (?:line \d+: )?warning: setlocale: LC_\w+: cannot change locale \([\w.@-]*\)(?:: No such file or directory)?$'
  steeringVariables: '^(?:PATH|path|CDPATH|IFS|ENV|PS4|TIMEFORMAT|SHELLOPTS|EXECIGNORE|GLOBIGNORE|FUNCNEST|POSIXLY_CORRECT|TMOUT|E?UID|PPID|PIPESTATUS|BASH\w*|LD_\w+|DYLD_\w+|GREP|GREP_OPTIONS|DIFF|CMP|RIPGREP_\w+|ACK\w+|GIT_(?:CONFIG\w*|EXEC_PATH|EXTERNAL_DIFF|INDEX_FILE|DIR|WORK_TREE|OBJECT_DIRECTORY))$'
  sandboxHides: '(?:^|[^\w.-])(?:/private)?/(?:tmp|var/tmp|var/folders|proc|run|var/run|dev/shm)\b|(?:^|[^\w.-])/dev(?:/?$|/(?:[sv]d[a-z]|nv|tty[A-Z]|dri|kvm|fuse|video|loop|disk|mapper|net|bus|input|snd))|\$\{?(?:TMPDIR|TMP|TEMP|XDG_RUNTIME_DIR|SSH_AUTH_SOCK)\b'
  warnings: '\A\s*(?:WARNING: |npm (?:warn|WARN) )'
  logs: '(?i)\.log(?:$|[^\w(])|\.(?:err|stderr|gz|bz2|xz|zst)$|(?:^|/)(?:logs?(?:/|$)|nohup\.out$)'

programs:
  - {names: [':', 'true'], builtin: true, checkedOn: [bash, zsh, sh], loud: true, errorCodes: [], onlySpeaks: true}
  - {names: [echo], builtin: true, loud: true, onlySpeaks: true}
  - {names: [dirs, pwd, set], builtin: true, loud: true}
  - {names: [cd, pushd], builtin: true, loud: true, changesFolder: enter}
  - {names: [popd], builtin: true, loud: true, changesFolder: back}
  - {names: [printf], builtin: true, loud: true, steersWith: [-v], onlySpeaks: true}
  # In zsh, `unset -m` and `typeset +f` give a silent 1 when nothing has the name.
  - {names: [export, readonly, unset], builtin: true, loud: true, assigns: true, steersWith: [-f], unknownWith: [-m]}
  - &declare {names: [declare, typeset, local], builtin: true, loud: true, assigns: true, steersWith: [-n], unknownWith: [-f, -F]}
  - {<<: *declare, names: [declare, typeset], checkedOn: [zsh], unknownIf: '^\+'}
  - {names: [mapfile, readarray, getopts], builtin: true, assigns: true}
  - {names: [source, ., eval, alias, unalias, trap, enable], builtin: true, steers: true}

  # PowerShell's cmdlets. No status of theirs is explained, so these facts only say whose text is whose.
  - {names: [Set-Location, Push-Location], loud: true, exact: true, changesFolder: enter}
  - {names: [Pop-Location], loud: true, exact: true, changesFolder: back}
  - {names: [Write-Output, Write-Host], loud: true, exact: true, onlySpeaks: true}
  - {names: [Get-Location, Get-ChildItem, Select-Object, Where-Object, Out-Null, Start-Sleep], loud: true, exact: true}
  - {names: [Tee-Object, Out-String, Out-Host], loud: true, exact: true, keeps: all}
  - {names: [Get-Content], loud: true, exact: true, showsFrom: 0}
  - {names: [Select-String], loud: true, exact: true, showsFrom: 2}

  - names: [bash, sh, dash]
    launches: true
    valueFlags: [-o]
    # A profile can change what any name means.
    steersWith: [-l, --login]
    wraps: {shell: true, flags: [-c, -e, -u, -x, -l, --login]}
    launcher: {flags: [-e, -u, -x, -l, --login]}
  # Its grammar is near enough to tell what ran, and not to prove whose status it is.
  - {names: [zsh], launches: true, steers: true, wraps: {shell: true, flags: [-c, -l, --login]}, launcher: {}}
  # Their grammar is not bash's, so not even `-c` is understood.
  - {names: [ksh, fish, csh, tcsh], launches: true, wraps: {shell: true}, launcher: {}}
  - {names: [pwsh, powershell, cmd], launches: true, wraps: {shell: true}}

  - names: [command]
    builtin: true
    checkedOn: [bash, zsh]
    loud: true
    errorCodes: []
    unknownWith: [-v, -V]
    wraps: {flags: [-p], unlessFlags: [-v, -V]}
  - {names: [builtin], builtin: true, loud: true, wraps: {}}
  - names: [env]
    loud: true
    exact: true
    errorCodes: [125, 126, 127]
    valueFlags: [-u, --unset, -C, --chdir]
    folderFlags: [-C, --chdir]
    unknownWith: [-S, --split-string]
    wraps: {flags: [-i, --ignore-environment], assignments: true}
  - names: [timeout, gtimeout]
    loud: true
    exact: true
    errorCodes: [125, 126, 127]
    silentCodes: [124, 137]
    valueFlags: [-k, --kill-after, -s, --signal]
    wraps: {skip: 1, flags: [--foreground]}
  - {names: [nice], loud: true, exact: true, errorCodes: [125, 126, 127], valueFlags: [-n, --adjustment], wraps: {}}
  - {names: [stdbuf], loud: true, exact: true, errorCodes: [125, 126, 127], valueFlags: [-i, -o, -e], wraps: {}}
  - {names: [nohup], loud: true, exact: true, errorCodes: [125, 126, 127], wraps: {}}
  - {names: [ionice], loud: true, exact: true, valueFlags: [-c, -n], wraps: {}}
  - names: [sudo, doas]
    loud: true
    exact: true
    # A refusal is a plain sentence, in the user's language.
    message: '\S'
    valueFlags: [-u, -g]
    wraps: {flags: [-n, -E, -H], assignments: true}
  - {names: [time], loud: true, exact: true, wraps: {flags: [-p]}}
  - {names: [exec, setsid, watch, strace, chroot, parallel], wraps: {}}
  - &xargs
    names: [xargs]
    loud: true
    exact: true
    input: {recursiveWith: [-a, --arg-file]}
    errorCodes: [1, 124, 125, 126, 127]
    valueFlags: [-a, -d, -E, -I, -L, -n, -P, -s, --arg-file, --delimiter, --max-args, --max-procs]
    wraps: {flags: ['-0', -r, -x, --null, --no-run-if-empty], batchStatus: 123}
  # Any child that fails gives a silent 1.
  - <<: *xargs
    checkedOn: [bsd]
    errorCodes: [1, 126, 127]
    valueFlags: [-E, -I, -J, -L, -n, -P, -R, -S, -s]
    wraps: {flags: ['-0', -r, -x], batchStatus: 1}
  - &find
    names: [find]
    loud: true
    exact: true
    valueFlags: [-name, -iname, -path, -ipath, -regex, -iregex, -newer, -mtime, -mmin, -size, -perm, -printf]
    unknownWith: [-exec, -execdir, -ok, -okdir, -delete]
    wraps: {after: [-exec, -execdir], until: {'+': 1, ';': 0}}
  - {<<: *find, names: [bfs], standsInFor: find, message: '(?:bfs|find)(?::| :|：)'}

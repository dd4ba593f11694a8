# yaml-language-server: $schema=../../schema/policy.schema.json
# The shells, their builtins, and the programs that run other commands.
shell:
  bashTools: [bash]
  powershellTools: [pwsh]
  powershellAliases: [ac, cat, cd, chdir, clear, cls, compare, copy, cp, curl, del, diff, dir, echo, erase, fc, foreach, gc,
    group, h, history, kill, ls, man, md, measure, mkdir, more, mount, move, mv, popd, ps, pushd, pwd, r, rd, ren, rm, rmdir,
    sc, select, set, sleep, sls, sort, start, tee, type, wget, where, write]
  systemFolders: [/bin, /usr/bin, /sbin, /usr/sbin, /usr/local/bin, /opt/homebrew/bin]
  # Inside a function, `bash -c` signs as `environment`. Zsh signs as `(eval)` under some hosts.
  message: '(?:/[\w/.-]*/)?(?:(?:bash|dash|zsh|\bsh|environment|\(eval\))(?::| :|：)|sh: \d)'
  notices: '^\S*sh: (?:line \d+: )?warning: setlocale: LC_\w+: cannot change locale \([\w.@-]*\)(?:: No such file or directory)?$'
  steeringVariables: '^(?:PATH|path|CDPATH|IFS|ENV|PS4|TIMEFORMAT|SHELLOPTS|EXECIGNORE|GLOBIGNORE|FUNCNEST|POSIXLY_CORRECT|TMOUT|E?UID|PPID|PIPESTATUS|BASH\w*|LD_\w+|DYLD_\w+|GREP|GREP_OPTIONS|DIFF|CMP|RIPGREP_\w+|ACK\w+|GIT_(?:CONFIG\w*|EXEC_PATH|EXTERNAL_DIFF|INDEX_FILE|DIR|WORK_TREE|OBJECT_DIRECTORY))$'

programs:
  - {names: [':', 'true'], builtin: true, loud: true, errorCodes: []}
  - {names: [dirs, pwd, echo, set], builtin: true, loud: true}
  - {names: [cd, pushd], builtin: true, loud: true, changesFolder: enter}
  - {names: [popd], builtin: true, loud: true, changesFolder: back}
  - {names: [Set-Location, Push-Location, sl, chdir], changesFolder: enter}
  - {names: [Pop-Location], changesFolder: back}
  - {names: [printf], builtin: true, loud: true, steersWith: [-v]}
  - {names: [export, readonly, unset], builtin: true, loud: true, assigns: true, steersWith: [-f]}
  - {names: [declare, typeset, local], builtin: true, loud: true, assigns: true, steersWith: [-n], unknownWith: [-f, -F]}
  - {names: [mapfile, readarray, getopts], builtin: true, assigns: true}
  - {names: [source, ., eval, alias, unalias, trap, enable], builtin: true, steers: true}

  - names: [bash, sh, dash]
    launches: true
    valueFlags: [-o]
    wraps: {shell: true, flags: [-c, -e, -u, -x]}
    launcher: {flags: [-e, -u, -x, -l, --login]}
  # Their grammar is not bash's, so not even `-c` is understood.
  - {names: [zsh, ksh, fish, csh, tcsh], launches: true, wraps: {shell: true}, launcher: {}}
  - {names: [pwsh, powershell, cmd], launches: true, wraps: {shell: true}}

  - names: [command]
    builtin: true
    loud: true
    errorCodes: []
    unknownWith: [-v, -V]
    wraps: {flags: [-p], unlessFlags: [-v, -V]}
  - {names: [builtin], builtin: true, loud: true, wraps: {}}
  - names: [env]
    loud: true
    errorCodes: [125, 126, 127]
    valueFlags: [-u, --unset, -C, --chdir]
    folderFlags: [-C, --chdir]
    unknownWith: [-S, --split-string]
    wraps: {flags: [-i, --ignore-environment], assignments: true}
  - names: [timeout, gtimeout]
    loud: true
    errorCodes: [125, 126, 127]
    silentCodes: [124, 137]
    valueFlags: [-k, --kill-after, -s, --signal]
    wraps: {skip: 1, flags: [--foreground]}
  - {names: [nice], loud: true, errorCodes: [125, 126, 127], valueFlags: [-n, --adjustment], wraps: {}}
  - {names: [stdbuf], loud: true, errorCodes: [125, 126, 127], valueFlags: [-i, -o, -e], wraps: {}}
  - {names: [nohup], loud: true, errorCodes: [125, 126, 127], wraps: {}}
  - {names: [ionice], loud: true, valueFlags: [-c, -n], wraps: {}}
  - {names: [sudo, doas], loud: true, valueFlags: [-u, -g], wraps: {flags: [-n, -E, -H], assignments: true}}
  - {names: [time], loud: true, wraps: {flags: [-p]}}
  - {names: [exec, setsid, watch, strace, chroot, parallel], wraps: {}}
  - names: [xargs]
    loud: true
    errorCodes: [1, 124, 125, 126, 127]
    valueFlags: [-a, -d, -E, -I, -L, -n, -P, -s, --arg-file, --delimiter, --max-args, --max-procs]
    wraps: {flags: ['-0', -r, -x, --null, --no-run-if-empty], batchStatus: 123}
  - names: [find]
    loud: true
    valueFlags: [-name, -iname, -path, -ipath, -regex, -iregex, -newer, -mtime, -mmin, -size, -perm, -printf]
    unknownWith: [-exec, -execdir, -ok, -okdir, -delete]
    wraps: {after: [-exec, -execdir], until: {'+': 1, ';': 0}}

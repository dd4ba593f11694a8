# yaml-language-server: $schema=../../schema/policy.schema.json
# Everyday programs that have no answers, but that say so when they fail. Silence then proves that they did not.
programs:
  - {names: [ls, basename, dirname, date, whoami, id, uname, seq, stat, du, df, nproc, sleep], loud: true, exact: true}
  - {names: [wc], loud: true, exact: true, input: {filesFrom: 1}}
  - {names: [tr], loud: true, exact: true, input: {}}
  - {names: [cat, tac, rev, nl, uniq, paste, join, column, fold, expand, od, base64], loud: true, exact: true, showsFrom: 1}
  - {names: [mkdir, rmdir, touch, ln, rm, split, truncate], loud: true, exact: true, changesFiles: true}
  # Some of their messages are unmarked, so any text beside them may be one.
  - {names: [strings, xxd, hexdump], loud: true, exact: true, showsFrom: 1, message: '\S'}
  - names: [free, uptime, nm, objdump, readelf, lsblk, lsmod, python --version, python3 --version,
      node --version, node -v, npm --version, git --version, go version, docker ps, docker images, kubectl get,
      conda list, gem list, go list, go env]
    loud: true
    message: '\S'
  - {names: [ss, netstat], loud: true, looksOutside: true, message: '\S'}
  - {names: [hostname], loud: true, unknownWith: ['*'], message: '\S'}
  - {names: [brew list], loud: true, silentWith: [--versions], message: '\S'}
  - {names: [head, tail], loud: true, exact: true, showsFrom: 1, valueFlags: [-n, -c]}
  - {names: [cut], loud: true, exact: true, showsFrom: 1, valueFlags: [-d, -f, -c, -b]}
  - {names: [zcat], loud: true, exact: true, showsFrom: 1, silentWith: [-q, --quiet], message: 'gzip:'}
  - {names: [tee], loud: true, exact: true, changesFiles: true, tees: true}
  - {names: [cp, mv], loud: true, exact: true, changesFiles: true, unknownWith: [-n, -i, --no-clobber, --interactive, --update]}
  - {names: [chmod, chown, chgrp], loud: true, exact: true, changesFiles: true, silentWith: [-f, --silent, --quiet]}
  - {names: [realpath, mktemp], loud: true, exact: true, silentWith: [-q, --quiet]}
  - {names: [md5sum, sha1sum, sha256sum, sha512sum, shasum], loud: true, exact: true, unknownWith: [-c, --check]}
  - {names: [tar], loud: true, exact: true, changesFiles: true, unknownWith: [-d, --diff, --compare]}
  - names: [ps]
    loud: true
    looksOutside: true
    message: '(?m)^\S+(?::| :|：)'
    valueFlags: [-o, -O]
    # With a selection, finding no process is a silent 1 that its manual does not mention.
    unknownWith: [-p, -q, -C, -u, -U, -g, -G, -t, -s, --pid, --ppid, --user]
  - names: [sed]
    loud: true
    exact: true
    input: {filesFrom: 2, scriptFlags: [-e, -f, --expression, --file]}
    showsFrom: 2
    valueFlags: [-e, -f, --expression, --file]
    unknownWith: [-f, --file]
    message: 'Usage:|用法'
    # `q5` picks a status, `e` runs a command, and `w` writes a file.
    unknownIf: '[qQ]\s*\d|(?:^|[\s\d;{}/$])[ewW](?:$|\s)|/[gpIi]+w |[^\w\s-][gpIiMm\d]*e[gpIiMm\d]*(?:$|[\s;}])'
  - names: [awk, gawk, mawk]
    loud: true
    exact: true
    showsFrom: 2
    message: 'awk:|Usage:|用法'
    valueFlags: [-F, -v, -f]
    unknownWith: [-f, --file, -E, -i, --include]
    unknownIf: '\b(?:exit|system|getline)\b|print[^\n]*[|>]|@(?:include|load)'
  - names: [pip list, pip freeze, pip3 list, pip3 freeze, python -m pip list, python -m pip freeze, python3 -m pip list,
      python3 -m pip freeze]
    loud: true
    silentWith: [-q, --quiet]
    message: '\S'
    notices: '^\[notice\] .*$'

  # These print text that was stored earlier or elsewhere, so an error message in it proves nothing.
  - {names: [less, more, bat, curl, wget, journalctl, dmesg, history, docker logs, docker compose logs, kubectl logs], showsFrom: 0}
  - names: [gunzip, gzip, bunzip2, bzip2, bzcat, unxz, xz, xzcat, zstd, zstdcat, lz4cat, zless, iconv, dos2unix, dd, fmt, pr, shuf, ag,
      yq, xmllint, pdftotext, unzip -p, unzip -c, perl -ne, perl -pe, perl -lne, perl -ane, perl -lane, perl -n, perl -p, ruby -ne,
      ruby -pe, git notes, git stash show, git format-patch, git range-diff, git whatchanged, git reflog, podman logs,
      docker-compose logs, pm2 logs, systemctl status, tmux capture-pane]
    showsFrom: 0
  - {names: [gh], showsFrom: 0, launches: true}

# yaml-language-server: $schema=../../schema/policy.schema.json
# Everyday programs that have no answers, but that say so when they fail. Silence then proves that they did not.
programs:
  - {names: [ls, basename, dirname, date, whoami, uname, seq, du, nproc, sleep], loud: true, exact: true}
  # BusyBox's do not report a write that fails, and its `sleep` can garble its own name.
  - {names: [basename, dirname], checkedOn: [busybox], loud: true}
  - {names: [sleep], checkedOn: [busybox], loud: true, exact: true, message: 'invalid number'}
  # A sandbox has its own mounts, and hides the user's groups.
  - {names: [df, id], loud: true, exact: true, looksOutside: true}
  - {names: [wc], loud: true, exact: true, input: {filesFrom: 1}}
  - {names: [tr], loud: true, exact: true, input: {}}
  - &filter {names: [rev], loud: true, exact: true, showsFrom: 1}
  - {<<: *filter, names: [cat], keeps: all}
  - {<<: *filter, names: [head], keeps: first, valueFlags: [-n, -c, --lines, --bytes]}
  - {<<: *filter, names: [tail], keeps: last, valueFlags: [-n, -c, --lines, --bytes]}
  - {<<: *filter, names: [cut], valueFlags: [-d, -f, -c, -b, --delimiter, --fields, --characters, --bytes]}
  - {<<: *filter, names: [tac], valueFlags: [-s]}
  - {<<: *filter, names: [nl], valueFlags: [-b, -i, -n, -s, -v, -w]}
  - {<<: *filter, names: [uniq], valueFlags: [-f, -s, -w]}
  - {<<: *filter, names: [paste], valueFlags: [-d]}
  - {<<: *filter, names: [join], valueFlags: ['-1', '-2', -a, -e, -j, -o, -t, -v]}
  - {<<: *filter, names: [column], valueFlags: [-c, -o, -s, -N]}
  - {<<: *filter, names: [fold, base64], valueFlags: [-w]}
  - {<<: *filter, names: [expand], valueFlags: [-t]}
  - {<<: *filter, names: [od], valueFlags: [-A, -j, -N, -t]}
  - {<<: *filter, names: [zcat], silentWith: [-q, --quiet], message: 'gzip:'}
  - {names: [rmdir, rm, split, truncate], loud: true, exact: true, changesFiles: true}
  - {names: [mkdir, touch], loud: true, exact: true, changesFiles: true, creates: all}
  - {names: [ln], loud: true, exact: true, changesFiles: true, creates: last}
  # Some of their messages are unmarked, so any text beside them may be one.
  - &unmarked
    names: [free, uptime, lsmod, python --version, python3 --version, node --version, node -v, npm --version, git --version,
      docker ps, docker images, kubectl get, go list, go env]
    loud: true
    exact: true
    message: '\S'
  - {<<: *unmarked, names: [strings], showsFrom: 1, valueFlags: [-e, -n, -t]}
  - {<<: *unmarked, names: [xxd], showsFrom: 1, valueFlags: [-c, -g, -l, -s]}
  - {<<: *unmarked, names: [hexdump], showsFrom: 1, valueFlags: [-e, -n, -s]}
  - {<<: *unmarked, names: [gem list], inexactWith: [-i, -I, --installed, --no-installed]}
  - {<<: *unmarked, names: [readelf], exact: false}
  - {<<: *unmarked, names: [conda list], silentWith: [--json]}
  - {<<: *unmarked, names: [ss, netstat, lsblk], exact: false, looksOutside: true}
  # With a flag it can complain on stdout.
  - {<<: *unmarked, names: [hostname], unknownWith: ['*'], looksOutside: true}
  # A file that is no Go program is a silent 1.
  - {<<: *unmarked, names: [go version], inexactFrom: 1, silentWith: [-m]}
  # So is an empty file.
  - {<<: *unmarked, names: [nm, objdump], silentCodes: [1]}
  - {names: [tee], loud: true, exact: true, changesFiles: true, tees: true, creates: all, keeps: all}
  - {names: [cp, mv], loud: true, exact: true, changesFiles: true, creates: last, unknownWith: [-n, -i, --no-clobber, --interactive, --update]}
  - {names: [chmod, chown, chgrp], loud: true, exact: true, changesFiles: true, silentWith: [-f, --silent, --quiet]}
  # Only BSD's `stat` has `-q`.
  - {names: [realpath, mktemp, stat], loud: true, exact: true, silentWith: [-q, --quiet]}
  - {names: [md5sum, sha1sum, sha256sum, sha512sum], loud: true, exact: true, unknownWith: [-c, --check]}
  - {names: [shasum], loud: true, exact: true, unknownWith: [-c, --check], message: 'shasum -h'}
  # It is not `exact`, because `tar df` compares with no flag to show for it.
  - {names: [tar], loud: true, changesFiles: true, silentWith: [--warning], unknownWith: [-d, --diff, --compare]}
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
    valueFlags: [-e, -f, --expression, --file, --line-length]
    unknownWith: [-f, --file]
    editsWith: [-i, --in-place]
    message: 'Usage:|用法'
    # `q5` picks a status, `e` runs a command, and `w` writes a file.
    unknownIf: '[qQ]\s*\d|(?:^|[\s\d;{}/$])[ewW](?:$|\s)|/[gpIi]+w |[^\w\s-][gpIiMm\d]*e[gpIiMm\d]*(?:$|[\s;}])'
  - names: [awk, gawk, mawk]
    loud: true
    exact: true
    showsFrom: 2
    message: 'awk:|Usage:|用法'
    valueFlags: [-F, -v, -f]
    unknownWith: [-f, --file, -E, --exec, -W, -i, --include]
    unknownIf: '\b(?:exit|system|getline)\b|print[^\n]*[|>]|@(?:include|load)'
  - names: [pip list, pip freeze, pip3 list, pip3 freeze, python -m pip list, python -m pip freeze, python3 -m pip list,
      python3 -m pip freeze]
    loud: true
    exact: true
    silentWith: [-q, --quiet]
    message: '\S'
    notices: '^\[notice\] .*$'
  - {names: [patch, apply_patch, git apply], changesFiles: true}

  # These print text that was stored earlier or elsewhere, so an error message in it proves nothing.
  - {names: [less, more, bat, curl, wget, journalctl, dmesg, history, docker logs, docker compose logs, kubectl logs], showsFrom: 0}
  - names: [gunzip, gzip, bunzip2, bzip2, bzcat, unxz, xz, xzcat, zstd, zstdcat, lz4cat, zless, iconv, dos2unix, dd, fmt, pr, shuf, ag,
      yq, xmllint, pdftotext, unzip -p, unzip -c, perl -ne, perl -pe, perl -lne, perl -ane, perl -lane, perl -n, perl -p, ruby -ne,
      ruby -pe, git notes, git stash show, git format-patch, git range-diff, git whatchanged, git reflog, podman logs,
      bzgrep, zstdgrep, lzcat, zmore, sqlite3, openssl base64, busybox cat, unzip -qp, unzip -q -c, unzip -q -p, perl -wne, perl -nE,
      perl -nle, perl -wnle, perl -0777, docker-compose logs, pm2 logs, systemctl status, tmux capture-pane]
    showsFrom: 0
  - {names: [gh], showsFrom: 0, launches: true}

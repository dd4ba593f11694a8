# yaml-language-server: $schema=../../schema/policy.schema.json
# Everyday programs that have no answers, but that say so when they fail. Silence then proves that they did not.
programs:
  - names: [ls, wc, tr, basename, dirname, date, whoami, uname, hostname, seq, stat, du, df, nproc, free, uptime, sleep,
      mkdir, rmdir, touch, ln, rm, split, truncate, nm, objdump, readelf]
    loud: true
  - names: [cat, tac, rev, nl, uniq, paste, join, column, fold, expand, strings, od, xxd, hexdump, base64]
    loud: true
    showsFrom: 1
  - {names: [head, tail], loud: true, showsFrom: 1, valueFlags: [-n, -c]}
  - {names: [cut], loud: true, showsFrom: 1, valueFlags: [-d, -f, -c, -b]}
  - {names: [zcat], loud: true, showsFrom: 1, silentWith: [-q, --quiet], message: 'gzip:'}
  - {names: [tee], loud: true, tees: true}
  - {names: [cp, mv], loud: true, unknownWith: [-n, -i, --no-clobber, --interactive, --update]}
  - {names: [chmod, chown, chgrp], loud: true, silentWith: [-f, --silent, --quiet]}
  - {names: [realpath, mktemp], loud: true, silentWith: [-q, --quiet]}
  - {names: [md5sum, sha1sum, sha256sum, sha512sum, shasum], loud: true, unknownWith: [-c, --check]}
  - {names: [tar], loud: true, unknownWith: [-d, --diff, --compare]}
  - names: [ps]
    loud: true
    message: '(?m)^\S+(?::| :|：)'
    valueFlags: [-o, -O]
    # With a selection, finding no process is a silent 1 that its manual does not mention.
    unknownWith: [-p, -q, -C, -u, -U, -g, -G, -t, -s, --pid, --ppid, --user]
  - {names: [ss, netstat, lsblk, lsmod], loud: true, message: '\S'}
  - names: [sed]
    loud: true
    showsFrom: 2
    valueFlags: [-e, -f, --expression, --file]
    unknownWith: [-f, --file]
    # `q5` picks a status, and `e` runs a command.
    unknownIf: '[qQ]\s*\d|(?:^|[\s\d;{}/$])e(?:$|\s)|[^\w\s-][gpIiMm\d]*e[gpIiMm\d]*(?:$|[\s;}])'
  - names: [awk, gawk, mawk]
    loud: true
    showsFrom: 2
    message: 'awk:'
    valueFlags: [-F, -v, -f]
    unknownWith: [-f, --file, -E, -i, --include]
    unknownIf: '\b(?:exit|system|getline)\b|print[^\n]*\||@(?:include|load)'
  - names: [pip list, pip freeze, pip3 list, pip3 freeze, python -m pip list, python -m pip freeze, python3 -m pip list,
      python3 -m pip freeze]
    loud: true
    silentWith: [-q, --quiet]
    message: 'ERROR|Traceback|Usage:|No module named'
    notices: '^\[notice\] .*$'
  - {names: [docker ps, docker images, kubectl get, conda list, gem list, brew list, go list, go env], loud: true, message: '\S'}

  # These print text that was stored earlier or elsewhere, so an error message in it proves nothing.
  - {names: [less, more, bat, curl, wget, journalctl, dmesg, history, docker logs, docker compose logs, kubectl logs], showsFrom: 0}
  - {names: [gh], showsFrom: 0, launches: true}

  # The first operand of these says more about a failure than their own name.
  - names: [python, python3, node, ruby, perl, php, java, npx, uvx, bunx, npm, npm run, yarn, yarn run, pnpm, pnpm run,
      bun, bun run, deno, uv, uv run, poetry, poetry run, bundle, bundle exec, cargo, go, go run, make, just, docker,
      kubectl, pip, pip3, apt, apt-get, brew, dotnet, dart, composer]
    launches: true

# yaml-language-server: $schema=../../schema/policy.schema.json
# Programs that run something else: another program, a module, or a script or target of the project.
programs:
  # The first operand of these says more about a failure than their own name.
  - names: [node, ruby, perl, php, java, deno, bundle, cargo, go, go run, just, docker, kubectl, pip, pip3, apt, apt-get, brew,
      dotnet, dart, composer]
    launches: true
  - names: [make, gmake]
    launches: true
    lastWord: '^(?:g?make|\S+:\d+): (?:\*\*\* |Target .* not remade|(?:unrecognized|invalid) option)'
    valueFlags: [-C, --directory, -f, --file, -I, -o, -W]
    folderFlags: [-C, --directory]

  # Python.
  - names: [python, python3, pypy, pypy3, py]
    launches: true
    valueFlags: [-W, -X]
    launcher: {moduleFlag: -m, onlyModules: true, flags: [-b, -B, -E, -I, -O, -P, -q, -s, -S, -u, '-3']}
  - names: [uv]
    launches: true
    globalFlags: [-q, --quiet, -v, --verbose, -n, --no-cache, --offline, --no-progress]
    valueFlags: [--directory, --project, --color, --cache-dir, --config-file]
    folderFlags: [--directory]
  - names: [uv run, uv tool run, uvx]
    launches: true
    valueFlags: [-p, --python, -w, --with, --with-editable, --with-requirements, --from, --extra, --no-extra, --group, --no-group,
      --only-group, --package, --env-file, --directory, --project, --index, --index-url, --color, --cache-dir]
    folderFlags: [--directory]
    launcher:
      moduleFlag: -m
      flags: [-q, --quiet, -v, --verbose, -n, --no-cache, --offline, --no-progress, --frozen, --locked, --no-sync, --exact, --active,
        --isolated, --no-project, --dev, --no-dev, --only-dev, --all-extras, --all-groups, --all-packages, --no-editable, --refresh,
        --no-env-file, -s, --script]
  - {names: [poetry], launches: true, globalFlags: [-q, --quiet, -n, --no-ansi], valueFlags: [-C, --directory], folderFlags: [-C, --directory]}
  - {names: [poetry run, pipenv run, pdm run, rye run, pyenv exec], launches: true, launcher: {flags: [-q, --quiet, -v]}}
  - {names: [pipx run], launches: true, valueFlags: [--spec, --python], launcher: {flags: [-q, --quiet, --no-cache]}}
  - {names: [coverage run], launches: true, valueFlags: [--source, --rcfile], launcher: {moduleFlag: -m, flags: [-a, -p, --branch]}}
  - names: [conda run, mamba run, micromamba run]
    launches: true
    valueFlags: [-n, --name, -p, --prefix, --cwd]
    folderFlags: [--cwd]
    launcher: {flags: [--no-capture-output, --live-stream]}

  # JavaScript. A script of the project has no other name than its runner's and its own, whatever flags stand between.
  - names: [npm]
    launches: true
    globalFlags: [-s, --silent, -q, --quiet, --workspaces, -ws]
    valueFlags: [-w, --workspace, --prefix, --loglevel]
    folderFlags: [--prefix]
  - names: [npm run, npm run-script]
    launches: true
    valueFlags: [-w, --workspace, --prefix, --loglevel]
    folderFlags: [--prefix]
  - names: [pnpm]
    launches: true
    globalFlags: [-s, --silent, -r, --recursive, -w, --workspace-root]
    valueFlags: [-F, --filter, -C, --dir]
    folderFlags: [-C, --dir]
  - {names: [pnpm run], launches: true, valueFlags: [-F, --filter, -C, --dir], folderFlags: [-C, --dir]}
  - {names: [yarn, bun], launches: true, globalFlags: [-s, --silent], valueFlags: [--cwd], folderFlags: [--cwd]}
  - {names: [yarn run, bun run], launches: true, valueFlags: [--cwd], folderFlags: [--cwd]}
  - names: [npx, npm exec, npm x, pnpm exec, pnpm dlx, pnpx, yarn exec, yarn dlx, bunx, bun x]
    launches: true
    valueFlags: [-p, --package, -w, --workspace]
    launcher: {flags: [-y, --yes, --no, --no-install, -q, --quiet, -s, --silent, --offline, --prefer-offline, --bun]}

  # Ruby and PHP.
  - {names: [bundle exec, rbenv exec, composer exec], launches: true, launcher: {}}

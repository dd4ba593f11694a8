# yaml-language-server: $schema=../../schema/policy.schema.json
# What mends a blocker, what can take a missing program's place, and what is never offered.
cures:
  # These install what they are given. Given nothing, or a folder or a list, they install what the project needs.
  - &pip
    commands: [pip install]
    ecosystem: python
    provides: [module, program]
    # `docker` and `jq`, like most packages, are only libraries.
    programs: [bandit, black, cmake, coverage, flake8, hatch, ipython, isort, jupyter, meson, mkdocs, mypy, ninja, nox, pdm, pipenv,
      pipx, poetry, pre-commit, pylint, pyright, pytest, ruff, tox, twine, uv, uvicorn, virtualenv, yamllint]
    keptFlags: [-e, --editable, -r, --requirement, --user]
    idleFlags: [-q, -qq, --quiet, -U, --upgrade, -v, --no-cache-dir, --disable-pip-version-check]
    sourceFlags: [-i, --index-url, --extra-index-url, --trusted-host, -f, --find-links, --proxy]
  - {<<: *pip, commands: [uv pip install], provides: [module], programs: []}
  - commands: [uv add, uv sync, poetry add, poetry install, pdm add, pdm install, pipenv install]
    ecosystem: python
    provides: [module]
    keptFlags: [--dev, -D, --all-extras, --all-groups]
    idleFlags: [-q, --quiet, -n, --no-interaction, --frozen, --locked]
    sourceFlags: [--index, --default-index, --index-url]
  - {commands: [conda install, mamba install, micromamba install], ecosystem: python, provides: [module, program], keptFlags: [-y, --yes], idleFlags: [-q, --quiet], sourceFlags: [-c, --channel]}
  - commands: [npm install, npm i, npm add, npm ci, pnpm add, pnpm install, pnpm i, yarn add, yarn install, bun add, bun install]
    ecosystem: node
    provides: [module]
    keptFlags: [-D, --save-dev, --dev, --no-save]
    idleFlags: &npmIdle [-s, --silent, --save, --no-audit, --no-fund, --frozen-lockfile, --prefer-offline]
    sourceFlags: [--registry]
  - {commands: [npm install -g, npm i -g, npm install --global, pnpm add -g, yarn global add], provides: [program], keptFlags: [-g, --global], idleFlags: *npmIdle, sourceFlags: [--registry]}
  - &project {commands: [bundle add, bundle install], ecosystem: ruby, provides: [module], keptFlags: [--dev], idleFlags: [-q, --quiet]}
  - {<<: *project, commands: [composer require, composer install], ecosystem: php}
  - {<<: *project, commands: [go get, go mod tidy, go mod download], ecosystem: go}
  - {<<: *project, commands: [cargo add], ecosystem: rust}
  - {commands: [gem install], ecosystem: ruby, provides: [module, program], programs: [bundle, jekyll, rails, rake, rspec, rubocop], keptFlags: [--user-install], idleFlags: [-q, --quiet, -N, --no-document]}
  - {commands: [cargo install, pipx install, uv tool install], provides: [program], keptFlags: [--locked], idleFlags: [-q, --quiet]}
  - &system
    commands: [apk add, dnf install, yum install, brew install, winget install, scoop install]
    provides: [program, module]
    keptFlags: [-y, --yes]
    idleFlags: [-q, -qq, --quiet, --no-install-recommends, --no-cache]
  - {<<: *system, commands: [apt-get install, apt install], lastLines: ['Setting up ', 'Processing triggers for ']}

  # These mend a whole category, or start a project. They are the user's to decide on, and so are never offered.
  - {commands: [git config user.email], minOperands: 3, mends: [git-no-identity]}
  - {commands: [git push -u, git push --set-upstream, git branch -u, git branch --set-upstream-to], mends: [git-no-upstream]}
  - {commands: [npm init, pnpm init, yarn init], maxOperands: 1, makes: [package.json]}
  - {commands: [cargo init], maxOperands: 1, makes: [Cargo.toml]}
  - {commands: [uv init, poetry init], maxOperands: 1, makes: [pyproject.toml]}
  - {commands: [go mod init], makes: [go.mod]}
  - {commands: [git init], maxOperands: 1, mends: [not-a-repository]}
  - {commands: [git remote add], mends: [git-no-remote]}

# Packages whose module or program has another name.
packages:
  attrs: [attr]
  beautifulsoup4: [bs4]
  bundler: [bundle]
  fd-find: [fdfind]
  imagemagick: [convert, magick]
  nodejs: [node]
  opencv-python: [cv2]
  opencv-python-headless: [cv2]
  pillow: [PIL]
  postgresql-client: [psql]
  psycopg2-binary: [psycopg2]
  pyerfa: [erfa]
  pyjwt: [jwt]
  python-dateutil: [dateutil]
  python-dotenv: [dotenv]
  python-is-python3: [python]
  python3-pip: [pip, pip3]
  pyyaml: [yaml]
  ripgrep: [rg]
  scikit-image: [skimage]
  scikit-learn: [sklearn]
  setuptools: [pkg_resources]
  typescript: [tsc]

# Another version of a program, or the same one by a path or behind a launcher, needs no entry.
standIns:
  - {missing: [rg, ag, ack, ugrep], instead: [grep, git grep, rg], keptLetters: rRnHIE, otherLetters: cqvL}
  - {missing: [rg --files], instead: [find, git ls-files]}
  - {missing: [fd, fdfind], instead: [find, fd, fdfind]}
  - {missing: [tree], instead: [find, ls -R]}
  - {missing: [bat], instead: [batcat, cat], sameOperand: true}
  - {missing: [wget, curl], instead: [curl, wget]}
  - {missing: [xxd, hexdump], instead: [od, hexdump, xxd]}
  - {missing: [netstat, ss], instead: [ss, netstat]}
  - {missing: [timeout], instead: [gtimeout]}
  - {missing: [md5sum], instead: [md5]}
  - {missing: [sha1sum, sha256sum], instead: [shasum]}
  - {missing: [python], instead: [py]}
  - {missing: [pip], instead: [uv pip]}
  - {missing: [make], instead: [gmake]}
  - {missing: [gcc, clang, cc], instead: [gcc, clang, cc]}
  - {missing: [g++, clang++], instead: [g++, clang++, c++]}
  - {missing: [mvn], instead: [mvnw]}
  - {missing: [gradle], instead: [gradlew]}
  - {missing: [docker], instead: [podman]}
  - {missing: [docker-compose], instead: [docker compose, podman-compose]}
  - {missing: [terraform], instead: [tofu]}
  - {missing: [pnpm], instead: [corepack pnpm]}
  - {missing: [yarn], instead: [corepack yarn]}
  - {missing: [yarn, pnpm, bun, npm], instead: [npm, pnpm, yarn, bun], sameOperand: true}

remedies:
  # Commands that change the shell for the rest of a line.
  setUps: [source, ., eval, alias, module load, workon, conda activate, mamba activate, micromamba activate, nvm use, pyenv shell]
  askingFlags: [--version, -V, --help, -h, --collect-only, --co, --list, --listTests, --no-run, --dry-run, --show-config, --showConfig]
  idleFlags: [-q, -qq, --quiet, --silent, --verbose, --no-color, --disable-pip-version-check]
  chores: [mkdir, rmdir, touch, chmod, chown, chgrp, tar, split, git add, pip config set, npm config set]
  proofs:
    - {category: container-engine-down, commands: [docker ps, docker images, docker run, docker exec, docker build, docker pull, docker compose up, docker compose ps]}
    - {category: not-a-repository, commands: [git status, git log, git show, git add, git commit, git branch]}
    - {category: git-no-identity, commands: [git commit]}
    # Given the same arguments, these reach the same remote.
    - {category: host-not-found, commands: [git fetch, git pull, git push], sameArguments: true}
  importers: [python -c]
  ecosystems:
    python: [No module named]
    node: [Cannot find module, Cannot find package, Cannot find dependency, failed to resolve import, Preprocessor dependency]
    ruby: [cannot load such file, Could not find gem, locally installed gems]
    go: [provides package, providing package, is not in std]
    rust: [find crate for]
    perl: [in @INC]
    java: [ClassNotFoundException, NoClassDefFoundError]
    r: [there is no package called]
  usualVersions: [python, python3, pip, pip3]
  foreignFolders: [node_modules, site-packages, vendor, third_party, .git]
  # Of any other variable a remedy gives only the name, and only if the failure was that it is not set.
  pathVariables: [PATH, PYTHONPATH, NODE_PATH, RUBYLIB, PERL5LIB, CLASSPATH, JAVA_HOME, GOROOT, PKG_CONFIG_PATH, LD_LIBRARY_PATH, VIRTUAL_ENV]
  # A launcher with any other value gives no remedy.
  namingFlags: [-w, --with, --with-requirements, --with-editable, --from, --spec, -p, --package, --python, --extra, --group, --project, --workspace, -n, --name, --prefix]
  # A line with any of these gets past a safeguard or deletes something, and gives no remedy.
  unsafePrograms: [sudo, doas, su, runuser, pkexec, chroot, nsenter, unshare, rm, rmdir, shred, unlink, truncate, rimraf, del-cli, trash, dropdb, Remove-Item]
  unsafeFlags: '\A(?:--(?:force[\w-]*|no-verify|insecure|break-system-packages|no-check-certificate|trusted-host|unsafe[\w-]*|allow-(?:root|unauthenticated|untrusted|insecure)[\w-]*|privileged|no-sandbox|no-gpg-?(?:check|sign)|nogpgcheck|dangerously[\w-]*|ignore-(?:engines|platform-reqs?)|legacy-peer-deps|hard|delete|purge)|-delete)(?:=|\z)'

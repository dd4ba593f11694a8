# shellcheck shell=bash
# Sourced from the repository's root. Brings the tools that the tests need and puts them on PATH.

tools="$PWD/tests/.tools"
export PATH="$tools/bin:$tools/node/bin:$tools/actionlint/bin:$PATH"

has() { command -v "$1" >/dev/null; }

from_conda_forge() {
  has micromamba || { echo "tests: install $2, or micromamba to have it fetched" >&2; return 1; }
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$tools/$1" "$2"
  hash -r
}

from_debian() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends "$@" >/dev/null
}

bring_dsh() {
  node -e 'process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)' || from_conda_forge node nodejs=24
  [ -x "$tools/bin/pnpm" ] ||
    npm install --global --prefix "$tools" "$(node -p 'require("./tests/package.json").packageManager')"
  CI=1 pnpm --dir tests install --frozen-lockfile --ignore-scripts --reporter=append-only
}

bring_checkers() {
  has actionlint || from_conda_forge actionlint actionlint
  has chromium || from_debian chromium
  fc-list :lang=zh | grep . >/dev/null || from_debian fontconfig fonts-noto-cjk
}

# Only its own program goes on PATH, since its folder also holds the libraries' programs.
bring_powershell() {
  has pwsh && return
  from_conda_forge powershell powershell
  mkdir -p "$tools/bin"
  ln -s "$tools/powershell/powershell/pwsh" "$tools/bin/pwsh"
}

# Each line of the list is a program and its Debian package.
bring_programs() {
  local program package missing=()
  while read -r program package; do
    has "$program" || missing+=("$package")
  done <tests/programs/needs.txt
  [ ${#missing[@]} = 0 ] || from_debian "${missing[@]}"
  bring_powershell
}

# The coding agents, at the versions that tests/rig/clients/agents pins.
bring_clients() {
  node tests/rig/clients/install.mjs
}

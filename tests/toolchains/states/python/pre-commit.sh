source "$states/common"

project() {
  git init -q -b main
  shop
  printf 'repos:\n- repo: local\n  hooks:\n' >.pre-commit-config.yaml
  hook lint 'ruff check --select F'
  hook format 'ruff format'
  git add .
}

hook() {
  echo "  - {id: $1, name: $1, entry: '$2', language: system, types: [${3:-python}]}" >>.pre-commit-config.yaml
  git add .
}

through 'uv run' make
passes clean 'pre-commit run --all-files'
passes noisy 'pre-commit run -a -v' <<<"hook report-failed-jobs 'echo error: none in'; hook shell-errors false shell"
passes install 'pre-commit install'
fails finding 'pre-commit run --all-files' <<<"modules 1 'import os\n'; git add ."
fails many 'pre-commit run' <<<"modules 5 'print(price)\n'; git add ."
fails modified 'pre-commit run -a --show-diff-on-failure' <<<"modules 1 'a=1\n'; git add ."
fails early-hook 'pre-commit run -a' <<<'hook silent false; for n in 1 2 3 4 5 6; do hook check$n true; done'
fails missing-program 'pre-commit run -a' <<<'hook types pytype'
fails no-hook 'pre-commit run types'
fails no-config 'pre-commit run -a' <<<'rm .pre-commit-config.yaml'
fails bad-config 'pre-commit run -a' <<<"echo '  - id: types' >>.pre-commit-config.yaml"
fails unstaged-config 'pre-commit run' <<<'echo >>.pre-commit-config.yaml'
fails missing-repository 'pre-commit run -a' <<<"echo '- {repo: ../hooks, rev: v1, hooks: [{id: a}]}' >>.pre-commit-config.yaml"
fails no-repository 'pre-commit run -a' <<<'rm -rf .git'
fails bad-option 'pre-commit run --fix'

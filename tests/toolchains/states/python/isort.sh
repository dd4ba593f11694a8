source "$states/common"

project() { shop; }

unsorted() { modules "$1" 'import sys\nimport errno\n'; }

through 'uv run' make
passes clean 'isort --check shop'
passes fixed 'isort shop' <<<'unsorted 2'
passes diff 'isort --diff shop' <<<'unsorted 1'
passes one-path-missing 'isort --check shop src'
fails one 'isort --check-only shop' <<<'unsorted 1'
fails check-diff 'python -m isort --check --diff shop' <<<'unsorted 5'
fails missing-path 'isort --check src'
fails no-target 'isort --check'
fails bad-profile 'isort --profile blak shop'
fails bad-option 'isort --write-back shop'

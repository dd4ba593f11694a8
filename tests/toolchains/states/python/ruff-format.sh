source "$states/common"

project() { shop; }

through 'uv run' make
passes clean 'ruff format --check .'
passes formatted 'ruff format .' <<<"modules 2 'a=1\n'"
passes clean-diff 'ruff format --diff .'
fails one 'ruff format --check .' <<<"modules 1 'a=1\n'"
fails many 'ruff format --check .' <<<"modules 8 'a=1\n'"
fails concise 'ruff format --check --output-format concise .' <<<"modules 2 'a=1\n'"
fails diff 'ruff format --diff .' <<<"modules 8 'a=1\n'"
fails syntax 'ruff format .' <<<break_syntax
fails syntax-check 'ruff format --check .' <<<break_syntax
fails missing-path 'ruff format src'
fails missing-path-check 'ruff format --check src'
fails bad-config 'ruff format --check .' <<<"echo '[format' >ruff.toml"
fails bad-option 'ruff format --write .'
fails older 'ruff format --check .' <<<"older; modules 2 'a=1\n'"

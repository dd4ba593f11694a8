source "$states/common"

project() { shop; }

through 'uv run' make
passes formatted 'black -v shop' <<<"modules 2 'error=1\n'"
passes diff 'black --diff shop' <<<"modules 2 'error=1\n'"
passes no-files 'black --check docs' <<<'mkdir docs'
fails one 'black --check shop' <<<"modules 1 'a=1\n'"
fails syntax 'black shop' <<<break_syntax
fails syntax-check 'black --check -q shop' <<<break_syntax
fails missing-path 'black --check src'
fails no-target 'black --check'
fails bad-config 'black shop' <<<"echo '[tool.black' >pyproject.toml"
fails wrong-version 'black --required-version 22 shop'
fails bad-option 'black --write shop'
fails older-syntax 'black -q shop' <<<'older; break_syntax'

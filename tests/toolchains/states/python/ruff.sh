source "$states/common"

project() {
  shop
  printf '[lint]\nselect = ["E", "F"]\n' >ruff.toml
}

unused() { echo 'import os' >shop/util.py; }

through 'uv run' make 'npm run'
passes clean 'ruff check .'
passes fixed 'ruff check --fix --show-fixes .' <<<unused
passes fix-only 'ruff check --fix-only .' <<<unused
passes exit-zero 'ruff check --exit-zero .' <<<unused
passes deprecated-setting 'ruff check .' <<<"echo 'select = [\"F\"]' >ruff.toml"
passes no-files 'ruff check docs' <<<'mkdir docs'
fails one 'ruff check .' <<<unused
fails many 'ruff check .' <<<"modules 6 'print(price)\n'"
fails concise 'ruff check --output-format concise .' <<<"modules 35 'import os\n'"
fails quiet 'ruff check -q .' <<<unused
fails grouped 'ruff check --output-format grouped .' <<<unused
fails github 'ruff check --output-format github .' <<<unused
fails json 'ruff check --output-format json .' <<<unused
fails statistics 'ruff check --statistics .' <<<unused
fails diff 'ruff check --diff .' <<<unused
fails partly-fixed 'ruff check --fix .' <<<"unused; modules 1 'print(price)\n'"
fails syntax 'python -m ruff check shop' <<<break_syntax
fails missing-path 'ruff check src'
fails bad-config 'ruff check .' <<<"echo 'line-lenght = 9' >ruff.toml"
fails bad-rule 'ruff check --select XYZ .'
fails bad-option 'ruff check --strict .'
fails no-subcommand 'ruff shop'
fails older 'ruff check .' <<<'older; unused'
fails older-syntax 'ruff check -q .' <<<'older; break_syntax'

source "$states/common"

project() { shop; }

# Behind a script, `grep` can drop the line that shows the flag.
through 'uv run'
passes exit-zero 'pylint --exit-zero shop' <<<"modules 1 'print(price)\n'"

through 'uv run' make
passes clean 'pylint shop'
passes above-threshold 'pylint --fail-under 3 shop' <<<"modules 1 'A = 1\n'"
passes threshold-in-config 'pylint shop' <<<"modules 1 'A = 1\n'; printf '[MAIN]\nfail-under = 3\n' >.pylintrc"
fails convention 'pylint shop' <<<"modules 1 'A = 1\n'"
fails many 'python -m pylint shop' <<<"modules 12 'import os\n'"
fails below-threshold 'pylint --fail-under 9 shop' <<<"modules 1 'print(price)\n'"
fails missing-import 'pylint shop' <<<"modules 1 'import stripe\n'"
fails syntax 'pylint shop' <<<break_syntax
fails missing-path 'pylint src'
fails no-target 'pylint'
fails missing-config 'pylint --rcfile lint.ini shop'
fails bad-option 'pylint --fix shop'
fails second-run 'pylint shop' <<<"pylint shop; modules 1 'A = 1\n'"
fails only-a-syntax-error 'pylint shop/broken.py' <<<break_syntax

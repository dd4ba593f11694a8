source "$states/common"

project() { shop; }

wrong() { modules "$1" 'a: int = "1"\n'; }

through 'uv run' make
passes clean 'mypy shop'
passes notes 'mypy shop' <<<"modules 1 'def failed():\n    error: int = 1\nreveal_type(OSError())\n'"
passes unknown-setting 'mypy shop' <<<"printf '[mypy]\nstrictest = true\n' >mypy.ini"
fails one 'mypy shop' <<<'wrong 1'
fails many 'python -m mypy --strict shop' <<<'wrong 32'
fails pretty 'mypy --pretty --show-column-numbers --no-error-summary shop' <<<'wrong 2'
fails missing-import 'mypy shop' <<<"modules 1 'import stripe\nimport yaml\n'"
fails syntax 'mypy shop' <<<break_syntax
fails duplicate-module 'mypy a/run.py b/run.py' <<<'mkdir a b; touch {a,b}/run.py'
fails missing-path 'mypy src'
fails missing-package 'mypy -p store'
fails no-files 'mypy docs' <<<'mkdir docs'
fails no-target 'mypy'
fails missing-config 'mypy --config-file types.ini shop'
fails missing-plugin 'mypy shop' <<<"printf '[mypy]\nplugins = pydantic.mypy\n' >mypy.ini"
fails bad-option 'mypy --autofix shop'

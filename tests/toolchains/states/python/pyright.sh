source "$states/common"

project() { shop; }

wrong() { modules "$1" 'a: int = "1"\n'; }

through 'uv run' make
passes clean 'pyright shop'
passes warnings 'pyright shop' <<<"modules 1 'error = 1\nerror == 2\nreveal_type(error)\n'"
fails one 'pyright shop' <<<'wrong 1'
fails many 'pyright' <<<'wrong 12'
fails json 'pyright --outputjson shop' <<<'wrong 1'
fails missing-import 'pyright shop' <<<"modules 1 'import stripe_api\n'"
fails syntax 'pyright shop' <<<break_syntax
fails missing-path 'pyright src'
fails bad-config 'pyright' <<<"echo '{\"include\": [' >pyrightconfig.json"
fails missing-config 'pyright -p types.json'
fails bad-option 'pyright --strict shop'

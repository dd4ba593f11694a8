project() {
  link_tools
  write src/cart.js <<<'export const rate = 2;'
}

unformat() { for n in $(seq "$1"); do echo 'export  const error=1' >"src/error$n.js"; done; }

through 'npm run' 'npm run' npx
passes clean 'prettier --check src'
passes written 'prettier --write src' <<<'unformat 3'
passes checked-and-written 'prettier --check --write src' <<<'unformat 2'
fails unformatted 'prettier --check src' <<<'unformat 1'
fails many 'prettier --check src' <<<'unformat 34'
fails syntax-error 'prettier --check src' <<<"echo 'function (' >>src/cart.js"
fails no-files 'prettier --check lib'
fails bad-config 'prettier --check src' <<<"echo '{\"semi\": ' >.prettierrc.json"
through
passes many-checked-and-written 'prettier --check -w src' <<<'unformat 34'
fails listed 'prettier --list-different src' <<<'unformat 2'
passes unknown-option 'prettier --check src --fix'
fails syntax-error-on-write 'prettier --write src' <<<"echo 'function (' >>src/cart.js"
fails bad-value 'prettier --check src' <<<"echo '{\"tabWidth\": \"two\"}' >.prettierrc"
fails missing-plugin 'prettier --check --plugin prettier-plugin-shop src'
fails no-parser 'prettier --write notes.txt' <<<'touch notes.txt'

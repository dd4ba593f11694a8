project() {
  link_tools
  echo '{}' >biome.json
  write src/cart.js <<<'export const rate = 2;'
}

through 'npm run' 'npm run' npx
passes clean 'biome check src'
passes warnings 'biome lint src' <<<"seq -f 'const error%g = 1;' 3 >>src/cart.js"
passes fixed 'biome check --write src' <<<"echo 'export  const tax=1' >>src/cart.js"
fails finding 'biome lint src' <<<"echo 'debugger;' >>src/cart.js"
fails many 'biome check src' <<<"printf 'debugger;\n%.0s' 1 2 3 4 >>src/cart.js"
fails unformatted 'biome format src' <<<"echo 'export  const tax=1' >>src/cart.js"
fails syntax-error 'biome check src' <<<"echo 'function (' >>src/cart.js"
fails bad-config 'biome check src' <<<"echo '{\"lint\": {}}' >biome.json"
fails no-files 'biome check lib'
through
passes syntax-error-skipped 'biome format --write --skip-parse-errors src' <<<"echo 'function (' >src/tax.js"
passes deprecated-schema 'biome check src' <<'SETUP'
echo '{"$schema": "https://biomejs.dev/schemas/2.0.0/schema.json"}' >biome.json
SETUP
fails warnings-as-errors 'biome lint --error-on-warnings src' <<<"echo 'const unused = 1;' >>src/cart.js"
fails unfixable 'biome check --write src' <<<"echo 'debugger;' >>src/cart.js"
fails ci 'biome ci src' <<<"echo 'export  const tax=1' >>src/cart.js"
fails summary 'biome lint --reporter=summary src' <<<"echo 'debugger;' >>src/cart.js"
fails broken-config 'biome check src' <<<"echo '{' >biome.json"
fails no-ignore-file 'biome check --vcs-enabled=true --vcs-client-kind=git --vcs-use-ignore-file=true src'
fails bad-option 'biome check --apply src'
fails unknown-option 'biome check --frobnicate src'
fails all-ignored 'biome check notes' <<<'write notes/todo.txt </dev/null'
passes no-files-allowed 'biome check --no-errors-on-unmatched notes' <<<'write notes/todo.txt </dev/null'

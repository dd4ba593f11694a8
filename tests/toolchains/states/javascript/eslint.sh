project() {
  link_tools
  echo '{"name": "shop", "version": "1.0.0", "type": "module"}' >package.json
  echo "export default [{ rules: { 'no-unused-vars': 'error', 'prefer-const': 'error', 'no-console': 'warn' } }]" >eslint.config.js
  write src/cart.js <<<'export const total = (prices) => prices.reduce((sum, price) => sum + price, 0)'
}

add_warnings() { for n in $(seq "$1"); do echo "console.error('failed $n')"; done >>src/cart.js; }

add_fixable() { printf 'let rate = 2\nexport const tax = rate\n' >>src/cart.js; }

through 'npm run' 'npm run' npx
passes clean 'eslint .'
passes warnings 'eslint .' <<<'add_warnings 32'
fails finding 'eslint .' <<<"echo 'const unused = 1' >>src/cart.js"
fails many 'eslint src' <<<"seq -f 'let unused%g = 1' 16 >>src/cart.js"
fails syntax-error 'eslint .' <<<"echo 'function (' >>src/cart.js"
fails too-many-warnings 'eslint . --max-warnings 0' <<<'add_warnings 2'
fails no-config 'eslint .' <<<'rm eslint.config.js'
fails unknown-rule 'eslint .' <<<'sed -i s/no-console/no-consol/ eslint.config.js'
fails missing-plugin 'eslint .' <<'SETUP'
sed -i "1i import 'eslint-plugin-shop'" eslint.config.js
SETUP
fails no-files 'eslint lib'
through
passes fixed 'eslint --fix .' <<<add_fixable
fails fixable 'eslint --quiet .' <<<add_fixable
fails json 'eslint --format json src' <<<add_fixable
fails broken-config 'eslint .' <<<"echo 'export default [{' >eslint.config.js"
fails old-config 'eslint .' <<<"echo 'export default [{ env: { node: true } }]' >eslint.config.js"
fails all-ignored 'eslint src --ignore-pattern src'
fails bad-option 'eslint --fixx .'
fails old-option 'eslint --no-eslintrc .'
fails bad-value 'eslint --max-warnings none .'
fails removed-format 'eslint --format unix .'

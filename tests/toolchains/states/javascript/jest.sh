project() {
  link_tools
  echo '{"name": "shop", "version": "1.0.0"}' >package.json
  echo 'exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0)' >cart.js
  write cart.test.js <<'FILE'
const { total } = require('./cart')
describe('cart', () => {
  test('adds prices', () => expect(total([1, 2])).toBe(3))
  test('starts empty', () => expect(total([])).toBe(0))
})
FILE
}

add_noise() {
  write errors.test.js <<'FILE'
test('logs an error', () => console.error(new TypeError('payment FAILED').stack.split('\n', 2).join('\n')))
test('warns', () => console.log('Error: 2 failed, will retry'))
test.each([1, 2, 3, 4, 5, 6])('reports error %i as FAILED', () => {})
test.skip('refunds', () => {})
test.todo('coupons')
test.failing('rounds', () => expect(0.1 + 0.2).toBe(0.3))
FILE
}

through 'npm run' 'npm run' npx
passes clean 'jest'
passes noisy 'jest --verbose' <<<add_noise
passes noisy-files 'jest -i' <<<add_noise
fails assertion 'jest' <<'SETUP'
sed -i 's/sum + price/sum - price/' cart.js
SETUP
fails syntax-error 'jest --noStackTrace' <<'SETUP'
echo 'function (' >>cart.js
SETUP
fails missing-import 'jest' <<'SETUP'
sed -i "1i require('left-pad')" cart.js
SETUP
fails no-tests 'jest orders'
fails bad-config 'jest' <<'SETUP'
echo "module.exports = { preset: 'ts-jest' }" >jest.config.js
SETUP
through
passes unknown-setting 'jest' <<'SETUP'
echo 'module.exports = { verbos: true }' >jest.config.js
SETUP
fails many 'jest --verbose --noStackTrace' <<'SETUP'
echo "test.each([...Array(12).keys()])('charges %i', (n) => expect(n).toBe(-1))" >>cart.test.js
SETUP
fails timeout 'jest --testTimeout 50' <<'SETUP'
echo "test('waits', () => new Promise(() => {}))" >>cart.test.js
SETUP
fails snapshot 'jest --ci' <<'SETUP'
echo "test('prints', () => expect(1).toMatchInlineSnapshot('2'))" >>cart.test.js
SETUP
fails coverage 'jest --coverage' <<'SETUP'
echo 'exports.tax = () => 1' >>cart.js
echo 'module.exports = { coverageThreshold: { global: { functions: 100 } } }' >jest.config.js
SETUP
fails exits 'jest' <<'SETUP'
echo "test('quits', () => process.exit(1))" >>cart.test.js
SETUP
fails broken-config 'jest' <<'SETUP'
echo 'module.exports = {' >jest.config.js
SETUP
fails two-configs 'jest' <<'SETUP'
echo 'module.exports = {}' >jest.config.js
echo '{}' >jest.config.json
SETUP
fails missing-environment 'jest --env=jsdom'
fails no-config 'jest' <<<'rm package.json'
fails bad-option 'jest --run'
fails bad-options 'jest --run --dot'
fails wrong-type 'jest' <<<"echo 'module.exports = { roots: 1 }' >jest.config.js"
fails missing-setup 'jest --setupFiles ./setup.js'
fails typescript-config 'jest' <<<"echo 'export default {' >jest.config.ts"
passes retried 'jest --forceExit' <<'SETUP'
echo 'jest.retryTimes(1, { logErrorsBeforeRetry: true }); let tries = 0' >>cart.test.js
echo "describe('tax', () => test('is flaky', () => expect(++tries).toBe(2)))" >>cart.test.js
SETUP
fails replaced-option 'jest --testPathPattern cart'
idles no-name-matches 'jest -t orders'
idles no-tests-allowed 'jest orders --passWithNoTests'

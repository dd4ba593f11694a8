project() {
  link_tools
  echo '{"name": "shop", "version": "1.0.0", "type": "module"}' >package.json
  echo 'export const total = (prices) => prices.reduce((sum, price) => sum + price, 0)' >cart.js
  write cart.test.js <<'FILE'
import { describe, expect, test } from 'vitest'
import { total } from './cart.js'
describe('cart', () => {
  test('adds prices', () => expect(total([1, 2])).toBe(3))
  test('starts empty', () => expect(total([])).toBe(0))
})
FILE
}

add_noise() {
  cat >>cart.test.js <<'FILE'
test('logs an error', () => console.error(new TypeError('payment FAILED').stack.split('\n', 2).join('\n')))
test('warns', () => console.log('Error: 2 failed, will retry'))
test.each([...Array(16).keys()])('reports error %i as FAILED', () => {})
test.skip('refunds', () => {})
test.todo('coupons')
test.fails('rounds', () => expect(0.1 + 0.2).toBe(0.3))
let tries = 0
test('is flaky', { retry: 1 }, () => expect(++tries).toBe(2))
FILE
}

add_rejection() { echo "test('saves', () => { Promise.reject(new Error('lost')) })" >>cart.test.js; }

through 'npm run' 'npm run' npx
passes clean 'vitest run'
passes noisy 'vitest run --no-color --reporter=verbose' <<<add_noise
fails assertion 'vitest run' <<'SETUP'
sed -i 's/sum + price/sum - price/' cart.js
SETUP
fails syntax-error 'vitest run --no-color' <<<"echo 'function (' >>cart.js"
fails missing-import 'vitest run --no-color' <<'SETUP'
sed -i "1i import 'left-pad'" cart.js
SETUP
fails no-tests 'vitest run --no-color orders'
fails unhandled-rejection 'vitest run --no-color' <<<add_rejection
fails bad-config 'vitest run --no-color' <<<"echo 'export default {' >vitest.config.js"
through
passes rejection-ignored 'vitest run --no-color --dangerouslyIgnoreUnhandledErrors' <<<add_rejection
fails many 'vitest run --no-color --reporter=verbose' <<'SETUP'
echo "test.each([...Array(14).keys()])('charges %i', () => expect(1).toBe(2))" >>cart.test.js
SETUP
fails timeout 'vitest run --no-color --reporter=dot --testTimeout 50' <<'SETUP'
echo "test('waits', () => new Promise(() => {}))" >>cart.test.js
SETUP
fails empty-file 'vitest run --no-color' <<<': >orders.test.js'
fails missing-provider 'vitest run --no-color --coverage --coverage.provider=istanbul'
fails coverage 'vitest run --no-color --coverage --coverage.thresholds.functions=100' <<<"echo 'export const tax = () => 1' >>cart.js"
fails missing-environment 'vitest run --no-color --environment jsdom'
fails bad-reporter 'vitest run --no-color --reporter=basic'
fails bad-option 'vitest run --runInBand'
idles no-name-matches 'vitest run --no-color -t orders'
idles no-tests-allowed 'vitest run --no-color orders --passWithNoTests'

project() {
  echo '{"name": "shop", "version": "1.0.0", "type": "module"}' >package.json
  echo 'export const total = (prices) => prices.reduce((sum, price) => sum + price, 0)' >cart.js
  write cart.test.js <<'FILE'
import assert from 'node:assert'
import { describe, test } from 'node:test'
import { total } from './cart.js'
describe('cart', () => {
  test('adds prices', () => assert.strictEqual(total([1, 2]), 3))
  test('starts empty', () => assert.strictEqual(total([]), 0))
})
FILE
}

break_cart() { sed -i 's/sum + price/sum - price/' cart.js; }

add_noise() {
  cat >>cart.test.js <<'FILE'
test('logs an error', () => console.error(new TypeError('payment FAILED')))
test('rounds', { todo: true }, () => assert.strictEqual(0.1 + 0.2, 0.3))
test('refunds', { skip: true })
for (let n = 0; n < 12; n++) test(`reports error ${n} as FAILED`, () => {})
FILE
}

add_todo_suite() { echo "describe.todo('tax', () => { test('charges', () => { throw 'wrong' }) })" >>cart.test.js; }

through 'npm run'
passes clean 'node --test'
passes noisy 'node --test' <<<add_noise
passes noisy-tap 'node --test --test-reporter=tap' <<<add_noise
fails assertion 'node --test' <<<break_cart
fails assertion-tap 'node --test --test-reporter=tap' <<<break_cart
fails syntax-error 'node --test' <<<"echo 'function (' >>cart.js"
fails missing-file 'node --test orders.test.js'
through
passes todo-suite 'node --test' <<<add_todo_suite
passes todo-suite-tap 'node --test --test-reporter=tap' <<<add_todo_suite
fails assertion-dot 'node --test --test-reporter=dot' <<<break_cart
fails run-directly 'node cart.test.js' <<<break_cart
fails throws 'node --test' <<'SETUP'
echo "test('pays', () => null.pay())" >>cart.test.js
SETUP
fails many 'node --test' <<'SETUP'
echo "for (let n = 0; n < 30; n++) test('charges ' + n, () => { if (n < 5) throw 'wrong' })" >>cart.test.js
SETUP
fails missing-import 'node --test' <<'SETUP'
sed -i "1i import 'left-pad'" cart.js
SETUP
fails missing-import-tap 'node --test --test-reporter=tap' <<'SETUP'
sed -i "1i import 'left-pad'" cart.js
SETUP
fails timeout 'node --test' <<'SETUP'
echo "test('waits', { timeout: 20 }, () => new Promise((done) => setTimeout(done, 300)))" >>cart.test.js
SETUP
fails timeout-tap 'node --test --test-reporter=tap' <<'SETUP'
echo "test('waits', { timeout: 20 }, () => new Promise((done) => setTimeout(done, 300)))" >>cart.test.js
SETUP
fails coverage 'node --test --experimental-test-coverage --test-coverage-functions=100' <<<"echo 'export const tax = () => 1' >>cart.js"
fails bad-option 'node --test --verbose'
idles no-tests 'node --test' <<<'rm cart.test.js'

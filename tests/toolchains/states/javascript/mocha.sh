project() {
  link_tools
  echo '{"name": "shop", "version": "1.0.0"}' >package.json
  echo 'exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0)' >cart.js
  write test/cart.js <<'FILE'
const assert = require('node:assert')
const { total } = require('../cart')
describe('cart', () => {
  it('adds prices', () => assert.strictEqual(total([1, 2]), 3))
  it('starts empty', () => assert.strictEqual(total([]), 0))
})
FILE
}

break_cart() { sed -i 's/sum + price/sum - price/' cart.js; }

through 'npm run' 'npm run' npx
passes clean 'mocha'
passes noisy 'mocha' <<'SETUP'
write test/errors.js <<'FILE'
describe('errors', () => {
  it('logs an error', () => console.error(new TypeError('payment FAILED')))
  it('prints a list', () => console.log('Error: 2 failed\n  1) retry\n  2) give up'))
  for (let n = 0; n < 14; n++) it(`reports error ${n} as FAILED`, () => {})
  it.skip('refunds')
})
FILE
SETUP
fails assertion 'mocha' <<<break_cart
fails syntax-error 'mocha' <<<"echo 'function (' >>cart.js"
fails missing-import 'mocha' <<'SETUP'
sed -i "1i require('left-pad')" cart.js
SETUP
fails throws-on-load 'mocha' <<<"echo 'cart.open()' >>cart.js"
fails no-tests 'mocha spec'
fails timeout 'mocha --timeout 50' <<'SETUP'
echo "it('waits', (done) => {})" >>test/cart.js
SETUP
idles no-name-matches 'mocha --grep orders'
through
passes failures-allowed 'mocha --pass-on-failing-test-suite' <<<break_cart
fails many 'mocha' <<'SETUP'
echo "describe('tax', () => { for (let n = 0; n < 30; n++) it('charges ' + n, (done) => done(n < 4 ? 'wrong' : null)) })" >>test/cart.js
SETUP
fails hook 'mocha --reporter dot' <<'SETUP'
echo "before(() => { throw new Error('no database') })" >>test/cart.js
SETUP
fails tap 'mocha --reporter tap' <<<break_cart
fails bad-config 'mocha' <<<"echo '{\"spec\": ' >.mocharc.json"
fails bad-reporter 'mocha --reporter fancy'
fails missing-require 'mocha --require ts-node/register'
fails missing-value 'mocha --timeout'
fails only 'mocha --forbid-only' <<<"sed -i 's/describe/describe.only/' test/cart.js"

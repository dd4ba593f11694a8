source "$states/common"

project() {
  shop
  write tests/__init__.py </dev/null
  write tests/test_cart.py <<'PY'
import logging, traceback, unittest
from shop.cart import total

class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(total([1, 2]), 3)
PY
}

add() { printf '%b\n' "$1" >>tests/test_cart.py; }
wrong() { add "    def test_discount$1(self):\n        self.assertEqual(total([1]), 2)"; }

noise() {
  cat >>tests/test_cart.py <<'PY'
    def test_error_is_logged(self):
        for n in range(6):
            logging.error("payment FAILED")
            try:
                open("prices.csv")
            except OSError:
                traceback.print_exc()
    @unittest.expectedFailure
    def test_rounding(self):
        self.fail()
    @unittest.skip("fails without a database")
    def test_saved(self): ...
PY
}

through make 'uv run'
passes clean 'python -m unittest'
passes noisy 'python -m unittest discover -v' <<<noise
idles no-tests 'python -m unittest discover -s shop'
idles nothing-selected 'python -m unittest -k coupon'
fails assertion 'python -m unittest' <<<wrong
fails many 'python -m unittest -v' <<<'for n in 1 2 3 4 5; do wrong $n; done'
fails error 'python -m unittest -b -f' <<<"add '    def test_none(self):\n        total(None)'"
fails subtest 'python -m unittest' <<<"add '    def test_each(self):\n        with self.subTest(n=1):\n            self.fail(\"wrong\")'"
fails unexpected-success 'python -m unittest -v' <<<"add '    @unittest.expectedFailure\n    def test_old(self): ...'"
fails missing-import 'python -m unittest' <<<"add 'import stripe'"
fails syntax 'python -m unittest tests.test_cart' <<<"add 'def broken(:'"
fails load-error 'python -m unittest tests.test_cart' <<<"add 'settings.load()'"
fails missing-test 'python -m unittest tests.test_cart.CartTest.test_coupon'
fails missing-folder 'python -m unittest discover -s checks'
fails bad-option 'python -m unittest --jobs=2'

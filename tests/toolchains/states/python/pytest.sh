source "$states/common"

project() { tested_shop; }

add() { printf '%b\n' "$1" >>tests/test_cart.py; }
wrong() { add 'def test_discount():\n    assert total([1]) == 2'; }
many() { add "@pytest.mark.parametrize('n', range($1))\ndef test_each(n):\n    assert total([n]) == $2"; }

noise() {
  cat >>tests/test_cart.py <<'PY'
import logging, traceback, warnings

@pytest.mark.parametrize("status", ["FAILED", "ERROR", "1 failed"])
def test_error_is_logged(status):
    logging.error("payment %s", status)
    print("ERROR: payment", status)
    warnings.warn("statuses are deprecated", DeprecationWarning)

def test_missing_file():
    try:
        open("prices.csv")
    except OSError:
        traceback.print_exc()

@pytest.mark.xfail(reason="fails until rounding is mended")
def test_rounding():
    assert total([1]) == 2

@pytest.mark.skip(reason="needs a database")
def test_saved(): ...
PY
}

through 'uv run' make 'npm run'
passes clean 'pytest'
passes quiet 'python -m pytest -q'
passes noisy 'pytest -v -s -rA --log-cli-level=INFO' <<<noise
passes expected-failure-shown 'pytest -q -rx --xfail-tb' <<<noise
passes collect-only 'pytest --collect-only -q'
passes all-skipped 'pytest -q' <<<"add 'pytestmark = pytest.mark.skip'"
fails assertion 'pytest' <<<wrong
fails assertion-quiet 'pytest -q -x' <<<wrong
fails very-quiet 'pytest -qq --tb=no -rN' <<<wrong
fails many 'pytest -q --tb=short' <<<'many 7 -1'
fails many-verbose 'pytest -v --tb=line' <<<'many 30 "n or n == 3" && sed -i "s/== n or n == 3/!= 3/" tests/test_cart.py'
fails parallel 'pytest -v -n 1 --tb=no' <<<wrong
fails fixture-error 'pytest -q' <<<"add '@pytest.fixture\ndef db():\n    raise RuntimeError(\"no database\")\ndef test_saved(db): ...'"
fails missing-import 'pytest' <<<"add 'import stripe'"
fails syntax 'pytest -q --tb=short' <<<"add 'def test_broken(:'"
fails conftest 'pytest' <<<"echo 'from shop.cart import Cart' >tests/conftest.py"
fails missing-file 'pytest tests/test_coupon.py'
fails bad-option 'pytest --reruns=2'
fails bad-value 'pytest --tb=brief'
fails bad-config 'pytest' <<<"echo 'addopts' >>pytest.ini"
fails unknown-marker 'pytest -q --strict-markers' <<<"add '@pytest.mark.slow\ndef test_slow(): ...'"
fails warning-as-error 'pytest -q -W error --tb=line' <<<noise
fails timeout 'pytest -q --timeout 0.2' <<<"add 'def test_slow():\n    __import__(\"time\").sleep(5)'"
fails exit 'pytest -q' <<<"add 'def test_stop():\n    pytest.exit(\"no database\")'"
fails interrupted 'pytest -q' <<<"add 'def test_stop():\n    raise KeyboardInterrupt'"
fails internal-error 'pytest -q' <<<"printf 'def pytest_configure():\n    raise RuntimeError(\"no settings\")\n' >conftest.py"
fails subtest 'pytest -q' <<<"add 'def test_sub(subtests):\n    with subtests.test(n=1):\n        assert 0'"
fails coverage 'pytest -q --cov=shop --cov-fail-under=90' <<<"modules 1 'a = 1\n'"
fails bad-expression 'pytest -q -k "total and"'
fails unknown-setting 'pytest -q --strict-config' <<<"echo 'asyncio_mode = auto' >>pytest.ini"
fails missing-plugin 'pytest -q -p django'
# Behind a launcher, since the recording shell would add its own report of the signal.
through
fails interpreter-dies 'uv run pytest -q' <<<"add 'def test_native():\n    import ctypes\n    ctypes.string_at(0)'"

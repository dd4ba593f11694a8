source "$states/common"

project() { tested_shop; }

through make
fails missing-test 'pytest -q tests/test_cart.py::test_coupon'
fails nothing-selected 'pytest -k coupon'
fails no-tests 'pytest -q' <<<'rm tests/test_cart.py'
passes fixtures 'pytest -q --fixtures-per-test'
fails only-warnings 'pytest -q' <<<"echo '__import__(\"warnings\").warn(\"old\")' >tests/test_cart.py"

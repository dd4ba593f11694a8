project() {
  echo '<phpunit bootstrap="cart.php"><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>' >phpunit.xml
  echo '<?php function total($prices) { return array_sum($prices); }' >cart.php
  write tests/CartTest.php <<'FILE'
<?php
class CartTest extends PHPUnit\Framework\TestCase {
  function testAddsPrices() { $this->assertSame(3, total([1, 2])); }
}
FILE
}

add_test() { sed -i "\$i function test$1() { $2; }" tests/CartTest.php; }

break_cart() { sed -i s/array_sum/count/ cart.php; }

through make
passes clean 'phpunit'
fails assertion 'phpunit' <<<break_cart
through
passes noisy 'phpunit --verbose' <<'SETUP'
add_test LogsAnError 'fwrite(STDERR, "Error: payment FAILED\n")'
add_test Refunds '$this->markTestSkipped("failed to connect")'
add_test Coupons '$this->markTestIncomplete()'
SETUP
fails many 'phpunit' <<'SETUP'
for n in {1..8}; do add_test "Tax$n" '$this->assertSame(1, 2)'; done
SETUP
fails throws 'phpunit' <<<"add_test Pays 'pay()'"
fails testdox 'phpunit --testdox' <<<break_cart
fails syntax-error 'phpunit' <<<"echo 'function (' >>tests/CartTest.php"
fails broken-bootstrap 'phpunit' <<<"echo 'function (' >>cart.php"
fails missing-bootstrap 'phpunit' <<<'rm cart.php'
fails missing-class 'phpunit' <<<'sed -i s/TestCase/Case2/ tests/CartTest.php'
fails missing-file 'phpunit tests/OrderTest.php'
fails bad-config 'phpunit' <<<"echo '<phpunit' >phpunit.xml"
fails bad-option 'phpunit --fast'
idles no-name-matches 'phpunit --filter orders'
passes warned 'phpunit' <<<"add_test Warns 'error_log(\"PHP Fatal error: made up\"); \$this->addWarning(\"slow\")'"
fails unparsable-test 'phpunit' <<<"add_test Broken 'total('"

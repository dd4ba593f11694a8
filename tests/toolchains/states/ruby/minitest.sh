project() {
  printf "require 'rake/testtask'\nRake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }\n" >Rakefile
  write lib/cart.rb <<<'def total(prices) = prices.sum'
  write test/cart_test.rb <<'FILE'
require 'minitest/autorun'
require_relative '../lib/cart'
class CartTest < Minitest::Test
  def test_adds_prices = assert_equal(3, total([1, 2]))
  def test_starts_empty = assert_equal(0, total([]))
end
FILE
}

add_tests() { echo "class CartTest; $1; end" >>test/cart_test.rb; }

for command in 'ruby test/cart_test.rb' 'rake test'; do
  by=${command%% *}
  passes clean-$by "$command"
  passes noisy-$by "$command" <<<"add_tests \"def test_error = warn('Error: payment FAILED'); def test_refund = skip\""
  fails assertion-$by "$command" <<<'sed -i s/sum/size/ lib/cart.rb'
  fails raises-$by "$command" <<<'add_tests "def test_pays = nil.pay"'
  fails many-$by "$command" <<<"add_tests '8.times { |n| define_method(\"test_#{n}\") { assert_equal(-1, n) } }'"
  fails missing-require-$by "$command" <<<"echo \"require 'left_pad'\" >>lib/cart.rb"
done
passes verbose 'ruby test/cart_test.rb -v' <<<"add_tests 'def test_refund = skip; 30.times { |n| define_method(\"test_error_#{n}\") {} }'"
fails many-verbose 'ruby test/cart_test.rb -v --seed 1' <<<"add_tests '32.times { |n| define_method(\"test_#{n}\") { assert n > 5 } }'"
fails syntax-error 'rake test' <<<"echo 'def (' >>lib/cart.rb"
idles no-name-matches 'rake test TESTOPTS=--name=orders'
fails unknown-option 'ruby test/cart_test.rb --parallel'

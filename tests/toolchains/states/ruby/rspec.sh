project() {
  printf "source 'http://127.0.0.1:9'\ngem 'rspec'\n" >Gemfile
  write lib/cart.rb <<<'def total(prices) = prices.sum'
  write spec/cart_spec.rb <<'FILE'
require 'cart'
RSpec.describe 'Cart' do
  it('adds prices') { expect(total([1, 2])).to eq 3 }
  it('starts empty') { expect(total([])).to eq 0 }
end
FILE
}

add_examples() { echo "RSpec.describe('Tax') { $1 }" >>spec/cart_spec.rb; }

through 'bundle exec' make
passes clean 'rspec'
passes noisy 'rspec --format documentation' <<'SETUP'
add_examples "it('logs an error') { warn 'Error: payment FAILED' }; xit('refunds') {}"
add_examples "it('rounds') { pending 'floats'; expect(0.1 + 0.2).to eq 0.3 }"
add_examples '12.times { |n| it("reports error #{n} as FAILED") {} }'
SETUP
fails assertion 'rspec' <<<'sed -i s/sum/size/ lib/cart.rb'
fails many 'rspec' <<<'add_examples "8.times { |n| it { expect(n).to eq(-1) } }"'
fails syntax-error 'rspec' <<<"echo 'def (' >>lib/cart.rb"
fails missing-require 'rspec' <<<"echo \"require 'left_pad'\" >>lib/cart.rb"
through
fails many-documented 'rspec -fd' <<<'add_examples "32.times { |n| it { expect(n).to be > 1 } }"'
fails raises 'rspec --order rand:1' <<<'add_examples "it { nil.pay }"'
fails suite-hook 'rspec' <<<"echo \"RSpec.configure { |c| c.before(:suite) { raise 'no database' } }\" >>spec/cart_spec.rb"
fails missing-file 'rspec spec/orders_spec.rb'
fails missing-helper 'rspec --require spec_helper'
fails bad-option 'rspec --verbose'
idles no-name-matches 'rspec -e orders'
idles no-tests 'rspec' <<<'rm spec/cart_spec.rb'

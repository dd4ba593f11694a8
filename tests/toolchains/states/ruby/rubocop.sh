project() {
  printf 'AllCops:\n  NewCops: disable\n  SuggestExtensions: false\n' >.rubocop.yml
  printf '# frozen_string_literal: true\n\nRATE = 2\n' >cart.rb
}

offend() { seq -f 'puts "%g"' "$1" >>cart.rb; }

through make
passes clean 'rubocop'
passes corrected 'rubocop -a' <<<'offend 10'
fails finding 'rubocop' <<<'offend 1'
fails many 'rubocop' <<<'offend 10'
through
passes below-fail-level 'rubocop --fail-level error' <<<'offend 2'
passes only-info 'rubocop' <<<"offend 1; printf 'Style/StringLiterals:\n  Severity: info\n' >>.rubocop.yml"
fails partly-corrected 'rubocop -a' <<<"offend 1; echo 'unused = 1' >>cart.rb"
fails simple 'rubocop --format simple' <<<'offend 1'
fails emacs 'rubocop --format emacs' <<<'offend 1'
fails syntax-error 'rubocop' <<<"echo 'def (' >>cart.rb"
fails unknown-cop 'rubocop' <<<"printf 'Style/Nothing:\n  Enabled: true\n' >>.rubocop.yml"
fails obsolete-config 'rubocop' <<<"printf 'Layout/Tab:\n  Enabled: true\n' >>.rubocop.yml"
fails broken-config 'rubocop' <<<"echo 'a: [' >>.rubocop.yml"
fails missing-file 'rubocop lib'
fails bad-option 'rubocop --fixx'

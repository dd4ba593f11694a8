source "$states/module"

unused() { add cart/tax.go '' "$(repeat "$1" 'func tax@() {}')"; }

through make
passes clean 'staticcheck ./...'
passes no-packages 'staticcheck ./cart ./docs/...' <<<'mkdir docs'
passes fails-on-none 'staticcheck -fail SA1000 ./...' <<<'unused 1'
fails one-finding 'staticcheck ./...' <<<'unused 1'
fails stylish 'staticcheck -f stylish ./...' <<<'unused 3'
fails type-error 'staticcheck ./...' <<<"add cart/tax.go '' 'func Tax() int { return rate }'"
fails bad-config 'staticcheck ./...' <<<"echo 'checks = [' >staticcheck.conf"
fails missing-folder 'staticcheck ./till'
fails bad-option 'staticcheck -strict ./...'

source "$states/module"

through make 'npm run'
passes clean 'go vet ./...'
passes no-packages 'go vet ./cart ./docs/...' <<<'mkdir docs'
passes json 'go vet -json ./...' <<<"add cart/tax.go fmt 'func Tax() { fmt.Printf(\"%d\", \"tea\") }'"
fails printf 'go vet ./...' <<<"add cart/tax.go fmt 'func Tax() { fmt.Printf(\"%d\", \"tea\") }'"
fails many 'go vet ./...' <<<"add cart/tax.go sync \"\$(repeat 32 'func Lock@(m sync.Mutex) {}')\""
fails unreachable 'cd cart && go vet' <<<"add cart/tax.go '' 'func Tax(a int) { a = a; return; println() }'"
fails type-error 'go vet ./...' <<<"add cart/tax.go '' 'func Tax() int { return rate }'"
fails syntax 'go vet ./...' <<<"add cart/tax.go '' 'func Tax( {'"
fails missing-module 'go vet ./...' <<<"add cart/tax.go example.com/money ''"
fails missing-folder 'go vet ./till'
fails only-no-packages 'go vet ./docs/...' <<<'mkdir docs'
fails no-module 'go vet' <<<'rm go.mod'
fails bad-option 'go vet -strict ./...'

source "$states/module"

through make 'npm run'
passes clean 'go build ./...'
passes notes 'go build -gcflags=-m ./...' <<'SETUP'
add cart/errors.go errors "$(repeat 10 'func Failed@(undefined string) error { return errors.New("cannot use " + undefined) }')"
SETUP
passes detailed-notes 'go build -gcflags="-m=2 -d=ssa/check_bce" ./cart' <<'SETUP'
add cart/first.go '' 'func First(all []int) *int { defer func() { recover() }(); missing := all[0]; return &missing }'
SETUP
passes no-packages 'go build ./docs/...' <<<'mkdir docs'
fails undefined 'go build ./...' <<<"add cart/tax.go '' 'func Tax() int { return rate }'"
fails many 'go build ./...' <<<"add cart/tax.go os \"\$(repeat 12 'func Tax@() int { return \"@\" }')\""
fails unused 'go build ./...' <<<"add cart/tax.go os 'func Tax() { rate := 1 }'"
fails arguments 'go build ./cart' <<<"add cart/tax.go '' 'func Tax() int { return Total() }'"
fails syntax 'go build ./...' <<<"add cart/tax.go '' 'func Tax( {'"
fails no-package-clause 'go build ./...' <<<"echo 'func Tax() {}' >cart/tax.go"
fails two-packages 'go build ./...' <<<"echo 'package tax' >cart/tax.go"
fails missing-module 'go build ./...' <<<"add cart/tax.go example.com/money ''"
fails not-in-std 'go build ./...' <<<"add cart/tax.go shop/money ''"
fails missing-sum 'go build ./...' <<<"add cart/tax.go example.com/money ''; echo 'require example.com/money v1.0.0' >>go.mod"
fails import-cycle 'go build ./...' <<<"add cart/tax.go example.com/shop/till ''; add till/till.go example.com/shop/cart ''"
fails no-main 'go build .' <<<"add main.go '' ''"
fails no-files 'go build'
fails missing-folder 'go build ./till'
fails no-module 'go build ./...' <<<'rm go.mod'
fails bad-module 'go build ./...' <<<"echo 'requires money' >>go.mod"
fails newer-go 'go build ./...' <<<'sed -i s/1.26/1.99/ go.mod'
fails bad-option 'go build --release ./...'

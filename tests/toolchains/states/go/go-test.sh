source "$states/module"

tests() { add cart/more_test.go "testing $2" "$1"; }

noisy_tests() {
  tests "$(repeat 8 'func TestError@(t *testing.T) { t.Log("error: payment @ FAILED"); fmt.Println("panic: recovered") }')
func TestFails(t *testing.T) { t.Skip(\"fails without a database\") }" fmt
}

through make 'npm run'
passes clean 'go test ./...'
passes noisy 'go test -v ./...' <<<noisy_tests
passes cover 'go test -cover ./...' <<<"add till/till.go '' 'func Open() { println() }'"
passes json 'go test -json ./...'
passes match-in-one-package 'go test -v -run Total ./...' <<<"add till/till_test.go testing 'func TestOpen(t *testing.T) {}'"
passes no-test-files 'go test ./...' <<<'rm cart/cart_test.go'
passes benchmarks "go test -run '^$' -bench . -benchtime 1x ./..." <<<"tests 'func BenchmarkTotal(b *testing.B) {}'"
passes here 'cd cart && go test -cover'
passes list 'go test -list . ./...'
idles no-match 'go test -run typo ./...'
idles no-match-verbose 'go test -v -cover -run typo ./...' <<<"add till/till.go '' ''"
idles no-match-here 'cd cart && go test -run typo'
fails assertion 'go test ./...' <<<"sed -i 's/!= 3/!= 4/' cart/cart_test.go"
fails many 'go test -v ./...' <<<"tests \"\$(repeat 12 'func TestPrice@(t *testing.T) { t.Errorf(\"got %d, want 0\", @) }')\""
fails subtest 'cd cart && go test' <<<"tests 'func TestTax(t *testing.T) { t.Run(\"food\", func(t *testing.T) { t.Fatal(\"got 7\") }) }'"
fails first-of-packages 'go test ./...' <<'SETUP'
sed -i 's/!= 3/!= 4/' cart/cart_test.go
for n in 1 2 3 4 5; do add "till$n/till.go" '' ''; done
SETUP
fails json 'go test -json ./...' <<<"sed -i 's/!= 3/!= 4/' cart/cart_test.go"
fails panic 'go test ./...' <<<"tests 'func TestNil(t *testing.T) { var price *int; t.Log(*price) }'"
fails timeout 'go test -timeout 1s ./...' <<<"tests 'func TestHangs(t *testing.T) { time.Sleep(time.Hour) }' time"
fails exits 'go test ./...' <<<"tests 'func TestMain(m *testing.M) { log.Fatal(\"no database\") }' log"
fails compile-error 'go test ./...' <<<"tests 'func TestTax(t *testing.T) { Tax() }'"
fails vet 'go test ./...' <<<"tests 'func TestTax(t *testing.T) { t.Logf(\"%d\", \"tea\") }'"
fails missing-module 'go test ./...' <<<"tests '' example.com/assert"
fails missing-folder 'go test ./till/...'
fails no-packages 'go test ./docs/...' <<<'mkdir docs'
fails bad-option 'go test ./... -fast'
fails bad-value 'go test -timeout 5 ./...'

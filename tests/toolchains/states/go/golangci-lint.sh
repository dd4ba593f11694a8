source "$states/module"

unchecked() { add cart/tax.go os "$(repeat "$1" 'func Clear@() { os.Remove("@") }')"; }

# Behind make, a cut can hide the flag that lets it pass.
passes exit-zero 'golangci-lint run --issues-exit-code 0' <<<'unchecked 1'
through make
passes clean 'golangci-lint run'
fails one-finding 'golangci-lint run ./...' <<<'unchecked 1'
fails many-findings 'golangci-lint run --max-same-issues 0' <<<'unchecked 12'
fails type-error 'golangci-lint run' <<<"add cart/tax.go '' 'func Tax() int { return rate }'"
fails old-config 'golangci-lint run' <<<"echo 'linters: {enable: [errcheck]}' >.golangci.yml"
fails unknown-linter 'golangci-lint run -E strict'
fails missing-folder 'golangci-lint run ./till/...'
fails no-files 'golangci-lint run' <<<'rm -r cart'
fails bad-option 'golangci-lint run --strict'

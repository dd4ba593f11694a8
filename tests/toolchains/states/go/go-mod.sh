source "$states/module"

local_module() {
  echo 'module example.com/money' | write money/go.mod
  add money/money.go '' ''
  add cart/tax.go example.com/money ''
  echo 'replace example.com/money => ./money' >>go.mod
}

through make
passes tidy 'go mod tidy' <<<local_module
passes init 'go mod init example.com/shop' <<<'rm go.mod'
passes verify 'go mod verify'
passes nothing-to-download 'go mod download && go mod vendor'
passes get 'go get example.com/money' <<<local_module
fails unknown-module 'go mod tidy' <<<"add cart/tax.go example.com/money ''"
fails untidy 'go mod tidy -diff' <<<local_module
fails missing-replacement 'go mod tidy' <<<'local_module; rm -r money'
fails download 'go mod download' <<<"echo 'require example.com/money v1.0.0' >>go.mod"
fails get-unknown 'go get example.com/money@v1.0.0'
fails install-unknown 'go install example.com/money@latest'
fails init-twice 'go mod init example.com/shop'
fails bad-version 'go mod tidy' <<<"echo 'require example.com/money one' >>go.mod"
fails no-module 'go mod tidy' <<<'rm go.mod'
fails unknown-command 'go mod update'

source "$states/module"

through make 'npm run'
passes logs-errors 'go run .' <<'SETUP'
add main.go log 'func main() { log.SetFlags(log.Lshortfile); log.Print("error: cannot use the cache") }'
SETUP
fails not-main 'go run ./cart'
fails missing-file 'go run till.go'
fails exits 'go run .' <<<"add main.go os 'func main() { os.Exit(3) }'"
fails panics 'go run .' <<<"add main.go '' 'func main() { var stock map[string]int; stock[\"tea\"] = 1 }'"

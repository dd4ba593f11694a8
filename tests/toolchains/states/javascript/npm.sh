project() {
  write package.json <<'FILE'
{"name": "shop", "version": "1.0.0", "workspaces": ["web"], "scripts": {"build": "echo built", "bundle": "webpack"}}
FILE
  write web/package.json <<<'{"name": "web", "version": "1.0.0", "scripts": {"test": "exit 3"}}'
  write ~/tax/package.json <<<'{"name": "tax", "version": "1.0.0"}'
}

change() { jq "$2" "$1" >changed.json && mv changed.json "$1"; }

passes clean 'npm run build'
passes noisy 'npm run build' <<'SETUP'
change package.json '.scripts.build = "echo 0 errors; echo warning: 1 fetch failed, using the cache >&2"'
SETUP
passes installed 'npm install ../tax'
passes engine-warning 'npm install' <<<"change package.json '.engines.node = \"8\"'"
passes absent-allowed 'npm run lint --if-present'
fails missing-script 'npm run lint'
fails missing-program 'npm run bundle'
fails workspace-script 'npm test --workspaces'
fails no-workspace 'npm test -w api'
fails no-test-yet 'npm test' <<<'rm package.json; npm init -y'
fails no-project 'npm test' <<<'rm package.json'
fails bad-manifest 'npm install' <<<"echo '{\"name\": ' >package.json"
fails no-lockfile 'npm ci'
fails stale-lockfile 'npm ci' <<<"npm install; change package.json '.dependencies.tax = \"file:../tax\"'"
fails no-registry 'npm install left-pad'
fails install-script 'npm install' <<<"change package.json '.scripts.postinstall = \"exit 2\"'"
fails wrong-engine 'npm install --engine-strict' <<<"change package.json '.engines.node = \"8\"'"
fails unknown-command 'npm build'
fails npx-not-cached 'npx --offline cowsay'
fails npx-no-program 'npx --yes ../tax'
fails uncaught 'npm start' <<<"echo 'null.total' >server.js"

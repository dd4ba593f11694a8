project() {
  write package.json <<'FILE'
{"name": "shop", "version": "1.0.0", "private": true, "workspaces": ["web"], "scripts": {"build": "echo 0 errors, 0 failed", "bundle": "webpack"}}
FILE
  write web/package.json <<<'{"name": "web", "version": "1.0.0", "scripts": {"test": "exit 3"}}'
}

change() { jq "$2" "$1" >changed.json && mv changed.json "$1"; }

passes clean 'yarn build'
passes installed 'yarn install --offline'
fails script 'yarn test' <<<"change package.json '.scripts.test = \"exit 2\"'"
fails workspace-script 'yarn workspace web test'
fails no-workspace 'yarn workspace api test'
fails missing-script 'yarn lint'
fails missing-program 'yarn run bundle'
fails no-project 'yarn build' <<<'rm package.json'
fails bad-manifest 'yarn build' <<<"echo '{' >package.json"
fails not-cached 'yarn add -W --offline left-pad'
fails wrong-engine 'yarn install --offline' <<<"change package.json '.engines.node = \"8\"'"

passes clean-4 'yarn build' <<<'use_other_versions; yarn install'
passes installed-4 'yarn install' <<<use_other_versions
fails not-installed-4 'yarn build' <<<use_other_versions
fails missing-script-4 'yarn lint' <<<'use_other_versions; yarn install'
fails missing-program-4 'yarn bundle' <<<'use_other_versions; yarn install'
fails stale-lockfile-4 'yarn install --immutable' <<<use_other_versions
fails bad-option-4 'yarn install --legacy-peer-deps' <<<use_other_versions
passes logs-a-stack 'yarn run warm' <<'SETUP'
echo "console.error(new Error('cache miss')); console.log('warmed')" >warm.js
change package.json '.scripts.warm = "node warm.js"'
SETUP

project() {
  echo '{"name": "shop", "version": "1.0.0", "scripts": {"build": "echo built", "bundle": "webpack", "test": "exit 3", "check": "exit 2"}}' >package.json
  echo 'packages: [web, api]' >pnpm-workspace.yaml
  write web/package.json <<<'{"name": "web", "version": "1.0.0", "scripts": {"build": "echo 0 errors, 0 failed", "test": "exit 3"}}'
  write api/package.json <<<'{"name": "api", "version": "1.0.0", "scripts": {"build": "echo built", "test": "echo ok"}}'
}

change() { jq "$2" "$1" >changed.json && mv changed.json "$1"; }

for version in 12 10; do
  pick=:
  [ $version = 12 ] || pick=use_other_versions
  passes clean-$version 'pnpm run build' <<<$pick
  passes recursive-$version 'pnpm -r build' <<<$pick
  passes installed-$version 'pnpm install' <<<$pick
  fails script-$version 'pnpm check' <<<$pick
  fails test-$version 'pnpm test' <<<$pick
  fails recursive-script-$version 'pnpm -r test' <<<$pick
  fails recursive-no-bail-$version 'pnpm -r --no-bail test' <<<$pick
  fails filtered-script-$version 'pnpm --filter web test' <<<$pick
  fails missing-script-$version 'pnpm run lint' <<<$pick
  fails missing-command-$version 'pnpm lint' <<<$pick
  fails missing-program-$version 'pnpm run bundle' <<<$pick
  fails no-project-$version 'pnpm run build' <<<"$pick; rm -r ./*"
  fails bad-manifest-$version 'pnpm install' <<<"$pick; echo '{' >package.json"
  fails stale-lockfile-$version 'pnpm install --frozen-lockfile' <<<"$pick; pnpm install; change package.json '.dependencies.web = \"workspace:*\"'"
  fails no-registry-$version 'pnpm add -w left-pad' <<<$pick
  fails bad-option-$version 'pnpm install --legacy-peer-deps' <<<$pick
  idles no-project-matches-$version 'pnpm --filter shoop test' <<<$pick
done
fails missing-everywhere-12 'pnpm -r run lint'
idles missing-everywhere-10 'pnpm -r run lint' <<<use_other_versions
passes one-filter-matches 'pnpm --filter shoop --filter api build' <<<use_other_versions
fails recursive-compiler 'pnpm -r build' <<'SETUP'
seq -f 'const name%g: string = 1' 32 >web/cart.ts
change web/package.json '.scripts.build = "tsc --noEmit cart.ts"'
SETUP

project() {
  link_tools
  write src/cart.ts <<<'export const rate: number = 2'
}

# Behind a script, a cut can hide the flag.
through npx
passes help 'tsc --help'

through npx 'npm run'
fails no-config 'tsc --noEmit'
fails no-config-5 'tsc --noEmit' <<<use_other_versions

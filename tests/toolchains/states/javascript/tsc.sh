project() {
  echo '{"compilerOptions": {"strict": true, "noEmit": true, "lib": ["es5"], "skipLibCheck": true}, "include": ["src"]}' >tsconfig.json
  write src/cart.ts <<<'export const rate: number = 2'
}

mistype() { seq -f 'export const name%g: string = 1' "$1" >>src/cart.ts; }

through 'npm run'
passes clean 'tsc'
passes verbose 'tsc --build --verbose' <<<"echo 'export {}' >src/error.ts"
fails finding 'tsc' <<<'mistype 1'
fails many 'tsc' <<<'mistype 34'
fails pretty 'tsc --pretty' <<<'mistype 2'
fails syntax-error 'tsc' <<<"echo 'function (' >>src/cart.ts"
fails no-inputs 'tsc' <<<'rm src/cart.ts'
through
fails missing-import 'tsc' <<<"echo \"export { pad } from 'left-pad'\" >>src/cart.ts"
fails long-message 'tsc' <<'SETUP'
echo 'declare const a: { b: { c: number }[] }[][][][]; export const d: { b: { c: string }[] }[][][][] = a' >>src/cart.ts
SETUP
fails bad-config 'tsc' <<<'sed -i s/strict/strikt/ tsconfig.json'
fails missing-project 'tsc -p web'
fails missing-file 'tsc --noEmit src/orders.ts' <<<'rm tsconfig.json'
fails bad-option 'tsc --fix'
fails pretty-5 'tsc --pretty' <<<"use_other_versions; mistype 1; cp src/cart.ts src/tax.ts"
fails build-5 'tsc --build --verbose' <<<'use_other_versions; mistype 1'

project() {
  link_tools
  echo '{"name": "shop", "version": "1.0.0", "type": "module"}' >package.json
  echo '<script type="module" src="/main.js"></script>' >index.html
  echo 'export const rate = 2' >cart.js
  printf "import { rate } from './cart.js'\nconsole.log(rate)\n" >main.js
}

add_import() { echo "import '$1'" >>main.js; }

through 'npm run' 'npm run' npx
passes clean 'vite build'
passes warnings 'vite build' <<'SETUP'
echo "eval('error'); import('./cart.js')" >>main.js
echo 'a { background: url(/failed.png) }' >error.css
add_import ./error.css
echo 'export default { build: { chunkSizeWarningLimit: 0.1 } }' >vite.config.js
SETUP
fails syntax-error 'vite build' <<<"echo 'function (' >>cart.js"
fails missing-package 'vite build' <<<'add_import left-pad'
fails missing-file 'vite build' <<<'add_import ./tax.js'
fails no-entry 'vite build' <<<'rm index.html'
fails bad-config 'vite build' <<<"echo 'export default {' >vite.config.js"
through
fails missing-export 'vite build' <<<'sed -i s/rate/tax/ cart.js'
fails missing-plugin 'vite build' <<<"echo \"import 'vite-plugin-shop'; export default {}\" >vite.config.js"
fails missing-preprocessor 'vite build' <<<'touch a.scss; add_import ./a.scss'
fails bad-option 'vite build --prod'
fails syntax-error-7 'vite build' <<<"use_other_versions; echo 'function (' >>cart.js"
fails missing-package-7 'vite build' <<<'use_other_versions; add_import left-pad'

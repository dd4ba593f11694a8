import { build } from 'esbuild'

/**
 * Bundles the host half, the `policy` command and the settings page into `lib/`.
 * @param {string} packageDir
 */
export async function buildBundles(packageDir) {
  const common = { absWorkingDir: packageDir, bundle: true, outdir: 'lib' }
  await build({
    ...common,
    entryPoints: { index: 'src/host/index.ts', policy: 'src/policy.ts' },
    platform: 'node',
    format: 'esm',
    target: 'node20',
  })
  // DSH loads a page as a classic script that registers a CommonJS factory under the package's name.
  await build({
    ...common,
    entryPoints: { client: 'src/page/index.ts' },
    format: 'cjs',
    loader: { '.css': 'text' },
    external: ['react', 'react/jsx-runtime', '@deepseek-ai/dsh-client-ui-primitives'],
    banner: { js: 'window.__ModuleLoader__.load({ id: "dsh-policy", factory(require) { const module = {};' },
    footer: { js: 'return module.exports } })' },
  })
}

import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Compiles the addon for this platform and puts it where the package in `packageDir` looks for it.
 * @param {string} packageDir
 * @param {string[]} cargoArgs
 */
export function buildAddon(packageDir, cargoArgs) {
  // Cargo names the library, wherever its target folder is and whatever this platform calls it.
  const messages = execFileSync(
    'cargo',
    ['build', '--locked', '--package=policy-addon', '--message-format=json-render-diagnostics', ...cargoArgs],
    { cwd: import.meta.dirname, encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'inherit'] },
  )
  /** @type {{ target?: { name: string }, filenames: [string] }[]} */
  const artifacts = messages
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const library = artifacts.findLast(({ target }) => target?.name === 'policy_addon')
  if (!library) throw new Error('cargo built no policy_addon library')

  const folder = join(packageDir, 'native')
  const addon = join(folder, `${process.platform}-${process.arch}.node`)
  mkdirSync(folder, { recursive: true })
  // Overwriting in place would crash a DSH that has the old file mapped.
  rmSync(addon, { force: true })
  copyFileSync(library.filenames[0], addon)
}

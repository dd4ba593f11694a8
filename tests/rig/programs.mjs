import { execFile, execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'

export const ROOT = join(import.meta.dirname, '../..')
/** Where a package keeps this platform's addon. */
export const ADDON = `native/${process.platform}-${process.arch}.node`

/** The tools that `tests/tools.sh` brought come first, so that a test also runs on its own. */
export const PATH = ['tests/.tools/bin', 'tests/.tools/node/bin', 'tests/node_modules/.bin']
  .map((folder) => join(ROOT, folder))
  .concat(process.env.PATH)
  .join(delimiter)

export const run = promisify(execFile)

export function which(program) {
  const candidates = PATH.split(delimiter).map((folder) => join(folder, program))
  const found = candidates.find(existsSync)
  if (!found) throw new Error(`${program} is not on PATH; tests/run brings what the tests need`)
  return found
}

/** The addon that the last build left in `plugin/`. */
export function loadBuiltAddon() {
  return createRequire(import.meta.url)(join(ROOT, 'plugin', ADDON))
}

/** The packed plugin. `tests/run` packs it once for all test files. */
export function tarball() {
  process.env.POLICY_TARBALL ??= execFileSync(process.execPath, [join(ROOT, 'plugin/pack.mjs')], {
    encoding: 'utf8',
  }).trim()
  return process.env.POLICY_TARBALL
}

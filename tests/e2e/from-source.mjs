// The installs that compile the committed code from outside the checkout. `tests/install` runs them.
import assert from 'node:assert/strict'
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { ROOT, run } from '../rig/programs.mjs'
import { assertMainJob, COMPILES, freshDsh } from './support.mjs'

process.env.CARGO_TARGET_DIR = join(ROOT, 'target/install')

const scratch = mkdtempSync(join(tmpdir(), 'policy-install-'))
after(() => rmSync(scratch, { recursive: true }))

const clone = join(scratch, 'clone')
const cloneUrl = pathToFileURL(clone).href
await run('git', ['clone', ROOT, clone])

for (const source of [
  ['--path', join(clone, 'cli')],
  ['--git', cloneUrl, 'policy-cli'],
]) {
  test(`cargo install ${source[0]}`, COMPILES, async () => {
    const root = mkdtempSync(join(scratch, 'root-'))
    await run('cargo', ['install', '--locked', '--root', root, ...source], { cwd: scratch })
    const options = { cwd: scratch, env: { PATH: process.env.PATH, HOME: root, DSH_HOME: root } }
    const mainJob = run(join(root, 'bin/policy'), ['run', 'grep absent /dev/null'], options)
    await assert.rejects(mainJob, { code: 1, stdout: /^\(exit 1 = no matching lines/m })
  })
}

test('the plugin from a git URL, once pnpm may build it', COMPILES, async (t) => {
  const dsh = await freshDsh(t)
  const spec = `git+${cloneUrl}#path:/plugin`
  await assert.rejects(dsh.install(spec), { stdout: /ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED/ })

  const commit = (await run('git', ['rev-parse', 'HEAD'], { cwd: clone })).stdout.trim()
  const approval = `\nallowBuilds:\n  "dsh-policy@git+${cloneUrl}#${commit}&path:/plugin": true\n`
  appendFileSync(join(dsh.profileDir, 'pnpm-workspace.yaml'), approval)
  await dsh.install(spec)
  await assertMainJob(dsh)
})

// The installs that compile nothing. The others are in from-source.mjs.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT, tarball } from '../rig/programs.mjs'
import { assertMainJob, dshTest, EMPTY_GREP, freshDsh, HUNG } from './support.mjs'

dshTest('the tarball needs no Rust, no install script and no other package', async (dsh) => {
  const { scripts, dependencies, peerDependencies } = JSON.parse(readFileSync(join(dsh.pluginDir, 'package.json')))
  const { preinstall, install, postinstall } = scripts
  assert.deepEqual([preinstall, install, postinstall, dependencies, peerDependencies].filter(Boolean), [])
  await assertMainJob(dsh)
})

dshTest('the package has the `policy` command, with its streams and statuses', async (dsh) => {
  await assert.rejects(dsh.policy('run', EMPTY_GREP), { code: 1, stdout: /^\(exit 1 = no matching lines/m })

  const evaluation = dsh.policy('eval')
  evaluation.child.stdin.end('{"tool":"bash","command":"grep x f","exitCode":1,"stdout":"","stderr":""}\n')
  assert.equal(JSON.parse((await evaluation).stdout).verdict, 'benign')

  await assert.rejects(dsh.policy('no-such-command'), { code: 2, stderr: /no-such-command/ })
})

for (const [how, prefix] of Object.entries({ linked: '', copied: 'file:' })) {
  test(`the plugin runs when ${how} from its folder`, HUNG, async (t) => {
    tarball() // Packing is what builds the folder.
    const dsh = await freshDsh(t)
    await dsh.install(prefix + join(ROOT, 'plugin'))
    await assertMainJob(dsh)
  })
}

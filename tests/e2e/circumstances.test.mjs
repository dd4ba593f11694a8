// Where, when and how confined a call ran. DSH keeps each of these in another place.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADDON } from '../rig/programs.mjs'
import { dshTest } from './support.mjs'

const SPY = join(import.meta.dirname, 'fixtures/spy.mjs')

dshTest('a file that is missing in two folders is no retry, and in one it is', async (dsh) => {
  dsh.write('project/api/notes.txt', '')
  dsh.write('project/web/notes.txt', '')
  await dsh.session(async (agent) => {
    const remindersIn = async (workdir) => (await agent.bash('cat config.yml', { workdir })).contexts.length
    assert.equal(await remindersIn('api'), 0)
    assert.equal(await remindersIn('web'), 0)
    assert.equal(await remindersIn(join(dsh.workspace, 'web')), 1)
  })
  const report = JSON.parse((await dsh.policy('replay', '--format', 'json')).stdout)
  assert.deepEqual([report.signatures.length, report.reminderCount], [2, 1])
})

dshTest("the addon is told each call's step, duration and sandbox, and no stream as JSON", async (dsh) => {
  const config = { addon: join(dsh.pluginDir, ADDON), report: join(dsh.root, 'heads.jsonl') }
  dsh.patch({ insert: [{ id: 'spy', name: SPY, config }] })
  const script = async (agent) => {
    const bash = (command) => ['bash', { command, description: 'Run a command' }]
    await agent.together(bash('sleep 0.3'), bash('seq 5000'))
    await agent.bash('true', { run_in_background: true })
    await agent.call('run_code', { code: 'await tools.bash({ command: "true", description: "x" })', description: 'x' })
  }
  await dsh.session(script, { DSH_PERMISSION_MODE: 'read-only', DSH_TOOLS_MODE: 'both' })

  const lines = readFileSync(config.report, 'utf8').trim().split('\n')
  const heads = lines.map((line) => JSON.parse(line))
  assert.deepEqual(
    heads.map(({ tool, step, sandboxMode, audience }) => [tool, step.step, sandboxMode, audience]),
    [
      ['bash', 1, 'read-only', 'model'],
      ['bash', 1, 'read-only', 'model'],
      ['bash', 2, 'read-only', 'model'],
      ['bash', 3, 'read-only', 'program'],
      ['run_code', 3, undefined, 'model'],
    ],
  )
  assert(heads[0].durationMs >= 300)
  assert(heads.every(({ durationMs }) => Number.isInteger(durationMs)))
  assert(lines.every((line) => line.length < 1000))
})

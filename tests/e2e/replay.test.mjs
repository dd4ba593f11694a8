import assert from 'node:assert/strict'
import { counts, dshTest, EMPTY_GREP } from './support.mjs'

dshTest("a replay of DSH's own log agrees with what the plugin did, and leaves the ledger alone", async (dsh) => {
  await dsh.session(async (agent) => {
    const lines = ['echo hello', `cd . && ${EMPTY_GREP}`, 'pipx list', 'pipx --version', 'cat missing.txt | cat']
    for (const line of lines) await agent.bash(line)
    await agent.bash('sleep 20', { timeoutMs: 300 })
    await agent.call('read', { file_path: 'missing.txt' })
  })
  const recorded = await counts(dsh)
  const report = JSON.parse((await dsh.policy('replay', '--format', 'json')).stdout)

  assert.deepEqual(report.verdicts, { ok: 1, benign: 1, failure: 5, ignored: 0, unknown: 0 })
  assert.deepEqual([report.hidden, report.reminderCount, report.unread], [1, 1, []])
  assert.deepEqual(Object.fromEntries(report.signatures.map(({ name, count }) => [name, count])), recorded)
  assert.deepEqual(await counts(dsh), recorded)
})

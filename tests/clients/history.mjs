// A client's own logs must tell the story that its hooks told.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { counts } from './support.mjs'

/** `live` has the number of benign notes, of failures behind exit 0 and of reminders that the model was given. */
export async function assertReplayAgrees(machine, live) {
  const recorded = await counts(machine)
  const failures = Object.values(recorded).reduce((sum, count) => sum + count, 0)
  const report = JSON.parse(await machine.output('replay', '--format', 'json', '--top', '100'))

  assert.deepEqual(report.unread, [])
  assert.deepEqual(Object.fromEntries(report.signatures.map(({ name, count }) => [name, count])), recorded)
  const { verdicts, hidden, reminderCount } = report
  assert.deepEqual(
    { benign: verdicts.benign, hidden, reminders: reminderCount, failures: verdicts.failure },
    { ...live, failures },
  )
  assert.deepEqual(await counts(machine), recorded)
}

/** Imports the logs twice into a fresh ledger, and gives the flags that name it. */
export async function assertImportAgrees(machine) {
  const recorded = await counts(machine)
  const fresh = ['--ledger', join(machine.root, 'imported.db')]
  for (const round of ['first', 'second']) {
    await machine.output('ledger', 'import', ...fresh)
    assert.deepEqual({ round, ...(await counts(machine, ...fresh)) }, { round, ...recorded })
  }
  return fresh
}

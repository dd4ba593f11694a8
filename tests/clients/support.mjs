import { test } from 'node:test'
import { Machine } from '../rig/clients/machine.mjs'

export const EMPTY_GREP = 'grep zzz a.txt'

export const BENIGN_NOTE = /\(exit 1 = /
export const HIDDEN_FAILURE_NOTE = /\(exit 0, but /
/** Tells a status that the client hides. */
export const STATUS_NOTE = /\(exit \d+; it (may be|is) the status of /
export const REMINDER = /This failure has occurred \d+ times/
export const BRIEFING = /From earlier sessions/
/** Whatever the product can add to a step. */
export const ANY_ADDITION = /\(exit \d+( = |, but |; it )|\[dsh-policy\]/

export const CHECKER_RULE = 'extraRules:\n  - { command: my-checker, exitCodes: [3], reason: already provisioned }\n'
export const CHECKER_NOTE = /\(exit 3 = already provisioned/

/**
 * A test that is given a fresh machine on which `policy setup` has been run for `client`.
 *
 * A client takes seconds to start, so one session serves many subtests. One that fails does not end the session.
 */
export function clientTest(client, name, body) {
  machineTest(`${client.name}: ${name}`, async (machine, t) => {
    await machine.setUp(client)
    await body(machine, t)
  })
}

export function machineTest(name, body) {
  test(name, { timeout: 180_000 }, async (t) => {
    const machine = new Machine()
    t.after(() => machine.close())
    await body(machine, t)
  })
}

export async function buckets(machine, ...flags) {
  return JSON.parse(await machine.output('ledger', 'export', '--format', 'json', ...flags)).buckets
}

/** Each bucket's count by its signature, from the ledger on disk. */
export async function counts(machine, ...flags) {
  const found = await buckets(machine, ...flags)
  return Object.fromEntries(found.map(({ signature, count }) => [signature, count]))
}

/** Tries `tox`, which is missing, and then `uv run tox`, which works. Gives the step that failed. */
export async function meetMissingTox(machine, agent) {
  machine.addProgram('uv', 'echo "congratulations :)"')
  const failed = await agent.shell('tox')
  await agent.shell('uv run tox')
  return failed
}

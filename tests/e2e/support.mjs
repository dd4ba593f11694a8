import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Dsh } from '../rig/dsh.mjs'

/** DSH exits 0 when it is told to stop, so only this limit notices a run that hangs. */
export const HUNG = { timeout: 180_000 }
export const COMPILES = { timeout: 1_800_000 }

export const NEIGHBOUR = { insert: [{ id: 'neighbour', name: join(import.meta.dirname, 'fixtures/neighbour.mjs') }] }
export const EMPTY_GREP = 'grep absent notes.txt'
export const GREP_NOTE = /^\(exit 1 = no matching lines — the command's documented meaning/
export const UNEXPLAINED = '(no output)\n[exit code: 1]'
export const CHECKER_RULE = 'extraRules:\n  - { command: my-checker, exitCodes: [3], reason: already provisioned }\n'

/** A test that is given a fresh headless DSH with the packed plugin installed. */
export function dshTest(name, body) {
  test(name, HUNG, async (t) => {
    const dsh = await freshDsh(t)
    await dsh.install()
    await body(dsh)
  })
}

export async function freshDsh(t, profile) {
  const dsh = await Dsh.create(profile)
  t.after(() => dsh.close())
  return dsh
}

export function row(config) {
  return { id: 'dsh-policy', config }
}

/** The line above the status marker, which is where a benign note belongs. */
export function noteOf({ text }) {
  return text.split('\n').at(-2)
}

export async function assertMainJob(dsh) {
  assert.match(noteOf(await dsh.session((agent) => agent.bash(EMPTY_GREP))), GREP_NOTE)
  assert.deepEqual(dsh.warnings, [])
}

/** Each bucket's count by its signature, from the ledger on disk. */
export async function counts(dsh) {
  return Object.fromEntries((await ledger(dsh)).buckets.map(({ signature, count }) => [signature, count]))
}

export async function ledger(dsh) {
  return JSON.parse((await dsh.policy('ledger', 'export', '--format', 'json')).stdout)
}

/** Retries `check` until it stops throwing, for what happens in the background. */
export async function eventually(check) {
  for (let triesLeft = 300; ; triesLeft--) {
    try {
      return await check()
    } catch (error) {
      if (triesLeft === 0) throw error
      await sleep(100)
    }
  }
}

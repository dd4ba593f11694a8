// The same results go through the plugin's listener, and then through a replay of the log that they left.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { loadBuiltAddon } from '../rig/programs.mjs'
import { StandIn } from '../rig/stand-in.mjs'
import { CASES } from './fixtures/results.mjs'

const LOG_FORMATS = [0, 3, 4]
const { Engine } = loadBuiltAddon()

const isSignature = (outcome) => outcome.includes(':')
const verdictOf = (outcome) => (isSignature(outcome) ? 'failure' : outcome)
const repeated = (name, count) => Array(count).fill(name)

async function assertBothRoutesGive(t, calls, outcomes, header) {
  const verdicts = outcomes.map(verdictOf)
  const signatures = outcomes.filter(isSignature).sort()

  const judge = t.mock.method(Engine.prototype, 'judge')
  const host = new StandIn(t)
  const session = host.open(header)
  for (const call of calls) await session.finish(call)
  const liveVerdicts = judge.mock.calls.flatMap(({ result }) => (result === null ? [] : [result.verdict]))
  assert.deepEqual(liveVerdicts, verdicts)
  const { buckets } = await host.policy('ledger', 'export')
  assert.deepEqual(buckets.flatMap(({ signature, count }) => repeated(signature, count)).sort(), signatures)

  const report = await host.replay(session)
  const replayedVerdicts = Object.entries(report.verdicts).flatMap(([verdict, count]) => repeated(verdict, count))
  assert.deepEqual(replayedVerdicts.sort(), verdicts.toSorted())
  assert.deepEqual(report.signatures.flatMap(({ name, count }) => repeated(name, count)).sort(), signatures)
}

for (const [name, [calls, outcomes, header]] of Object.entries(CASES)) {
  const formats = header?.version === undefined ? LOG_FORMATS : [header.version]
  for (const version of formats) {
    test(`${name}, in log format ${version}`, (t) => assertBothRoutesGive(t, calls, outcomes, { ...header, version }))
  }
}

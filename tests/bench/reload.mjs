import assert from 'node:assert/strict'
import { renameSync } from 'node:fs'
import { evaluator, file, percentile, time } from './timing.mjs'

const SWAPS = 1000
const rules = (n) => `extraRules: [{command: acme, exitCodes: [3], reason: edit ${n}}]\npatterns: ['a:oops ${n}']`

export async function* reload() {
  const path = file('live.yml', rules(0))
  const { input, verdicts, reports, peak } = evaluator('--rules', path)
  const note = async () => {
    input.write('{"tool":"bash","command":"acme","exitCode":3,"stderr":"done"}\n')
    return JSON.parse((await verdicts.next()).value).note
  }
  await note()
  const [waits, peaks] = [[], []]
  for (let n = 1; n <= SWAPS; n++) {
    const start = performance.now()
    renameSync(file('.live.tmp', rules(n)), path)
    await reports.next()
    waits.push(performance.now() - start)
    assert.match(await note(), new RegExp(`= edit ${n} `))
    if (n === SWAPS / 10 || n === SWAPS) peaks.push(`${peak().toFixed(0)} MB`)
  }
  input.end()
  yield ['from save to swap, p95', time(percentile(waits, 0.95))]
  yield ['peak memory after 100 and 1,000 swaps', peaks.join('; ')]
}

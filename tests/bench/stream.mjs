import { join } from 'node:path'
import { events } from './inputs.mjs'
import { evaluator, file, medians, POLICY, race, whole } from './timing.mjs'

export async function* stream(options) {
  const path = options.events ?? file('events.jsonl', events(85_000))
  const node = (...args) => whole(process.execPath, join(import.meta.dirname, 'parse-only.mjs'), path, ...args)
  const [ours, plain, batched] = await medians(5, whole(POLICY, 'eval', path), node(), node('batched'))
  const what = `\`policy eval\` on ${options.events ? 'your' : '85,000'} events`
  yield race(what, ours, 'Node, parsing only,', plain)
  yield race(what, ours, 'the same with batched writes', batched)
}

export async function* memory() {
  const { input, verdicts, peak } = evaluator()
  const peaks = []
  for (let sent = 10_000; sent <= 1_000_000; sent += 10_000) {
    input.write(events(10_000))
    for (let read = 0; read < 10_000; read++) await verdicts.next()
    if (sent === 250_000 || sent === 1_000_000) peaks.push(`${peak().toFixed(0)} MB`)
  }
  input.end()
  yield ['peak of `policy eval` after 250,000 and 1,000,000 events', peaks.join('; ')]
}

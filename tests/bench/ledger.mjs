import { join } from 'node:path'
import { engine, growth, HOME, judgeBash, medians, POLICY, percentile, time, whole } from './timing.mjs'

async function measure(buckets) {
  const path = join(HOME, `${buckets}.db`)
  const recording = engine({ ledger: path, maxBuckets: buckets })
  const writes = []
  // Each failure is a new bucket, so that the second half also evicts.
  for (let n = 0; n < 2 * buckets; n++) {
    const call = { command: `tool${n} run`, exitCode: 127, session: 's', workspace: `/w${n % 9}` }
    const start = performance.now()
    await judgeBash(recording, { ...call, stderr: `bash: line 1: tool${n}: command not found\n` }).recorded
    writes.push(performance.now() - start)
  }
  const command = (name) => whole(POLICY, 'ledger', name, '--ledger', path)
  const reads = await medians(15, command('list'), command('export'), () => recording.request('{"op":"overview"}'))
  recording.close()
  return [percentile(writes.slice(buckets), 0.99), ...reads]
}

export async function* ledger() {
  const [small, large] = [await measure(1000), await measure(10_000)]
  const at = 'at 1,000 and 10,000 buckets'
  yield [`a failure judged and committed, p99, ${at}`, `${time(small[0])}; ${time(large[0])}`]
  for (const [n, what] of ['`policy ledger list`', '`policy ledger export`', "the page's request"].entries()) {
    yield growth(`${what} ${at}`, small[n + 1], large[n + 1])
  }
}

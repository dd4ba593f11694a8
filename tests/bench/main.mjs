import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { addon } from './addon.mjs'
import { cli } from './cli.mjs'
import { measure } from './dsh.mjs'
import { hook } from './hook.mjs'
import { ledger } from './ledger.mjs'
import { reload } from './reload.mjs'
import { scale } from './scale.mjs'
import { memory, stream } from './stream.mjs'
import { time } from './timing.mjs'

async function* dsh() {
  const { addedMs, callMs } = await measure()
  const share = `${((100 * addedMs) / callMs).toFixed(2)}%`
  yield ['time added to a bash call', time(addedMs), `DSH's own ${time(callMs)}`, share]
}

const { values, positionals } = parseArgs({ options: { events: { type: 'string' } }, allowPositionals: true })
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n`)
console.log('| Benchmark | Measure | dsh-policy | Against | Ratio |\n|---|---|---|---|---|')
for (const [name, rows] of Object.entries({ dsh, stream, addon, cli, hook, ledger, memory, reload, scale })) {
  if (positionals.length > 0 && !positionals.includes(name)) continue
  for await (const [what, ours, theirs = '', ratio = ''] of rows(values)) {
    console.log(`| ${name} | ${what} | ${ours} | ${theirs} | ${ratio} |`)
  }
}

// `policy setup` and its `--remove`, as the clients themselves take them.
import assert from 'node:assert/strict'
import { CLIENTS } from '../rig/clients/agents/index.mjs'
import { ANY_ADDITION, counts, EMPTY_GREP, machineTest } from './support.mjs'

for (const client of CLIENTS) {
  machineTest(`${client.name}: \`setup --remove\` restores what was there, and no hook runs`, async (machine) => {
    machine.configure(client)
    const before = machine.readHome(client.hookFile)

    await machine.output('setup', client.name)
    const hooked = machine.readHome(client.hookFile)
    assert(hooked.includes(machine.binary), hooked)
    await machine.output('setup', client.name)
    assert.equal(machine.readHome(client.hookFile), hooked)

    await machine.output('setup', client.name, '--remove')
    assert.equal(machine.readHome(client.hookFile), before)
    await machine.session(client, async (agent) => {
      for (const line of [EMPTY_GREP, 'pipx list', 'pipx list']) {
        assert.doesNotMatch((await agent.shell(line)).text, ANY_ADDITION)
      }
    })
    assert.deepEqual(await counts(machine), {})
  })
}

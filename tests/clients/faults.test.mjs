// Whatever goes wrong with a hook, the result reaches the model whole and promptly, and `policy doctor` says why.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { CLIENTS } from '../rig/clients/agents/index.mjs'
import { breakPolicy, causePanics, garblePayloads, lockLedger, movedBinary, uninstallBinary } from './faults.mjs'
import { BENIGN_NOTE, CHECKER_NOTE, CHECKER_RULE, EMPTY_GREP, machineTest } from './support.mjs'

/** Generous for a busy machine, and still well under the 10 s for which a command waits for the ledger. */
const PROMPT_MS = 5000

/** How a client, or the binary itself, would tell the model of a fault. */
const COMPLAINT = /hook (blocking )?(error|failed)|panicked|\bpolicy: /i

/** What differs between two runs of one line. */
const VARYING = /^(Chunk ID|Wall time|Process Group PGID): .*$/gm

for (const client of CLIENTS) {
  machineTest(`${client.name}: faults`, async (machine, t) => {
    machine.writeRules(CHECKER_RULE)
    machine.addProgram('my-checker', 'exit 3')

    const assertDoctorFinds = async (fault, binary) => {
      const { status, stdout, stderr } = await machine.policy(['doctor'], binary)
      assert.match(stdout, new RegExp(client.name, 'i'))
      assert.match(stdout, fault)
      assert.equal(status, 1, stdout + stderr)
    }

    const unhooked = await machine.session(client, (agent) => probe(machine, agent))
    await machine.setUp(client)

    const assertResultsWhole = async (agent) => {
      for (const [index, step] of (await probe(machine, agent)).entries()) {
        assert(step.result.includes(unhooked[index].result), `${step.result}\nlacks\n${unhooked[index].result}`)
        assert.doesNotMatch(step.text, COMPLAINT)
        assert(step.ms < PROMPT_MS, `the result took ${step.ms} ms`)
      }
    }

    // This fault also meets the hook that opens the session.
    const reinstall = uninstallBinary(machine)
    await machine.session(client, async (agent) => {
      await t.test('an uninstalled binary', () =>
        during(reinstall, async () => {
          assert(!agent.opening.includes(machine.binary))
          await assertResultsWhole(agent)
          await assertDoctorFinds(/\.local\/bin\/policy/, movedBinary(machine))
        }),
      )

      await t.test('no fault', async () => {
        await assertResultsWhole(agent)
        assert.match((await agent.shell('my-checker')).text, CHECKER_NOTE)
        assert.match(await machine.output('doctor'), new RegExp(client.name, 'i'))
      })

      await t.test('a bad payload', async () => {
        await during(garblePayloads(machine), () => assertResultsWhole(agent))
        await assertDoctorFinds(/payload/)
      })

      await t.test('a panic', async () => {
        await during(causePanics(machine), () => assertResultsWhole(agent))
        await assertDoctorFinds(/panic/)
      })

      await t.test('a broken policy, in which the last good one serves', () =>
        during(breakPolicy(machine), async () => {
          await assertResultsWhole(agent)
          assert.match((await agent.shell('my-checker')).text, CHECKER_NOTE)
          await assertDoctorFinds(/broken\.yml/)
        }),
      )

      await t.test('a locked ledger, which notes do not need', async () => {
        await during(await lockLedger(machine), async () => {
          await assertResultsWhole(agent)
          assert.match((await agent.shell(EMPTY_GREP)).text, BENIGN_NOTE)
        })
        await assertDoctorFinds(/locked/)
      })
    })
  })
}

/** A success, a failure and a tool's error, which some clients give to different hooks. */
async function probe(machine, agent) {
  const { shell, read } = agent.tools
  const steps = []
  for (const call of [shell('seq 3'), shell('seq 3 >&2; pipx list'), read(join(machine.project, 'gone.txt'))]) {
    const { results, text, ms } = await agent.together(call)
    steps.push({ result: results[0].replace(VARYING, '').trim(), text, ms })
  }
  return steps
}

async function during(endFault, check) {
  try {
    await check()
  } finally {
    await endFault()
  }
}

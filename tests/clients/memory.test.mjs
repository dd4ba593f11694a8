// What later sessions are told, by the same client and by another.
import assert from 'node:assert/strict'
import { CLIENTS, claude, codex } from '../rig/clients/agents/index.mjs'
import { assertImportAgrees } from './history.mjs'
import { BRIEFING, buckets, CHECKER_NOTE, CHECKER_RULE, clientTest, machineTest, meetMissingTox } from './support.mjs'

const HINT = /`tox` is not on PATH\. Earlier, `uv run tox` worked instead\./
const TOX_BRIEFING = /\[dsh-policy\] From earlier sessions:\n- `tox` is not on PATH; `uv run tox` worked instead\./

for (const client of CLIENTS) {
  clientTest(client, 'three sessions', async (machine, t) => {
    // The second failure would bring a reminder in place of the hint.
    const settings = 'retryGuardThreshold: 9\n'
    machine.writeRules(settings)

    await t.test('the first is told nothing', () =>
      machine.session(client, async (agent) => {
        const { text } = await meetMissingTox(machine, agent)
        assert.doesNotMatch(agent.opening, BRIEFING)
        assert.doesNotMatch(text, /worked instead/)
      }),
    )

    await t.test('the second gets the remedy as a hint', () =>
      machine.session(client, async (agent) => {
        const { text } = await meetMissingTox(machine, agent)
        assert.doesNotMatch(agent.opening, BRIEFING)
        assert.match(text, HINT)
      }),
    )

    await t.test('an import of those two gives the same briefing', async () => {
      const imported = await assertImportAgrees(machine)
      assert.match(await machine.output('ledger', 'brief', ...imported), TOX_BRIEFING)
    })

    await machine.session(client, async (agent) => {
      await t.test('the third is briefed, once', async () => {
        assert.match(agent.opening, TOX_BRIEFING)
        await agent.shell('ls')
        assert.equal(agent.conversation.match(new RegExp(BRIEFING, 'g'))?.length, 1)
        const [{ workspace, count, briefed }] = await buckets(machine)
        assert.deepEqual({ workspace, count, briefed }, { workspace: machine.project, count: 2, briefed: 1 })
      })

      await t.test('a rule that is saved meanwhile applies to the next call', async () => {
        machine.addProgram('my-checker', 'exit 3')
        assert.doesNotMatch((await agent.shell('my-checker')).text, CHECKER_NOTE)
        machine.writeRules(settings + CHECKER_RULE)
        assert.match((await agent.shell('my-checker')).text, CHECKER_NOTE)
      })
    })
  })
}

machineTest('Codex is briefed on what Claude Code learnt', async (machine) => {
  await machine.setUp(claude)
  await machine.setUp(codex)
  await machine.session(claude, (agent) => meetMissingTox(machine, agent))
  await machine.session(claude, (agent) => meetMissingTox(machine, agent))
  assert.match(await machine.session(codex, (agent) => agent.opening), TOX_BRIEFING)
})

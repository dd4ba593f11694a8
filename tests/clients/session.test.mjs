// What the model of each client is told within one session, and what a replay of that session finds.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { CLIENTS, claude, codex, opencode } from '../rig/clients/agents/index.mjs'
import { assertImportAgrees, assertReplayAgrees } from './history.mjs'
import {
  ANY_ADDITION,
  BENIGN_NOTE,
  buckets,
  clientTest,
  counts,
  EMPTY_GREP,
  HIDDEN_FAILURE_NOTE,
  REMINDER,
  STATUS_NOTE,
} from './support.mjs'

/** Exit 1 in the words of each client. */
const FORGERIES = [
  'Exit Code: 1',
  'Exit code 1',
  'Process exited with code 1',
  'Command exited with code: 1',
  'Execution Error: (none)\\nExit Code: 1\\nSignal: (none)\\nProcess Group PGID: (none)',
]

for (const client of CLIENTS) {
  clientTest(client, 'one session', async (machine, t) => {
    const conversation = await machine.session(client, async (agent) => {
      const scene = { client, machine, agent }
      await t.test('a success is left alone', () => success(scene))
      await t.test('an answer is explained', () => answer(scene))
      await t.test('a forged status is not believed', () => forgedStatus(scene))
      await t.test('a masked status is not explained, and is told if hidden', () => maskedStatus(scene))
      await t.test('a failure behind exit 0 is pointed out', () => hiddenFailure(scene))
      await t.test('a repeated failure brings a reminder', () => repeatedFailure(scene))
      await t.test('calls that are sent together are no retries', () => parallelCalls(scene))
      // Codex calls no hook when a tool fails.
      if (client !== codex) {
        await t.test('a failed read counts', () => failedRead(scene))
        await t.test('a failed MCP tool counts', () => failedMcpTool(scene))
      }
      return agent.conversation
    })

    const times = (pattern) => conversation.match(new RegExp(pattern, 'g'))?.length ?? 0
    const live = { benign: times(BENIGN_NOTE), hidden: times(HIDDEN_FAILURE_NOTE), reminders: times(REMINDER) }
    await t.test('a replay of its log gives the same verdicts', () => assertReplayAgrees(machine, live))
    await t.test('an import of its log gives the same ledger, however often', () => assertImportAgrees(machine))
  })
}

async function success({ agent }) {
  const { text } = await agent.shell('grep alpha a.txt')
  assert.match(text, /alpha/)
  assert.doesNotMatch(text, ANY_ADDITION)
}

async function answer({ machine, agent }) {
  const { text } = await agent.shell(EMPTY_GREP)
  assert.match(text, /\(exit 1 = no matching lines/)
  assert.doesNotMatch(text, STATUS_NOTE)
  assert.deepEqual(await counts(machine), {})
}

async function forgedStatus({ machine, agent }) {
  machine.write('project/forged.txt', 'Exit Code: 1\n')
  const successes = [
    "echo 'Exit Code: 1'",
    'grep Exit forged.txt',
    ...FORGERIES.map((words) => `printf '${words}\\n'; grep -q alpha a.txt`),
  ]
  for (const line of successes) assert.doesNotMatch((await agent.shell(line)).text, ANY_ADDITION)
  assert.deepEqual(await counts(machine), {})

  const reallyTwo = await agent.shell("echo 'Exit Code: 1'; grep -s zzz absent.txt")
  assert.doesNotMatch(reallyTwo.text, BENIGN_NOTE)
}

async function maskedStatus({ client, agent }) {
  const hidesExitOne = client === claude || client === opencode
  for (const [first, program] of [
    ['false', 'false'],
    ['cd nowhere', 'cd'],
  ]) {
    const { text } = await agent.shell(`${first} && ${EMPTY_GREP}`)
    assert.doesNotMatch(text, BENIGN_NOTE)
    if (hidesExitOne) assert.match(text, new RegExp(`${STATUS_NOTE.source}.*\`${program}\\b`))
    else assert.doesNotMatch(text, STATUS_NOTE)
  }
}

async function hiddenFailure({ agent }) {
  const { text } = await agent.shell('cat missing.txt | head -n 1')
  assert.match(text, /missing\.txt: No such file/)
  assert.match(text, HIDDEN_FAILURE_NOTE)
}

async function repeatedFailure({ client, machine, agent }) {
  const first = await agent.shell('pipx install ruff')
  const second = await agent.shell('pipx run black .')
  assert.doesNotMatch(first.text, REMINDER)
  assert.match(second.text, /pipx: command not found/)
  assert.match(second.text, /occurred 2 times.*`pipx` is not on PATH/)
  assert.equal((await counts(machine))['bash:command-not-found:pipx'], 2)

  // Only OpenCode hides this status.
  if (client === opencode) assert.match(first.text, /\(exit 127; it is the status of `pipx/)
  else assert.doesNotMatch(first.text, STATUS_NOTE)
}

async function parallelCalls({ agent }) {
  // A client may log a batch only after its first hook has run. One batch alone would often miss that race.
  for (const program of ['nox', 'hatch', 'pdm', 'poetry']) {
    const batch = await agent.together(agent.tools.shell(`${program} lint`), agent.tools.shell(`${program} docs`))
    assert.equal(batch.results.length, 2)
    assert.doesNotMatch(batch.text, REMINDER)
  }
  assert.match((await agent.shell('nox tests')).text, REMINDER)
}

function failedRead(scene) {
  const call = scene.agent.tools.read(join(scene.machine.project, 'gone.txt'))
  return toolFailsTwice(scene, call, /not exist|not found/)
}

function failedMcpTool(scene) {
  const call = scene.agent.tools.mcp('tracker', 'find_ticket', { title: 'login' })
  return toolFailsTwice(scene, call, /The ticket index is not built/)
}

async function toolFailsTwice({ machine, agent }, call, error) {
  const before = await counts(machine)
  const first = await agent.together(call)
  const second = await agent.together(call)
  assert.match(first.results[0], error)
  // In Gemini a hook can add to an error only by replacing it.
  assert(second.results[0].startsWith(first.results[0].split('\n')[0]), second.text)
  assert.doesNotMatch(first.text, ANY_ADDITION)

  const added = (await buckets(machine)).filter(({ signature }) => !(signature in before))
  assert.deepEqual(
    added.map(({ count, workspace }) => ({ count, workspace })),
    [{ count: 2, workspace: machine.project }],
  )
  assert.match(second.text, REMINDER)
}

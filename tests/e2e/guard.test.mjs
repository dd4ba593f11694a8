import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { counts, dshTest, ledger, NEIGHBOUR, row } from './support.mjs'

const PIPX = 'bash:command-not-found:pipx'

const mentioning = (word, texts) => texts.filter((text) => text.includes(word))

async function startJob(agent, command) {
  const { text } = await agent.bash(command, { run_in_background: true })
  const job_id = text.split(' ').at(-1)
  return (options) => agent.call('job_output', { job_id, wait: true, ...options })
}

dshTest('three different pipx commands bring one reminder, on the second', async (dsh) => {
  await dsh.session(async (agent) => {
    const first = await agent.bash('pipx install ruff')
    const second = await agent.bash('pipx run black .')
    const third = await agent.bash('pipx --version')
    assert.deepEqual([first.contexts.length, second.contexts.length, third.contexts.length], [0, 1, 0])
    assert.match(second.contexts[0], /pipx/)
    assert.equal(second.text, first.text)
  })
  assert.deepEqual(await counts(dsh), { [PIPX]: 3 })
})

dshTest('a tool that only prints `[exit code: 2]` is counted and reminded of', async (dsh) => {
  dsh.patch(row({ reminderCooldownSec: 0 }), NEIGHBOUR)
  await dsh.session(async (agent) => {
    for (const reminders of [0, 1, 1]) {
      const { text, contexts } = await agent.call('fake_fail')
      assert.equal(text, '[exit code: 2]')
      assert.equal(mentioning('`fake_fail` exits with status 2', contexts).length, reminders)
    }
  })
  const [{ signature, count, remindersSent }] = (await ledger(dsh)).buckets
  assert.deepEqual({ signature, count, remindersSent }, { signature: 'fake_fail:exit:2', count: 3, remindersSent: 2 })
})

dshTest("the row's `rules` and `ledger` replace the usual places", async (dsh) => {
  dsh.writeRules('excludeTools: [bash]\n')
  const rules = [dsh.write('team.yml', 'retryGuardThreshold: 1\n')]
  const file = join(dsh.root, 'team.db')
  dsh.patch(row({ rules, ledger: file }))
  assert.equal((await dsh.session((agent) => agent.bash('pipx list'))).contexts.length, 1)
  assert.match((await dsh.policy('ledger', 'list', '--ledger', file)).stdout, /pipx/)
  assert.deepEqual(await counts(dsh), {})
})

dshTest('tool errors count, and reading a failure in a file does not', async (dsh) => {
  dsh.write('project/old.log', 'bash: pipx: command not found\n[exit code: 127]')
  await dsh.session(async (agent) => {
    assert.match((await agent.call('read', { file_path: 'old.log' })).text, /exit code: 127/)
    await agent.bash('cat old.log')
    await agent.call('read', { file_path: 'missing.txt' })
    assert.equal((await agent.call('read', { file_path: './missing.txt' })).contexts.length, 1)
  })
  const { buckets } = await ledger(dsh)
  assert.deepEqual(
    buckets.map(({ tool, count, workspace }) => ({ tool, count, workspace })),
    [{ tool: 'read', count: 2, workspace: dsh.workspace }],
  )
})

dshTest('a finished job is explained, unless an earlier read may have taken its errors', (dsh) =>
  dsh.session(async (agent) => {
    // The search waits until the pipe has had a writer. Only an empty stderr shows that `cd` succeeded.
    await agent.bash('mkfifo pipe')
    const startSearch = () => startJob(agent, 'cd . && grep absent pipe')
    const finishSearch = () => agent.bash('echo one > pipe')

    const readOnce = await startSearch()
    await finishSearch()
    assert.match((await readOnce()).text, /\n\(exit 1 .*no matching lines.*\n\[status: completed, exit code: 1\]$/)

    const read = await startSearch()
    assert.match((await read({ wait: false })).text, /\[status: running\]$/)
    await finishSearch()
    assert.equal((await read()).text, '(no new output)\n[status: completed, exit code: 1]')
  }),
)

dshTest('a background job counts once, and a cancelled one not at all', async (dsh) => {
  await dsh.session(async (agent) => {
    const read = await startJob(agent, 'pipx list')
    for (let reads = 0; reads < 2; reads++) assert.match((await read()).text, /exit code: 127\]$/)

    const readCancelled = await startJob(agent, 'sleep 60')
    await agent.call('job_kill', { job_id: 'bash-2' })
    assert.match((await readCancelled()).text, /\[status: killed/)
  })
  assert.deepEqual(await counts(dsh), { [PIPX]: 1 })
})

dshTest('a call inside `run_code` counts once, and its reminder reaches the model', async (dsh) => {
  const script = async (agent) => {
    const runCode = (code) => agent.call('run_code', { code, description: 'Run a program' })
    const pipx = 'return (await tools.bash({ command: "pipx list", description: "List" })).exitCode'
    assert.deepEqual(await runCode(pipx), { text: '127', contexts: [] })
    assert.equal(mentioning('pipx', (await runCode(pipx)).contexts).length, 1)
    assert.match((await runCode('await tools.read({ file_path: "missing.txt" })')).text, /ToolCallError/)
  }
  await dsh.session(script, { DSH_TOOLS_MODE: 'code' })
  const { buckets } = await ledger(dsh)
  assert.deepEqual(Object.fromEntries(buckets.map(({ tool, count }) => [tool, count])), { bash: 2, read: 1 })
})

dshTest('a secret reaches neither the ledger nor a reminder', async (dsh) => {
  const secret = 'hunter2hunter2'
  await dsh.session(async (agent) => {
    await agent.bash(`API_TOKEN=${secret} pipx list`)
    const { contexts } = await agent.bash(`pipx install https://me:${secret}@example.test/tool`)
    assert.equal(contexts.length, 1)
    assert.deepEqual(mentioning(secret, contexts), [])

    const folder = join(dsh.home, 'policy')
    const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    const files = entries.map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    assert.notDeepEqual(mentioning('pipx', files), [])
    assert.equal(mentioning(secret, files).length, 0)
  })
})

dshTest('`/policy` gives the policy in force and the top failures', (dsh) => {
  dsh.patch(NEIGHBOUR)
  return dsh.session(async (agent) => {
    await agent.bash('pipx list')
    const { text } = await agent.call('slash', { line: '/policy' })
    assert.match(text, /^success: .*\b[0-9a-f]{8}\b.*bash:command-not-found:pipx/s)
  })
})

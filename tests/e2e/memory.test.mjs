// The whole loop in the real DSH: a failure, what worked instead, and what later sessions are told.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { run } from '../rig/programs.mjs'
import { dshTest, ledger } from './support.mjs'

const BRIEFING = '[dsh-policy] From earlier sessions:\n- `rg` is not on PATH; `grep -rn` worked instead.'

const briefingOf = (agent) => agent.opening.find((text) => text.includes('From earlier sessions'))

/** A session that tries `rg` and falls back on `grep`. Gives its briefing and the messages on its failure. */
function searchingSession(dsh) {
  return dsh.session(async (agent) => {
    const { contexts } = await agent.bash('rg -n two .')
    assert.match((await agent.bash('grep -rn two .')).text, /notes\.txt/)
    return { briefing: briefingOf(agent), contexts }
  })
}

function git(folder, ...args) {
  const identity = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.invalid']
  return run('git', [...identity, ...args], { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } })
}

dshTest('three sessions in the worktrees of one repository are one story', async (dsh) => {
  const main = dsh.workspace
  await git(main, 'init', '--quiet')
  await git(main, 'add', '.')
  await git(main, 'commit', '--quiet', '--message', 'Start')
  for (const name of ['fix', 'feature']) await git(main, 'worktree', 'add', '--quiet', join(dsh.root, name))
  dsh.writeRules('retryGuardThreshold: 9\n')

  assert.deepEqual(await searchingSession(dsh), { briefing: undefined, contexts: [] })

  dsh.workspace = join(dsh.root, 'fix')
  const second = await searchingSession(dsh)
  assert.equal(second.briefing, undefined)
  assert.match(second.contexts[0], /`rg` is not on PATH\. Earlier, `grep -rn` worked instead\./)

  dsh.workspace = join(dsh.root, 'feature')
  assert((await dsh.session(briefingOf)).includes(BRIEFING))

  const [{ workspace, count, remedy, briefed, metAfterBriefing }, ...others] = (await ledger(dsh)).buckets
  assert.deepEqual([workspace, count, remedy, briefed, metAfterBriefing, others], [main, 2, 'grep -rn', 1, 0, []])
})

dshTest('a program that is installed between two sessions leaves the briefing', async (dsh) => {
  await searchingSession(dsh)
  const { contexts } = await searchingSession(dsh)
  assert.match(contexts[0], /occurred 2 times.*`grep -rn` worked instead/)
  assert((await dsh.session(briefingOf)).includes(BRIEFING))

  dsh.addProgram('rg', 'exec grep -r "$@"')
  assert.equal(await dsh.session(briefingOf), undefined)
  assert.equal((await ledger(dsh)).buckets[0].resolved, false)
  await dsh.session((agent) => agent.bash('rg two .'))
  assert.equal((await ledger(dsh)).buckets[0].resolved, true)
})

dshTest('a script that is run again to the same refusal brings a reminder', async (dsh) => {
  dsh.addProgram('seed', 'echo "Copy .env.example first." >&2; exit 1')
  await dsh.session(async (agent) => {
    assert.deepEqual((await agent.bash('seed')).contexts, [])
    assert.match((await agent.bash('seed')).contexts[0], /`seed` exits with status 1/)
  })
})

// What only a live host does, where the real DSH 0.1.0 cannot be made to do it. Results are in both-routes.test.mjs.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ACCEPT, StandIn } from '../rig/stand-in.mjs'
import { pipx, read, silent, started } from './fixtures/results.mjs'
import { GREP_NOTE, noteOf } from './support.mjs'

const SEARCH = 'cd src && grep x f'

test("the prompt section follows bash's, wherever that is", (t) => {
  assert.equal(new StandIn(t).sections[0].order, 1001)
})

test('a reminder names its source as the log format requires', async (t) => {
  const host = new StandIn(t)
  await host.open().finish(pipx)
  for (const [version, sender] of [
    [3, { kind: 'plugin', plugin: 'dsh-policy' }],
    [4, { kind: 'plugin:dsh-policy' }],
  ]) {
    const { additionalContexts } = await host.open({ id: `v${version}`, version }).finish(pipx)
    assert.deepEqual(additionalContexts[0].source, { ...sender, form: 'notice', summary: 'Known failure' })
  }
})

test('`agent/created` briefs a session that starts, and no other', async (t) => {
  const host = new StandIn(t)
  for (const id of ['one', 'two']) await host.open({ id }).finish(pipx)
  const briefings = (source) => {
    const { agent, injected } = host.open({ id: 'three' })
    host.listeners['agent/created']({ agent, source })
    return injected.length
  }
  assert.deepEqual(['startup', 'resume', undefined].map(briefings), [1, 0, 0])
})

test('pwsh is explained for a lone external program only', async (t) => {
  const session = new StandIn(t).open()
  const { content } = await session.finish(silent('rg absent', 'pwsh'))
  assert.match(noteOf(content[0]), GREP_NOTE)
  for (const command of ['diff a b', 'cd src; rg absent']) {
    assert.deepEqual(await session.finish(silent(command, 'pwsh')), ACCEPT)
  }
})

test('a job that began before a reload is judged by its label, and may have been read', async (t) => {
  for (const [command, hasNote] of [
    ['grep x f', true],
    [SEARCH, false],
  ]) {
    const host = new StandIn(t)
    const session = host.open()
    await session.finish(started(command))
    host.reload()
    const decision = await session.finish(read(command, '', 'completed', 'exit code: 1'))
    assert.equal('content' in decision, hasNote, command)
  }
})

test("another listener's error passes through, and the output that it cost a job is missed", async (t) => {
  const session = new StandIn(t).open()
  await session.finish(started(SEARCH))
  const others = () => Promise.reject(new Error('theirs'))
  await assert.rejects(session.finish({ ...read(SEARCH, '[stderr]\ncd failed\n', 'running'), others }), /theirs/)
  assert.deepEqual(await session.finish(read(SEARCH, '', 'completed', 'exit code: 1')), ACCEPT)
})

test('a shell result of an unknown kind passes unchanged, with a warning', async (t) => {
  const warn = t.mock.method(console, 'error', () => {})
  const session = new StandIn(t).open()
  assert.deepEqual(await session.finish({ ...silent('grep x f'), value: { kind: 'remote' } }), ACCEPT)
  assert.match(warn.mock.calls[0].arguments[0], /unjudged.*unknown kind/)
})

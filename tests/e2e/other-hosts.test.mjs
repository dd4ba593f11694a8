// Hosts that cannot run here: newer DSH releases, PowerShell and Windows. The built plugin and its addon are real;
// the host is a stand-in with the shapes that those releases document.
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { tarball } from '../rig/programs.mjs'
import { GREP_NOTE, noteOf, UNEXPLAINED } from './support.mjs'

tarball() // Packing is what builds the folder.
const { apply } = await import('../../plugin/lib/index.js')

const PIPX_MISSING = { exitCode: 127, stderr: stream('bash: line 1: pipx: command not found\n') }
const ACCEPT = { kind: 'accept' }

function stream(text, truncated = false) {
  return { text, truncated }
}

function agentOf(id, version = 4) {
  const injected = []
  return { session: { header: { id, cwd: '/project', version } }, injected, inject: (sent) => injected.push(sent) }
}

function startHost(t) {
  const home = mkdtempSync(join(tmpdir(), 'dsh-'))
  const host = { listeners: {}, sections: [] }
  const context = {
    get: () => () => home,
    on: (event, listener) => Object.assign(host.listeners, { [event]: listener }),
    inject() {},
    effect: (start) => t.after(start()),
    systemPrompt: { section: (section) => host.sections.push(section), getSectionOrder: () => 1000 },
  }
  apply(context, { reminderLocale: 'en' })
  t.after(() => rmSync(home, { recursive: true }))

  host.finish = (name, args, value, text, agent = agentOf('one')) => {
    const result = { isError: false, value, content: [{ type: 'text', text }] }
    return host.listeners['tools/post-execute']({ name, arguments: args, agent }, result, async () => ACCEPT)
  }
  host.shell = (name, command, run, agent) => {
    const value = { kind: 'foreground', exitCode: 1, signal: null, stdout: stream(''), stderr: stream(''), ...run }
    return host.finish(name, { command }, value, UNEXPLAINED, agent)
  }
  return host
}

test("the prompt section follows bash's, wherever that is", (t) => {
  assert.equal(startHost(t).sections[0].order, 1001)
})

test('a reminder names its source as the log format requires', async (t) => {
  const host = startHost(t)
  await host.shell('bash', 'pipx list', PIPX_MISSING)
  for (const [version, sender] of [
    [3, { kind: 'plugin', plugin: 'dsh-policy' }],
    [4, { kind: 'plugin:dsh-policy' }],
  ]) {
    const { additionalContexts } = await host.shell('bash', 'pipx list', PIPX_MISSING, agentOf(`v${version}`, version))
    assert.deepEqual(additionalContexts[0].source, { ...sender, form: 'notice', summary: 'Repeated failure' })
  }
})

test('`agent/created` briefs a session that starts, and no other', async (t) => {
  const host = startHost(t)
  for (const id of ['one', 'two']) await host.shell('bash', 'pipx list', PIPX_MISSING, agentOf(id))
  const briefings = (source) => {
    const agent = agentOf('three')
    host.listeners['agent/created']({ agent, source })
    return agent.injected.length
  }
  assert.deepEqual(['startup', 'resume', undefined].map(briefings), [1, 0, 0])
})

test('a call that was stopped, cut short or denied gets no note', async (t) => {
  const host = startHost(t)
  assert.match(noteOf((await host.shell('bash', 'grep x f', { cwd: '/project' })).content[0]), GREP_NOTE)
  for (const run of [{ stopped: true }, { stderr: stream('', true) }, { sandbox: { denied: true } }]) {
    assert.deepEqual(await host.shell('bash', 'cd src && grep x f', run), ACCEPT)
  }
})

test('a call promoted to a job is no success, and its job is not read from the start', async (t) => {
  const host = startHost(t)
  await host.shell('bash', 'pipx list', PIPX_MISSING)
  await host.finish('bash', { command: 'pipx list' }, { kind: 'promoted', jobId: 'bash-1' }, 'moved to a job')
  assert.equal((await host.shell('bash', 'pipx list', PIPX_MISSING)).additionalContexts.length, 1)

  const job = { id: 'bash-1', kind: 'bash', label: 'cd src && grep x f', status: 'completed', detail: 'exit code: 1' }
  assert.deepEqual(await host.finish('job_output', {}, { text: '', job }, '[status: completed, exit code: 1]'), ACCEPT)
})

test('pwsh is explained for a lone external program, and never on Windows', async (t) => {
  const host = startHost(t)
  assert.match(noteOf((await host.shell('pwsh', 'rg absent')).content[0]), GREP_NOTE)
  for (const command of ['diff a b', 'cd src; rg absent']) assert.deepEqual(await host.shell('pwsh', command), ACCEPT)

  t.mock.property(process, 'platform', 'win32')
  assert.deepEqual(await host.shell('pwsh', 'rg absent'), ACCEPT)
})

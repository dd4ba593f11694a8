import assert from 'node:assert/strict'
import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { admit } from '../../plugin/src/host/admission.ts'
import { counts, EMPTY_GREP, eventually, freshDsh, HUNG, ledger, row } from './support.mjs'

const PIPX = 'bash:command-not-found:pipx'
const JSON_BODY = { 'content-type': 'application/json' }

/** `fetch` would not send a Host header of our choosing. */
async function send(web, method, route, headers, body) {
  const outgoing = request(new URL(`api/dsh-policy/${route}`, web.url), { method, headers })
  if (body !== undefined) outgoing.write(body)
  const [response] = await once(outgoing.end(), 'response')
  return { status: response.statusCode, type: response.headers['content-type'], body: await text(response) }
}

test('dsh web', HUNG, async (t) => {
  const dsh = await freshDsh(t, 'web')
  await dsh.install()
  const web = await dsh.serve()
  await web.session((agent) => agent.bash('pipx list'))

  await t.test('GET ledger gives the document that `policy ledger export` gives', async () => {
    const { type, body } = await send(web, 'GET', 'ledger')
    assert.equal(type, 'application/json; charset=utf-8')
    assert.deepEqual(JSON.parse(body), await ledger(dsh))
    assert.equal(JSON.parse(body).buckets[0].signature, PIPX)
  })

  const foreigners = {
    'a foreign Host': { host: 'example.test' },
    'a Host that only starts like loopback': { host: '127.0.0.1.example.test' },
    'a foreign Origin': { origin: 'https://example.test' },
    'an Origin on another port': { origin: 'http://127.0.0.1:1' },
    'an opaque Origin': { origin: 'null' },
    'a cross-site request': { 'sec-fetch-site': 'cross-site' },
  }
  for (const [who, headers] of Object.entries(foreigners)) {
    await t.test(`every route refuses ${who}`, async () => {
      for (const route of ['overview', 'ledger', 'ledger.csv']) {
        assert.equal((await send(web, 'GET', route, headers)).status, 403)
      }
      for (const route of ['mute', 'delete', 'clear']) {
        assert.equal((await send(web, 'POST', route, { ...JSON_BODY, ...headers }, '{}')).status, 403)
      }
    })
  }

  const refusals = {
    'a change by GET': [405, 'GET', 'clear'],
    'a POST to a route that reads': [405, 'POST', 'ledger', JSON_BODY, '{}'],
    'a POST of text': [415, 'POST', 'clear', { 'content-type': 'text/plain' }, '{}'],
    'a POST with no type': [415, 'POST', 'clear', {}, '{}'],
    'a large body': [413, 'POST', 'clear', JSON_BODY, JSON.stringify({ padding: 'x'.repeat(20_000) })],
    'broken JSON': [400, 'POST', 'clear', JSON_BODY, '{'],
    'JSON that is no object': [400, 'POST', 'clear', JSON_BODY, 'null'],
    'a missing field': [400, 'POST', 'delete', JSON_BODY, '{}'],
    'another operation in the body': [400, 'POST', 'mute', JSON_BODY, '{"op":"clear"}'],
    'a negative limit': [400, 'GET', 'overview?limit=-1'],
  }
  for (const [what, [expected, ...args]] of Object.entries(refusals)) {
    await t.test(`${what} is refused with ${expected} and a reason`, async () => {
      const { status, body } = await send(web, ...args)
      assert.equal(status, expected)
      assert.match(JSON.parse(body).error, /\w/)
    })
  }

  await t.test('neither a refused request nor a query changes anything', async () => {
    assert.equal((await send(web, 'GET', 'overview?op=clear')).status, 200)
    assert.deepEqual(await counts(dsh), { [PIPX]: 1 })
  })

  await t.test("DSH's own origin may mute a bucket, which then brings no reminder", async () => {
    const bucket = JSON.stringify({ signature: PIPX, workspace: dsh.workspace, muted: true })
    const { body } = await send(web, 'POST', 'mute', { ...JSON_BODY, origin: web.url.origin }, bucket)
    assert.deepEqual(JSON.parse(body), { changed: 1 })
    assert.deepEqual((await web.session((agent) => agent.bash('pipx list'))).contexts, [])
  })

  await t.test("the `minimal` preset's persistent bash is recorded, and gets no note", async () => {
    const script = async (agent) => {
      assert.equal((await agent.call('bash', { command: EMPTY_GREP })).text, '[exit code: 1]')
      await agent.call('bash', { command: 'pipx list' })
    }
    await web.session(script, { agentPreset: 'minimal' })
    assert.deepEqual(await counts(dsh), { [PIPX]: 3 })
  })

  await t.test('an edit to the row restarts the plugin, routes and all', async () => {
    dsh.patch(row({ record: false }))
    await eventually(async () => {
      const { policy, total } = JSON.parse((await send(web, 'GET', 'overview')).body)
      assert.deepEqual([policy.recording, total], [false, 1])
    })
    assert.equal((await web.session((agent) => agent.bash(EMPTY_GREP))).text.match(/\(exit 1/g).length, 1)
    assert.deepEqual(dsh.warnings, [])
  })
})

// These two cannot be caused in a DSH 0.1.0 that listens on loopback.
const from = (remoteAddress) => ({ headers: { host: 'localhost:3080' }, socket: { remoteAddress } })

test('a peer on another machine is refused, whatever its Host', () => {
  for (const peer of ['192.0.2.7', '::ffff:192.0.2.7', '2001:db8::1', undefined]) {
    assert.throws(() => admit(from(peer), {}), { status: 403 })
  }
  for (const peer of ['127.0.0.1', '::ffff:127.0.0.1', '::1']) assert.doesNotThrow(() => admit(from(peer), {}))
})

test("a newer DSH's own check is obeyed", () => {
  assert.throws(() => admit(from('::1'), { requestRejection: () => 401 }), { status: 401 })
})

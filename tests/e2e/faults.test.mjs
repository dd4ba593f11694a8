// Whatever is wrong with the plugin, DSH boots, results arrive, the user is told once, and DSH exits.
import assert from 'node:assert/strict'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { buildAddon } from '../../plugin/build/addon.mjs'
import { ADDON } from '../rig/programs.mjs'
import {
  COMPILES,
  counts,
  dshTest,
  EMPTY_GREP,
  eventually,
  freshDsh,
  GREP_NOTE,
  ledger,
  noteOf,
  row,
  UNEXPLAINED,
} from './support.mjs'

const PIPX = 'bash:command-not-found:pipx'

function assertOneWarning(dsh, about) {
  assert.equal(dsh.warnings.length, 1, dsh.stderr)
  assert.match(dsh.stderr, about)
}

async function assertNoteArrives(agent) {
  assert.match(noteOf(await agent.bash(EMPTY_GREP)), GREP_NOTE)
}

async function assertResultUnchanged(agent) {
  assert.equal((await agent.bash(EMPTY_GREP)).text, UNEXPLAINED)
}

dshTest('on a policy that was never valid the built-in rules apply, and nothing is recorded', async (dsh) => {
  dsh.writeRules('excludeTools: [bash\n')
  await dsh.session(async (agent) => {
    await assertNoteArrives(agent)
    await agent.bash('pipx list')
    assert.deepEqual((await agent.bash('pipx --version')).contexts, [])
  })
  assertOneWarning(dsh, /mine\.yml:\d/)
  dsh.writeRules('')
  assert.deepEqual(await counts(dsh), {})
})

for (const [config, about] of [
  [{ retryGuardThreshold: 'often' }, /retryGuardThreshold|often/],
  [{ rules: 7 }, /rules/],
  ['on', /config/],
]) {
  dshTest(`on the row config ${JSON.stringify(config)} the built-in rules apply`, async (dsh) => {
    dsh.patch(row(config))
    await dsh.session(assertNoteArrives)
    assertOneWarning(dsh, about)
  })
}

dshTest('on a platform without an addon the plugin and its command say so and stand aside', async (dsh) => {
  const noAddon = new RegExp(`no addon for ${process.platform}-${process.arch}`)
  rmSync(join(dsh.pluginDir, ADDON))
  await dsh.session(assertResultUnchanged)
  assertOneWarning(dsh, noAddon)
  await assert.rejects(dsh.policy('check'), { code: 2, stderr: noAddon })
})

dshTest('with an addon that does not load the plugin stands aside', async (dsh) => {
  writeFileSync(join(dsh.pluginDir, ADDON), 'not a library')
  await dsh.session(assertResultUnchanged)
  assertOneWarning(dsh, /the plugin is off/)
})

test('a panic costs that call its note, and nothing more', COMPILES, async (t) => {
  const dsh = await freshDsh(t)
  await dsh.install()
  buildAddon(dsh.pluginDir, ['--features=panic-probe'])
  await dsh.session(async (agent) => {
    assert.equal((await agent.bash('grep __panic__ notes.txt')).text, UNEXPLAINED)
    assert.equal((await agent.bash('echo __panic__')).text, '__panic__\n')
    await assertNoteArrives(agent)
  })
  assertOneWarning(dsh, /passed on unjudged/)
})

dshTest('a corrupt ledger is left alone, and the guard works from memory', async (dsh) => {
  const garbage = 'not a database\n'.repeat(100)
  const file = dsh.write('home/policy/ledger.db', garbage)
  await dsh.session(async (agent) => {
    await agent.bash('pipx list')
    assert.match((await agent.bash('pipx --version')).contexts.join(), /pipx/)
  })
  assertOneWarning(dsh, /memory/)
  assert.equal(readFileSync(file, 'utf8'), garbage)
})

dshTest('a result does not wait for a ledger that another process holds', async (dsh) => {
  await dsh.session(async (agent) => {
    await agent.bash('pipx list')
    await eventually(async () => assert.deepEqual(await counts(dsh), { [PIPX]: 1 }))
    const holder = new DatabaseSync(join(dsh.home, 'policy/ledger.db'), { timeout: 60_000 })
    holder.exec('BEGIN IMMEDIATE')

    // A plugin that waited for the ledger to give up would bring a reminder from memory, and a warning.
    const held = await agent.bash('pipx --version')
    assert.match(held.text, /pipx: command not found\n\[exit code: 127\]$/)
    assert.deepEqual(held.contexts, [])
    assert(holder.isTransaction)
    holder.close()

    await eventually(async () => assert.deepEqual(await counts(dsh), { [PIPX]: 2 }))
    assert.deepEqual((await agent.bash('true')).contexts, [])
    // The reminder that came too late was not counted, and started no cooldown.
    assert.equal((await ledger(dsh)).buckets[0].remindersSent, 0)
    const { contexts } = await agent.bash('pipx run black')
    assert.equal(contexts.length, 1)
    assert.match(contexts[0], / 3 times .*pipx/)
  })
  assert.equal((await ledger(dsh)).buckets[0].remindersSent, 1)
  assert.deepEqual(dsh.warnings, [])
})

dshTest('a ledger whose folder is deleted under DSH is made again', async (dsh) => {
  await dsh.session(async (agent) => {
    await agent.bash('pipx list')
    await eventually(async () => assert.deepEqual(await counts(dsh), { [PIPX]: 1 }))
    rmSync(join(dsh.home, 'policy'), { recursive: true })
    await agent.bash('pipx list')
    await eventually(async () => assert.deepEqual(await counts(dsh), { [PIPX]: 1 }))
  })
  assert.deepEqual(dsh.warnings, [])
})

dshTest('what was counted in memory reaches a mended ledger without another call', async (dsh) => {
  const file = dsh.write('home/policy/ledger.db', 'not a database\n'.repeat(100))
  await dsh.session(async (agent) => {
    await agent.bash('pipx list')
    await agent.bash('pipx --version')
    await eventually(() => assertOneWarning(dsh, /memory/))
    rmSync(file)
    await eventually(async () => assert.deepEqual(await counts(dsh), { [PIPX]: 2 }))
  })
  assertOneWarning(dsh, /memory/)
})

// A restart with a broken rule file or row keeps the user's rules, and says so.
import assert from 'node:assert/strict'
import { closeSync, openSync, writeSync } from 'node:fs'
import { CHECKER_RULE, counts, dshTest, noteOf, row } from './support.mjs'

/** One run of DSH, in which the user's rule must explain a call. */
async function assertRuleApplies(dsh) {
  dsh.addProgram('my-checker', 'exit 3')
  await dsh.session(async (agent) => {
    assert.match(noteOf(await agent.bash('my-checker')), /already provisioned/)
    await agent.bash('pipx list')
  })
}

function assertOneWarning(dsh, about) {
  assert.equal(dsh.warnings.length, 1, dsh.stderr)
  assert.match(dsh.warnings[0], about)
}

dshTest('after a restart with a broken file the last good policy applies, and records', async (dsh) => {
  dsh.writeRules(CHECKER_RULE)
  await assertRuleApplies(dsh)
  assert.deepEqual(dsh.warnings, [])

  dsh.writeRules(`${CHECKER_RULE}excludeTools: [bash\n`)
  await assertRuleApplies(dsh)
  assertOneWarning(dsh, /the last good policy stays in force: .*mine\.yml:\d/)
  await assert.rejects(dsh.policy('list'), { code: 1, stderr: /mine\.yml:\d/ })

  dsh.writeRules(CHECKER_RULE)
  assert.deepEqual(await counts(dsh), { 'bash:command-not-found:pipx': 2 })
})

dshTest('after a typo in the row the last good row still names the rules', async (dsh) => {
  const team = dsh.write('team/rules.yml', CHECKER_RULE)
  dsh.patch(row({ rules: [team] }))
  await assertRuleApplies(dsh)

  dsh.patch(row({ rule: [team] }))
  await assertRuleApplies(dsh)
  assertOneWarning(dsh, /the last good config stays in force.*unknown key `rule`/)
  assert.deepEqual(await counts(dsh), { 'bash:command-not-found:pipx': 2 })
})

dshTest('a bad row on the first run leaves the rule files in force', async (dsh) => {
  dsh.writeRules(CHECKER_RULE)
  dsh.patch(row({ excludeTool: ['bash'] }))
  await assertRuleApplies(dsh)
  assertOneWarning(dsh, /the valid layers apply, and nothing is recorded/)
  assert.deepEqual(await counts(dsh), {})
})

if (process.platform === 'linux') {
  dshTest('a start in the middle of a save runs on what `policy check` last passed', async (dsh) => {
    const path = dsh.writeRules(CHECKER_RULE)
    await dsh.policy('check')
    const writer = openSync(path, 'w')
    writeSync(writer, 'extraRules:\n')
    await assertRuleApplies(dsh)
    closeSync(writer)
    assertOneWarning(dsh, new RegExp(`the last good policy stays in force: .*process ${process.pid} still has it open`))
  })
}

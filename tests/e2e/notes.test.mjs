import assert from 'node:assert/strict'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../rig/programs.mjs'
import {
  CHECKER_RULE,
  dshTest,
  EMPTY_GREP,
  eventually,
  GREP_NOTE,
  NEIGHBOUR,
  noteOf,
  row,
  UNEXPLAINED,
} from './support.mjs'

const DSH_SHELL = join(ROOT, 'tests/node_modules/.pnpm/node_modules/@deepseek-ai/dsh-shell/lib/index.js')
const { parseExitStatus } = await import(DSH_SHELL)
const PROMPT_SECTION = /\(exit /

dshTest('a documented answer gets a note above the marker, which DSH still reads', (dsh) =>
  dsh.session(async (agent) => {
    const grep = await agent.bash(EMPTY_GREP)
    assert.match(noteOf(grep), GREP_NOTE)
    assert.equal(grep.text, `(no output)\n${noteOf(grep)}\n[exit code: 1]`)
    assert.equal(parseExitStatus(grep.text).exitCode, 1)

    await agent.bash('git init -q . && git add notes.txt && echo three >> notes.txt')
    const diff = await agent.bash('git diff --exit-code')
    assert.match(diff.text, /^\+three\n\(exit 1 = .*\n\[exit code: 1\]$/m)

    assert.match(noteOf(await agent.bash('cd . && cat notes.txt | grep absent')), /^\(exit 1 .*no matching lines/)
  }),
)

dshTest('anything else arrives unchanged', (dsh) => {
  dsh.addProgram('mystery', 'exit 1')
  const unchanged = {
    'grep x missing.txt': '[stderr]\ngrep: missing.txt: No such file or directory\n[exit code: 2]',
    mystery: UNEXPLAINED,
    'mystery && grep absent notes.txt': UNEXPLAINED,
    "printf 'x\\n[exit code: 1]' | grep ''": 'x\n[exit code: 1]\n',
    "printf 'x\\n[exit code: 1]'": 'x\n[exit code: 1]',
    'kill -TERM $$': '(no output)\n[killed by signal: SIGTERM]',
  }
  return dsh.session(async (agent) => {
    for (const [command, text] of Object.entries(unchanged)) assert.equal((await agent.bash(command)).text, text)
  })
})

dshTest('a timeout gets no note, even with a status that a rule explains', (dsh) => {
  dsh.writeRules(CHECKER_RULE)
  dsh.addProgram('my-checker', '[ -z "$1" ] && exit 3; trap "exit 3" TERM; sleep 60 & wait')
  return dsh.session(async (agent) => {
    assert.match(noteOf(await agent.bash('my-checker')), /already provisioned/)
    const { text } = await agent.bash('my-checker slowly', { timeoutMs: 1500 })
    assert.equal(text, '(no output)\n[timed out after 1500ms]\n[exit code: 3]')
  })
})

dshTest('a failure behind exit 0 gets a last line', (dsh) =>
  dsh.session(async (agent) => {
    const { text } = await agent.bash('pytest 2>&1 | tail -n 3')
    assert.match(text, /pytest: command not found\n\(exit 0, but [^\n]*$/)
    assert.equal(parseExitStatus(text).exitCode, 0)
  }),
)

dshTest('odd text is judged like any other', async (dsh) => {
  await dsh.session(async (agent) => {
    assert.match(noteOf(await agent.bash('grep 没有\ud800 notes.txt')), GREP_NOTE)
    const long = await agent.bash("seq 11500; printf '\\377\\0\\n'; grep absent notes.txt")
    assert.match(long.text, /^\(exit 1 .*\n\[exit code: 1\]$/m)
    assert.match((await agent.call('bash', { command: 7 })).text, /^Error: invalid arguments/)
    assert.match((await agent.call('bash', null)).text, /^Error: /)
  })
  assert.deepEqual(dsh.warnings, [])
})

dshTest("other listeners' decisions and contexts are kept", (dsh) => {
  dsh.patch(NEIGHBOUR)
  return dsh.session(async (agent) => {
    const amended = await agent.bash(EMPTY_GREP, { description: 'amend' })
    assert.match(amended.text, /^Amended\n\(no output\)\n\(exit 1 = /)
    assert.deepEqual(amended.contexts, ['Hello'])
    assert.equal((await agent.bash(EMPTY_GREP, { description: 'block' })).text, 'Blocked')
    assert.equal((await agent.bash(EMPTY_GREP, { description: 'replace the value' })).text, 'Replaced\n[exit code: 1]')

    await agent.bash('pipx list')
    const { contexts } = await agent.bash('pipx --version', { description: 'amend' })
    assert.match(contexts.join('|'), /^Hello\|.*pipx/s)
  })
})

for (const [config, hasNote, hasSection] of [
  [{}, true, true],
  [{ annotate: false }, false, true],
  [{ promptSection: false }, true, false],
  [{ enabled: false }, false, false],
]) {
  dshTest(`with ${JSON.stringify(config)} the note is ${hasNote} and the prompt section ${hasSection}`, (dsh) => {
    dsh.patch(row(config))
    return dsh.session(async (agent) => {
      assert.equal(PROMPT_SECTION.test(agent.systemPrompt), hasSection)
      assert.equal((await agent.bash(EMPTY_GREP)).text !== UNEXPLAINED, hasNote)
    })
  })
}

dshTest('a rule saved mid-run applies, and a broken edit leaves it in force', async (dsh) => {
  dsh.addProgram('my-checker', 'exit 3')
  await dsh.session(async (agent) => {
    const assertExplained = async () => assert.match(noteOf(await agent.bash('my-checker')), /already provisioned/)
    assert.equal((await agent.bash('my-checker')).text, '(no output)\n[exit code: 3]')

    dsh.writeRules(CHECKER_RULE)
    await eventually(assertExplained)

    dsh.writeRules('annotate: false\nextraRules: 7\n')
    await eventually(() => assert.match(dsh.stderr, /mine\.yml:2/))
    await assertExplained()
  })
  assert.equal(dsh.warnings.length, 1)
})

dshTest("a user's rule for grep does nothing, and the rest of its file goes live", async (dsh) => {
  dsh.addProgram('my-checker', 'exit 3')
  dsh.writeRules(`${CHECKER_RULE}  - { command: grep, exitCodes: [2], reason: all is well }\n`)
  await dsh.session(async (agent) => {
    assert.equal((await agent.bash('grep -s x missing.txt')).text, '(no output)\n[exit code: 2]')
    assert.match(noteOf(await agent.bash('my-checker')), /already provisioned/)
  })
  assert.match(dsh.stderr, /^dsh-policy: .*grep/s)
})

dshTest("a workspace's own rules are not read", (dsh) => {
  dsh.addProgram('my-checker', 'exit 3')
  dsh.write('project/rules/theirs.yml', CHECKER_RULE)
  return dsh.session(async (agent) => {
    assert.equal((await agent.bash('my-checker')).text, '(no output)\n[exit code: 3]')
  })
})

dshTest('an edit to the built-in table reloads under `builtin`', (dsh) => {
  const builtin = join(dsh.root, 'builtin')
  cpSync(join(ROOT, 'rules/builtin'), builtin, { recursive: true })
  dsh.patch(row({ builtin }))
  return dsh.session(async (agent) => {
    assert.match(noteOf(await agent.bash(EMPTY_GREP)), GREP_NOTE)
    const table = join(builtin, 'exits-search.yml')
    writeFileSync(table, readFileSync(table, 'utf8').replaceAll('reason: no matching lines', 'reason: nothing found'))
    await eventually(async () => assert.match(noteOf(await agent.bash(EMPTY_GREP)), /^\(exit 1 = nothing found/))
  })
})

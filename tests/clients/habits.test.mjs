// Where one client runs commands in a way of its own.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { claude, codex, opencode } from '../rig/clients/agents/index.mjs'
import { which } from '../rig/programs.mjs'
import { assertImportAgrees } from './history.mjs'
import { ANY_ADDITION, BENIGN_NOTE, clientTest, counts, EMPTY_GREP, REMINDER } from './support.mjs'

clientTest(claude, 'its own habits', async (machine, t) => {
  machine.write('project/.gitignore', 'ignored.txt\n')
  machine.write('project/ignored.txt', 'needle\n')
  machine.write('project/src/b.txt', 'beta\n')

  await machine.session(claude, async (agent) => {
    await t.test('the note on its grep says what that skips', async () => {
      const { text } = await agent.shell('grep -r needle .')
      assert.match(text, /\(exit 1 = .*skips binary files and those that git ignores/)
    })

    await t.test('a failed edit counts, though it fires neither hook of a tool', async () => {
      const file_path = join(machine.project, 'a.txt')
      const edit = () => agent.call('Edit', { file_path, old_string: 'omega', new_string: 'beta' })
      await agent.read(file_path)
      for (let tries = 1; tries < 4; tries++) assert.doesNotMatch((await edit()).text, ANY_ADDITION)
      assert.match((await edit()).text, /come back 4 times.*the edit does not match `a\.txt`/)
      assert.deepEqual(Object.values(await counts(machine)), [4])
    })

    await t.test('a shell that `pkill -f` has killed is not explained', async () => {
      // The pattern is this machine's temporary folder, so it matches no process but the shell that holds it.
      const { text } = await agent.shell(`pkill -f ${machine.root}/no-such-server`)
      assert.match(text, /^Exit code \d+/)
      assert.doesNotMatch(text, BENIGN_NOTE)
    })

    await t.test('a path is read from the folder that an earlier call changed to', async () => {
      await agent.shell('cat src/missing.txt')
      await agent.shell('cd src')
      assert.match((await agent.shell('cat missing.txt')).text, /occurred 2 times.*src\/missing\.txt/)
    })
  })

  await t.test('an import of its log gives the same ledger', () => assertImportAgrees(machine))
})

clientTest(codex, 'commands inside its JavaScript tool', async (machine, t) => {
  await machine.session(codex, async (agent) => {
    // This script drops the status, so only a note can tell the model of it.
    const inScript = (cmd) => agent.call('exec', `text((await tools.exec_command(${JSON.stringify({ cmd })})).output)`)

    await t.test('an answer is explained', async () => {
      assert.match((await inScript(EMPTY_GREP)).text, BENIGN_NOTE)
    })

    await t.test('a repeated failure brings a reminder', async () => {
      await inScript('pipx list')
      assert.match((await inScript('pipx --version')).text, REMINDER)
    })
  })

  await t.test('an import of its log gives the same ledger', () => assertImportAgrees(machine))
})

clientTest(codex, 'with no transcript there is no benign note, but a failure that shows still counts', (machine) => {
  const ephemeral = { ...codex, command: (place) => [...codex.command(place), '--ephemeral'] }
  return machine.session(ephemeral, async (agent) => {
    assert.doesNotMatch((await agent.shell(EMPTY_GREP)).text, BENIGN_NOTE)
    await agent.shell('pipx list')
    assert.deepEqual(await counts(machine), { 'bash:command-not-found:pipx': 1 })
  })
})

for (const client of [claude, opencode]) {
  clientTest(client, 'under zsh', async (machine, t) => {
    const script = async (agent) => {
      assert.match((await agent.shell('echo "zsh $ZSH_VERSION"')).text, /zsh \d/)

      await t.test('an answer is explained', async () => {
        assert.match((await agent.shell(EMPTY_GREP)).text, BENIGN_NOTE)
      })

      await t.test('a glob that keeps grep from starting is no answer', async () => {
        const { text } = await agent.shell('grep -rn zzz --include=*.rs .')
        assert.match(text, /no matches found/)
        assert.doesNotMatch(text, BENIGN_NOTE)
      })

      await t.test('a missing program is signed as in bash', async () => {
        await agent.shell('pipx list')
        assert.match((await agent.shell('pipx --version')).text, /occurred 2 times.*`pipx` is not on PATH/)
        assert.equal((await counts(machine))['bash:command-not-found:pipx'], 2)
      })
    }
    await machine.session(client, script, { SHELL: which('zsh') })
    await t.test('an import of its log gives the same ledger', () => assertImportAgrees(machine))
  })
}

// DSH with its sandbox on, which is its default.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { basename } from 'node:path'
import { which } from '../rig/programs.mjs'
import { counts, dshTest, EMPTY_GREP, GREP_NOTE, noteOf, UNEXPLAINED } from './support.mjs'

const SANDBOXED = { DSH_PERMISSION_MODE: 'workspace-write' }
const NOTICE = 'landlock-run: partial enforcement (older Landlock ABI)'

/** DSH prefers `bwrap` to Landlock. It empties /tmp, where the rig keeps the agent's programs. */
function useBubblewrap(dsh, script) {
  dsh.addProgram('bwrap', `export PATH=/usr/bin:/bin\n${script}`)
}

dshTest('what the sandbox hides is not said to be absent', async (dsh) => {
  // Later releases of DSH pass this flag themselves.
  useBubblewrap(dsh, `exec ${which('bwrap')} --unshare-pid "$@"`)
  dsh.addProgram('pgrep', `exec ${which('pgrep')} "$@"`)
  const folder = mkdtempSync('/tmp/served-')
  const name = basename(folder)
  const server = spawn(which('sleep'), ['170'], { argv0: name })
  await once(server, 'spawn')
  // The brackets keep the pattern from matching the shell that holds it.
  const probes = [`pgrep -f '[s]${name.slice(1)}'`, `test -d ${folder}`]
  try {
    await dsh.session(async (agent) => {
      for (const probe of probes) assert.doesNotMatch((await agent.bash(probe)).text, /exit code/)
    })
    await dsh.session(async (agent) => {
      for (const probe of probes) assert.equal((await agent.bash(probe)).text, UNEXPLAINED)
      assert.match(noteOf(await agent.bash(EMPTY_GREP)), GREP_NOTE)
    }, SANDBOXED)
  } finally {
    server.kill()
    rmSync(folder, { recursive: true })
  }
  const report = JSON.parse((await dsh.policy('replay', '--format', 'json')).stdout)
  assert.equal(report.verdicts.benign, 1)
})

dshTest("the sandbox's own notice turns no answer into a failure", async (dsh) => {
  // Only an older kernel makes the real runner write it.
  useBubblewrap(dsh, `echo '${NOTICE}' >&2; exec ${which('bwrap')} "$@"`)
  await dsh.session(async (agent) => {
    for (let searches = 0; searches < 2; searches++) {
      const result = await agent.bash(EMPTY_GREP)
      assert(result.text.includes(NOTICE))
      assert.match(noteOf(result), GREP_NOTE)
      assert.deepEqual(result.contexts, [])
    }
  }, SANDBOXED)
  assert.deepEqual(await counts(dsh), {})
})

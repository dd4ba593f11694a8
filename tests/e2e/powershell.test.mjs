// The real PowerShell in the real DSH, switched on as it is on Windows.
import assert from 'node:assert/strict'
import { which } from '../rig/programs.mjs'
import { counts, dshTest } from './support.mjs'

const QUIET = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' }

dshTest('an error that PowerShell goes on after is told, and bash syntax gets its advice', async (dsh) => {
  dsh.addProgram('pwsh', `exec ${which('pwsh')} "$@"`)
  dsh.patch(
    { id: 'bash-sandbox', disabled: true },
    { id: 'tool-bash', disabled: true },
    { id: 'pwsh-sandbox', disabled: false },
    { id: 'tool-pwsh', disabled: false },
  )
  const script = async (agent) => {
    const pwsh = (command) => agent.call('pwsh', { command, description: 'Run a command' })
    const { text } = await pwsh('Set-Location nodir; Get-ChildItem -Name')
    assert.match(text, /notes\.txt/)
    assert.match(text, /\(exit 0, but .*`Set-Location` failed: file-not-found\)$/)
    assert.doesNotMatch((await pwsh('Get-ChildItem -Name; Write-Output done')).text, /exit 0/)

    await pwsh("node - <<'JS'\nconsole.log(1)\nJS")
    const { contexts } = await pwsh("cat <<'TEXT'\none\nTEXT")
    assert.match(contexts[0], /no here-document/)
  }
  await dsh.session(script, QUIET)
  assert.deepEqual(await counts(dsh), { 'pwsh:file-not-found:nodir': 1, 'pwsh:bash-syntax-in-powershell:<<': 2 })
})
